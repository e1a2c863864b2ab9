//! Quick opinions on a game in play: a hint, and the answer to a draw offer.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;
use zeitnot_protocol::{Control, Decision, Engine, Limits, Score};
use zeitnot_rules::{Color, Game};

use super::state::Play;
use super::tables::Tables;
use crate::app::App;
use crate::board::{san, uci};
use crate::engines::{analyst, start_plain};
use crate::error::{Result, refused, require};
use crate::new_game::Timing;
use crate::settings::Settings;

const GLANCE: Duration = Duration::from_millis(300);
/// An engine takes a draw when it is this badly off, or from a late move on when it is not better than level.
const WORSE: Score = Score::Centipawns(-100);
const LEVEL: Score = Score::Centipawns(20);
const LATE_MOVE: u32 = 30;

#[derive(Serialize, TS)]
pub struct Hint {
    uci: String,
    san: String,
}

/// From the engine that analyses, since a weak opponent's advice is no help.
pub fn hint(tables: &Arc<Tables>, id: i64) -> Result<Hint> {
    let (app, play) = (&tables.app, tables.visit(id)?.play());
    play.require_unfinished()?;
    let (game, position) = (play.game(), play.game().position());
    let (_, engine) = analyst(app, &Settings::load(app)?, position.variant())?;
    let best = glance(engine, game)?.best.ok_or_else(|| refused("there is no hint"))?;
    Ok(Hint { uci: uci(best, position), san: san(best, position) })
}

/// Fails if the offer is declined. Two people have agreed before they ask.
pub fn weigh_draw(app: &App, play: &Play) -> Result<()> {
    play.require_unfinished()?;
    let color = !play.person().ok_or_else(|| refused("only a player can offer a draw"))?;
    let Some(opponent) = play.opponent(color) else { return Ok(()) };
    let accepts = if let Timing::Armageddon { .. } = play.record.timing {
        color == Color::Black
    } else {
        let position = play.game().position();
        let score = glance(start_plain(app, opponent, position.variant())?, play.game())?.line.map(|line| line.score);
        let enough = if position.fullmove_number() >= LATE_MOVE { LEVEL } else { WORSE };
        score.is_some_and(|score| (if position.turn() == color { score } else { -score }) <= enough)
    };
    require(accepts, format_args!("{} would rather play on", opponent.name()))
}

fn glance(mut engine: Box<dyn Engine>, game: &Game) -> Result<Decision> {
    Ok(engine.search(game, &Limits::move_time(GLANCE), &Control::default(), &mut |_| {})?)
}
