//! Time controls, in time or in nodes, and their one grammar.

use std::fmt::{self, Write};

const SECOND: u64 = 1000;
const MINUTE: u64 = 60 * SECOND;
const HOUR: u64 = 60 * MINUTE;
/// Thirty thousand years, or as many nodes as nobody will search. Sums of amounts then cannot overflow.
const LARGEST_AMOUNT: u64 = 1_000_000_000_000_000;

/// What one side may spend on a game: stages joined by `,`, each `[MOVES/]BASE[+INCREMENT[@FROM_MOVE]]`.
///
/// Amounts take `h`, `m`, `s`, `ms`, `MIN:SEC`, or `n` for nodes. `+d3s` is a delay. A last stage with `MOVES/` repeats.
/// It prints with its units, in a form that parses to the same value.
///
/// ```
/// use zeitnot_rules::{BareUnit, ClockUnit, TimeControl};
///
/// let blitz = TimeControl::parse("3+2", BareUnit::Minutes)?;
/// assert_eq!(blitz.to_string(), "3m+2s");
/// assert_eq!(blitz.to_pgn().as_deref(), Some("180+2"));
///
/// let to_nodes = |milliseconds| milliseconds * 4 / 5;
/// assert_eq!(blitz.map(ClockUnit::Nodes, to_nodes, to_nodes)?.to_string(), "144000n+1600n");
/// # Ok::<(), zeitnot_rules::TimeControlError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl {
    unit: ClockUnit,
    stages: Vec<Stage>,
}

/// What a [`TimeControl`]'s amounts count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClockUnit {
    /// Time.
    Milliseconds,
    /// Positions that an engine searches.
    Nodes,
}

/// What a base without a unit means. An increment without one is always in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BareUnit {
    /// As chess players write: `3+2`.
    Minutes,
    /// As match runners and PGN write: `180+2`.
    Seconds,
}

/// One stage of a [`TimeControl`]. Its amounts are in the control's [`ClockUnit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stage {
    /// How many moves it lasts; with none, the rest of the game.
    pub moves: Option<u32>,
    /// Added to the clock when the stage starts.
    pub base: u64,
    /// Added to the clock for each move.
    pub increment: u64,
    /// Spent on each move before the clock runs.
    pub delay: u64,
    /// The number of the first move with the increment or delay.
    pub from_move: u32,
}

/// Why some text, or some amounts, make no [`TimeControl`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a time control: {cause}")]
pub struct TimeControlError {
    text: String,
    cause: String,
}

impl TimeControl {
    /// Reads a time control. Time is rounded to the millisecond.
    pub fn parse(text: &str, bare: BareUnit) -> Result<TimeControl, TimeControlError> {
        let mut reader = Reader { bare, unit: None };
        let plain: String = text.split(',').map(str::trim).collect::<Vec<_>>().join(",").to_ascii_lowercase();
        let stages: Result<_, _> = plain.split(',').map(|stage| reader.stage(stage)).collect();
        stages
            .and_then(|stages| TimeControl { unit: reader.unit.unwrap_or(ClockUnit::Milliseconds), stages }.checked())
            .map_err(|cause| TimeControlError { text: text.to_owned(), cause })
    }

    /// Whether it is in time or in nodes.
    pub fn unit(&self) -> ClockUnit {
        self.unit
    }

    /// The stages in order. There is at least one.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The same stages in `unit`, with each base put through `base`, and each increment or delay through `per_move`.
    /// An increment or delay of zero stays zero.
    pub fn map(
        &self,
        unit: ClockUnit,
        base: impl Fn(u64) -> u64,
        per_move: impl Fn(u64) -> u64,
    ) -> Result<TimeControl, TimeControlError> {
        let per_move = |amount| if amount == 0 { 0 } else { per_move(amount) };
        let convert = |old: &Stage| Stage {
            base: base(old.base),
            increment: per_move(old.increment),
            delay: per_move(old.delay),
            ..*old
        };
        let mapped = TimeControl { unit, stages: self.stages.iter().map(convert).collect() };
        let text = mapped.to_string();
        mapped.checked().map_err(|cause| TimeControlError { text, cause })
    }

    /// The value of PGN's `TimeControl` tag, such as `40/5400+30:1800+30`.
    /// PGN has no form for nodes, a delay or a late increment.
    pub fn to_pgn(&self) -> Option<String> {
        let field = |stage: &Stage| {
            let moves = stage.moves.map(|moves| format!("{moves}/")).unwrap_or_default();
            let increment = if stage.increment > 0 { format!("+{}", Seconds(stage.increment)) } else { String::new() };
            let fits = self.unit == ClockUnit::Milliseconds && stage.delay == 0 && stage.from_move == 1;
            fits.then(|| format!("{moves}{}{increment}", Seconds(stage.base)))
        };
        Some(self.stages.iter().map(field).collect::<Option<Vec<_>>>()?.join(":"))
    }

    fn checked(mut self) -> Result<TimeControl, String> {
        for stage in &mut self.stages {
            if stage.base.max(stage.increment).max(stage.delay) > LARGEST_AMOUNT {
                return Err("an amount is too large".to_owned());
            }
            if stage.increment == 0 && stage.delay == 0 {
                stage.from_move = 1;
            }
        }
        if self.stages.iter().rev().skip(1).any(|stage| stage.moves.is_none()) {
            return Err("each stage but the last needs its number of moves, as in 40/90m,30m".to_owned());
        }
        match self.stages[0] {
            Stage { base: 0, increment: 0, delay: 0, .. } | Stage { base: 0, from_move: 2.., .. } => {
                Err("it leaves nothing for the first move".to_owned())
            }
            _ => Ok(self),
        }
    }

    fn write_amount(&self, f: &mut fmt::Formatter<'_>, amount: u64) -> fmt::Result {
        match self.unit {
            ClockUnit::Nodes => write!(f, "{amount}n"),
            ClockUnit::Milliseconds if amount > 0 && amount.is_multiple_of(MINUTE) => write!(f, "{}m", amount / MINUTE),
            ClockUnit::Milliseconds => write!(f, "{}s", Seconds(amount)),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, stage) in self.stages.iter().enumerate() {
            if index > 0 {
                f.write_char(',')?;
            }
            if let Some(moves) = stage.moves {
                write!(f, "{moves}/")?;
            }
            self.write_amount(f, stage.base)?;
            for (sign, amount) in [("+", stage.increment), ("+d", stage.delay)] {
                if amount > 0 {
                    f.write_str(sign)?;
                    self.write_amount(f, amount)?;
                }
            }
            if stage.from_move > 1 {
                write!(f, "@{}", stage.from_move)?;
            }
        }
        Ok(())
    }
}

/// Milliseconds, printed as seconds with no more decimals than they need.
struct Seconds(u64);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("{}.{:03}", self.0 / SECOND, self.0 % SECOND);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

struct Reader {
    bare: BareUnit,
    /// That of the amounts read so far.
    unit: Option<ClockUnit>,
}

impl Reader {
    fn stage(&mut self, text: &str) -> Result<Stage, String> {
        let (moves, text) = match text.split_once('/') {
            Some((moves, rest)) => (Some(move_count(moves)?), rest),
            None => (None, text),
        };
        let (base, bonus) = text.split_once('+').map_or((text, None), |(base, bonus)| (base, Some(bonus.trim())));
        let base = self.amount(base, if self.bare == BareUnit::Minutes { MINUTE } else { SECOND })?;
        let mut stage = Stage { moves, base, increment: 0, delay: 0, from_move: 1 };
        if let Some(mut bonus) = bonus {
            if let Some((amount, from_move)) = bonus.split_once('@') {
                (bonus, stage.from_move) = (amount, move_count(from_move)?);
            }
            match bonus.strip_prefix('d') {
                Some(delay) => stage.delay = self.amount(delay, SECOND)?,
                None => stage.increment = self.amount(bonus, SECOND)?,
            }
        }
        Ok(stage)
    }

    fn amount(&mut self, text: &str, bare: u64) -> Result<u64, String> {
        let text = text.trim();
        let (unit, amount) = match text.strip_suffix('n').filter(|count| !count.ends_with("mi")) {
            Some(count) => (ClockUnit::Nodes, scaled(count, 1).filter(|_| !count.contains('.'))),
            None => (ClockUnit::Milliseconds, milliseconds(text, bare)),
        };
        let amount = amount.ok_or_else(|| match text {
            "" => "an amount is missing; write, say, 3m+2s".to_owned(),
            _ => format!("{text:?} is not an amount such as 1h, 5m, 1:30, 2.5s, 100ms or 1600n"),
        })?;
        // A bare zero is as good in either unit.
        if text != "0" && *self.unit.get_or_insert(unit) != unit {
            return Err("it mixes time and nodes; a budget of nodes has n after every amount".to_owned());
        }
        Ok(amount)
    }
}

fn move_count(text: &str) -> Result<u32, String> {
    text.trim().parse().ok().filter(|&moves| moves > 0).ok_or_else(|| format!("{text:?} is not a number of moves"))
}

fn milliseconds(text: &str, bare: u64) -> Option<u64> {
    if let Some((minutes, seconds)) = text.split_once(':') {
        return Some(scaled(minutes, MINUTE)?.saturating_add(scaled(seconds, SECOND)?));
    }
    if !text.contains(char::is_alphabetic) {
        return scaled(text, bare);
    }
    // Parts add up, largest first, as in 1h30m.
    let (mut rest, mut total, mut last_unit) = (text, 0_u64, u64::MAX);
    while !rest.is_empty() {
        let (number, tail) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (name, tail) = tail.split_at(tail.find(|c: char| !c.is_alphabetic()).unwrap_or(tail.len()));
        let unit = match name {
            "h" => HOUR,
            "m" | "min" => MINUTE,
            "s" | "sec" => SECOND,
            "ms" => 1,
            _ => return None,
        };
        total = total.saturating_add(scaled(number, unit).filter(|_| unit < last_unit)?);
        (rest, last_unit) = (tail, unit);
    }
    Some(total)
}

/// A plain decimal number times `unit`, rounded.
fn scaled(number: &str, unit: u64) -> Option<u64> {
    let number = number.trim();
    let is_plain = number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let value: f64 = number.parse().ok().filter(|_| is_plain)?;
    Some((value * unit as f64).round() as u64)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    fn seconds(text: &str) -> TimeControl {
        TimeControl::parse(text, BareUnit::Seconds).unwrap()
    }

    #[test]
    fn every_form_prints_with_its_units() {
        for (text, shown, pgn) in [
            ("10+0.1", "10s+0.1s", Some("10+0.1")),
            ("0+5", "0s+5s", Some("0+5")),
            ("40/1:30+0.25", "40/90s+0.25s", Some("40/90+0.25")),
            ("1h30m + 500ms", "90m+0.5s", Some("5400+0.5")),
            ("40/100m, 20/50m,15min+30s", "40/100m,20/50m,15m+30s", Some("40/6000:20/3000:900+30")),
            ("5m+3s@61", "5m+3s@61", None),
            ("5M+d3", "5m+d3s", None),
            ("144000n+1600n", "144000n+1600n", None),
            ("5000n+0", "5000n", None),
        ] {
            assert_eq!(seconds(text).to_string(), shown);
            assert_eq!(seconds(text).to_pgn().as_deref(), pgn);
        }
    }

    #[test]
    fn a_bare_base_has_the_stated_unit_and_a_bare_increment_is_seconds() {
        let stage = TimeControl::parse("3+2", BareUnit::Minutes).unwrap().stages()[0];
        assert_eq!((stage.base, stage.increment), (180_000, 2000));
        assert_eq!(seconds("3+2").stages()[0].base, 3000);
    }

    #[test]
    fn errors_name_the_cause() {
        for (text, cause) in [
            ("", "missing"),
            ("5x", "\"5x\" is not an amount"),
            ("-5", "not an amount"),
            ("1e3", "not an amount"),
            ("1.5n", "not an amount"),
            ("5m+100n", "mixes"),
            ("1000n+10", "mixes"),
            ("5m,3m", "number of moves"),
            ("0/5m", "\"0\" is not a number of moves"),
            ("0", "first move"),
            ("0+3@61", "first move"),
            ("99999999999999999999h", "too large"),
        ] {
            let error = TimeControl::parse(text, BareUnit::Seconds).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn whatever_parses_prints_as_itself() {
        let pieces = ["0", "1", "40", "7", ".", "/", "+", "+d", "@", ",", ":", "m", "s", "ms", "h", "n", "é", " "];
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut parsed = 0;
        for _ in 0..30_000 {
            let text: String =
                (0..random.random_range(1..8)).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
            if let Ok(control) = TimeControl::parse(&text, BareUnit::Minutes) {
                assert_eq!(seconds(&control.to_string()), control, "{text}");
                parsed += 1;
            }
        }
        assert!(parsed > 1000);
    }
}
