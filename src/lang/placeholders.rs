//! The `{placeholders}` in a language's commands.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A placeholder stands for any number of values, and a word that holds it is repeated for each.
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Placeholders(BTreeMap<String, Vec<String>>);

impl Placeholders {
    pub fn set(&mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) {
        self.0.insert(name.to_owned(), values.into_iter().map(|value| value.to_string()).collect());
    }

    pub fn append(&mut self, name: &str, values: &[String]) {
        self.0.entry(name.to_owned()).or_default().extend_from_slice(values);
    }

    /// Makes the words that hold this placeholder disappear.
    pub fn clear(&mut self, name: &str) {
        self.0.insert(name.to_owned(), Vec::new());
    }

    /// Whether any of `words` holds the placeholder.
    pub fn is_in<'a>(name: &str, words: impl IntoIterator<Item = &'a String>) -> bool {
        words.into_iter().any(|word| word.contains(&format!("{{{name}}}")))
    }

    pub fn expand(&self, words: &[String]) -> Vec<String> {
        words.iter().flat_map(|word| self.fill(word)).collect()
    }

    /// Values are not searched in their turn, so a path may hold braces.
    fn fill(&self, word: &str) -> Vec<String> {
        let known = word.match_indices('{').find_map(|(at, _)| {
            let (name, rest) = word[at + 1..].split_once('}')?;
            Some((&word[..at], self.0.get(name)?, rest))
        });
        let Some((start, values, rest)) = known else { return vec![word.to_owned()] };
        let ends = self.fill(rest);
        let joined = |value| ends.iter().map(move |end| format!("{start}{value}{end}"));
        values.iter().flat_map(joined).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_repeated_for_each_value_and_other_braces_stay() {
        let mut words = Placeholders::default();
        words.set("dir", ["/{libs}"]);
        words.set("libs", ["a", "b"]);
        words.clear("none");
        let command = ["-r:{dir}/{libs}", "-I{none}", "{print}"].map(String::from);
        assert_eq!(words.expand(&command), ["-r:/{libs}/a", "-r:/{libs}/b", "{print}"]);
    }
}
