//! The whole model: the policy, a look at its candidates, and the choosers that stand on both.

use std::borrow::Cow;
use std::sync::LazyLock;

use zeitnot_cpu::{Path, dispatch};
use zeitnot_engine::Scout;
use zeitnot_rules::Game;

use crate::chooser::{CHOOSER_ROWS, Choice, Chooser, softmax};
use crate::look::{Candidate, look};
use crate::policy::layer::HIDDEN_ROWS;
use crate::policy::{Inputs, Policy, logits};
use crate::rows::{self, Row};
use crate::scene::{Deed, Impression, Scene};
use crate::{Glance, Pool, Situation, Speed, ThinkingTime, glance};

/// With the format's version at its end.
const HEADER: &[u8] = b"ZNCHOOSERS\0\x01";

/// How much longer a move takes at a board than online, from the clocks of Norway Chess in 2022.
const BOARD_PACE: f32 = 1.15;
/// Over these skills, flags at a board fall from the online rate to this share of it. That is fitted to how often blitz
/// games there are lost in a playable position.
const STEADY_HANDS: (f32, f32, f32) = (2300.0, 2900.0, 0.15);

/// With a share of the opponent's time, moves take that share to this power. It is fitted to what going berserk costs.
const THRIFT: f32 = 0.5;

pub struct Model {
    pub policy: Policy,
    pub choosers: Choosers,
    pub path: Path,
}

pub struct Choosers {
    pub second_thoughts: Chooser,
    pub timing: Chooser,
    pub ending: Chooser,
    pub agreement: Chooser,
}

/// The costly part of the work on one position, which is the same whoever is playing.
pub struct Appraisal<'a> {
    model: &'a Model,
    pub(crate) game: &'a Game,
    hidden: [Vec<Row>; HIDDEN_ROWS],
    candidates: Vec<Candidate>,
    pub(crate) glances: Vec<Glance>,
}

/// What one player would do in one position.
#[derive(Clone)]
pub struct Forecast<'a> {
    pub(crate) appraisal: &'a Appraisal<'a>,
    pub(crate) situation: Situation,
    instinct: Vec<f32>,
    pub impression: Impression,
}

/// The chances that the game ends at this turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Endings {
    pub resigns: f32,
    pub flags: f32,
    /// That the player would agree to a draw. It takes both players, so this is the root of the chance that one is agreed.
    pub would_draw: f32,
}

impl Choosers {
    pub fn new(mut make: impl FnMut() -> Option<Vec<Row>>) -> Option<Choosers> {
        let mut next = || make().map(|weights| Chooser { weights });
        Some(Choosers { second_thoughts: next()?, timing: next()?, ending: next()?, agreement: next()? })
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Choosers> {
        let mut bytes = bytes.strip_prefix(HEADER)?;
        Choosers::new(|| rows::read(CHOOSER_ROWS, &mut bytes)).filter(|_| bytes.is_empty())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        for chooser in [&self.second_thoughts, &self.timing, &self.ending, &self.agreement] {
            rows::write(&chooser.weights, &mut bytes);
        }
        bytes
    }
}

impl Model {
    pub fn shipped() -> &'static Model {
        static SHIPPED: LazyLock<Model> = LazyLock::new(|| Model::on_path(Path::in_use()));
        &SHIPPED
    }

    pub fn on_path(path: Path) -> Model {
        let policy = Policy::from_bytes(include_bytes!("../weights/policy.znppl"));
        let choosers = Choosers::from_bytes(include_bytes!("../weights/choosers.znppl"));
        let (policy, choosers) = policy.zip(choosers).expect("the shipped model is sound");
        Model { policy, choosers, path }
    }

    /// The game must be of chess or Chess960, and its last position must have a move.
    pub fn appraise<'a>(&'a self, scout: &mut Scout, game: &'a Game) -> Appraisal<'a> {
        let glances = glance(scout, game);
        let inputs = Inputs::new(game, &glances, 0..glances.len() - 1);
        let hidden = dispatch!(self.path, |cpu| self.policy.pass(cpu, &inputs)).hidden;
        let mut appraisal = Appraisal { model: self, game, hidden, candidates: Vec::new(), glances };
        let usual = appraisal.instinct(&Situation::among(Pool::Lichess, Speed::Blitz, 1900));
        appraisal.candidates = look(scout, game, &appraisal.glances, &usual);
        appraisal
    }
}

impl Appraisal<'_> {
    fn instinct(&self, situation: &Situation) -> Vec<f32> {
        let standing = situation.standing(self.game.position().fullmove_number(), false);
        softmax(dispatch!(self.model.path, |cpu| logits(cpu, &self.hidden, &self.model.policy.taste(cpu, &standing))))
    }

    /// What the legal move at that place loses once the captures are played out, in centipawns.
    pub fn loss_at_a_glance(&self, index: usize) -> i32 {
        let best = self.candidates.iter().map(|candidate| self.glances[candidate.index()].settled).max();
        best.map_or(0, |best| i32::from(best) - i32::from(self.glances[index].settled))
    }

    pub fn forecast(&self, situation: Situation) -> Forecast<'_> {
        let instinct = self.instinct(&situation);
        Forecast { appraisal: self, situation, impression: Impression::new(&self.candidates, &instinct), instinct }
    }
}

impl<'a> Forecast<'a> {
    pub(crate) fn in_situation(&self, situation: Situation) -> Cow<'_, Forecast<'a>> {
        if situation == self.situation { Cow::Borrowed(self) } else { Cow::Owned(self.appraisal.forecast(situation)) }
    }

    fn scene(&self) -> Scene<'_> {
        Scene { game: self.appraisal.game, situation: &self.situation, impression: &self.impression }
    }

    fn choose(&self, chooser: fn(&Choosers) -> &Chooser, choice: &Choice) -> Vec<f32> {
        let model = self.appraisal.model;
        dispatch!(model.path, |cpu| chooser(&model.choosers).weigh(cpu, choice).1)
    }

    /// The chance of each legal move, in their order.
    pub fn chances(&self) -> Vec<f32> {
        let Impression { candidates, rest, .. } = &self.impression;
        let revised = self.choose(|it| &it.second_thoughts, &self.scene().second_thoughts());
        let factor = revised.get(candidates.len()).map_or(0.0, |revised| revised / rest);
        let mut chances: Vec<f32> =
            self.instinct.iter().map(|chance| (chance * factor).max(f32::MIN_POSITIVE)).collect();
        candidates.iter().zip(revised).for_each(|(candidate, chance)| chances[candidate.index()] = chance);
        chances
    }

    /// None without a clock.
    pub fn thinking_time(&self) -> Option<ThinkingTime> {
        self.thinking_time_at(1.0)
    }

    /// The same for a player who takes that many times as long over a move as most do with that clock.
    pub fn thinking_time_at(&self, pace: f32) -> Option<ThinkingTime> {
        let pace = pace * if self.situation.pool == Pool::Fide { BOARD_PACE } else { 1.0 };
        // The model learned from equal clocks, where less time marks a slow player. So a game at odds is shown to it as
        // one at equal clocks, and whoever was given less is taken to move faster.
        let (clocks, odds) = self.situation.clocks.map(|clocks| (clocks, clocks.odds()))?;
        let haste = libm::powf(odds.min(1.0), THRIFT);
        let (bands, choice) = self.scene().timing(clocks.scaled([1.0 / haste, odds / haste]), pace);
        let pace = pace * haste;
        Some(ThinkingTime { bands, chances: self.choose(|it| &it.timing, &choice), pace })
    }

    pub fn endings(&self) -> Endings {
        let chance_of = |deed, situation: Situation| {
            let (deeds, choice) = Scene { situation: &situation, ..self.scene() }.ending();
            let place = deeds.iter().position(|&open| open == deed);
            place.map_or(0.0, |place| self.choose(|it| &it.ending, &choice)[place])
        };
        let learned = self.situation.as_learned();
        let agreed = self.choose(|it| &it.agreement, &Scene { situation: &learned, ..self.scene() }.agreement())[1];
        let (first, last, least) = STEADY_HANDS;
        let steadiness = ((self.situation.skills()[0] - first) / (last - first)).clamp(0.0, 1.0);
        let share = if self.situation.pool == Pool::Fide { libm::powf(least, steadiness) } else { 1.0 };
        let flags = share * chance_of(Deed::Flag, self.situation.taken_online());
        Endings { resigns: chance_of(Deed::Resign, learned), flags, would_draw: agreed.sqrt() }
    }
}
