//! Dividing the runs among machines. Every machine works out the same division by itself.

use crate::model::Diagnostic;
use crate::model::report::Shard;
use crate::workspace::Problem;
use std::str::FromStr;

const MOST_SHARDS: usize = 1000;

/// The runs of one solution.
#[derive(Clone, Copy)]
struct Work {
    runs: usize,
    /// The runs depend on each other, so one machine must do them all.
    whole: bool,
}

impl Shard {
    /// For each problem, solution and case, whether that run falls to this shard.
    pub fn select(self, problems: &[Problem]) -> Vec<Vec<Vec<bool>>> {
        let work = problems.iter().flat_map(|problem| {
            let runs = problem.cases.len();
            problem
                .solutions
                .iter()
                .map(move |it| Work { runs, whole: it.expected.wants_timeout() })
        });
        let mut rows = self.share(&work.collect::<Vec<_>>()).into_iter();
        problems
            .iter()
            .map(|problem| rows.by_ref().take(problem.solutions.len()).collect())
            .collect()
    }

    /// For each solution and each of its runs, whether it falls to this part.
    ///
    /// Solutions are dealt out in turn, and cut only where one would overfill a part. So the parts
    /// get equally many runs and some of every problem, and few solutions are built twice.
    fn share(self, work: &[Work]) -> Vec<Vec<bool>> {
        let mut mine: Vec<Vec<bool>> = work.iter().map(|work| vec![false; work.runs]).collect();
        let total: usize = work.iter().map(|work| work.runs).sum();
        let quota = |part| total / self.count + usize::from(part < total % self.count);
        let mut room: Vec<usize> = (0..self.count).map(quota).collect();
        let mut order: Vec<usize> = (0..work.len()).collect();
        order.sort_by_key(|&at| !work[at].whole);
        for at in order {
            let mut rest = &mut mine[at][..];
            // There is always at least as much room as there are runs left.
            while !rest.is_empty() {
                let part = (0..self.count).rev().max_by_key(|&part| room[part]).unwrap_or(0);
                let taken = if work[at].whole { rest.len() } else { rest.len().min(room[part]) };
                room[part] = room[part].saturating_sub(taken);
                rest[..taken].fill(part + 1 == self.index);
                rest = &mut rest[taken..];
            }
        }
        mine
    }
}

impl FromStr for Shard {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let numbers = text.split_once('/').and_then(|(index, count)| {
            Some((index.trim().parse().ok()?, count.trim().parse().ok()?))
        });
        match numbers {
            None => Err("write it as I/N, such as 2/4".into()),
            Some((_, count)) if !(1..=MOST_SHARDS).contains(&count) => {
                Err(format!("the number of shards must be from 1 to {MOST_SHARDS}").into())
            }
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            Some((_, count)) => Err(format!("the shards are 1/{count} to {count}/{count}").into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares(work: &[Work], count: usize) -> Vec<Vec<Vec<bool>>> {
        (1..=count).map(|index| Shard { index, count }.share(work)).collect()
    }

    #[test]
    fn every_run_falls_to_exactly_one_part_and_whole_solutions_stay_whole() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let one = |_| Work { runs: random.usize(0..40), whole: random.u8(..4) == 0 };
            let work: Vec<Work> = (0..7).map(one).collect();
            let shares = shares(&work, random.usize(1..10));
            for (at, work) in work.iter().enumerate() {
                for run in 0..work.runs {
                    assert_eq!(shares.iter().filter(|share| share[at][run]).count(), 1);
                }
                let parts = shares.iter().filter(|share| share[at].contains(&true)).count();
                assert!(!work.whole || parts <= 1);
            }
        }
    }

    #[test]
    fn parts_differ_by_at_most_one_run() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..300 {
            let (solutions, count) = (random.usize(1..20), random.usize(1..10));
            let one = |_| Work { runs: random.usize(0..200), whole: false };
            let work: Vec<Work> = (0..solutions).map(one).collect();
            let load =
                |share: &Vec<Vec<bool>>| share.iter().flatten().filter(|&&mine| mine).count();
            let loads: Vec<usize> = shares(&work, count).iter().map(load).collect();
            assert!(loads.iter().max().unwrap() - loads.iter().min().unwrap() <= 1, "{loads:?}");
        }
    }

    #[test]
    fn solutions_are_not_cut_when_they_divide_evenly() {
        for share in shares(&[Work { runs: 5, whole: false }; 12], 4) {
            assert_eq!(share.iter().filter(|runs| runs.contains(&true)).count(), 3);
        }
    }
}
