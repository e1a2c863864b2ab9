//! Which games and players are listed.

use std::collections::BTreeSet;
use std::path::PathBuf;

use zeitnot_analysis::barnes::{AnalysedGame, Figures};
use zeitnot_analysis::names::no_such_player;
use zeitnot_formats::{Input, Problem};
use zeitnot_jobs::job_seed;
use zeitnot_rules::Color;

#[derive(clap::Args)]
pub struct Selection {
    /// List this player: a whole name in any case, or <White>, <Black> or <WhiteOrBlack>; may be repeated
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// List the line that starts with these five fields; may be repeated
    #[arg(long, value_name = "ID")]
    id: Vec<String>,
    /// Take ids from this file, one a line
    #[arg(long, value_name = "FILE")]
    pub idfile: Vec<PathBuf>,
    /// List only players with this many moves that have a difference
    #[arg(long, value_name = "N", default_value = "10")]
    minlength: usize,
    /// Count a difference of at least T as a match, and list only lines with an AE of at least T
    #[arg(long = "AEthreshold", value_name = "T", allow_negative_numbers = true, value_parser = finite)]
    ae_threshold: Option<f64>,
    /// List only lines with a CV of at least C, whatever their AE
    #[arg(long = "CVthreshold", value_name = "C", value_parser = share)]
    cv_threshold: Option<f64>,
    /// Take each game with this probability
    #[arg(long, value_name = "P", value_parser = share)]
    random: Option<f64>,
    /// The seed of --random
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// The players that were met, if any was asked for.
    #[arg(skip)]
    met: BTreeSet<String>,
}

impl Selection {
    pub fn read_id_files(&mut self) -> Result<(), Problem> {
        for path in &self.idfile {
            let (mut input, mut line) = (Input::open(path)?, String::new());
            while input.read_line(&mut line)? {
                self.id.push(std::mem::take(&mut line));
            }
        }
        Ok(())
    }

    pub fn threshold(&self) -> f64 {
        self.ae_threshold.unwrap_or(0.0)
    }

    /// The thresholds, as the table's first line has them.
    pub fn describe(&self) -> String {
        let (ae, cv) = (self.threshold(), self.cv_threshold.unwrap_or(0.0));
        format!("--AEthreshold {ae:?} --minlength {} --CVthreshold {cv:?} ", self.minlength)
    }

    /// What is listed of the game that comes after `number` others.
    pub fn lines(&mut self, game: &AnalysedGame, number: u64) -> Vec<Figures> {
        if !self.player.is_empty() {
            self.met.extend(Color::ALL.map(|color| game.tags.player(color).unwrap_or("?").to_owned()));
        }
        let draw = (job_seed(self.seed, number) >> 11) as f64 / (1_u64 << 53) as f64;
        let colors = Color::ALL.into_iter().filter(|_| self.random.is_none_or(|share| draw < share));
        let lines = colors.map(|color| Figures::of(game, color, self.threshold()));
        lines.filter(|figures| self.names(figures) && self.passes(figures)).collect()
    }

    /// A message for each `--player` that no game so far has had.
    pub fn missing_players(&self) -> impl Iterator<Item = String> {
        let is_missing =
            |wanted: &&String| !wanted.starts_with('<') && !self.met.iter().any(|name| fold(name) == fold(wanted));
        self.player.iter().filter(is_missing).map(|wanted| no_such_player(wanted, self.met.iter().map(String::as_str)))
    }

    fn names(&self, figures: &Figures) -> bool {
        let names = [fold(&figures.player), format!("<{}>", figures.color), "<whiteorblack>".into()];
        (self.player.is_empty() && self.id.is_empty() && self.idfile.is_empty())
            || self.player.iter().any(|player| names.contains(&fold(player)))
            || self.id.iter().any(|id| figures.has_id(id))
    }

    fn passes(&self, figures: &Figures) -> bool {
        let reaches_ae = self.ae_threshold.is_none_or(|least| figures.ae >= least);
        figures.nm >= self.minlength && self.cv_threshold.map_or(reaches_ae, |least| figures.cv >= least)
    }
}

fn fold(name: &str) -> String {
    name.trim().to_lowercase()
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("write a number of centipawns, such as -20")
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("write a number from 0 to 1")
}
