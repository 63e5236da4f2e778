//! Keeping the judge's own code out of a run's peak memory.
//!
//! What the spawner touches counts as each run's. Recent kernels answer one touch of a file by
//! mapping as much as 2 MiB around it, but never past the end of a mapping.

/// Smaller pieces lower the peak of an unoptimised build, but slow the start of every supervisor.
const PIECE: usize = 32 << 10;

/// Splits the mappings of this process's code and constants into small ones.
pub fn split() {
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap_or_default();
    for line in maps.lines().filter(|line| line.contains(" r-") && line.contains('/')) {
        let mut addresses = line.split(['-', ' ']).map(|hex| usize::from_str_radix(hex, 16));
        let (Some(Ok(start)), Some(Ok(end))) = (addresses.next(), addresses.next()) else {
            continue;
        };
        // Neighbours merge again unless they differ, so every other piece gets an idle flag.
        for piece in (start..end).step_by(2 * PIECE) {
            // SAFETY: the range is mapped, and the advice only leaves it out of core dumps.
            unsafe { libc::madvise(piece as *mut _, PIECE.min(end - piece), libc::MADV_DONTDUMP) };
        }
    }
}
