//! Measures what `zeitnot armageddon` ships.

use anyhow::{Result, bail};
use zeitnot_armageddon::levels::{Curves, ShippedLevels};
use zeitnot_armageddon::{Shipped, WitnessLimit, calibrate};
use zeitnot_players::Player;
use zeitnot_protocol::{OptionKind, OptionSpec};
use zeitnot_stats::Estimate;

use super::draw_rates;
use super::games::blitz;
use crate::corpus::Corpus;
use crate::markdown::{headings, row};

const SEED: u64 = 1;

pub fn masters(corpus: &Corpus) -> Result<Shipped> {
    let players = corpus.masters()?;
    Ok(Shipped { calibration: corpus.play("masters", SEED, |runner| calibrate(runner, &players, &blitz()))? })
}

/// With so many games at each level. It prints the manual's table of them.
pub fn levels(corpus: &Corpus, games: u64) -> Result<ShippedLevels> {
    let engine = Player::builtin().start()?;
    let spin = |name| match OptionSpec::find(engine.options(), name)?.kind {
        OptionKind::Spin { default, min, max } => Ok((default as f64, min as u32..=max as u32)),
        _ => bail!("{name} is not a number"),
    };
    let (elo_per_halving, range) = (spin("Elo Per Halving")?.0, spin("UCI_Elo")?.1);
    let (engine, format) = (engine.identity().name.clone(), ShippedLevels::FORMAT);
    let pool = draw_rates::measure(corpus, format!("{engine} at {}", WitnessLimit::USUAL))?;
    let journal = format!("levels-{games}");
    let curves =
        corpus.play(&journal, SEED, |runner| Curves::play(runner, pool.clone(), &Curves::anchors(), games))?.curves;
    let levels = ShippedLevels { format, engine, seed: SEED, elo_per_halving, range, pool, curves };
    print_levels(&levels);
    Ok(levels)
}

fn print_levels(levels: &ShippedLevels) {
    let percent = |share: Estimate| {
        format!("{:.0}% ({:.0} to {:.0})", 100.0 * share.value, 100.0 * share.low, 100.0 * share.high)
    };
    let loss = |loss: Option<Estimate>| loss.map(|loss| format!("{:.0} ± {:.0}", loss.value, loss.high - loss.value));
    headings(&["Rating", "People's draws", "Level's draws", "People's loss", "Level's loss", "Margin"]);
    for curve in &levels.curves {
        let people = curve.people;
        let cells = [
            Some(people.rating.to_string()),
            Some(percent(people.draw_rate)),
            Some(percent(curve.draw_rate())),
            loss(people.loss),
            loss(curve.loss),
            curve.draw_margin.map(|margin| margin.to_string()),
        ];
        row(&cells.map(Option::unwrap_or_default));
    }
}
