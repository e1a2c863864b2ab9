//! Sets the gains of real Whites in Norway's Armageddons beside the engine's, at several contempts.

use anyhow::{Context, Result};
use zeitnot_analysis::gains::COUNTED_MOVES;
use zeitnot_armageddon::ladder::Sample;
use zeitnot_armageddon::study::Histogram;
use zeitnot_armageddon::{Format, Resampler, Shipped, Side, budget};
use zeitnot_rules::Color;
use zeitnot_stats::Estimate;

use crate::corpus::Corpus;
use crate::markdown::{headings, row};

/// White's. None stands for an engine that knows the rule.
const CONTEMPTS: [Option<i32>; 5] = [Some(0), Some(20), Some(60), Some(200), None];

/// White's and Black's counted gains in each game.
type Judged = Vec<[Vec<i16>; 2]>;

pub fn run(corpus: &Corpus, games: u64) -> Result<()> {
    let mut real = corpus.read("armageddon-norway.pgn")?;
    real.truncate(2 * games as usize);
    let people: Judged = corpus.play("must-win-people", 0, |runner| {
        runner.round("judging Norway's games", real.len() as u64, |worker, job, index| {
            let mut game = real[index as usize].main_line();
            while game.position().fullmove_number() > COUNTED_MOVES.end() + 1 && game.undo().is_some() {}
            Ok(worker.all_gains(job, &game, 2 * (*COUNTED_MOVES.start() as usize - 1))?.map(|gains| gains.counted))
        })
    })?;
    let rate = Shipped::load().calibration.nodes_per_second();
    let [white, black] =
        Format::named("norway-2019").context("Norway's format")?.clocks().map(|clock| budget(&clock, rate, 1.0));
    let clocks = [white?, black?];
    let mut rows = vec![cells("People".to_owned(), &people, None)?];
    for contempt in CONTEMPTS {
        let name = contempt.map_or("aware of the draw".to_owned(), |contempt| format!("contempt {contempt}"));
        let sides = [(0, 1), (1, -1)].map(|(side, sign)| {
            let side = Side::on_clock(clocks[side].clone()).with("Contempt", contempt.map(|contempt| sign * contempt));
            side.with("Armageddon", contempt.is_none().then_some(true))
        });
        // The same seed gives each contempt the same openings.
        let engine = corpus.play(&format!("must-win-{rate:.0}-{}", name.replace(' ', "-")), 1, |runner| {
            runner.round(&name, games, |worker, job, _| {
                let record = worker.play(job, sides.clone(), Some(COUNTED_MOVES.end() - COUNTED_MOVES.start() + 1))?;
                Ok(worker.all_gains(job, &record.game, record.book_plies())?.map(|gains| gains.counted))
            })
        })?;
        rows.push(cells(format!("The engine, {name}"), &engine, Some(&people))?);
    }
    headings(&[
        "",
        "Games",
        "White's loss",
        "Black's loss",
        "White's less Black's",
        "Distance from the people's Whites",
    ]);
    rows.iter().for_each(|cells| row(cells));
    Ok(())
}

fn histogram<'a>(games: impl Iterator<Item = &'a [Vec<i16>; 2]>, side: Color) -> Histogram {
    Histogram::of(games.flat_map(|game| &game[side.index()]))
}

fn cells(name: String, games: &Judged, people: Option<&Judged>) -> Result<[String; 6]> {
    let text = |figure: Estimate| format!("{:.1} ± {:.1}", figure.value, (figure.high - figure.low) / 2.0);
    let loss = |side: Color| -> Result<String> {
        let gains: Vec<_> = games.iter().map(|game| game[side.index()].clone()).collect();
        Ok(text(Sample::of(&gains).context("no move was counted")?.loss()))
    };
    let excess = |games: Vec<&[Vec<i16>; 2]>| {
        let [white, black] = Color::ALL.map(|side| histogram(games.iter().copied(), side).mean());
        black - white
    };
    let resampled = Resampler::repeat(|resampler| excess(resampler.pick(games).collect()));
    let distance = people.map(|people| {
        let resampled = Resampler::repeat(|resampler| {
            let engine = histogram(resampler.pick(games), Color::White);
            engine.distance(&histogram(resampler.pick(people), Color::White))
        });
        text(Estimate::among(
            histogram(games.iter(), Color::White).distance(&histogram(people.iter(), Color::White)),
            resampled,
        ))
    });
    let excess = text(Estimate::among(excess(games.iter().collect()), resampled));
    Ok([name, games.len().to_string(), loss(Color::White)?, loss(Color::Black)?, excess, distance.unwrap_or_default()])
}
