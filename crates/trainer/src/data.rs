//! Reads the folders of positions that an evaluation is fitted to.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use zeitnot_engine::eval::network::CENTIPAWNS_PER_LOGIT;
use zeitnot_workflows::training::sample::{self, EXTENSION, Sample};

#[derive(clap::Args)]
pub struct Labels {
    /// The share of a label that is its game's result, where that is known. Only it can teach what the search cannot see
    #[arg(long, default_value_t = 0.4, value_parser = share)]
    result_share: f64,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("write a number from 0 to 1")
}

/// The data files in those folders, in a fixed order.
pub fn files_in(folders: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in folders {
        for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
            files.push(entry?.path());
        }
    }
    files.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    files.sort();
    Ok(files)
}

impl Labels {
    /// Every different position in those files, once, with its label in place of its score.
    pub fn read_distinct(&self, files: &[PathBuf]) -> Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for path in files {
            sample::read(path, &mut samples).with_context(|| path.display().to_string())?;
        }
        samples.sort_unstable_by(Sample::position_order);
        samples.dedup_by(|a, b| a.position_order(b).is_eq());
        samples.iter_mut().for_each(|sample| sample.centipawns = self.label(sample));
        Ok(samples)
    }

    /// Mixes the score with the result, as expected scores.
    fn label(&self, sample: &Sample) -> i16 {
        const MOST_LOGITS: f64 = 20.0;
        let Some(points) = sample.points() else { return sample.centipawns };
        let (scale, share) = (f64::from(CENTIPAWNS_PER_LOGIT), self.result_share);
        let mixed = share * points + (1.0 - share) / (1.0 + (-f64::from(sample.centipawns) / scale).exp());
        (scale * (mixed / (1.0 - mixed)).ln().clamp(-MOST_LOGITS, MOST_LOGITS)) as i16
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::{Color, Outcome, Position, Variant};

    use super::*;

    #[test]
    fn a_label_moves_towards_the_result_from_the_movers_side() {
        let (start, labels) = (Position::start(Variant::Kinglet), Labels { result_share: 0.4 });
        let label = |end| labels.label(&Sample::of_game(&start, 0, end).unwrap());
        // The expected scores are 0.7, 0.5 and 0.3, and 143 ln(7/3) is 121.
        assert_eq!([Outcome::Win(Color::White), Outcome::Draw, Outcome::Win(Color::Black)].map(label), [121, 0, -121]);
        assert_eq!(labels.label(&Sample::new(&start, 37).unwrap()), 37);
    }
}
