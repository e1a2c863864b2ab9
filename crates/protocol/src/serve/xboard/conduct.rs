//! What the engine says beside its moves: draws, resigning, and talk on a chess server.

use std::io;
use std::time::Duration;

use zeitnot_rules::Position;

use super::Session;
use crate::serve::people;
use crate::{Decision, Line, OptionKind, OptionSpec, OptionValue};

const OFFER_DRAWS: &str = "Offer Draws";
const RESIGN: &str = "Resign";
const GREETING: &str = "Greeting";
const REPORT_SCORE: &str = "Report Score";
pub const OPTIONS: [&str; 4] = [OFFER_DRAWS, RESIGN, GREETING, REPORT_SCORE];
/// The choices of whom to report to, with their commands.
const AUDIENCES: [(&str, &str); 2] = [("whisper", "tellothers"), ("kibitz", "tellall")];

/// A draw is welcome this far below its own worth; at a level score, once the game has had time to be decided.
const ACCEPTS_DRAW_AT: i32 = -50;
const LEVEL_SCORE: i32 = 10;
const LEVEL_DRAW_MOVE: u32 = 40;
/// A draw is offered after so many level moves, and not again for as many.
const LEVEL_MOVES: u32 = 10;
const LOST_SCORE: i32 = -700;
const LOST_MOVES: u32 = 3;
/// An opponent with less may yet lose on time.
const TIME_TO_WIN: Duration = Duration::from_secs(10);
const REPORTED_PLIES: usize = 6;

pub fn options() -> [OptionSpec; 4] {
    let choices = ["off"].into_iter().chain(AUDIENCES.map(|audience| audience.0)).map(str::to_owned).collect();
    [
        OptionSpec::new(OFFER_DRAWS, OptionKind::Check { default: false }),
        OptionSpec::new(RESIGN, OptionKind::Check { default: false }),
        OptionSpec::new(GREETING, OptionKind::Text { default: String::new() }),
        OptionSpec::new(REPORT_SCORE, OptionKind::Combo { default: "off".to_owned(), choices }),
    ]
}

/// What the engine has thought of the game at its latest moves.
#[derive(Default)]
pub struct Outlook {
    pub line: Option<Line>,
    would_draw: bool,
    level_for: u32,
    lost_for: u32,
}

impl Outlook {
    fn score(&self) -> Option<i32> {
        self.line.as_ref().map(|line| line.score.clamped(i32::MAX))
    }
}

impl Session<'_> {
    /// Before the move is played.
    pub(super) fn take_stock(&mut self, decision: &Decision) {
        let (contempt, outlook) = (decision.contempt, &mut self.outlook);
        outlook.line.clone_from(&decision.line);
        let run = |length: u32, goes_on: bool| if goes_on { length + 1 } else { 0 };
        let level = -LEVEL_SCORE..=LEVEL_SCORE - contempt;
        outlook.level_for = run(outlook.level_for, outlook.score().is_some_and(|score| level.contains(&score)));
        outlook.lost_for =
            run(outlook.lost_for, outlook.score().is_some_and(|score| score <= LOST_SCORE - contempt.max(0)));
        let is_late = self.game.position().fullmove_number() >= LEVEL_DRAW_MOVE;
        let most = if is_late { LEVEL_SCORE } else { ACCEPTS_DRAW_AT };
        outlook.would_draw = decision.would_draw || outlook.score().is_some_and(|score| score <= most - contempt);
    }

    pub(super) fn resigns(&self, decision: &Decision) -> bool {
        let is_hopeless = self.outlook.lost_for >= LOST_MOVES && self.clocks.opponents >= TIME_TO_WIN;
        self.host.is_on(RESIGN) && if decision.thinking_time.is_some() { decision.resigns } else { is_hopeless }
    }

    pub(super) fn offers_draw(&mut self) -> bool {
        let offers = self.host.is_on(OFFER_DRAWS) && self.outlook.would_draw && self.outlook.level_for >= LEVEL_MOVES;
        if offers {
            self.outlook.level_for = 0;
        }
        offers
    }

    pub(super) fn consider_draw(&mut self) -> io::Result<()> {
        let Some(score) = self.outlook.score() else { return Ok(()) };
        let answer = if self.outlook.would_draw { "accepted" } else { "declined" };
        self.host.note(format_args!("draw offered at {score} centipawns: {answer}"));
        if self.outlook.would_draw { self.host.say("offer draw") } else { Ok(()) }
    }

    pub(super) fn greet(&mut self) -> io::Result<()> {
        match self.host.value(GREETING) {
            // Some servers take what follows a semicolon for another command.
            Some(OptionValue::Text(text)) if self.is_on_a_server() && !text.is_empty() => {
                self.host.say(format_args!("tellopponent {}", text.replace(';', ",")))
            }
            _ => Ok(()),
        }
    }

    /// For the move that was just played from `root`.
    pub(super) fn report_score(&mut self, root: &Position) -> io::Result<()> {
        let chosen = self.host.value(REPORT_SCORE).filter(|_| self.is_on_a_server());
        let audience = AUDIENCES.iter().find(|audience| chosen == Some(OptionValue::Text(audience.0.to_owned())));
        let Some(((_, command), line)) = audience.zip(self.outlook.line.as_ref()) else { return Ok(()) };
        let moves = people::moves(root, &line.moves[..line.moves.len().min(REPORTED_PLIES)]);
        self.host.say(format_args!("{command} {} at depth {}: {moves}", line.score.in_pawns(), line.depth))
    }

    fn is_on_a_server(&self) -> bool {
        self.clocks.lag.is_some()
    }
}
