//! macOS scans each new executable when it is first started, one at a time. A program may wait in
//! that queue for seconds, through no fault of its own.

use crate::system::lock;
use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;

const QUEUE: Duration = Duration::from_secs(10);

/// The executables that have been through a run.
#[derive(Default)]
pub struct Scanned(Mutex<HashSet<String>>);

impl Scanned {
    /// The time by the clock to add to a run of `program`. Its CPU time is limited as ever.
    pub fn allowance(&self, program: &str) -> Duration {
        let scanned = lock(&self.0);
        if scanned.contains(program) { Duration::ZERO } else { QUEUE }
    }

    pub fn add(&self, program: String) {
        lock(&self.0).insert(program);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_gets_the_allowance_until_one_of_that_program_has_ended() {
        let scanned = Scanned::default();
        assert_eq!([scanned.allowance("a"), scanned.allowance("a")], [QUEUE; 2]);
        scanned.add("a".into());
        assert_eq!([scanned.allowance("a"), scanned.allowance("b")], [Duration::ZERO, QUEUE]);
    }
}
