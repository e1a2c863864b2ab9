//! Problems that were read from pictures, where the solver also checks the reading.

use anyhow::Result;
use zeitnot_diagrams::{Clue, Diagram};
use zeitnot_formats::Input;
use zeitnot_formats::epd::parse_line;
use zeitnot_jobs::Flow;
use zeitnot_puzzles::{Audit, Claim, Draft, Examiner, Finding, Goal, ScoringError, read_drafts};
use zeitnot_rules::{Board, Color, Piece, Position, Square, Variant};

use crate::Context;
use crate::diagrams::{self, Found};

/// What else a doubtful square is tried with.
const MOST_ALTERNATIVES: usize = 3;

/// A problem's place, and what its picture left open.
pub struct Pictured {
    pub place: String,
    board: Board,
    /// The sides that may be to move, the likelier first.
    turns: Vec<Color>,
    mends: Vec<(Square, Option<Piece>)>,
}

pub fn read(request: &diagrams::Request, context: &Context) -> Result<Vec<(Draft, Pictured)>> {
    let mut all = Vec::new();
    diagrams::run(request, context, |found| {
        let Found { diagram, turn: (turn, clue), .. } = &found;
        let (place, doubtful) = (found.to_string(), diagram.doubtful());
        if !doubtful.is_empty() {
            context
                .warn(format_args!("{place}: compare these squares with the picture: {}", found.doubtful().join(" ")));
        }
        let alternatives = |&square: &Square| {
            diagram.alternatives(square).into_iter().take(MOST_ALTERNATIVES).map(move |piece| (square, piece))
        };
        let (turns, mends) = (
            if *clue == Clue::Guess { vec![*turn, !*turn] } else { vec![*turn] },
            doubtful.iter().flat_map(alternatives),
        );
        for draft in read_drafts(Input::from_text(&place, found.fen()), drop).filter_map(|it| context.keep(it)) {
            let pictured = Pictured {
                place: place.clone(),
                board: diagram.board(),
                turns: turns.clone(),
                mends: mends.clone().collect(),
            };
            all.push((draft.taken_from(&place, all.len() as u64 + 1), pictured));
        }
        Ok(Flow::Continue)
    })?;
    Ok(all)
}

impl Pictured {
    /// Audits it as it was read, and tries what the picture left open.
    pub fn check(&self, examiner: &mut Examiner<'_>, draft: &Draft, goal: Option<Goal>) -> Result<Audit, ScoringError> {
        let (audit, claim) = (examiner.check_draft(draft)?, Claim { goal, ..Claim::default() });
        if let Some(position) = self.turns.get(1).and_then(|&turn| position(&self.board, turn)) {
            let mut other = examiner.check(&position, &claim)?;
            if other.is_likelier_than(&audit) {
                other.puzzle.iter_mut().for_each(|puzzle| puzzle.source = Some(self.place.clone()));
                return Ok(other);
            }
        }
        if !audit.finding.is_failure() {
            return Ok(audit);
        }
        // Many a wrong board has a win, but few have a mate in just so many moves.
        let Some(Goal::Mate(moves)) = goal.filter(|_| audit.finding != Finding::OtherSide) else { return Ok(audit) };
        for &(square, piece) in &self.mends {
            let mut board = self.board.clone();
            board.set(square, piece);
            for position in self.turns.iter().filter_map(|&turn| position(&board, turn)) {
                if examiner.may_mate_in(&position, moves)? {
                    let mended = examiner.check(&position, &claim)?;
                    if !mended.finding.is_failure() {
                        return Ok(audit.mended_by(square, piece, mended));
                    }
                }
            }
        }
        Ok(audit)
    }
}

fn position(board: &Board, turn: Color) -> Option<Position> {
    Some(parse_line(&Diagram::fen(board, turn), Variant::Chess).ok()?.0.position)
}

#[cfg(test)]
mod tests {
    use zeitnot_players::Player;
    use zeitnot_protocol::Control;
    use zeitnot_puzzles::Settings;
    use zeitnot_rules::Fen;

    use super::*;

    fn audit(fen: &str, turns: &[Color], mends: &[(&str, char)]) -> Audit {
        let mut draft = read_drafts(Input::from_text("page.png", fen), drop).next().unwrap().unwrap();
        draft.restate(Goal::Mate(1));
        let mends = mends.iter().map(|&(name, letter)| (Square::from_name(name).unwrap(), Piece::from_letter(letter)));
        let board = fen.parse::<Fen>().unwrap().board().clone();
        let pictured = Pictured { place: "page.png".into(), board, turns: turns.into(), mends: mends.collect() };
        let (mut engine, control) = (Player::builtin().start().unwrap(), Control::default());
        pictured
            .check(&mut Examiner::new(&mut *engine, Settings::nodes(2000), &control), &draft, Some(Goal::Mate(1)))
            .unwrap()
    }

    #[test]
    fn a_failed_mate_names_the_doubtful_square_that_would_mend_it() {
        let audit =
            audit("6k1/5ppp/8/8/8/8/5PPP/B5K1 w - -", &[Color::White], &[("f2", ' '), ("a1", 'N'), ("a1", 'R')]);
        assert_eq!(audit.finding, Finding::Misread(Square::from_name("a1").unwrap()));
        assert!(
            audit.message.contains("a1 is doubtful, and it would work with a white rook there: mate in 1 by 1. Ra8#")
        );
    }

    #[test]
    fn the_other_side_moves_only_if_the_picture_left_that_open() {
        let fen = "r5k1/5ppp/8/8/8/8/5PPP/6K1 w - -";
        assert_eq!(audit(fen, &[Color::White, Color::Black], &[]).finding, Finding::Sound);
        assert_eq!(audit(fen, &[Color::White], &[]).finding, Finding::OtherSide);
    }
}
