//! Who added each file, and when, from one pass over Git's log.

use crate::system::path_from_bytes;
use crate::text;
use crate::workspace::git;
use crate::workspace::naming::fold;
use std::collections::HashMap;
use std::path::Path;

/// Each commit's author, address, date and parents, and then the files that it adds or renames.
const LOG: &str = "log --reverse --topo-order --no-merges --no-show-signature --relative -z -M \
    --name-status --diff-filter=AR --date=raw --format=%x01%aN%x02%aE%x02%ad%x02%P -- .";

/// Empty outside a repository, or without Git.
#[derive(Default)]
pub struct History {
    /// For each file, an index into `people` and a time.
    files: HashMap<String, (usize, i64)>,
    /// For each of Git's name and address pairs, the first pair that is the same person's.
    same: Vec<usize>,
    signatures: Vec<GitAuthor>,
}

struct GitAuthor {
    name: String,
    /// Its name, its address and the user in its address, folded.
    handles: Vec<String>,
    commits: usize,
}

impl History {
    pub fn of(root: &Path) -> Self {
        let Ok(log) = git::run(root, &Vec::from_iter(LOG.split(' '))) else {
            return Self::default();
        };
        let is_shallow = git::line(root, &["rev-parse", "--is-shallow-repository"]);
        Self::read(&log, is_shallow.is_some_and(|it| it == "true"))
    }

    /// The oldest commit of a shallow clone seems to add every file, so it is passed over.
    fn read(log: &[u8], is_shallow: bool) -> Self {
        let mut history = Self::default();
        let mut seen: HashMap<(String, String), usize> = HashMap::new();
        let mut origin = None;
        let mut fields = log.split(|&byte| byte == 0);
        let name =
            |field: Option<&[u8]>| text::slashed(&path_from_bytes(field.unwrap_or_default()));
        while let Some(field) = fields.next() {
            match field.trim_ascii_start() {
                [1, commit @ ..] => {
                    let commit = String::from_utf8_lossy(commit);
                    let [author, address, date, parents] =
                        commit.split('\u{2}').collect::<Vec<_>>()[..]
                    else {
                        continue;
                    };
                    let signature = *seen
                        .entry((author.into(), address.into()))
                        .or_insert_with(|| history.add(author, address));
                    history.signatures[signature].commits += 1;
                    origin = local_time(date)
                        .map(|time| (signature, time))
                        .filter(|_| !(is_shallow && parents.trim().is_empty()));
                }
                [b'R', ..] => {
                    let (old, new) = (name(fields.next()), name(fields.next()));
                    history
                        .files
                        .extend(history.files.get(&old).copied().map(|first| (new, first)));
                }
                [b'A'] => {
                    let new = name(fields.next());
                    history.files.extend(origin.map(|origin| (new, origin)));
                }
                _ => {}
            }
        }
        history
    }

    /// Signatures that share a name, an address or a GitHub login are one person's.
    fn add(&mut self, name: &str, address: &str) -> usize {
        let user = address.split('@').next().unwrap_or_default();
        let login = user.split_once('+').filter(|_| address.contains("noreply")).map(|it| it.1);
        let is_personal =
            !["user", "admin", "me", "dev", "git", "you", "test", "noreply"].contains(&user);
        let handles = [Some(name), Some(address), login.or(Some(user).filter(|_| is_personal))];
        let handles: Vec<String> =
            handles.into_iter().flatten().map(fold).filter(|it| !it.is_empty()).collect();
        let index = self.signatures.len();
        let shares =
            |&other: &usize| self.signatures[other].handles.iter().any(|it| handles.contains(it));
        let joined: Vec<usize> = (0..index).filter(shares).map(|other| self.same[other]).collect();
        let first = joined.iter().copied().min().unwrap_or(index);
        self.same.iter_mut().filter(|person| joined.contains(person)).for_each(|it| *it = first);
        self.same.push(first);
        self.signatures.push(GitAuthor { name: text::nfc(name.trim()), handles, commits: 0 });
        index
    }

    /// The person who added a file, and the time on their clock.
    pub fn origin(&self, name: &str) -> Option<(usize, i64)> {
        self.files.get(name).map(|&(signature, time)| (self.same[signature], time))
    }

    /// The person who goes by a folded name.
    pub fn person(&self, handle: &str) -> Option<usize> {
        let found =
            self.signatures.iter().position(|it| it.handles.iter().any(|own| own == handle));
        found.map(|signature| self.same[signature])
    }

    /// The name under which a person commits most.
    pub fn name(&self, person: usize) -> &str {
        let own = self.signatures.iter().zip(&self.same).filter(|&(_, &same)| same == person);
        own.max_by_key(|(signature, _)| signature.commits).map_or("", |(it, _)| &it.name)
    }
}

/// From Git's `1700000000 +0900`.
fn local_time(date: &str) -> Option<i64> {
    let (seconds, zone) = date.split_once(' ')?;
    let zone: i64 = zone.parse().ok()?;
    seconds.parse::<i64>().ok()?.checked_add(zone / 100 * 3600 + zone % 100 * 60)
}
