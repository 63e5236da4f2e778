//! Comparing the solutions: all against one baseline, at one size.

use super::fit::noise_ms;
use crate::model::bench::{BenchSolution, Point};

/// Two times this close are a tie, however steady each was.
const TIE: f64 = 1.05;
/// With fewer runs than this the noise is not known.
pub const FEWEST_RUNS: usize = 3;
/// A lead this large, at two sizes in a row, is more than noise however few the runs.
const CLEAR_LEAD: f64 = 4.0;

/// How far one solution's answers can be relied on.
#[derive(Clone, Copy)]
pub struct Reliability {
    /// Up to this size every answer was checked and right; 0 for one that cannot win.
    pub trusted: u64,
    /// The size at which it ran out of time or memory, if it did.
    pub exhausted_at: Option<u64>,
}

/// The outcome at one size.
pub struct Ranking {
    pub size: u64,
    /// The index of the quickest right solution.
    baseline: usize,
    /// It and those that tie with it.
    leaders: Vec<usize>,
    /// There were enough runs to tell who the leaders are.
    pub is_settled: bool,
}

/// The comparison to report. It is at the largest size that leaves no rival unaccounted for, or
/// at a smaller one if only that is settled and no larger one says otherwise.
pub fn decide(rows: &[BenchSolution], reliabilities: &[Reliability]) -> Option<Ranking> {
    let mut sizes: Vec<u64> = rows.iter().flat_map(|row| &row.points).map(|it| it.size).collect();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    sizes.dedup();
    let mut rankings: Vec<Ranking> =
        sizes.into_iter().filter_map(|size| ranking_at(rows, reliabilities, size)).collect();
    let is_upheld = |&at: &usize| {
        rankings[..at].iter().all(|larger| rankings[at].leaders.contains(&larger.baseline))
    };
    let settled = rankings.iter().position(|it| it.is_settled).filter(is_upheld);
    (!rankings.is_empty()).then(|| rankings.swap_remove(settled.unwrap_or(0)))
}

/// `None` if no right solution reached `size`, or one that did not might have been quicker there.
fn ranking_at(rows: &[BenchSolution], reliabilities: &[Reliability], size: u64) -> Option<Ranking> {
    let rivals = || (0..rows.len()).filter(|&index| reliabilities[index].trusted > 0);
    let entry = |index: usize| {
        Some((index, at(&rows[index], size).filter(|_| size <= reliabilities[index].trusted)?))
    };
    let noise = |index: usize| noise_ms(rows[index].startup_ms);
    // A time that may only seem short, for being lost in a start-up, does not make the baseline.
    let at_most = |&(index, point): &(usize, Point)| point.ms + noise(index);
    let (baseline, best) =
        rivals().filter_map(entry).min_by(|a, b| at_most(a).total_cmp(&at_most(b)))?;
    let lags = |index: usize, own: Point, best: Point, factor: f64| {
        own.low_ms - noise(index) > (best.high_ms + noise(baseline)) * factor
            && own.ms > best.ms * TIE
    };
    let (mut leaders, mut is_settled) = (Vec::new(), true);
    for index in rivals() {
        let mut smaller = rows[index].points.iter().rev().filter(|point| point.size < size);
        match entry(index) {
            Some(_) if index == baseline => leaders.push(index),
            Some((_, own)) => {
                let before = smaller.find_map(|own| Some((*own, at(&rows[baseline], own.size)?)));
                let is_clear = lags(index, own, best, CLEAR_LEAD)
                    && before.is_some_and(|(own, best)| lags(index, own, best, CLEAR_LEAD));
                is_settled &= is_clear || own.runs.min(best.runs) >= FEWEST_RUNS;
                leaders.extend((!lags(index, own, best, 1.0)).then_some(index));
            }
            None if reliabilities[index].exhausted_at.is_some_and(|limit| limit <= size) => {}
            // It was slower on less input than the baseline is on this.
            None if smaller.next().is_some_and(|own| lags(index, *own, best, CLEAR_LEAD)) => {}
            None => return None,
        }
    }
    Some(Ranking { size, baseline, leaders, is_settled })
}

impl Ranking {
    /// Sets each row against the baseline: at this size, or else at the largest that both reached.
    pub fn apply(&self, rows: &mut [BenchSolution]) {
        let baseline = rows[self.baseline].clone();
        for (index, row) in rows.iter_mut().enumerate() {
            let mut reached = row.points.iter().rev().filter(|point| point.size <= self.size);
            let pair = reached.find_map(|own| Some((*own, at(&baseline, own.size)?)));
            // A time lost in the start-up is known only to be small, which gives no ratio.
            let is_clear = |(own, best): &(Point, Point)| {
                own.ms > noise_ms(row.startup_ms) && best.ms > noise_ms(baseline.startup_ms)
            };
            if let Some((own, best)) = pair.filter(is_clear) {
                (row.relative, row.relative_size) = (Some(own.ms / best.ms), Some(own.size));
            }
            row.fastest = self.is_settled && self.leaders.contains(&index);
        }
    }
}

fn at(row: &BenchSolution, size: u64) -> Option<Point> {
    row.points.iter().find(|point| point.size == size).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    const RIGHT: Reliability = Reliability { trusted: u64::MAX, exhausted_at: None };

    /// Its times at the sizes 1, 2 and so on, each with a number of runs. The quartiles are ±10%.
    fn row(times: &[(f64, usize)]) -> BenchSolution {
        let point = |(&(ms, runs), size)| {
            let spread = if runs > 1 { ms / 10.0 } else { 0.0 };
            Point { size, ms, low_ms: ms - spread, high_ms: ms + spread, runs, peak_kib: 0 }
        };
        BenchSolution { points: times.iter().zip(1..).map(point).collect(), ..Default::default() }
    }

    /// Each row as `ratio@size`, with a star if it is named the fastest.
    fn ranked(times: &[&[(f64, usize)]], reliabilities: &[Reliability]) -> String {
        let mut rows: Vec<_> = times.iter().map(|times| row(times)).collect();
        decide(&rows, reliabilities).unwrap().apply(&mut rows);
        let shown = rows.iter().map(|row| {
            let star = if row.fastest { "*" } else { "" };
            format!("{}@{}{star}", row.relative.unwrap(), row.relative_size.unwrap())
        });
        shown.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn there_is_no_winner_inside_the_noise() {
        let steady: [&[_]; 3] = [&[(10.0, 3)], &[(12.0, 3)], &[(20.0, 3)]];
        assert_eq!(ranked(&steady, &[RIGHT; 3]), "1@1* 1.2@1* 2@1");
        assert_eq!(ranked(&[&[(10.0, 1)], &[(20.0, 1)]], &[RIGHT; 2]), "1@1 2@1");
    }

    #[test]
    fn a_wrong_solution_never_wins() {
        let wrong = Reliability { trusted: 0, ..RIGHT };
        assert_eq!(ranked(&[&[(1.0, 3)], &[(4.0, 3)]], &[wrong, RIGHT]), "0.25@1 1@1*");
    }

    #[test]
    fn a_size_that_time_cut_short_does_not_decide() {
        let slow = [(13.0, 1), (130.0, 1), (1300.0, 1)];
        assert_eq!(ranked(&[&slow, &[(0.125, 1), (1.0, 1)]], &[RIGHT; 2]), "130@2 1@2*");
    }

    #[test]
    fn one_that_is_far_behind_or_timed_out_does_not_hold_the_others_back() {
        let (quick, next) = ([(1.0, 3), (2.0, 3)], [(1.0, 3), (4.0, 3)]);
        assert_eq!(ranked(&[&[(900.0, 1)], &quick, &next], &[RIGHT; 3]), "900@1 1@2* 2@2");
        let exhausted = Reliability { exhausted_at: Some(2), ..RIGHT };
        assert_eq!(ranked(&[&[(0.5, 3)], &quick], &[exhausted, RIGHT]), "0.5@1 1@2*");
    }

    #[test]
    fn a_settled_size_stands_only_if_no_larger_one_says_otherwise() {
        let first = [(1.0, 3), (4.0, 1)];
        assert_eq!(ranked(&[&first, &[(2.0, 3), (8.0, 1)]], &[RIGHT; 2]), "1@1* 2@1");
        assert_eq!(ranked(&[&first, &[(2.0, 3), (2.0, 1)]], &[RIGHT; 2]), "2@2 1@2");
    }
}
