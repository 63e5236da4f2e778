//! Example files that lie beside a page, such as BaekjoonHub's `input1.txt` and `output1.txt`.

use super::draft::{Case, Content};
use crate::workspace::pairing::pair;
use crate::{system, text};
use std::path::{Path, PathBuf};

/// The cases among the files of one folder, given by name. An input with no answer, or with an
/// empty one, is somebody's scratch file.
pub fn examples<'a>(files: impl IntoIterator<Item = (&'a str, &'a PathBuf)>) -> Vec<Case> {
    let pairs = pair(files.into_iter().map(|(name, path)| (name.to_owned(), path)));
    let has_text = |path: &Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    let whole = pairs.iter().filter_map(|pair| match (&pair.inputs[..], &pair.answers[..]) {
        ([input], [answer]) if input.is_file() && has_text(answer) => Some((*input, *answer)),
        _ => None,
    });
    let case = |(index, (input, answer)): (usize, (&PathBuf, &PathBuf))| Case {
        name: format!("example-{}", index + 1),
        input: Content::File(input.clone()),
        answer: Some(Content::File(answer.clone())),
    };
    whole.enumerate().map(case).collect()
}

/// The cases in the folder that holds `page`. A link might lead anywhere, so none is followed.
pub fn examples_near(page: &Path) -> Vec<Case> {
    let files: Vec<(String, PathBuf)> = system::entries(&page.with_file_name("."))
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
        .map(|entry| (text::file_name(entry.path()), entry.path()))
        .collect();
    examples(files.iter().map(|(name, path)| (name.as_str(), path)))
}
