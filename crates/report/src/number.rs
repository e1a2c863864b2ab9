//! Numbers as a report shows them.

pub use zeitnot_formats::count;

/// Stands for a figure that is not known.
pub const UNKNOWN: &str = "–";

pub(crate) fn or_unknown<T>(figure: Option<T>, text: impl Fn(T) -> String) -> String {
    figure.map_or_else(|| UNKNOWN.to_owned(), text)
}

/// With a true minus sign, and none before zero.
pub fn fixed(value: f64, decimals: usize) -> String {
    if value.is_nan() {
        return UNKNOWN.into();
    }
    let digits = if value.is_finite() { format!("{:.decimals$}", value.abs()) } else { "∞".into() };
    if value < 0.0 && !is_zero(&digits) { format!("−{digits}") } else { digits }
}

/// Like [`fixed`], with a plus sign too.
pub fn signed(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if value > 0.0 && !is_zero(&text) { format!("+{text}") } else { text }
}

fn is_zero(digits: &str) -> bool {
    digits.chars().all(|digit| matches!(digit, '0' | '.'))
}

/// A share from 0 to 1, such as `57.5%`.
pub fn percent(share: f64, decimals: usize) -> String {
    if share.is_finite() { format!("{}%", fixed(100.0 * share, decimals)) } else { UNKNOWN.into() }
}

/// About three digits and a prefix, such as `1.25 M`.
pub fn compact(value: f64) -> String {
    let (unit, prefix) =
        [(1e9, " G"), (1e6, " M"), (1e3, " k")].into_iter().find(|&(unit, _)| value >= unit).unwrap_or((1.0, ""));
    let value = value / unit;
    format!("{}{prefix}", fixed(value, usize::from(value < 100.0) + usize::from(value < 10.0)))
}

/// Points in a game of half points, such as `7½`.
pub fn points(points: f64) -> String {
    match (points as u64, points.fract() > 0.0) {
        (0, true) => "½".into(),
        (whole, true) => count(whole) + "½",
        (whole, false) => count(whole),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([-0.04, 0.04, 2.58, -9.2].map(|value| signed(value, 1)), ["0.0", "0.0", "+2.6", "−9.2"]);
        assert_eq!([f64::NAN, f64::NEG_INFINITY].map(|value| signed(value, 1)), ["–", "−∞"]);
        assert_eq!([0, 999, 1000, 12_005_040].map(count), ["0", "999", "1,000", "12,005,040"]);
        assert_eq!([950.0, 1_250_000.0, 43_210.0].map(compact), ["950", "1.25 M", "43.2 k"]);
        assert_eq!([0.0, 0.5, 7.5].map(points), ["0", "½", "7½"]);
    }
}
