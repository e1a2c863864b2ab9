//! An engine's best lines, for as long as a page shows the position.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_players::offer;
use zeitnot_protocol::{Engine, Limits, Line, LineSets, Progress};
use zeitnot_rules::{Color, Ending, Game, Outcome, Variant};

use crate::app::App;
use crate::board::GameSoFar;
use crate::engines::analyst;
use crate::error::Result;
use crate::feed::{Sink, TICK};
use crate::line::LineView;
use crate::settings::{MOST_LINES, Settings};

/// A tab that is left open stops working in the end.
const DEEPEST: u32 = 40;

/// The engine stays from one position to the next, with all that it has learned.
#[derive(Default)]
pub struct Kept(Option<(Box<dyn Engine>, Settings, Variant)>);

#[derive(Deserialize, TS)]
pub struct LinesWanted {
    game: GameSoFar,
    lines: u8,
    /// In place of the one that the settings choose. An empty name is our own.
    #[ts(optional)]
    engine: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Opinion {
    Lines { engine: String, lines: Vec<LineView> },
    Over { result: String, win_percent: f64 },
}

pub fn lines(app: &Arc<App>, kept: &mut Kept, wanted: LinesWanted, sink: &Sink<'_, Opinion>) -> Result<()> {
    let (game, mut settings) = (wanted.game.game()?, Settings::load(app)?);
    settings.analyst = wanted.engine.or(settings.analyst);
    // A draw by repetition or by the count of moves has to be claimed, and on this board nobody has.
    let game = if game.occurrences() >= 3 { Game::new(game.position().clone()) } else { game };
    let (position, variant) = (game.position(), game.start().variant());
    if let Some(outcome) = game.verdict().filter(|it| it.ending != Ending::MoveRule).map(|verdict| verdict.outcome) {
        let win_percent = 100.0 * Outcome::points_for(outcome, Color::White);
        sink.send(&Opinion::Over { result: outcome.to_string(), win_percent });
        return Ok(());
    }
    let mut engine = match kept.0.take() {
        Some((engine, old, played)) if played == variant && old.starts_engines_like(&settings) => engine,
        _ => analyst(app, &settings, variant)?.1,
    };
    let count = wanted.lines.clamp(1, MOST_LINES);
    offer(&mut *engine, "MultiPV", &count.to_string())?;
    let name = engine.identity().name.clone();
    let mut sets = LineSets::new(usize::from(count).min(position.count_moves() as usize));
    // For an engine that never gives as many lines as were asked for.
    let mut latest = BTreeMap::new();
    let send = |sets: &LineSets, latest: &BTreeMap<usize, Line>| {
        let lines: Vec<_> = if sets.last_complete().is_empty() {
            latest.values().collect()
        } else {
            sets.last_complete().iter().collect()
        };
        let lines = lines.into_iter().map(|line| LineView::new(line, position)).collect();
        sink.send(&Opinion::Lines { engine: name.clone(), lines });
    };
    let (started, mut sent) = (Instant::now(), None);
    engine.search(&game, &Limits::depth(DEEPEST), sink.control, &mut |progress| {
        let Progress::Line(line) = progress else { return };
        if !line.moves.is_empty() && line.rank <= count.into() {
            sets.add(line);
            latest.insert(line.rank, line.clone());
            // The first iterations come too fast to read.
            let set = sets.last_complete().first().map(|best| (best.depth, best.nodes));
            if started.elapsed() >= TICK / 2 && (set.is_none() || set != sent) {
                sent = set;
                send(&sets, &latest);
            }
        }
    })?;
    send(&sets, &latest);
    kept.0 = Some((engine, settings, variant));
    Ok(())
}
