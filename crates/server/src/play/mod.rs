//! Games in play. `state` is a game's own logic; a `table` adds saving and followers; a `thinker` moves for the computer.

mod advice;
mod drills;
mod ending;
mod setup;
mod state;
mod table;
mod tables;
mod thinker;
mod view;

use std::sync::Arc;

pub use drills::drill;
use serde::Deserialize;
pub use setup::NewGame;
pub use tables::Tables;
use ts_rs::TS;

use self::setup::Seat;
use self::state::Play;
use self::view::GameView;
use crate::app::App;
use crate::board::{Side, read_move};
use crate::error::{Error, Result};
use crate::feed::Sink;
use crate::library::collections::MY_GAMES;
use crate::library::games;

pub use advice::hint;

pub fn start(app: &Arc<App>, setup: NewGame) -> Result<i64> {
    setup.seats.iter().try_for_each(|seat| seat.check(app, setup.start.position()?.variant()))?;
    insert(app, &Play::new(setup.into_record(games::today(app)?)?)?)
}

fn insert(app: &App, play: &Play) -> Result<i64> {
    play.entry()?.insert(&app.store.db(), MY_GAMES)
}

/// The game that was begun last.
pub fn latest(app: &Arc<App>, (): ()) -> Result<Option<i64>> {
    let sql = "SELECT id FROM games WHERE collection = ? AND play IS NOT NULL ORDER BY id DESC LIMIT 1";
    Ok(app.store.all(sql, [MY_GAMES], |row| row.get(0))?.pop())
}

/// The clocks run, and the computer thinks, only while some page watches.
pub fn watch(app: &Arc<App>, (): &mut (), id: i64, sink: &Sink<'_, GameView>) -> Result<()> {
    let table = Tables::visit(app, id)?;
    sink.follow(&table.changes, || table.watch_clock(), || table.view())
}

#[derive(Deserialize, TS)]
pub struct Act {
    id: i64,
    action: Action,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Action {
    /// `revision` is that of the view in which the move was chosen.
    Move {
        text: String,
        revision: i64,
    },
    MoveNow,
    Stop,
    Resume,
    TakeBack,
    OfferDraw,
    Resign,
    SwitchSides,
    Seat {
        side: Side,
        seat: Seat,
    },
}

pub fn act(app: &Arc<App>, Act { id, action }: Act) -> Result<()> {
    let table = Tables::visit(app, id)?;
    table.watch_clock();
    match action {
        Action::Move { text, revision } => table.change(|play, current| {
            if revision != current {
                return Err(Error::Stale);
            }
            play.person_moves(read_move(&text, play.game().position())?)
        }),
        Action::MoveNow => table.move_now(),
        Action::Stop => table.change(|play, _| play.set_halted(true)),
        Action::Resume => table.change(|play, _| play.set_halted(false)),
        Action::TakeBack => table.change(|play, _| play.take_back()),
        Action::OfferDraw => {
            let offered = table.play();
            advice::weigh_draw(app, &offered)?;
            table.change(|play, _| play.agree_draw(offered.game()))
        }
        Action::Resign => table.change(|play, _| play.person_resigns()),
        Action::SwitchSides => table.change(|play, _| play.switch_sides()),
        Action::Seat { side, seat } => {
            seat.check(app, table.play().game().start().variant())?;
            table.change(|play, _| play.seat(side.into(), seat))
        }
    }
}
