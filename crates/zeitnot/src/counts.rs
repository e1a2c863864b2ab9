//! Reading a flag's value that is a count or a share.

use std::num::{IntErrorKind, ParseIntError};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A whole number from 1.
pub fn positive<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, &'static str> {
    match text.parse::<T>() {
        Ok(count) if text.parse::<u64>() != Ok(0) => Ok(count),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err("that number is too large"),
        _ => Err("write a whole number, 1 or more"),
    }
}

pub fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("write a number from 0 to 1")
}

/// Such as `800-1200`, with the lower end first. Either end may be left open.
pub fn range(text: &str) -> Option<RangeInclusive<u32>> {
    let end = |text: &str, open| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
    let (low, high) = text.split_once(['-', '–'])?;
    Some(end(low, 0)?..=end(high, u32::MAX)?).filter(|range| !range.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_and_what_is_no_count_get_one_plain_message() {
        assert_eq!(positive::<u16>("7"), Ok(7));
        assert_eq!(positive::<u16>("70000"), Err("that number is too large"));
        for text in ["0", "00", "-1", "1.5", ""] {
            assert_eq!(positive::<u16>(text), Err("write a whole number, 1 or more"));
        }
    }
}
