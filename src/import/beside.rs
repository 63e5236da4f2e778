//! Example files that lie beside a page, such as BaekjoonHub's `input1.txt` and `output1.txt`.

use super::draft::NewCase;
use crate::system;
use crate::text::{self, Text};
use crate::workspace::pairing::whole_cases;
use std::path::{Path, PathBuf};

/// The case in two files. An empty answer file is somebody's scratch file.
pub fn case(name: String, input: &Path, answer: &Path) -> Option<NewCase> {
    let has_text = answer.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    let file = |path: &Path| Text::File(path.to_owned());
    (has_text && input.is_file()).then(|| NewCase {
        name,
        input: file(input),
        answer: Some(file(answer)),
    })
}

/// The cases among the files of one folder, given by name.
pub fn examples(files: Vec<(String, PathBuf)>) -> Vec<NewCase> {
    let mut cases = Vec::new();
    for (input, answer) in whole_cases(files) {
        cases.extend(case(format!("example-{}", cases.len() + 1), &input, &answer));
    }
    cases
}

/// The cases in the folder that holds `page`. A link might lead anywhere, so none is followed.
pub fn examples_near(page: &Path) -> Vec<NewCase> {
    let files = system::entries(&page.with_file_name("."))
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    examples(files.map(|entry| (text::file_name(entry.path()), entry.path())).collect())
}
