//! `cargo xtask calibrate`: measures what `zeitnot armageddon` ships.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use zeitnot_armageddon::levels::{Curves, ShippedLevels, USUAL_GAMES, digest};
use zeitnot_armageddon::{Bounded, Shipped, calibrate};
use zeitnot_protocol::{OptionKind, OptionSpec};
use zeitnot_rules::{BareUnit, TimeControl};

use super::workshop::{Flags, Workshop, start};
use super::{headings, people, row};

const CRATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../armageddon");
const SEED: u64 = 1;

/// Measure the shipped Armageddon calibration again, as any change to the engine's play or its levels requires
///
/// Every game and search is kept in the store, so a run can be resumed, and what has not changed is not done again.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    flags: Flags,
    /// Measure only this part
    #[arg(long)]
    only: Option<Part>,
    /// The games at each level
    #[arg(long, value_name = "N", default_value_t = USUAL_GAMES, value_parser = clap::value_parser!(u64).range(50..))]
    level_games: u64,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Masters,
    Levels,
}

pub fn run(args: Args) -> Result<()> {
    let shop = Workshop::open(&args.flags)?;
    if args.only != Some(Part::Levels) {
        let (players, clock) = (shop.masters()?, TimeControl::parse("3+2", BareUnit::Minutes)?);
        let calibration = shop.runner("masters", SEED, |runner| calibrate(runner, &players, &clock))?;
        ship("calibration.json", &Shipped { bench_nodes: shop.bench_nodes, calibration })?;
    }
    if args.only != Some(Part::Masters) {
        let levels = levels(&shop, args.level_games)?;
        print_levels(&levels);
        ship("levels.json", &levels)?;
    }
    Ok(())
}

fn ship(file: &str, content: &impl Serialize) -> Result<()> {
    let path = Path::new(CRATE).join(file);
    std::fs::write(&path, serde_json::to_string(content)? + "\n").with_context(|| path.display().to_string())
}

fn levels(shop: &Workshop, games: u64) -> Result<ShippedLevels> {
    let mut engine = start(&shop.zeitnot)?;
    let spin = |name| match OptionSpec::find(engine.options(), name)?.kind {
        OptionKind::Spin { default, min, max } => Ok((default as f64, min as u32..=max as u32)),
        _ => bail!("{name} is not a number"),
    };
    let (elo_per_halving, range) = (spin("Elo Per Halving")?.0, spin("UCI_Elo")?.1);
    let (name, digest) = (engine.identity().name.clone(), digest(&mut *engine)?);
    let pool = people::measure(shop, format!("{name} at {}", zeitnot_armageddon::WitnessLimit::USUAL))?;
    let journal = format!("levels-{digest:016x}-{games}");
    let curves =
        shop.runner(&journal, SEED, |runner| Curves::play(runner, pool.clone(), &Curves::anchors(), games))?.curves;
    Ok(ShippedLevels {
        format: ShippedLevels::FORMAT,
        engine: name,
        bench_nodes: shop.bench_nodes,
        seed: SEED,
        elo_per_halving,
        range,
        pool,
        digest,
        curves,
    })
}

fn print_levels(levels: &ShippedLevels) {
    let percent =
        |share: Bounded| format!("{:.0}% ({:.0} to {:.0})", 100.0 * share.value, 100.0 * share.low, 100.0 * share.high);
    let loss = |loss: Option<Bounded>| loss.map(|loss| format!("{:.0} ± {:.0}", loss.value, loss.high - loss.value));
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
