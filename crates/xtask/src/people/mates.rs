//! Whether a level wins with a lone queen or rook as often as people of its rating do.

use anyhow::Result;
use zeitnot_analysis::predict::turns;
use zeitnot_formats::pgn::PgnGame;
use zeitnot_people::{Clocks, Pool, Situation};
use zeitnot_rules::{Game, Outcome, Role};

use super::{Args, bands, mean_with_reach, terms};
use crate::cache::search_each;
use crate::markdown::{headings, row};

/// With less, it is a race against the clock.
const LEAST_SECONDS: f32 = 20.0;
/// On the model's own scale, which is that of blitz on Lichess.
const SKILLS: [(&str, f32); 3] = [("Under 1400", 1400.0), ("1400 to 1799", 1800.0), ("From 1800", f32::MAX)];
/// Each of people's attempts is tried again this often.
const TRIES: usize = 3;

struct Attempt {
    game: Game,
    situation: Situation,
    clocks: Clocks,
    role: Role,
    is_won: bool,
}

fn attempt(pgn: &PgnGame) -> Option<Attempt> {
    let game = pgn.main_line();
    let (ply, role) = game.positions().iter().enumerate().find_map(|(ply, position)| {
        let has = |role| position.board().pieces(position.turn(), role).any();
        Some((
            ply,
            [Role::Queen, Role::Rook]
                .into_iter()
                .find(|&role| position.board().occupied().count() == 3 && has(role))?,
        ))
    })?;
    let (situation, position) = (turns(pgn, None).0.get(ply)?.situation, &game.positions()[ply]);
    let clocks = situation.clocks.filter(|clocks| clocks.left[0] >= LEAST_SECONDS)?;
    let is_won = pgn.tags.outcome()? == Outcome::Win(position.turn());
    Some(Attempt { game: Game::new(position.clone()), situation, clocks, role, is_won })
}

pub fn compare(args: &Args) -> Result<()> {
    let mut attempts = Vec::new();
    for pool in [Pool::Lichess, Pool::ChessCom] {
        attempts.extend(bands::read(&args.corpus, pool)?.iter().filter_map(attempt));
    }
    let tries: Vec<_> = attempts.iter().flat_map(|attempt| [attempt; TRIES]).collect();
    let players = [(); 2].map(|()| super::level(Pool::Lichess, 1500));
    let wins = search_each(&tries, &players, &args.context("mates"), |engines, attempt, job| {
        let (Attempt { game, situation, clocks, .. }, mover) = (attempt, attempt.game.position().turn());
        for (engine, rating) in engines.iter_mut().zip(situation.ratings) {
            engine.set_option("Rating Pool", situation.pool.name())?;
            engine.set_option("UCI_Elo", &rating.clamp(400, 2800).to_string())?;
        }
        let [own, other] = clocks
            .left
            .map(|left| terms(Some(&format!("{:.1}+{}", (left - clocks.increment).max(0.1), clocks.increment))));
        let (order, terms) = (mover.pick([0, 1], [1, 0]), [own?, other?]);
        let record = args.play(engines.get_disjoint_mut(order)?, game, order.map(|side| &terms[side]), job, 0)?;
        Ok(record.outcome == Outcome::Win(mover))
    })?;
    headings(&["With a", "Rated", "Games", "People win, %", "The level wins, %"]);
    for (role, name) in [(Role::Queen, "Queen"), (Role::Rook, "Rook")] {
        for (place, (rated, _)) in SKILLS.into_iter().enumerate() {
            let is_in = |it: &Attempt| {
                it.role == role && SKILLS.partition_point(|band| band.1 <= it.situation.skills()[0]) == place
            };
            let own = || attempts.iter().zip(wins.chunks(TRIES)).filter(|(attempt, _)| is_in(attempt));
            let people = own().map(|(attempt, _)| (100.0 * f64::from(attempt.is_won), 1.0));
            let level = own().map(|(_, wins)| (wins.iter().map(|&won| 100.0 * f64::from(won)).sum(), TRIES as f64));
            row(&[
                name.to_owned(),
                rated.to_owned(),
                own().count().to_string(),
                mean_with_reach(people),
                mean_with_reach(level),
            ]);
        }
    }
    Ok(())
}
