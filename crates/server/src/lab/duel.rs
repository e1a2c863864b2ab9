//! A match between two engines, played in this process so that its boards can be watched.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_arena::{End, Player, Record, Referee, Terms, invent_opening};
use zeitnot_engine::Builtin;
use zeitnot_formats::pgn::PgnGame;
use zeitnot_jobs::STACK_BYTES;
use zeitnot_report::tournament_report;
use zeitnot_rules::{BareUnit, Color, Game, Outcome, Position, TimeControl, Variant};
use zeitnot_stats::tournament::{self, Method, Tally};
use zeitnot_stats::{GameResult, Sampling};

use super::run::{Answer, Finished, Live, LiveBoard, Run};
use crate::board::BoardView;
use crate::engines::{Observed, Opponent};
use crate::error::{Result, refused, require};
use crate::library::games::{self, Entry};
use crate::store;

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

struct Contest<'a> {
    duel: &'a Duel,
    run: &'a Run,
    variant: Variant,
    terms: Terms,
    seed: u64,
    next_game: AtomicU32,
    /// By the game's number. The first engine has White in the even ones.
    results: Mutex<BTreeMap<u32, (Outcome, &'static str)>>,
}

impl Duel {
    pub fn names(&self) -> [String; 2] {
        match self.engines.each_ref().map(Opponent::name) {
            [first, second] if first == second => [first, second + " (2)"],
            names => names,
        }
    }

    pub fn play(&self, run: &Run) -> Result<Finished> {
        require((1..=MOST_PAIRS).contains(&self.pairs), format_args!("a match has 1 to {MOST_PAIRS} pairs of games"))?;
        let clock = TimeControl::parse(&format!("{}s+{}s", self.seconds, self.increment), BareUnit::Seconds)
            .map_err(refused)?;
        let (variant, terms) = (self.variant.parse().map_err(refused)?, Terms::with_clock(clock.clone()));
        let (next_game, results) = Default::default();
        let contest = &Contest { duel: self, run, variant, terms, seed: rand::random(), next_game, results };
        let boards = thread::available_parallelism().map_or(1, usize::from).min(MOST_BOARDS);
        let (total, note) = (2 * u64::from(self.pairs), contest.score());
        run.show(|live| *live = Live { done: 0, total, note, boards: vec![None; boards] });
        thread::scope(|scope| -> Result<()> {
            let seat =
                |board| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || contest.work(board));
            let workers: Vec<_> = (0..boards).map(seat).collect::<Result<_, _>>()?;
            workers
                .into_iter()
                .try_for_each(|worker| worker.join().unwrap_or_else(|_| Err(refused("the engine crashed"))))
        })?;
        require(!run.is_cancelled(), "cancelled")?;
        let facts =
            [("Variant", variant.to_string()), ("Clock", clock.to_string()), ("Games kept in", contest.event())];
        let report = tournament_report(
            &contest.tally().tournament(&Method { sampling: Sampling::Pairs, sprt: None, anchor: None }),
            &facts,
        );
        Ok(Finished { answer: Answer { summary: contest.score(), ..Answer::default() }, report })
    }
}

/// Which engine has that colour in that game.
fn seated(game: u32, color: Color) -> usize {
    (game as usize + color.index()) % 2
}

impl Contest<'_> {
    fn event(&self) -> String {
        format!("Lab match {}", self.run.id)
    }

    fn work(&self, board: usize) -> Result<()> {
        loop {
            let number = self.next_game.fetch_add(1, Ordering::Relaxed);
            if number >= 2 * self.duel.pairs || self.run.is_cancelled() {
                self.run.show(|live| live.boards[board] = None);
                return Ok(());
            }
            let names = Color::ALL.map(|color| self.duel.names()[seated(number, color)].clone());
            let record = self.play(number, board, &names)?;
            if !matches!(record.end, End::Cancelled) {
                self.keep(number, &record, &names)?;
            }
        }
    }

    fn play(&self, number: u32, board: usize, names: &[String; 2]) -> Result<Record> {
        let seed = self.seed.wrapping_add((number / 2).into());
        let shuffled =
            Position::chess960((seed.wrapping_mul(337) % 960) as u32).filter(|_| self.variant == Variant::Chess960);
        let start = Game::new(shuffled.unwrap_or_else(|| Position::start(self.variant)));
        let opening = invent_opening(&mut Builtin::new(), &start, OPENING_PLIES, seed)?;
        let observer = |game: &Game| {
            let view = BoardView::still(game.position(), game.moves().last().copied());
            self.run.show(|live| live.boards[board] = Some(LiveBoard { names: names.clone(), board: view }));
        };
        let start_engine = |color| -> Result<_> {
            let mut engine = self.duel.engines[seated(number, color)].start_plain(&self.run.app)?;
            engine.new_game(self.variant)?;
            Ok(Observed { engine, observer })
        };
        let (white, black, terms) = (&mut start_engine(Color::White)?, &mut start_engine(Color::Black)?, &self.terms);
        let referee = Referee { cancel: self.run.cancel.clone(), ..Referee::default() };
        Ok(referee.play(&opening, Player { engine: white, terms }, Player { engine: black, terms }))
    }

    fn keep(&self, number: u32, record: &Record, [white, black]: &[String; 2]) -> Result<()> {
        let (app, mut pgn) = (&self.run.app, PgnGame::from_game(&record.game));
        let (event, date, round) = (self.event(), games::today(app)?, (number / 2 + 1).to_string());
        for (name, value) in [("Event", &event), ("Date", &date), ("Round", &round), ("White", white), ("Black", black)]
        {
            pgn.tags.set(name, value);
        }
        pgn.tags.set("Termination", record.termination());
        pgn.tags.set_outcome(Some(record.outcome));
        pgn.add_closing_comment(&record.reason());
        let db = app.store.db();
        Entry::new(pgn, None).insert(&db, store::named(&db, "collections", &event)?)?;
        drop(db);
        self.results.lock().insert(number, (record.outcome, record.kind()));
        self.run.show(|live| (live.done, live.note) = (live.done + 1, self.score()));
        Ok(())
    }

    fn score(&self) -> String {
        let ([first, second], results) = (self.duel.names(), self.results.lock());
        let points = |(&number, (outcome, _)): (&u32, &(Outcome, _))| {
            outcome.points_for(Color::ALL[seated(number, Color::White)])
        };
        // An empty sum would be -0.
        let own = results.iter().map(points).fold(0.0, |sum, points| sum + points);
        format!("{first}  {own} – {}  {second}", results.len() as f64 - own)
    }

    fn tally(&self) -> Tally {
        let names = self.duel.names();
        let mut tally = Tally::of(names.iter().map(String::as_str));
        for (&number, &(outcome, ending)) in self.results.lock().iter() {
            let result = match outcome {
                Outcome::Win(winner) => winner.pick(GameResult::WhiteWins, GameResult::BlackWins),
                Outcome::Draw => GameResult::Draw,
            };
            let [white, black] = Color::ALL.map(|color| names[seated(number, color)].as_str());
            tally.add(&tournament::Game {
                ending,
                pair: Some((number / 2).into()),
                ..tournament::Game::new(white, black, result)
            });
        }
        tally
    }
}
