//! Games in play. `state` is a game's own logic; a `table` adds saving and followers; a `thinker` moves for the computer.

mod advice;
mod conclusion;
mod drills;
mod state;
mod table;
mod tables;
mod thinker;
mod view;

use std::sync::Arc;

pub use drills::drill;
use serde::Deserialize;
pub use tables::Tables;
use ts_rs::TS;
use zeitnot_rules::Variant;

use self::state::{Play, SavedGame};
use self::view::GameView;
use crate::app::App;
use crate::board::{Side, read_move};
use crate::engines;
use crate::error::{Error, Result};
use crate::feed::Sink;
use crate::library::collections::MY_GAMES;
use crate::new_game::{Bidding, NewGame, Seat, Settled};
use crate::store::checked_name;
use crate::store::games;

pub use advice::hint;

pub fn start(app: &Arc<App>, setup: NewGame) -> Result<i64> {
    let Settled { start, seats, timing, bids } = setup.settle()?;
    seats.iter().try_for_each(|seat| check_seat(app, seat, start.variant()))?;
    let mut record = SavedGame::new(&start, seats, timing, games::today(&app.store)?);
    record.bidding = bids.map(|bids| Bidding::new(&record.seats, bids));
    let id = Play::new(record)?.insert(&app.store)?;
    note_shown(app, id).map(|()| id)
}

fn note_shown(app: &App, id: i64) -> Result<()> {
    let sql = "INSERT INTO last_played VALUES (1, ?1) ON CONFLICT DO UPDATE SET game = ?1 WHERE game != ?1";
    app.store.db().execute(sql, [id])?;
    Ok(())
}

/// Fails now, and not in the middle of a game, if an engine cannot start or cannot play the variant.
fn check_seat(app: &App, seat: &Seat, variant: Variant) -> Result<()> {
    match seat {
        Seat::Person { name } => checked_name(name).map(drop),
        Seat::Computer { opponent } => engines::start_plain(app, opponent, variant).map(drop),
    }
}

/// Deletes any game of the library, and closes it if it is in play.
pub fn delete(tables: &Arc<Tables>, id: i64) -> Result<()> {
    tables.app.store.db().execute("DELETE FROM games WHERE id = ?", [id])?;
    tables.close(id);
    Ok(())
}

/// The game that was begun or shown last.
pub fn latest(app: &Arc<App>, (): ()) -> Result<Option<i64>> {
    let sql = "SELECT coalesce((SELECT game FROM last_played), (SELECT max(id) FROM games WHERE collection = ? AND play IS NOT NULL))";
    app.store.one("game", sql, [MY_GAMES], |row| row.get(0))
}

/// The clocks run, and the computer thinks, only while some page watches.
pub fn watch(tables: &Arc<Tables>, (): &mut (), id: i64, sink: &Sink<'_, GameView>) -> Result<()> {
    let table = tables.visit(id)?;
    // A full disk must not keep anyone from looking at their game.
    let _ = note_shown(&tables.app, id);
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

pub fn act(tables: &Arc<Tables>, Act { id, action }: Act) -> Result<()> {
    let table = tables.visit(id)?;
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
            advice::weigh_draw(&tables.app, &offered)?;
            table.change(|play, _| play.agree_draw(offered.game()))
        }
        Action::Resign => table.change(|play, _| play.person_resigns()),
        Action::SwitchSides => table.change(|play, _| play.switch_sides()),
        Action::Seat { side, seat } => {
            check_seat(&tables.app, &seat, table.play().game().start().variant())?;
            table.change(|play, _| play.seat(side.into(), seat))
        }
    }
}
