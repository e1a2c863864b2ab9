//! What the user chooses for a new game: who plays, and how it is timed.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_rules::{BareUnit, Color, Position, TimeControl};

use crate::board::Start;
use crate::error::{Result, refused, require};
use crate::opponent::Opponent;

const LONGEST_SECONDS: f64 = 24.0 * 60.0 * 60.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Seat {
    Person { name: String },
    Computer { opponent: Opponent },
}

impl Seat {
    pub fn name(&self) -> String {
        match self {
            Seat::Person { name } => name.clone(),
            Seat::Computer { opponent } => opponent.name(),
        }
    }

    pub fn opponent(&self) -> Option<&Opponent> {
        match self {
            Seat::Person { .. } => None,
            Seat::Computer { opponent } => Some(opponent),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Timing {
    Depth {
        plies: u32,
    },
    MoveTime {
        seconds: f64,
    },
    Repeating {
        moves: u32,
        minutes: f64,
    },
    Increment {
        minutes: f64,
        increment: f64,
    },
    UntilStopped,
    /// A draw is Black's win.
    Armageddon {
        white_seconds: f64,
        black_seconds: f64,
        increment: f64,
    },
}

impl Timing {
    pub fn control(self, color: Color) -> Result<Option<TimeControl>> {
        let text = match self {
            Timing::Depth { .. } | Timing::MoveTime { .. } | Timing::UntilStopped => return Ok(None),
            Timing::Repeating { moves, minutes } => format!("{moves}/{minutes}m"),
            Timing::Increment { minutes, increment } => format!("{minutes}m+{increment}s"),
            Timing::Armageddon { white_seconds, black_seconds, increment } => {
                format!("{}s+{increment}s", color.pick(white_seconds, black_seconds))
            }
        };
        TimeControl::parse(&text, BareUnit::Seconds).map(Some).map_err(refused)
    }

    pub fn check(self) -> Result<()> {
        match self {
            Timing::Depth { plies } => require((1..=99).contains(&plies), "the depth is from 1 to 99"),
            Timing::MoveTime { seconds } => require(
                (0.01..=LONGEST_SECONDS).contains(&seconds),
                "the time for a move is from 0.01 seconds to a day",
            ),
            _ => Color::ALL.into_iter().try_for_each(|color| self.control(color).map(drop)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Colours {
    /// The first seat has White.
    AsSeated,
    Swapped,
    ByLot,
    /// The first seat offers to take Black with so many seconds, and the second bids Black's clock. The lower bid is
    /// Black, with that clock.
    ByBid {
        seconds: f64,
    },
}

#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct NewGame {
    start: Start,
    seats: [Seat; 2],
    colours: Colours,
    timing: Timing,
}

/// How the colours were bid for. It keeps its own names, since the players may change seats later.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Bidding {
    /// The one who got White, and then the winner of the bid.
    names: [String; 2],
    seconds: [f64; 2],
}

impl Bidding {
    pub fn new(seats: &[Seat; 2], seconds: [f64; 2]) -> Bidding {
        Bidding { names: seats.each_ref().map(Seat::name), seconds }
    }
}

/// A new game, once any lot is drawn and any bid is won.
pub struct Settled {
    pub start: Position,
    /// White's and Black's, as are the bids.
    pub seats: [Seat; 2],
    pub timing: Timing,
    pub bids: Option<[f64; 2]>,
}

impl NewGame {
    pub fn settle(self) -> Result<Settled> {
        let NewGame { start, mut seats, colours, mut timing } = self;
        let bids = match (colours, timing) {
            (Colours::ByBid { seconds }, Timing::Armageddon { black_seconds, .. }) => {
                Some([seconds.max(black_seconds), seconds.min(black_seconds)])
            }
            _ => None,
        };
        let start = start.position()?;
        require(start.verdict().is_none(), "the game is already over in this position")?;
        let is_swapped = match (colours, &mut timing) {
            (Colours::AsSeated, _) => false,
            (Colours::Swapped, _) => true,
            (Colours::ByBid { seconds }, Timing::Armageddon { black_seconds, .. }) if seconds != *black_seconds => {
                *black_seconds = seconds.min(*black_seconds);
                seconds == *black_seconds
            }
            (Colours::ByLot, _) | (Colours::ByBid { .. }, Timing::Armageddon { .. }) => rand::random(),
            (Colours::ByBid { .. }, _) => return Err(refused("only Armageddon has bids")),
        };
        if is_swapped {
            seats.reverse();
        }
        timing.check()?;
        Ok(Settled { start, seats, timing, bids })
    }
}
