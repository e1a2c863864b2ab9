//! Which games and players `dataextract` lists.

use std::collections::BTreeSet;

use zeitnot_analysis::names::no_such_player;
use zeitnot_jobs::job_seed;
use zeitnot_rules::Color;

use super::{AnalysedGame, Figures};

pub struct Selection {
    /// Whole names in any case, or `<White>`, `<Black>` or `<WhiteOrBlack>`.
    pub players: Vec<String>,
    /// The first five fields of lines. With neither these nor players, everyone is listed.
    pub ids: Option<Vec<String>>,
    pub least_moves: usize,
    /// Also the difference that still counts as a match.
    pub least_ae: Option<f64>,
    /// Takes the place of `least_ae` in choosing lines.
    pub least_cv: Option<f64>,
    /// The chance with which each game is taken.
    pub share: Option<f64>,
    pub seed: u64,
}

impl Selection {
    pub fn threshold(&self) -> f64 {
        self.least_ae.unwrap_or(0.0)
    }

    /// What is listed of the game that comes after `number` others.
    pub fn lines(&self, game: &AnalysedGame, number: u64) -> Vec<Figures> {
        let draw = (job_seed(self.seed, number) >> 11) as f64 / (1_u64 << 53) as f64;
        let colors = Color::ALL.into_iter().filter(|_| self.share.is_none_or(|share| draw < share));
        let lines = colors.map(|color| Figures::of(game, color, self.threshold()));
        lines.filter(|figures| self.names(figures) && self.passes(figures)).collect()
    }

    /// A message for each player who is not among those that were `met`.
    pub fn missing_players(&self, met: &BTreeSet<String>) -> impl Iterator<Item = String> {
        let is_missing =
            |wanted: &&String| !wanted.starts_with('<') && !met.iter().any(|name| fold(name) == fold(wanted));
        self.players.iter().filter(is_missing).map(|wanted| no_such_player(wanted, met.iter().map(String::as_str)))
    }

    fn names(&self, figures: &Figures) -> bool {
        let names = [fold(&figures.player), format!("<{}>", figures.color), "<whiteorblack>".into()];
        (self.players.is_empty() && self.ids.is_none())
            || self.players.iter().any(|player| names.contains(&fold(player)))
            || self.ids.iter().flatten().any(|id| figures.has_id(id))
    }

    fn passes(&self, figures: &Figures) -> bool {
        let reaches_ae = self.least_ae.is_none_or(|least| figures.ae >= least);
        figures.nm >= self.least_moves && self.least_cv.map_or(reaches_ae, |least| figures.cv >= least)
    }
}

fn fold(name: &str) -> String {
    name.trim().to_lowercase()
}
