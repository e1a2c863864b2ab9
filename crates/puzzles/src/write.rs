//! A puzzle as PGN, EPD and JSON.

use serde::{Serialize, Serializer};
use zeitnot_formats::epd::{Operation, Record};
use zeitnot_formats::pgn::{Element, PgnGame};
use zeitnot_rules::Color;

use crate::{Branch, Goal, Puzzle, Theme, sans};

/// Of the tags that a set has beyond PGN's own. Version 2 adds the tasks for beginners, and only those are marked so.
pub const FORMAT_VERSION: u32 = 2;

/// What all the puzzles of a set share.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub title: String,
    /// Such as `2024.05.31`.
    pub date: String,
}

impl Puzzle {
    pub fn to_pgn(&self, heading: &Heading, number: u64) -> PgnGame {
        let mut elements = Vec::new();
        push_tree(&self.solution, &mut elements);
        let mut pgn = PgnGame::from_elements(self.position.clone(), elements);
        let [solver, other] = match self.goal {
            Goal::Mate(_) | Goal::Win => ["Winner", "Loser"],
            Goal::Material => ["Attacker", "Defender"],
            Goal::Draw | Goal::Save | Goal::StopMate => ["Defender", "Attacker"],
        };
        let name = |color: Color| if color == self.solver() { solver } else { other };
        let tags = &mut pgn.tags;
        tags.set("Event", if heading.title.is_empty() { "?" } else { &heading.title });
        tags.set("Site", self.goal);
        tags.set("Date", &heading.date);
        tags.set("Round", number);
        tags.set("White", name(Color::White));
        tags.set("Black", name(Color::Black));
        tags.set_outcome(self.goal.outcome(self.solver()));
        let termination = match self.goal {
            Goal::Mate(_) => "normal",
            Goal::Win | Goal::Draw => "adjudication",
            Goal::Material | Goal::Save | Goal::StopMate => "unterminated",
        };
        tags.set("Termination", termination);
        tags.set("FEN", &self.position);
        tags.set("PlyCount", self.main_line().len());
        tags.set("PuzzleFormat", if self.goal.is_basic() { FORMAT_VERSION } else { 1 });
        tags.set("Themes", self.theme_names().join(" "));
        tags.set("Rating", self.rating);
        let last_move = self.last_move.map(|played| played.to_string());
        for (name, value) in [("PuzzleId", &self.id), ("Source", &self.source), ("LastMove", &last_move)] {
            value.iter().for_each(|value| tags.set(name, value));
        }
        pgn
    }

    /// One short line, which has no source, and of other solutions only their first moves.
    pub fn to_epd(&self) -> Record {
        let mut record = Record::new(self.position.clone());
        let firsts: Vec<_> = self.solution.iter().flat_map(|branch| sans(&self.position, &[branch.played])).collect();
        let lists = [
            (
                "c0",
                if matches!(self.goal, Goal::Mate(_) | Goal::Win) { Vec::new() } else { vec![self.goal.to_string()] },
            ),
            ("bm", if self.goal.is_basic() && firsts.len() > 1 { firsts } else { Vec::new() }),
            ("pv", sans(&self.position, &self.main_line())),
            ("themes", self.theme_names()),
        ];
        let operations = lists.into_iter().filter(|(opcode, operands)| *opcode == "themes" || !operands.is_empty());
        record.operations.extend(operations.map(|(opcode, operands)| Operation { opcode: opcode.into(), operands }));
        self.last_move.iter().fold(record.with("rating", self.rating), |record, played| record.with("lastmove", played))
    }

    fn theme_names(&self) -> Vec<String> {
        self.themes.iter().map(Theme::to_string).collect()
    }
}

fn push_tree(tree: &[Branch], elements: &mut Vec<Element<'static>>) {
    let Some((main, others)) = tree.split_first() else { return };
    elements.push(Element::Move(Some(main.played)));
    for other in others {
        elements.push(Element::StartVariation);
        push_tree(std::slice::from_ref(other), elements);
        elements.push(Element::EndVariation);
    }
    push_tree(&main.next, elements);
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct View<'a> {
            id: Option<&'a str>,
            fen: String,
            task: String,
            solutions: Vec<Vec<String>>,
            themes: Vec<String>,
            rating: u32,
            source: Option<&'a str>,
        }
        let view = View {
            id: self.id.as_deref(),
            fen: self.position.to_string(),
            task: self.goal.to_string(),
            solutions: self.lines().iter().map(|line| sans(&self.position, line)).collect(),
            themes: self.theme_names(),
            rating: self.rating,
            source: self.source.as_deref(),
        };
        view.serialize(serializer)
    }
}
