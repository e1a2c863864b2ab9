//! Small searches of single moves, for a caller that decides which moves deserve them.

use zeitnot_cpu::{Path, dispatch};
use zeitnot_protocol::{Control, Limits, Score};
use zeitnot_rules::{Game, Move, Position};

use super::node::{Pv, Query};
use super::worker::Worker;
use super::{Task, Team};
use crate::character::Character;
use crate::eval::network::{Kernel, Network};
use crate::history::History;
use crate::personality::Personality;
use crate::settings::Settings;
use crate::table::Table;
use crate::value::{Depth, Ply, Value};

const TABLE_NODES: u64 = 16_384;
/// For one question. Only a composed position comes near it at the depths of a glance.
const USUAL_NODES: u64 = 4000;

/// It plays no part in games, so no option changes what it sees. Its answers depend on what it was asked since it last
/// [forgot](Scout::forget).
pub struct Scout {
    path: Path,
    table: Table,
    history: History,
    has_history: bool,
    nodes: u64,
    contempt: i32,
    personality: Personality,
}

/// What a search made of one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    /// For the side that moved.
    pub score: Score,
    pub reply: Option<Move>,
}

/// What can be asked about one position. A move of `None` is a pass, which a side in check must not ask about.
pub trait Survey {
    /// Depth 0 is the evaluation after the move, and depth 1 plays out the captures that follow it. A depth that
    /// takes too many nodes is halved.
    fn see(&mut self, played: Option<Move>, depth: u32) -> Seen;

    /// The score if the opponent passed after the move, and the captures were played out. None after a check.
    fn threat(&mut self, played: Move) -> Option<Score>;

    /// What this survey has taken so far.
    fn nodes(&self) -> u64;
}

impl Default for Scout {
    fn default() -> Scout {
        Scout::on_path(Path::in_use())
    }
}

impl Scout {
    pub fn on_path(path: Path) -> Scout {
        let (table, history) = (Table::for_nodes(TABLE_NODES), History::default());
        Scout { path, table, history, has_history: false, nodes: 0, contempt: 0, personality: Personality::default() }
    }

    /// For longer searches than a glance, which would crowd the usual table. It takes longer to forget.
    pub fn with_room(nodes: u64) -> Scout {
        Scout { table: Table::for_nodes(nodes), ..Scout::default() }
    }

    /// Since it last forgot.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Until it forgets, a draw is that many centipawns worse than level for the mover.
    pub fn set_contempt(&mut self, contempt: i32) {
        self.contempt = contempt;
    }

    pub fn forget(&mut self) {
        (self.nodes, self.contempt) = (0, 0);
        self.table.clear();
        // Playing out captures teaches it nothing, and it takes longer to clear than they do to play.
        if std::mem::take(&mut self.has_history) {
            self.history.clear();
        }
    }

    /// Lets `ask` put its questions about the game's last position.
    pub fn survey<R>(&mut self, game: &Game, ask: impl FnOnce(&mut dyn Survey) -> R) -> R {
        self.survey_within(game, USUAL_NODES, &Control::default(), ask)
    }

    /// The same, with so many nodes for each question.
    pub fn survey_within<R>(
        &mut self,
        game: &Game,
        nodes: u64,
        control: &Control,
        ask: impl FnOnce(&mut dyn Survey) -> R,
    ) -> R {
        let mut ask = Some(ask);
        let mut answer = None;
        self.with_survey(game, &Limits::nodes(nodes), control, &mut |survey| {
            answer = ask.take().map(|ask| ask(survey))
        });
        answer.expect("the survey was made once")
    }

    /// Not generic, so that the search is compiled only here.
    fn with_survey(&mut self, game: &Game, limits: &Limits, control: &Control, ask: &mut dyn FnMut(&mut dyn Survey)) {
        let Scout { table, history, has_history, nodes, personality, .. } = self;
        let settings = &Settings::default();
        let character = &Character::new(personality, None, game.position(), 0);
        let (task, team) = (task(game, limits, control, settings, character, self.contempt, table), Team::default());
        dispatch!(self.path, |cpu| {
            let mut worker = Worker::new(cpu, &task, &team, history, Vec::new(), u64::MAX, None);
            ask(&mut worker);
            *has_history |= worker.root_depth > 1;
            *nodes += worker.nodes;
        });
    }

    /// The move that an ordinary search of that many nodes prefers, and the depth that it reached.
    pub fn best(&mut self, game: &Game, nodes: u64, control: &Control) -> Option<(Move, u32)> {
        let (limits, settings) = (&Limits::nodes(nodes), &Settings::default());
        let character = &Character::new(&self.personality, None, game.position(), 0);
        let task = task(game, limits, control, settings, character, self.contempt, &self.table);
        let memories = std::slice::from_mut(&mut self.history);
        let (decision, _) = dispatch!(self.path, |cpu| super::run(cpu, task, memories, &mut |_| ()));
        (self.has_history, self.nodes) = (true, self.nodes + decision.nodes.unwrap_or(0));
        Some((decision.best?, decision.line.map_or(1, |line| line.depth)))
    }
}

fn task<'a>(
    game: &'a Game,
    limits: &'a Limits,
    control: &'a Control,
    settings: &'a Settings,
    character: &'a Character<'a>,
    contempt: i32,
    table: &'a Table,
) -> Task<'a> {
    let network = Network::shipped(game.position().variant());
    Task {
        game,
        limits,
        control,
        settings,
        character,
        contempt,
        table,
        network,
        tables: None,
        helpers: None,
        is_metered: false,
    }
}

impl<K: Kernel> Worker<'_, '_, K> {
    fn value_to(&mut self, position: &Position, depth: Depth, ply: Ply) -> Value {
        self.stack.truncate(0);
        self.allow(self.task.limits.nodes.unwrap_or(USUAL_NODES));
        self.search::<Pv>(position, Query::window(-Value::INFINITE, Value::INFINITE, depth, ply))
    }
}

impl<K: Kernel> Survey for Worker<'_, '_, K> {
    fn see(&mut self, played: Option<Move>, depth: u32) -> Seen {
        let root = self.task.game.position();
        let child = match played {
            Some(played) => self.enter(root, played, 0),
            None => {
                let passed = root.after_pass().expect("a side in check does not pass");
                self.enter_by_passing(&passed, 0);
                passed
            }
        };
        self.root_depth = self.root_depth.max(depth as Depth);
        self.frames[1].line.clear();
        let value =
            if depth == 0 { self.value_unsearched(&child, 1) } else { self.value_to(&child, depth as Depth - 1, 1) };
        match played {
            Some(_) => self.leave(),
            None => self.leave_after_passing(),
        }
        if self.aborted && depth > 0 {
            return self.see(played, depth / 2);
        }
        Seen { score: (-value).to_score(), reply: self.frames[1].line.first().copied() }
    }

    fn threat(&mut self, played: Move) -> Option<Score> {
        let child = self.enter(self.task.game.position(), played, 0);
        let value = child.after_pass().map(|passed| {
            self.enter_by_passing(&passed, 1);
            let value = self.value_to(&passed, 0, 2);
            self.leave_after_passing();
            value
        });
        self.leave();
        value.filter(|_| !self.aborted).map(Value::to_score)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
