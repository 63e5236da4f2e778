//! Landlock: which files a run can reach.

use super::{Access, Setup};
use landlock::{
    ABI, Access as _, AccessFs, BitFlags, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use std::collections::HashMap;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

/// The first Landlock version that can keep signals inside the sandbox.
pub const SCOPES_SIGNALS: i64 = 6;
const RIGHTS: ABI = ABI::V6;
const KEPT_RULESETS: usize = 32;

/// Other processes' entries in `/proc` stay closed, since Landlock refuses to trace them.
const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/proc",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/nix/store",
    "/dev/random",
    "/dev/urandom",
];
const DEVICES: [&str; 2] = ["/dev/null", "/dev/zero"];

pub fn landlock_version() -> i64 {
    const ASK_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the kernel reads no memory and only returns a number.
    let version =
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) };
    (version as i64).max(0)
}

pub struct Rulesets {
    scratch: PathBuf,
    hidden: Vec<PathBuf>,
    /// Making a ruleset costs more than a small run, and the same few recur.
    made: HashMap<Access, OwnedFd>,
}

impl Rulesets {
    pub fn new(setup: &Setup) -> Self {
        let hidden = setup.hidden.iter().map(PathBuf::from).collect();
        Self { scratch: setup.scratch.clone().into(), hidden, made: HashMap::new() }
    }

    pub fn ruleset(&mut self, access: &Access) -> io::Result<BorrowedFd<'_>> {
        if !self.made.contains_key(access) {
            if self.made.len() >= KEPT_RULESETS {
                self.made.clear();
            }
            let ruleset: Option<OwnedFd> = self.make(access).map_err(io::Error::other)?.into();
            self.made.insert(access.clone(), ruleset.ok_or(io::ErrorKind::Unsupported)?);
        }
        Ok(self.made[access].as_fd())
    }

    fn make(&self, access: &Access) -> Result<RulesetCreated, RulesetError> {
        let wanted = SYSTEM.iter().map(Path::new).chain(access.read.iter().map(PathBuf::as_path));
        let readable: Vec<PathBuf> = wanted.flat_map(|path| without(path, &self.hidden)).collect();
        let all = AccessFs::from_all(RIGHTS);
        let writing: BitFlags<AccessFs> = all & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        Ruleset::default()
            .handle_access(all)?
            .scope(Scope::from_all(RIGHTS))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(RIGHTS)))?
            .add_rules(path_beneath_rules(DEVICES, writing))?
            .add_rules(path_beneath_rules(access.write.iter().chain([&self.scratch]), writing))
    }
}

/// Paths that together cover `path` less the `hidden` folders inside it. Landlock can only allow.
fn without(path: &Path, hidden: &[PathBuf]) -> Vec<PathBuf> {
    let Ok(path) = path.canonicalize() else { return Vec::new() };
    if hidden.contains(&path) {
        return Vec::new();
    }
    if !hidden.iter().any(|secret| secret.starts_with(&path)) {
        return vec![path];
    }
    // A link is no way in: its target is open or closed on its own account.
    let entries =
        path.read_dir().into_iter().flatten().flatten().filter(|entry| !entry.path().is_symlink());
    entries.flat_map(|entry| without(&entry.path(), hidden)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_folder_inside_an_open_one_stays_closed() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().canonicalize().unwrap();
        for folder in ["lib", "src/app/cases/a", "src/other"] {
            std::fs::create_dir_all(root.join(folder)).unwrap();
        }
        std::os::unix::fs::symlink(root.join("src/app/cases/a"), root.join("link")).unwrap();
        let mut open = without(&root, &[root.join("src/app/cases")]);
        open.sort();
        assert_eq!(open, [root.join("lib"), root.join("src/other")]);
    }
}
