//! Quick opinions on a game in play: a hint, and the answer to a draw offer.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;
use zeitnot_protocol::{Limits, Score};
use zeitnot_rules::Color;

use super::setup::Timing;
use super::state::Play;
use super::tables::Tables;
use crate::app::App;
use crate::board::{san, uci};
use crate::engines::{analyst, consult};
use crate::error::{Result, refused, require};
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
pub fn hint(app: &Arc<App>, id: i64) -> Result<Hint> {
    let play = Tables::visit(app, id)?.play();
    play.require_unfinished()?;
    let (game, position) = (play.game(), play.game().position());
    let mut engine = analyst(app, &Settings::load(app)?, position.variant())?;
    let best =
        consult(&mut *engine, game, &Limits::move_time(GLANCE))?.best.ok_or_else(|| refused("there is no hint"))?;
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
        let (mut engine, position) = (opponent.start_plain(app)?, play.game().position());
        engine.new_game(position.variant())?;
        let score = consult(&mut *engine, play.game(), &Limits::move_time(GLANCE))?.line.map(|line| line.score);
        let enough = if position.fullmove_number() >= LATE_MOVE { LEVEL } else { WORSE };
        score.is_some_and(|score| (if position.turn() == color { score } else { -score }) <= enough)
    };
    require(accepts, format_args!("{} would rather play on", opponent.name()))
}
