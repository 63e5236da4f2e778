//! Telling a folder that a tool made from one that only has such a name.

use std::path::Path;

/// No person gives a folder one of these names.
const CERTAIN: [&str; 3] = ["node_modules", "CMakeFiles", "site-packages"];

/// What tools leave in a folder that they made.
const MARKS: &str = "CACHEDIR.TAG .rustc_info.json CMakeCache.txt CMakeFiles build.ninja pyvenv.cfg \
    project.assets.json classes generated generated-sources intermediates production maven-status";

/// Each name that tools use, with the endings of the project files that lie beside such a folder.
const USUAL: [(&str, &str); 7] = [
    ("target", "Cargo.toml pom.xml build.sbt"),
    ("build", ".gradle .gradle.kts CMakeLists.txt setup.py pyproject.toml tsconfig.json"),
    ("out", ".iml tsconfig.json"),
    ("obj", ".csproj"),
    ("dist", "package.json tsconfig.json setup.py pyproject.toml"),
    ("venv", ""),
    ("env", ""),
];

/// Whether the folder at `dir` holds what a tool made or fetched.
pub fn is_build_output(dir: &Path) -> bool {
    let Some(name) = dir.file_name().and_then(|name| name.to_str()) else { return false };
    if CERTAIN.contains(&name) || name.starts_with("cmake-build-") {
        return true;
    }
    let Some((_, projects)) = USUAL.iter().find(|(usual, _)| *usual == name) else { return false };
    let is_project = |entry: std::fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        projects.split_whitespace().any(|ending| name.ends_with(ending))
    };
    MARKS.split_whitespace().any(|mark| dir.join(mark).exists())
        || crate::system::entries(&dir.with_file_name(".")).any(is_project)
}
