//! Who plays for the computer, as the page names it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

const DEFAULT_PERSONALITY: &str = "default";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Opponent {
    /// With no level, at full strength.
    Zeitnot {
        personality: String,
        level: Option<u32>,
    },
    Outside {
        name: String,
    },
    /// It plays that player's openings from the library's games, and then at a level of that pool.
    Sparring {
        player: String,
        level: u32,
        pool: String,
    },
}

impl Opponent {
    pub fn strongest() -> Opponent {
        Opponent::Zeitnot { personality: DEFAULT_PERSONALITY.to_owned(), level: None }
    }

    pub fn name(&self) -> String {
        match self {
            Opponent::Outside { name } => name.clone(),
            // With the player's name in it, its games would be found among that player's own.
            Opponent::Sparring { level, .. } => format!("Sparring partner {level}"),
            Opponent::Zeitnot { personality, level } => {
                let manner = (personality != DEFAULT_PERSONALITY).then(|| format!(" ({personality})"));
                let level = level.map(|level| format!(" {level}"));
                format!("Zeitnot{}{}", level.unwrap_or_default(), manner.unwrap_or_default())
            }
        }
    }
}
