//! The kinds of puzzle, and which of them a solution shows.

mod patterns;
mod tactics;

use std::fmt;

use zeitnot_analysis::review::Phase;
use zeitnot_rules::{Move, Position};

use self::tactics::Play;
pub(crate) use self::tactics::is_in_danger;
use crate::Goal;
use crate::gain::{ends_in_mate, plain_after};
use crate::tree::moves_in;

/// It prints as Lichess names it, such as `backRankMate`. Lichess has none of the tasks for beginners.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Theme {
    Mate,
    MateIn(u32),
    BackRankMate,
    SmotheredMate,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    DoubleCheck,
    HangingPiece,
    Sacrifice,
    Promotion,
    WinMaterial,
    SaveThePiece,
    StopTheMate,
    Endgame,
    PawnEndgame,
    KnightEndgame,
    BishopEndgame,
    RookEndgame,
    QueenEndgame,
    QueenRookEndgame,
    /// One that a file names, and that Zeitnot does not look for.
    Other(Box<str>),
}

const NAMES: [(Theme, &str); 21] = [
    (Theme::Mate, "mate"),
    (Theme::BackRankMate, "backRankMate"),
    (Theme::SmotheredMate, "smotheredMate"),
    (Theme::Fork, "fork"),
    (Theme::Pin, "pin"),
    (Theme::Skewer, "skewer"),
    (Theme::DiscoveredAttack, "discoveredAttack"),
    (Theme::DoubleCheck, "doubleCheck"),
    (Theme::HangingPiece, "hangingPiece"),
    (Theme::Sacrifice, "sacrifice"),
    (Theme::Promotion, "promotion"),
    (Theme::WinMaterial, "winMaterial"),
    (Theme::SaveThePiece, "saveThePiece"),
    (Theme::StopTheMate, "stopTheMate"),
    (Theme::Endgame, "endgame"),
    (Theme::PawnEndgame, "pawnEndgame"),
    (Theme::KnightEndgame, "knightEndgame"),
    (Theme::BishopEndgame, "bishopEndgame"),
    (Theme::RookEndgame, "rookEndgame"),
    (Theme::QueenEndgame, "queenEndgame"),
    (Theme::QueenRookEndgame, "queenRookEndgame"),
];

impl Theme {
    /// Those that Zeitnot looks for, with mates in up to 4.
    pub fn all() -> impl Iterator<Item = Theme> {
        (1..=4).map(Theme::MateIn).chain(NAMES.map(|(theme, _)| theme))
    }

    /// Reads a name in any case and with any spacing: `back rank`, `mate-in-2`, `Forks`.
    pub fn named(name: &str) -> Theme {
        if let Some((theme, _)) = NAMES.iter().find(|(_, known)| *known == name) {
            return theme.clone();
        }
        let plain = letters(name);
        if let Some(moves) = plain.strip_prefix("matein").and_then(|moves| moves.parse().ok()) {
            return Theme::MateIn(moves);
        }
        let stem = plain.strip_suffix('s').unwrap_or(&plain);
        let fits = |known: &str| [known, known.trim_end_matches("Mate")].iter().any(|it| it.eq_ignore_ascii_case(stem));
        NAMES.iter().find(|(_, known)| fits(known)).map_or_else(|| Theme::Other(name.into()), |found| found.0.clone())
    }

    /// For people: `back rank mate`.
    pub fn label(&self) -> String {
        let (mut label, mut previous) = (String::new(), ' ');
        for letter in self.to_string().chars() {
            if previous.is_lowercase() && (letter.is_uppercase() || letter.is_numeric()) {
                label.push(' ');
            }
            label.extend(letter.to_lowercase());
            previous = letter;
        }
        label
    }

    /// Whether it names something that a pupil can learn, and not just a broad kind of puzzle.
    pub fn is_specific(&self) -> bool {
        !matches!(self, Theme::Mate | Theme::WinMaterial | Theme::Endgame | Theme::Other(_))
    }

    pub(crate) fn is_like(&self, other: &Theme) -> bool {
        match (self, other) {
            (Theme::Other(one), Theme::Other(other)) => letters(one) == letters(other),
            _ => self == other,
        }
    }

    /// The themes in a tag or a cell. Where it has commas, a name may have spaces.
    pub(crate) fn list(text: &str) -> Vec<Theme> {
        let separators: &[char] = if text.contains(',') { &[','] } else { &[' ', '\t'] };
        text.split(separators).map(str::trim).filter(|name| !name.is_empty()).map(Theme::named).collect()
    }
}

fn letters(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Theme::MateIn(moves) => write!(f, "mateIn{moves}"),
            Theme::Other(name) => f.write_str(&name.replace(' ', "-")),
            theme => f.write_str(NAMES.iter().find(|(named, _)| named == theme).expect("it has a name").1),
        }
    }
}

/// The themes of a legal line that mates, or wins material for the side that had a balance of `base`. None if it does
/// neither.
pub fn tactic_themes(start: &Position, line: &[Move], base: i32) -> Option<Vec<Theme>> {
    let line = &line[..plain_after(start, line, base)?];
    Some(of_line(start, if ends_in_mate(start, line) { Goal::Mate(moves_in(line)) } else { Goal::Win }, line))
}

/// The themes of a main line, which is not empty.
pub fn of_line(start: &Position, goal: Goal, line: &[Move]) -> Vec<Theme> {
    let play = Play::new(start, line);
    let mut themes = match goal {
        Goal::Mate(moves) => vec![Theme::Mate, Theme::MateIn(moves)],
        Goal::Win | Goal::Draw => Vec::new(),
        Goal::Material => vec![Theme::WinMaterial],
        Goal::Save => return vec![Theme::SaveThePiece],
        Goal::StopMate => return vec![Theme::StopTheMate],
    };
    let found = [
        (Theme::BackRankMate, patterns::is_back_rank_mate(play.end())),
        (Theme::SmotheredMate, patterns::is_smothered_mate(play.end())),
        (Theme::Fork, play.has_fork()),
        // A beginner who asks for pins would be puzzled by one that is beside the point.
        (Theme::Pin, if goal == Goal::Material { play.wins_by_pin() } else { play.has_pin() }),
        (Theme::Skewer, play.has_skewer()),
        (Theme::DiscoveredAttack, play.has_discovered_attack()),
        (Theme::DoubleCheck, play.has_double_check()),
        (Theme::HangingPiece, play.takes_hanging_piece()),
        (Theme::Sacrifice, play.has_sacrifice()),
        (Theme::Promotion, play.has_promotion()),
        (Theme::Endgame, Phase::of(start) == Phase::Endgame),
    ];
    themes.extend(found.into_iter().filter_map(|(theme, is_found)| is_found.then_some(theme)));
    themes.extend(patterns::kind_of_endgame(start.board()));
    themes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_a_coach_would_type_them() {
        for theme in Theme::all() {
            assert_eq!([Theme::named(&theme.to_string()), Theme::named(&theme.label())], [theme.clone(), theme]);
        }
        let typed = ["Forks", "back-rank", "Mate in 12"].map(Theme::named);
        assert_eq!(typed, [Theme::Fork, Theme::BackRankMate, Theme::MateIn(12)]);
        assert!(Theme::named("quiet move").is_like(&Theme::named("quietMove")));
        assert!(!Theme::named("zugzwang").is_like(&Theme::named("quietMove")));
    }
}
