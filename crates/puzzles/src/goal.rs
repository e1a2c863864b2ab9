//! What a puzzle asks for, and the words in which people ask it.

use std::fmt;

use zeitnot_rules::{Color, Outcome};
use zeitnot_solver::LONGEST_MATE;

const NUMBERS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// The task of the side to move. It prints as in `Mate in 2`, `Win` or `Save the piece`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// In this many moves, from 1 to [`Goal::LONGEST_MATE`].
    Mate(u32),
    Win,
    Draw,
    /// Win material by force, whatever that does for the result.
    Material,
    /// Lose nothing, where a piece is attacked.
    Save,
    /// Meet a threat of mate.
    StopMate,
}

impl Goal {
    pub const LONGEST_MATE: u32 = LONGEST_MATE;

    /// The task that some text states: `White to play and mate in two`, `Mate in 3`, `#2`, `Black wins`.
    pub fn stated_in(text: &str) -> Option<Goal> {
        let text = text.trim().to_lowercase();
        let words: Vec<_> = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        if let Some(goal) = basic_in(&words) {
            return Some(goal);
        }
        // Among other words, `#2` is the problem's number.
        let mut counts = text.strip_prefix('#').or(text.strip_suffix('#')).into_iter().chain(
            words.windows(3).filter(|it| is_mate(it[0]) && matches!(it[1], "in" | "en")).map(|phrase| phrase[2]),
        );
        if let Some(moves) = counts.find_map(count) {
            return Some(Goal::Mate(moves));
        }
        let verb = match words[..] {
            [verb] | ["white" | "black", verb] | ["white" | "black", "to", verb] => verb,
            _ => words.windows(3).find(|it| matches!(it[..2], ["play" | "plays" | "move" | "moves", "and"]))?[2],
        };
        match verb {
            "win" | "wins" => Some(Goal::Win),
            "draw" | "draws" => Some(Goal::Draw),
            _ => None,
        }
    }

    /// The task as a sentence, such as `White to play and mate in 2`.
    pub fn sentence(self, solver: Color) -> String {
        format!("{} to play and {}", solver.pick("White", "Black"), self.to_string().to_lowercase())
    }

    /// Whether it is one of the tasks for beginners, which say nothing of the result.
    pub fn is_basic(self) -> bool {
        self.outcome(Color::White).is_none()
    }

    pub(crate) fn outcome(self, solver: Color) -> Option<Outcome> {
        match self {
            Goal::Mate(_) | Goal::Win => Some(Outcome::Win(solver)),
            Goal::Draw => Some(Outcome::Draw),
            Goal::Material | Goal::Save | Goal::StopMate => None,
        }
    }
}

fn basic_in(words: &[&str]) -> Option<Goal> {
    let words: Vec<_> = words.iter().copied().filter(|word| !["the", "a", "your", "against"].contains(word)).collect();
    words.windows(2).find_map(|pair| match *pair {
        ["win" | "wins", "material"] => Some(Goal::Material),
        ["save" | "saves", "piece" | "knight" | "bishop" | "rook" | "queen"] => Some(Goal::Save),
        ["stop" | "stops" | "prevent" | "prevents" | "defend", mate] if is_mate(mate) => Some(Goal::StopMate),
        _ => None,
    })
}

fn is_mate(word: &str) -> bool {
    matches!(word, "mate" | "mates" | "checkmate" | "checkmates" | "matt" | "mat")
}

fn count(word: &str) -> Option<u32> {
    let spelled = || NUMBERS.iter().position(|&number| number == word).map(|index| index as u32 + 1);
    word.parse().ok().or_else(spelled).filter(|moves| (1..=LONGEST_MATE).contains(moves))
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::Mate(moves) => write!(f, "Mate in {moves}"),
            Goal::Win => f.write_str("Win"),
            Goal::Draw => f.write_str("Draw"),
            Goal::Material => f.write_str("Win material"),
            Goal::Save => f.write_str("Save the piece"),
            Goal::StopMate => f.write_str("Stop the mate"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tasks_are_read_as_books_print_them_and_titles_are_left_alone() {
        for (text, goal) in [
            ("Mate in 2", Some(Goal::Mate(2))),
            ("No. 14: White mates in THREE moves.", Some(Goal::Mate(3))),
            ("mate-in-4", Some(Goal::Mate(4))),
            ("Matt in 2 Zügen", Some(Goal::Mate(2))),
            ("#3", Some(Goal::Mate(3))),
            ("Black to play and win a piece", Some(Goal::Win)),
            ("White draws", Some(Goal::Draw)),
            ("Problem #2", None),
            ("Mate in 0", None),
            ("Win at Chess", None),
            ("", None),
        ] {
            assert_eq!(Goal::stated_in(text), goal, "{text}");
        }
    }
}
