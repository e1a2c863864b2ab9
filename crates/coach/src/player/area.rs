//! The parts of a player's chess in which a weakness is looked for.

use std::collections::BTreeSet;

use zeitnot_analysis::review::Phase;
use zeitnot_puzzles::Theme;
use zeitnot_rules::Color;

use super::Studied;
use super::scrutiny::Weighed;
use crate::OwnGame;
use crate::find::Speed;

/// An opening shapes the play for about this long.
const PLIES_OF_AN_OPENING: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Area {
    Phase(Phase),
    TimeTrouble,
    Winning,
    Losing,
    Colour(Color),
    Speed(Speed),
    /// A family of openings, with the player's colour.
    Opening(&'static str, Color),
    /// Of one kind, or of any.
    Tactics(Option<Theme>),
    /// Moves that give material away, wherever they come.
    Gifts,
}

impl Area {
    pub const TACTICS: [Theme; 9] = [
        Theme::HangingPiece,
        Theme::Fork,
        Theme::Pin,
        Theme::Skewer,
        Theme::DiscoveredAttack,
        Theme::Sacrifice,
        Theme::Promotion,
        Theme::Mate,
        Theme::BackRankMate,
    ];

    /// Those that these games could tell of.
    pub(super) fn all(games: &[Studied<'_>]) -> Vec<Area> {
        let speeds: BTreeSet<_> = games.iter().filter_map(|(game, _)| game.speed).collect();
        let family = |(game, _): &Studied<'_>| Some((game.opening?.family(), game.colour.index()));
        let families: BTreeSet<_> = games.iter().filter_map(family).collect();
        (Phase::ALL.map(Area::Phase).into_iter())
            .chain([Area::TimeTrouble, Area::Winning, Area::Losing, Area::Tactics(None)])
            .chain(Color::ALL.map(Area::Colour))
            .chain(speeds.into_iter().map(Area::Speed))
            .chain(families.into_iter().map(|(family, side)| Area::Opening(family, Color::ALL[side])))
            .chain(Area::TACTICS.map(|theme| Area::Tactics(Some(theme))))
            .chain([Area::Gifts])
            .collect()
    }

    pub(super) fn holds(&self, game: &OwnGame, one: &Weighed) -> bool {
        match self {
            Area::Phase(phase) => one.phase == *phase,
            Area::TimeTrouble => one.is_short_of_time,
            Area::Winning => one.is_winning(),
            Area::Losing => one.is_losing(),
            Area::Colour(colour) => game.colour == *colour,
            Area::Speed(speed) => game.speed == Some(*speed),
            Area::Opening(family, colour) => {
                one.ply < PLIES_OF_AN_OPENING
                    && game.colour == *colour
                    && game.opening.is_some_and(|opening| opening.family() == *family)
            }
            Area::Tactics(kind) => one
                .tactic
                .as_ref()
                .is_some_and(|themes| kind.as_ref().is_none_or(|kind| themes.contains(&kind.to_string()))),
            Area::Gifts => true,
        }
    }

    /// For programs.
    pub fn kind(&self) -> &'static str {
        match self {
            Area::Phase(phase) => ["opening", "middlegame", "endgame"][*phase as usize],
            Area::TimeTrouble => "time_trouble",
            Area::Winning => "winning_positions",
            Area::Losing => "losing_positions",
            Area::Colour(colour) => colour.pick("white", "black"),
            Area::Speed(speed) => speed.name(),
            Area::Opening(..) => "opening_family",
            Area::Tactics(_) => "tactics",
            Area::Gifts => "hanging_material",
        }
    }

    pub fn title(&self) -> String {
        match self {
            Area::Phase(_) => format!("The {}", self.kind()),
            Area::TimeTrouble => "Time trouble".into(),
            Area::Winning => "Winning won positions".into(),
            Area::Losing => "Defending bad positions".into(),
            Area::Colour(colour) => format!("Playing {colour}"),
            Area::Speed(speed) => format!("Playing {}", speed.name()),
            Area::Opening(family, colour) => format!("{family}, as {colour}"),
            Area::Tactics(None) => "Finding tactics".into(),
            Area::Tactics(Some(theme)) => format!("Finding tactics: {}", theme.label()),
            Area::Gifts => "Leaving material to be taken".into(),
        }
    }
}
