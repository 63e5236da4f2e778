//! Which sizes are measured, and what a run at one of them is likely to cost.

use super::summary::{Measurement, Series};

/// However short the time, the first climb takes at least every fourth size.
const WIDEST_STRIDE: usize = 4;
/// Growth steeper than this is taken to be exponential, below the size that no such solution reaches.
const STEEPEST_POWER: f64 = 3.5;
const EXPONENTIAL_SIZES: f64 = 100.0;

/// Close steps at first, for solutions that will not get far; then five to each factor of ten.
pub fn ladder(smallest: usize, largest: usize) -> Vec<usize> {
    let decades = std::iter::successors(Some(10usize), |decade| decade.checked_mul(10));
    let round =
        decades.flat_map(|decade| [5, 7, 10, 20, 30].map(|step| decade.saturating_mul(step)));
    let inner = [2, 4, 6, 8, 10, 12, 16, 20, 24, 28, 32, 40].into_iter().chain(round);
    let inner = inner.take_while(move |&size| size < largest).filter(move |&size| size > smallest);
    (smallest < largest).then_some(smallest).into_iter().chain(inner).chain([largest]).collect()
}

/// The ladder with rungs left out, if there is time for only `affordable` of them. The largest stays.
pub fn thinned(ladder: &[usize], affordable: usize) -> Vec<usize> {
    let stride = ladder.len().div_ceil(affordable.max(1)).clamp(1, WIDEST_STRIDE);
    let skipped = ladder.len().saturating_sub(1) % stride;
    ladder.iter().copied().skip(skipped).step_by(stride).collect()
}

/// How long one run at `size` is likely to take: its start-up, and then its work.
pub fn likely_ms(series: &Series, size: usize) -> (f64, f64) {
    let least = |samples: &[Measurement], of: fn(&Measurement) -> f64| {
        samples.iter().map(of).fold(f64::MAX, f64::min)
    };
    let Some(first) = series.samples.values().next() else { return (0.0, 0.0) };
    let fixed_ms = least(first, |it| it.ms);
    // Work that is lost in the fixed cost tells nothing about how it grows.
    let known = series.samples.range(..=size).rev().take(2);
    let known = known.map(|(&size, samples)| (size as f64, least(samples, |it| it.ms) - fixed_ms));
    let known: Vec<_> = known.take_while(|&(_, ms)| ms > fixed_ms).collect();
    (least(first, |it| it.wall_ms), extrapolated(&known, size as f64))
}

/// The time at `size`, from up to two known sizes and times below it, the larger first.
fn extrapolated(known: &[(f64, f64)], size: f64) -> f64 {
    match *known {
        [] => 0.0,
        [(last, ms)] => ms * size / last,
        [(last, ms), (before, earlier_ms), ..] => {
            let growth = ms / earlier_ms;
            match growth.ln() / (last / before).ln() {
                power if power > STEEPEST_POWER && last < EXPONENTIAL_SIZES => {
                    ms * growth.powf((size - last) / (last - before))
                }
                power => ms * (size / last).powf(power.clamp(1.0, STEEPEST_POWER)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_rise_from_the_smallest_to_the_largest() {
        assert_eq!(ladder(30, 250), [30, 32, 40, 50, 70, 100, 200, 250]);
        assert_eq!(ladder(1, 1), [1]);
    }

    #[test]
    fn exponential_work_is_seen_coming() {
        let after = |ms: fn(f64) -> f64| extrapolated(&[(12.0, ms(12.0)), (6.0, ms(6.0))], 24.0);
        assert_eq!(after(|n| n * n).round(), 576.0);
        assert_eq!(after(f64::exp2), 16_777_216.0);
    }

    #[test]
    fn a_thinned_ladder_keeps_its_top() {
        let whole = ladder(30, 250);
        assert_eq!(thinned(&whole, 99), whole);
        assert_eq!(thinned(&whole, 3), [32, 70, 250]);
        assert_eq!(thinned(&whole, 0), [50, 250]);
    }
}
