//! Reading an order of growth from measurements, and declining to where they do not support one.

use super::MOST_ROUNDS;
use crate::model::bench::Point;

/// Below this a time may say more about cold caches and the clock than about the algorithm.
const FAINT_MS: f64 = 0.02;
/// A few ticks of the coarsest clock that a driver uses.
const TICK_MS: f64 = 0.0003;
/// A faint time shows growth only if it comes to this many times its fixed cost.
const OUTGROWN: f64 = 3.0;
const FEWEST_POINTS: usize = 4;
/// Only the largest sizes are fitted, since that is where growth shows.
const WINDOW: f64 = 40.0;
/// The largest standard error with which a slope is still believed.
const MOST_ERROR: f64 = 0.15;
/// Growth in memory smaller than this is within what a runtime does on its own.
const FAINT_KIB: u64 = 2048;

#[derive(Debug, Default, PartialEq)]
pub struct Growth {
    pub exponent: Option<f64>,
    pub name: Option<&'static str>,
    /// Why there is neither, and the remedy.
    pub doubt: Option<&'static str>,
}

struct Line {
    slope: f64,
    /// The standard error of the slope.
    error: f64,
    /// The sum of the squared residuals.
    misfit: f64,
}

/// How much of a program's time may be start-up that varied.
pub fn noise_ms(startup_ms: Option<f64>) -> f64 {
    startup_ms.unwrap_or(0.0) / 3.0
}

/// Fits the lower quartiles, since other work on the machine only ever adds time.
/// `noise_ms` is how much a time may owe to start-up that could not be taken out of it.
pub fn time(points: &[Point], noise_ms: f64) -> Growth {
    let above = |floor_ms: f64, fixed_ms: f64| -> Vec<(f64, f64)> {
        let work = points.iter().map(|point| (point.size as f64, point.low_ms - fixed_ms));
        work.filter(|&(_, ms)| ms > floor_ms.max(noise_ms)).collect()
    };
    let plain = above(FAINT_MS, 0.0);
    // A compiled function may be fainter than that at every size, and yet outgrow its fixed cost.
    let fixed_ms = points.iter().map(|point| point.low_ms).fold(f64::MAX, f64::min);
    let has_grown = points.last().is_some_and(|last| last.low_ms > OUTGROWN * fixed_ms);
    let faint = if has_grown { above(TICK_MS.max(fixed_ms / 2.0), fixed_ms) } else { Vec::new() };

    let doubt = match points.last() {
        _ if points.len() < FEWEST_POINTS => {
            "too few sizes were measured; raise --time or --max-size"
        }
        _ if plain.len().max(faint.len()) < FEWEST_POINTS => {
            "it is too quick to time; allow larger inputs in problem.toml"
        }
        Some(last) if last.runs >= MOST_ROUNDS => {
            "its times are too uneven; allow larger inputs in problem.toml, or use a quieter machine"
        }
        _ => "its times are too uneven; raise --time, or use a quieter machine",
    };
    // A program's constant part went with its start-up, so what is left and does not grow is noise.
    let is_real = |growth: &Growth| noise_ms == 0.0 || growth.exponent.is_none_or(|it| it > 0.15);
    let windows = [largest_sizes(&plain), largest_sizes(&faint)];
    let growth = (windows.into_iter().find_map(growth_of))
        .or_else(|| windows.into_iter().find_map(|it| growth_of(&without_spikes(it)?)));
    growth.filter(is_real).unwrap_or(Growth { doubt: Some(doubt), ..Growth::default() })
}

fn largest_sizes(times: &[(f64, f64)]) -> &[(f64, f64)] {
    let largest = times.last().map_or(0.0, |&(size, _)| size);
    &times[times.iter().take_while(|(size, _)| size * WINDOW < largest).count()..]
}

/// Leaves out each size that took longer than a larger one did, as when an allocator goes to the
/// system at just that size. `None` if that is over a third of them, which is plain noise.
fn without_spikes(times: &[(f64, f64)]) -> Option<Vec<(f64, f64)>> {
    let is_steady = |&at: &usize| times[at..].iter().all(|larger| times[at].1 <= larger.1);
    let steady: Vec<_> = (0..times.len()).filter(is_steady).map(|at| times[at]).collect();
    (3 * steady.len() >= 2 * times.len()).then_some(steady)
}

/// The growth that sizes and their times show, if they show one.
fn growth_of(window: &[(f64, f64)]) -> Option<Growth> {
    let &(largest, _) = window.last()?;
    let power = line(window.iter().map(|(size, ms)| (size.ln(), ms.ln())))?;
    let geometric = line(window.iter().map(|&(size, ms)| (size, ms.ln())));
    // No power that people write looks like this: too steep, or straighter against the size itself.
    let is_straighter = geometric.is_some_and(|line| line.misfit < power.misfit);
    if power.slope - 2.0 * power.error > if is_straighter { 4.0 } else { 7.0 } {
        return Some(Growth { name: Some("exponential"), ..Growth::default() });
    }
    if power.error > MOST_ERROR * power.slope.max(1.0) || largest < 3.0 * window[0].0 {
        return None;
    }
    let exponent = Some((power.slope * 100.0).round() / 100.0);
    Some(Growth { exponent, name: named(power.slope), doubt: None })
}

/// The growth of memory beyond what the smallest input took.
pub fn memory(points: &[Point]) -> Option<&'static str> {
    let (first, last) = (points.first()?, points.last().filter(|_| points.len() >= FEWEST_POINTS)?);
    let extra = |point: &Point| point.peak_kib.saturating_sub(first.peak_kib);
    if extra(last) < FAINT_KIB {
        return Some("flat");
    }
    let grown = points.iter().filter(|point| extra(point) >= FAINT_KIB / 2);
    let power = line(grown.map(|point| ((point.size as f64).ln(), (extra(point) as f64).ln())));
    power
        .filter(|line| line.error < MOST_ERROR && line.slope > 0.5)
        .and_then(|line| named(line.slope))
        .or(Some("growing"))
}

/// A logarithmic factor adds about 0.1 over the sizes that can be run, and cannot be told apart.
fn named(slope: f64) -> Option<&'static str> {
    let orders = [
        (-0.15..0.15, "constant"),
        (0.75..1.3, "linear"),
        (1.75..2.35, "quadratic"),
        (2.7..3.4, "cubic"),
    ];
    orders.into_iter().find(|(slopes, _)| slopes.contains(&slope)).map(|(_, name)| name)
}

/// The least-squares line through at least four points.
fn line(points: impl Iterator<Item = (f64, f64)>) -> Option<Line> {
    let points: Vec<_> = points.collect();
    let count = points.len() as f64;
    let mean = |of: fn(&(f64, f64)) -> f64| points.iter().map(of).sum::<f64>() / count;
    let (mean_x, mean_y) = (mean(|point| point.0), mean(|point| point.1));
    let centred = points.iter().map(|(x, y)| (x - mean_x, y - mean_y));
    let spread: f64 = centred.clone().map(|(x, _)| x * x).sum();
    let slope = centred.clone().map(|(x, y)| x * y).sum::<f64>() / spread;
    let misfit: f64 = centred.map(|(x, y)| (y - slope * x).powi(2)).sum();
    (points.len() >= FEWEST_POINTS && spread > 0.0).then(|| Line {
        slope,
        error: (misfit / (count - 2.0) / spread).sqrt(),
        misfit,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(
        sizes: impl Iterator<Item = u64>,
        jitter: f64,
        ms: impl Fn(f64) -> f64,
    ) -> Vec<Point> {
        let mut rng = fastrand::Rng::with_seed(5);
        let point = |size: u64| {
            let ms = ms(size as f64) * jitter.powf(rng.f64() * 2.0 - 1.0);
            Point { size, ms, low_ms: ms, high_ms: ms, runs: 5, peak_kib: 2000 + size / 2 }
        };
        sizes.map(point).collect()
    }

    fn doubling() -> impl Iterator<Item = u64> {
        (0..17).map(|power| 1 << power)
    }

    #[test]
    fn clear_growth_is_named() {
        assert_eq!(time(&points(doubling(), 1.1, |n| 0.002 + n * 1e-4), 0.0).name, Some("linear"));
        assert_eq!(time(&points(doubling(), 1.1, |n| n * n * 1e-6), 0.0).name, Some("quadratic"));
        let exponential = time(&points((8..30).step_by(2), 1.3, |n| 1.8f64.powf(n) * 1e-5), 0.0);
        assert_eq!(exponential, Growth { name: Some("exponential"), ..Growth::default() });
    }

    #[test]
    fn unclear_growth_is_not() {
        let between = time(&points(doubling(), 1.0, |n| n.powf(1.5) * 1e-4), 0.0);
        assert_eq!(between, Growth { exponent: Some(1.5), name: None, doubt: None });
        for (growth, why) in [
            (time(&points(doubling(), 30.0, |n| n * 1e-2), 0.0), "too uneven"),
            (time(&points(doubling().take(3), 1.0, |n| n), 0.0), "too few sizes"),
            (time(&points(doubling(), 1.0, |n| n * 1e-5), 1.0), "too quick"),
            (time(&points(doubling(), 1.5, |_| 2e-4), 0.0), "too quick"),
        ] {
            assert!(growth.exponent.is_none() && growth.doubt.unwrap().contains(why), "{growth:?}");
        }
    }

    #[test]
    fn a_function_that_takes_only_microseconds_still_has_its_growth() {
        let quick = points(doubling().take(16), 1.1, |n| 1e-4 + n * 2e-7);
        assert_eq!(time(&quick, 0.0).name, Some("linear"));
    }

    #[test]
    fn a_few_slow_sizes_do_not_hide_the_growth() {
        // A sum, as measured: freeing its list shrank the heap at 5,000 items and from 20,000.
        let sizes = [1, 100, 300, 1000, 2000, 3000, 5000, 7000, 10_000, 20_000, 30_000];
        let micros = [0.75, 0.87, 1.24, 1.2, 1.81, 2.25, 12.6, 4.58, 5.96, 23.93, 22.71];
        let ms = |n: f64| micros[sizes.iter().position(|&it| it == n as u64).unwrap()] / 1000.0;
        assert_eq!(time(&points(sizes.into_iter(), 1.0, ms), 0.0).name, Some("linear"));
    }

    #[test]
    fn memory_is_flat_until_it_outgrows_the_noise() {
        assert_eq!(memory(&points(doubling(), 1.0, |n| n)), Some("linear"));
        assert_eq!(memory(&points(doubling().take(10), 1.0, |n| n)), Some("flat"));
    }
}
