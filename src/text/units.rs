//! Durations and sizes, as people write and read them.

use crate::model::{Diagnostic, KIB, MIB};
use std::time::Duration;

/// `500ms`, `2s`, `1.5 sec`, `2m`, `2초`; a bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, Diagnostic> {
    let seconds = split(text).and_then(|(number, unit)| match unit.as_str() {
        "ms" => Some(number / 1000.0),
        "" | "s" | "sec" | "secs" | "second" | "seconds" | "초" => Some(number),
        "m" | "min" | "분" => Some(number * 60.0),
        "h" => Some(number * 3600.0),
        _ => None,
    });
    match seconds {
        Some(seconds) if (0.001..=86_400.0).contains(&seconds) => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => {
            Err(format!("`{text}` is not a time from 1ms to 24h; write it like 2s or 500ms").into())
        }
    }
}

/// `256MiB`, `1GB`, `64k`; a bare number is MiB. Judges mean MiB by MB, and so does this.
pub fn parse_bytes(text: &str) -> Result<u64, Diagnostic> {
    let bytes = split(text).and_then(|(number, unit)| match unit.as_str() {
        "b" => Some(number),
        "k" | "kb" | "kib" => Some(number * KIB as f64),
        "" | "m" | "mb" | "mib" => Some(number * MIB as f64),
        "g" | "gb" | "gib" => Some(number * (MIB * KIB) as f64),
        _ => None,
    });
    match bytes {
        Some(bytes) if (1.0..=(MIB * MIB) as f64).contains(&bytes) => Ok(bytes as u64),
        _ => Err(format!("`{text}` is not a size from 1B to 1024GiB; write it like 256MiB").into()),
    }
}

fn split(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    Some((text[..end].parse().ok()?, text[end..].trim().to_lowercase()))
}

/// Milliseconds, to the microsecond.
pub fn to_ms(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

/// `0.31 ms`, `41 ms`, `2 s`.
pub fn millis(ms: f64) -> String {
    match ms {
        _ if ms >= 999.5 => format!("{} s", trimmed(format!("{:.2}", ms / 1000.0))),
        _ if ms >= 9.95 => format!("{ms:.0} ms"),
        _ if ms >= 0.0995 => format!("{ms:.1} ms"),
        _ if ms >= 0.000_995 => format!("{:.0} µs", ms * 1000.0),
        _ => format!("{:.0} ns", ms * 1e6),
    }
}

pub fn duration(duration: Duration) -> String {
    millis(to_ms(duration))
}

/// `900 B`, `2.1 MiB`, `512 MiB`.
pub fn bytes(bytes: u64) -> String {
    let Some((size, unit)) = [(MIB * KIB, "GiB"), (MIB, "MiB"), (KIB, "KiB")]
        .into_iter()
        .find(|&(size, _)| bytes >= size)
    else {
        return format!("{bytes} B");
    };
    let number = bytes as f64 / size as f64;
    let decimals = usize::from(number < 9.95 && !bytes.is_multiple_of(size));
    format!("{number:.decimals$} {unit}")
}

pub fn kib(kib: u64) -> String {
    bytes(kib.saturating_mul(KIB))
}

/// `100,000`.
pub fn grouped(number: impl TryInto<u64>) -> String {
    match number.try_into().unwrap_or(0) {
        small @ 0..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

fn trimmed(decimal: String) -> String {
    decimal.trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_read_as_people_write_them() {
        assert_eq!(parse_duration("500ms"), Ok(Duration::from_millis(500)));
        assert_eq!(parse_duration("1.5 초"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse_bytes("256 MB"), Ok(256 * MIB));
        for bad in ["", "0", "-1s", "fast", "1e400", "9999999999999999999999"] {
            assert!(parse_duration(bad).is_err() && parse_bytes(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn figures_are_short() {
        assert_eq!(
            [millis(0.004), millis(1.14), millis(41.2), millis(2000.0)],
            ["4 µs", "1.1 ms", "41 ms", "2 s"]
        );
        assert_eq!([bytes(900), kib(2150), bytes(512 * MIB)], ["900 B", "2.1 MiB", "512 MiB"]);
    }
}
