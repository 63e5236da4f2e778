//! The one reader of HTML: finding a page's parts, and reading them as blocks or as text.

mod blocks;
mod text;

use html5gum::{DefaultEmitter, Token, Tokenizer};

const VOID: [&str; 8] = ["br", "hr", "img", "input", "link", "meta", "source", "wbr"];
/// MathJax keeps each formula twice, and only its TeX has the powers.
const UNSHOWN: [&str; 6] = ["script", "style", "noscript", "template", "svg", "mjx-assistive-mml"];

enum Markup {
    Open(String, Vec<(String, String)>),
    Close(String),
    Text(String),
}

pub struct Html(Vec<Markup>);

/// An element's start tag and all that follows it, up to its end tag.
#[derive(Clone, Copy)]
pub struct Element<'a>(&'a [Markup]);

impl Html {
    pub fn parse(html: &str) -> Self {
        let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut emitter = DefaultEmitter::default();
        // Without this, a `<` in a script would open a tag.
        emitter.naively_switch_states(true);
        let mut nodes = vec![Markup::Open("#document".into(), Vec::new())];
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            nodes.push(match token {
                Token::StartTag(tag) => {
                    let attributes = tag.attributes.iter();
                    let attributes = attributes.map(|(name, value)| (string(name), string(value)));
                    Markup::Open(string(&tag.name), attributes.collect())
                }
                Token::EndTag(tag) => Markup::Close(string(&tag.name)),
                Token::String(text) => Markup::Text(string(&text)),
                _ => continue,
            });
        }
        Self(nodes)
    }

    pub fn root(&self) -> Element<'_> {
        Element(&self.0)
    }
}

impl<'a> Element<'a> {
    /// The first element inside this one that has the attribute, with `word` in its value.
    pub fn find(self, attribute: &str, word: &str) -> Option<Self> {
        self.first(|it| {
            it.attribute(attribute).is_some_and(|all| all.split_whitespace().any(|it| it == word))
        })
    }

    pub fn tag(self, name: &str) -> Option<Self> {
        self.first(|it| matches!(&it.0[0], Markup::Open(own, _) if own == name))
    }

    /// The first value that an element inside this one has for the attribute.
    pub fn value_of(self, attribute: &str) -> Option<&'a str> {
        self.first(|it| it.attribute(attribute).is_some())?.attribute(attribute)
    }

    fn attribute(self, name: &str) -> Option<&'a str> {
        let Markup::Open(_, attributes) = &self.0[0] else { return None };
        attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    fn first(self, fits: impl Fn(Self) -> bool) -> Option<Self> {
        let rest = (1..self.0.len()).map(|at| &self.0[at..]).find(|rest| fits(Self(rest)))?;
        let Markup::Open(name, _) = &rest[0] else { return None };
        let mut depth = 0;
        let is_end = |node: &Markup| {
            match node {
                Markup::Open(other, _) if other == name => depth += 1,
                Markup::Close(other) if other == name => depth -= 1,
                _ => {}
            }
            depth == 0
        };
        let end = match VOID.contains(&name.as_str()) {
            true => 1,
            false => rest.iter().position(is_end).unwrap_or(rest.len()),
        };
        Some(Self(&rest[..end]))
    }

    /// What is inside it, without the elements that a browser does not show.
    fn shown(self) -> impl Iterator<Item = &'a Markup> {
        let mut hidden_by = None;
        self.0[1..].iter().filter(move |&node| {
            match node {
                Markup::Open(name, _)
                    if hidden_by.is_none() && UNSHOWN.contains(&name.as_str()) =>
                {
                    hidden_by = Some(name)
                }
                Markup::Close(name) if hidden_by == Some(name) => hidden_by = None,
                _ => {}
            }
            hidden_by.is_none()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_element_ends_at_its_own_end_tag_whatever_a_script_says() {
        let page = Html::parse(
            "<script>'<div class=a>x</div>'</script><div class='b a' id=c><div>1 &lt;\n 10<sup>5</sup></div><br></div>no",
        );
        let found = page.root().find("class", "a").unwrap();
        assert_eq!(found.raw_text(), "1 <\n 105\n");
        assert_eq!(page.root().copied_text(), "\n1 < 10^5\n\nno");
    }
}
