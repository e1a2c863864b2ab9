//! Picks puzzles from a set, by theme and rating.

use anyhow::{Result, bail};
use zeitnot_formats::counted;
use zeitnot_jobs::job_seed;
use zeitnot_puzzles::{Filter, Puzzle, Theme, read_puzzles, starter_set};

use crate::{Context, Source};

pub struct Request {
    /// With none, the starter set.
    pub source: Option<Source>,
    pub filter: Filter,
    /// Take only this many: the first, or with a seed a sample.
    pub count: Option<usize>,
    pub seed: Option<u64>,
}

/// Hands each puzzle to `take`. It is an error if none fits.
pub fn run(request: &Request, context: &Context, mut take: impl FnMut(Puzzle) -> Result<()>) -> Result<()> {
    let Request { source, filter, count, seed } = request;
    let input = source.as_ref().map(Source::open).transpose()?;
    let set = input.as_ref().map_or("the starter set", |input| input.name()).to_owned();
    let fitting: Box<dyn Iterator<Item = Puzzle>> = match input {
        Some(input) => Box::new(
            read_puzzles(input, filter.clone(), |warning| context.warn(warning)).filter_map(|it| context.keep(it)),
        ),
        None => Box::new(starter_set().iter().filter(|it| filter.admits(&it.themes, it.rating)).cloned()),
    };
    let chosen: Box<dyn Iterator<Item = Puzzle>> = match (*count, *seed) {
        (Some(count), Some(seed)) => Box::new(sample(fitting, count, seed).into_iter()),
        (count, _) => Box::new(fitting.take(count.unwrap_or(usize::MAX))),
    };
    let mut found = 0;
    for puzzle in chosen {
        context.check_cancelled()?;
        take(puzzle)?;
        found += 1;
    }
    match (found, filter.themes.iter().flatten().find(|theme| matches!(theme, Theme::Other(_)))) {
        (0, Some(theme)) => {
            let known: Vec<_> = Theme::all().map(|theme| theme.to_string()).collect();
            bail!("{set}: no puzzle fits, and {theme} is not one of Zeitnot's themes: {}", known.join(", "))
        }
        (0, None) => bail!("{set}: no puzzle fits"),
        _ if count.is_some_and(|count| found < count) => {
            context.warn(format_args!("found only {}", counted(found as u64, "puzzle")))
        }
        _ => {}
    }
    Ok(())
}

/// Each puzzle is as likely as any other, and they keep their order. Only the sample is in memory.
fn sample(puzzles: impl Iterator<Item = Puzzle>, count: usize, seed: u64) -> Vec<Puzzle> {
    let mut kept = Vec::new();
    for (index, puzzle) in (0_u64..).zip(puzzles) {
        if kept.len() < count {
            kept.push((index, puzzle));
        } else if let Some(slot) = kept.get_mut((job_seed(seed, index) % (index + 1)) as usize) {
            *slot = (index, puzzle);
        }
    }
    kept.sort_by_key(|&(index, _)| index);
    kept.into_iter().map(|(_, puzzle)| puzzle).collect()
}
