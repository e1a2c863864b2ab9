//! A match between two engines, whose boards can be watched and whose games go into the library.

use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_arena::Terms;
use zeitnot_arena::tournament::{Entrant, FinishedGame, Settings, Standings};
use zeitnot_jobs::Done;
use zeitnot_report::tournament_report;
use zeitnot_rules::{BareUnit, TimeControl};
use zeitnot_workflows::matches::{self, Event, LiveEvent, Request};
use zeitnot_workflows::{Context, Unfinished};

use super::run::{Finished, Live, LiveBoard, Run};
use crate::board::BoardView;
use crate::engines;
use crate::opponent::Opponent;
use crate::store::games::{self, Entry};
use crate::store::{self, Store};

const MOST_PAIRS: u32 = 5000;
const MOST_BOARDS: usize = 4;
const OPENING_PLIES: usize = 8;

#[derive(Serialize, Deserialize, TS)]
pub struct Duel {
    engines: [Opponent; 2],
    variant: String,
    /// Each opening is played twice, with the colours changed.
    pairs: u32,
    seconds: f64,
    increment: f64,
}

impl Duel {
    pub fn names(&self) -> [String; 2] {
        match self.engines.each_ref().map(Opponent::name) {
            [first, second] if first == second => [first, second + " (2)"],
            names => names,
        }
    }

    pub fn play(&self, run: &Arc<Run>, context: &Context) -> Result<Finished> {
        let (collection, shown) = (format!("Lab match {}", run.id), run.clone());
        let mut request = Request::new(self.settings(run, context, &collection)?);
        request.run.recover = true;
        request.run.concurrency = Some(-isize::try_from(context.run.cpus().get().saturating_sub(MOST_BOARDS))?);
        request.observer = Some(Arc::new(move |event| {
            if !matches!(event, LiveEvent::EngineLine { .. }) {
                shown.show(|live| show_on_boards(&event, live));
            }
            Ok(())
        }));
        let result = matches::play(&request, context, |event| {
            let Event::GameFinished { game, standings, .. } = event else { return Ok(()) };
            context.progress().set_message(score(standings));
            keep(&run.app.store, &collection, game)
        })?;
        let facts = [result.facts(), vec![("Games kept in", collection)]].concat();
        let report = tournament_report(&result.summary.tournament, &facts);
        Unfinished::check(result.outcome?)?;
        Ok(Finished { summary: score(&result.standings), black_seconds: None, report })
    }

    fn settings(&self, run: &Run, context: &Context, event: &str) -> Result<Settings> {
        ensure!((1..=MOST_PAIRS).contains(&self.pairs), "a match has 1 to {MOST_PAIRS} pairs of games");
        let clock = TimeControl::parse(&format!("{}s+{}s", self.seconds, self.increment), BareUnit::Seconds)?;
        let enter = |(name, opponent)| -> Result<Entrant> {
            Ok(Entrant::new(name, engines::player(&run.app, opponent)?, Terms::with_clock(clock.clone())))
        };
        let entrants = self.names().into_iter().zip(&self.engines).map(enter).collect::<Result<_>>()?;
        let mut settings = Settings::new(entrants, self.pairs.into());
        (settings.variant, settings.invented_plies) = (self.variant.parse()?, OPENING_PLIES);
        settings.seed = matches::stored_settings(&context.run)?.map_or(rand::random::<u32>().into(), |it| it.seed);
        settings.pgn.event = Some(event.to_owned());
        Ok(settings)
    }
}

fn show_on_boards(event: &LiveEvent<'_>, Live { boards, .. }: &mut Live) {
    let shows = |board: &Option<LiveBoard>, game: u64| board.as_ref().is_some_and(|board| board.game == game);
    match *event {
        LiveEvent::GameStarted { game, settings, opening } => {
            let board = BoardView::still(opening.position(), opening.moves().last().copied());
            let board = Some(LiveBoard { game, names: settings.players(game).map(str::to_owned), board });
            match boards.iter_mut().find(|board| board.is_none()) {
                Some(free) => *free = board,
                None => boards.push(board),
            }
        }
        LiveEvent::Moved { game, before, played, .. } => {
            for shown in boards.iter_mut().filter(|board| shows(board, game)).flatten() {
                shown.board = BoardView::still(&before.position().after(played), Some(played));
            }
        }
        LiveEvent::GameEnded { game } => boards.iter_mut().filter(|it| shows(it, game)).for_each(|it| *it = None),
        LiveEvent::EngineLine { .. } | LiveEvent::Warning(_) => {}
    }
}

/// A game from the journal may have reached the library before the server ended, or may not.
fn keep(store: &Store, collection: &str, game: &Done<FinishedGame>) -> Result<()> {
    let (entry, db) = (Entry::new(games::parse(&game.result.pgn)?, None), store.db());
    let collection = store::named(&db, "collections", collection)?;
    let sql = "SELECT 1 FROM games WHERE identity = ? AND collection = ?";
    if !game.replayed || !db.prepare_cached(sql)?.exists((entry.identity.0, collection))? {
        entry.insert(&db, collection)?;
    }
    Ok(())
}

fn score(standings: &Standings) -> String {
    let [first, second] = [0, 1].map(|engine| &standings.settings().engines[engine].name);
    let [own, other] = [0, 1].map(|engine| standings.record(engine).games.points());
    format!("{first}  {own} – {other}  {second}")
}
