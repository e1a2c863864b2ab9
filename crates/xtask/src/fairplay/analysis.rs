//! Analyses sides of games as `zeitnot fairplay` does: as played, as helped by an engine, and on two threads.

use std::num::NonZeroUsize;

use anyhow::{Context as _, Result};
use zeitnot_analysis::fairplay::{Choice, DEFAULT_LIMIT, Sample};
use zeitnot_analysis::scoring::{Analysis, Method, Plan, score_substitutes};
use zeitnot_players::Player;
use zeitnot_protocol::{Control, Limits};
use zeitnot_workflows::{Analyst, Context, analyse};

use super::sample::Side;
use crate::cache::{Cache, search_each};

const PLAN: Plan = Plan { method: Method::Choices, limit: DEFAULT_LIMIT };

/// An engine whose moves a player takes.
pub struct Helper {
    pub player: Player,
    pub nodes: u64,
}

pub fn as_played(cache: &Cache, title: &str, sides: &[Side]) -> Result<Vec<Sample>> {
    by(Player::builtin(), sides, &cache.context(title))
}

/// One game at a time, so that both threads really run at once.
pub fn on_two_threads(cache: &Cache, run: usize, sides: &[Side]) -> Result<Vec<Sample>> {
    let name = format!("two-threads-{run}");
    let mut context = cache.context(&name);
    (context.store, context.run.threads) = (Some(cache.path(&name)), Some(NonZeroUsize::MIN));
    by(Player::builtin().with("Threads", 2), sides, &context)
}

/// With the helper's move in place of each that was played. `name` must tell these sides from any others.
pub fn as_helped(cache: &Cache, name: &str, Helper { player, nodes }: &Helper, sides: &[Side]) -> Result<Vec<Sample>> {
    let (players, context) = ([Player::builtin(), player.clone()], cache.context(&format!("helped-{nodes}-{name}")));
    let analyses = search_each(sides, &players, &context, |engines, Side { subject, .. }, _| {
        let [judge, helper] = engines else { unreachable!("there are two players") };
        helper.new_game(subject.game.start().variant())?;
        Ok(score_substitutes(&mut **judge, subject, PLAN.limit, &mut |game, played| {
            Ok(helper.search(game, &Limits::nodes(*nodes), &Control::default(), &mut |_| {})?.best.unwrap_or(played))
        })?)
    })?;
    samples(sides, &analyses)
}

fn by(player: Player, sides: &[Side], context: &Context) -> Result<Vec<Sample>> {
    let subjects: Vec<_> = sides.iter().map(|side| side.subject.clone()).collect();
    samples(sides, &analyse::subjects(&subjects, &Analyst::new(player), &PLAN, context)?)
}

fn samples(sides: &[Side], analyses: &[Analysis]) -> Result<Vec<Sample>> {
    let sample = |(side, analysis): (&Side, _)| {
        Some(Sample {
            player: side.player.clone(),
            rating: side.rating,
            choices: Choice::all_of(&side.subject, analysis)?,
        })
    };
    sides.iter().zip(analyses).map(sample).collect::<Option<_>>().context("the store is damaged")
}
