//! The ways to write a game's result: PGN's four, and those that arbiters use.

use zeitnot_rules::{Color, Outcome};

use super::tags::is_dash;

/// A result that an arbiter gave, and that PGN has no form for. It says nothing of the players' strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Award {
    /// The other side did not play: `+/-`, `-:+` or `1F-0F`.
    Forfeit(Color),
    /// The points do not add up to one: `0-0`, `-/-` or `½-0`.
    Penalty,
}

impl Award {
    pub(super) fn parse(text: &str) -> Option<Award> {
        let plain = |letter: char| if is_dash(letter) { '-' } else { letter.to_ascii_lowercase() };
        let text: String = text.chars().take(16).filter(|&letter| letter != ' ').map(plain).collect();
        Some(match text.replace("1/2", "½").replace("0.5", "½").replace(['/', ':'], "-").as_str() {
            "+-" | "+--" | "1f-0f" | "1f-0" | "1-0f" | "1-0ff" | "1-0(f)" | "1-0(ff)" => Award::Forfeit(Color::White),
            "-+" | "--+" | "0f-1f" | "0-1f" | "0f-1" | "0-1ff" | "0-1(f)" | "0-1(ff)" => Award::Forfeit(Color::Black),
            "0-0" | "---" | "0f-0f" | "½-0" | "0-½" | "1-1" | "1-½" | "½-1" => Award::Penalty,
            _ => return None,
        })
    }

    /// What stands for it after a game's moves.
    pub(super) fn outcome(self) -> Option<Outcome> {
        if let Award::Forfeit(winner) = self { Some(Outcome::Win(winner)) } else { None }
    }
}

/// Reads a result. The inner `None` is `*`.
pub fn parse_result(text: &str) -> Option<Option<Outcome>> {
    let text = text.trim();
    let Some((white, black)) = text.split_once(|letter| is_dash(letter) || letter == ':') else {
        return match text {
            "*" => Some(None),
            "1/2" | "½" => Some(Some(Outcome::Draw)),
            _ => None,
        };
    };
    Some(Some(match (white.trim_end(), black.trim_start()) {
        ("1", "0") => Outcome::Win(Color::White),
        ("0", "1") => Outcome::Win(Color::Black),
        ("1/2" | "½" | "0.5" | "1⁄2", "1/2" | "½" | "0.5" | "1⁄2") => Outcome::Draw,
        _ => return None,
    }))
}

pub(super) fn result_text(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win(winner)) => winner.pick("1-0", "0-1"),
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    }
}
