//! The study's third and fourth steps: expected scores from histograms, and the budget that is level with the players.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zeitnot_analysis::gains::SideGains;
use zeitnot_stats::{Estimate, FittedLine};

use super::network::{Example, Network, Profile};
use super::{Fit, Histogram};
use crate::{Resampler, Winner};

/// The shares of the round robins that train the network and test it. The rest give the expected scores.
const TRAINING: f64 = 0.28;
const TESTING: f64 = 0.12;
/// More lines than this would show nothing.
const MOST_PLAYERS: usize = 12;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LadderGame {
    /// White's and Black's places on the ladder.
    pub rungs: [usize; 2],
    pub winner: Winner,
    pub gains: [SideGains; 2],
}

/// The sides of one game that count, with their names.
pub type PlayersGame = Vec<(Option<String>, SideGains)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Moves {
    All,
    /// As the usual calibration counts them.
    Undecided,
}

/// One budget's expected score against another.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pairing {
    pub nodes: u64,
    pub opponent_nodes: u64,
    pub actual: f64,
    pub network: f64,
    pub cross_correlation: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NetworkFigures {
    pub training_games: usize,
    pub test_games: usize,
    pub accuracy: f64,
    /// With the actual scores, when each budget has one histogram from all its games, as people do.
    pub correlation: Option<f64>,
    /// The same, when each pairing's histograms are from its own games, and so tell how those ended.
    pub correlation_by_pairing: Option<f64>,
}

/// Scores are the network's, against each budget.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayerScores {
    pub name: String,
    pub games: usize,
    pub scores: Vec<f64>,
}

/// The budget that is level with the players, by each measure. None where more nodes did no better.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Matches {
    pub moves: Moves,
    pub accuracy: f64,
    pub network: Option<u64>,
    pub cross_correlation: Option<u64>,
    pub mean_gain: Option<u64>,
}

/// The games, seen through one choice of moves.
pub struct Matching<'a> {
    budgets: &'a [u64],
    moves: Moves,
    /// The ladder's games that the network never saw.
    unseen: &'a [LadderGame],
    players: &'a [PlayersGame],
    training: Vec<Example>,
    testing: Vec<Example>,
    network: Network,
    /// For each unseen game, and for each of the players' games.
    ladder_profiles: Vec<([usize; 2], [Profile; 2])>,
    player_profiles: Vec<Profile>,
}

impl Moves {
    fn of(self, gains: &SideGains) -> &[i16] {
        if self == Moves::All { &gains.all } else { &gains.counted }
    }

    fn profiles(self, game: &LadderGame) -> [Profile; 2] {
        game.gains.each_ref().map(|gains| Profile::of(self.of(gains)))
    }
}

impl<'a> Matching<'a> {
    /// `ladder` is at least three whole round robins.
    pub fn new(budgets: &'a [u64], ladder: &'a [LadderGame], players: &'a [PlayersGame], moves: Moves) -> Matching<'a> {
        let cycle = budgets.len() * budgets.len();
        let games = |share: f64| ((share * (ladder.len() / cycle) as f64).round() as usize).max(1) * cycle;
        let (training, rest) = ladder.split_at(games(TRAINING));
        let (testing, unseen) = rest.split_at(games(TESTING));
        let example = |game| Example { sides: moves.profiles(game), half_points: game.winner.whites_half_points() };
        let [training, testing] = [training, testing].map(|games| games.iter().map(example).collect::<Vec<_>>());
        let profile = |game: &PlayersGame| {
            Profile::of(&game.iter().flat_map(|side| moves.of(&side.1)).copied().collect::<Vec<_>>())
        };
        Matching {
            network: Network::train(training.iter()),
            ladder_profiles: unseen.iter().map(|game| (game.rungs, moves.profiles(game))).collect(),
            player_profiles: players.iter().map(profile).collect(),
            budgets,
            moves,
            unseen,
            players,
            training,
            testing,
        }
    }

    pub fn ladder_histograms(&self) -> Vec<Histogram> {
        let sides = || self.unseen.iter().flat_map(|game| game.rungs.iter().zip(&game.gains));
        let gains = |rung| sides().filter(move |side| *side.0 == rung).flat_map(|side| self.moves.of(side.1));
        (0..self.budgets.len()).map(|rung| Histogram::of(gains(rung))).collect()
    }

    pub fn players_histogram(&self) -> Histogram {
        Histogram::of(self.players.iter().flatten().flat_map(|side| self.moves.of(&side.1)))
    }

    /// Each rung's profile over those games.
    fn pooled<'p>(&self, games: impl Iterator<Item = &'p ([usize; 2], [Profile; 2])>) -> Vec<Profile> {
        let mut pooled = vec![Profile::default(); self.budgets.len()];
        for (&rung, profile) in games.flat_map(|game| game.0.iter().zip(&game.1)) {
            pooled[rung] = [&pooled[rung], profile].into_iter().sum();
        }
        pooled
    }

    pub fn pairings(&self) -> (Vec<Pairing>, NetworkFigures) {
        let (histograms, profiles) = (self.ladder_histograms(), self.pooled(self.ladder_profiles.iter()));
        let (mut pairings, mut pooled, mut by_pairing) = (Vec::new(), Vec::new(), Vec::new());
        for (own, other) in (0..profiles.len()).flat_map(|own| (0..profiles.len()).map(move |other| (own, other))) {
            let points = self.unseen.iter().flat_map(|game| {
                let white = game.winner.whites_half_points() as f64 / 2.0;
                [(game.rungs == [own, other]).then_some(white), (game.rungs == [other, own]).then_some(1.0 - white)]
            });
            let points: Vec<f64> = points.flatten().collect();
            let actual = points.iter().sum::<f64>() / points.len() as f64;
            let network = self.network.expected_score(profiles[own], profiles[other]);
            let theirs =
                self.pooled(self.ladder_profiles.iter().filter(|game| [[own, other], [other, own]].contains(&game.0)));
            // A budget's score against itself is one half by any method, and would flatter the correlation.
            if own != other {
                pooled.push((actual, network));
                by_pairing.push((actual, self.network.expected_score(theirs[own], theirs[other])));
            }
            let (nodes, opponent_nodes) = (self.budgets[own], self.budgets[other]);
            let cross_correlation = histograms[own].score_against(&histograms[other]);
            pairings.push(Pairing { nodes, opponent_nodes, actual, network, cross_correlation });
        }
        let figures = NetworkFigures {
            training_games: self.training.len(),
            test_games: self.testing.len(),
            accuracy: self.network.accuracy(&self.testing),
            correlation: correlation(&pooled),
            correlation_by_pairing: correlation(&by_pairing),
        };
        (pairings, figures)
    }

    fn scores(&self, players: Profile) -> Vec<f64> {
        scores(&self.network, players, &self.pooled(self.ladder_profiles.iter()))
    }

    pub fn mean_scores(&self) -> Vec<f64> {
        self.scores(self.player_profiles.iter().sum())
    }

    /// Those with the most games.
    pub fn each_player(&self) -> Vec<PlayerScores> {
        let mut players = BTreeMap::<&str, Vec<Profile>>::new();
        for (name, gains) in self.players.iter().flatten().filter_map(|(name, gains)| Some((name.as_ref()?, gains))) {
            players.entry(name).or_default().push(Profile::of(self.moves.of(gains)));
        }
        let mut players: Vec<_> = players.into_iter().collect();
        players.sort_by_key(|player| std::cmp::Reverse(player.1.len()));
        let scored = |(name, games): &(&str, Vec<Profile>)| PlayerScores {
            name: (*name).to_owned(),
            games: games.len(),
            scores: self.scores(games.iter().sum()),
        };
        players.iter().take(MOST_PLAYERS).map(scored).collect()
    }

    /// Against all budgets but the largest, in the log of the budget.
    fn line(&self, scores: impl IntoIterator<Item = f64>) -> FittedLine {
        let logs = self.budgets[..self.budgets.len() - 1].iter().map(|&nodes| libm::log(nodes as f64));
        let points: Vec<_> = logs.zip(scores).map(|(log, score)| (log, score, 1.0)).collect();
        FittedLine::least_squares(points.into_iter()).expect("two budgets are fitted")
    }

    /// Its band resamples every game, and trains the network again each time.
    pub fn fit(&self) -> Fit {
        let resampled = Resampler::repeat(|resampler| {
            let network = Network::train(resampler.pick(&self.training));
            let players = resampler.pick(&self.player_profiles).sum();
            self.line(scores(&network, players, &self.pooled(resampler.pick(&self.ladder_profiles))))
        });
        Fit::of(self.line(self.mean_scores()), &resampled, &self.budgets[..self.budgets.len() - 1])
    }

    pub fn matches(&self) -> Matches {
        let (ladder, players) = (self.ladder_histograms(), self.players_histogram());
        let nodes = |line: FittedLine, level| {
            Some(libm::exp(line.crossing(level, 0.0).at).round() as u64).filter(|_| line.slope() < 0.0)
        };
        Matches {
            moves: self.moves,
            accuracy: self.network.accuracy(&self.testing),
            network: nodes(self.line(self.mean_scores()), 0.5),
            cross_correlation: nodes(self.line(ladder.iter().map(|engine| players.score_against(engine))), 0.5),
            mean_gain: nodes(self.line(ladder.iter().map(|engine| players.mean() - engine.mean())), 0.0),
        }
    }
}

fn scores(network: &Network, players: Profile, ladder: &[Profile]) -> Vec<f64> {
    ladder.iter().map(|&engine| network.expected_score(players, engine)).collect()
}

/// Pearson's. None if either figure never varies.
fn correlation(pairs: &[(f64, f64)]) -> Option<f64> {
    let slope =
        |swap: fn(&(f64, f64)) -> (f64, f64, f64)| Some(FittedLine::least_squares(pairs.iter().map(swap))?.slope());
    let (one, other) = (slope(|&(x, y)| (x, y, 1.0))?, slope(|&(x, y)| (y, x, 1.0))?);
    Some((one * other).sqrt().copysign(one))
}

impl Fit {
    /// From a line in the log of the budget, and its resamples.
    pub(super) fn of(line: FittedLine, resampled: &[FittedLine], budgets: &[u64]) -> Fit {
        /// In the log. A crossing further than this from the budgets is held there.
        const BEYOND: f64 = 1.386;
        let [least, most] = [budgets[0], budgets[budgets.len() - 1]].map(|nodes| libm::log(nodes as f64));
        let crossing = |line: &FittedLine| {
            let beyond = if line.at(least.midpoint(most)) > 0.5 { f64::INFINITY } else { f64::NEG_INFINITY };
            let at = if line.slope() < 0.0 { line.crossing(0.5, 0.0).at } else { beyond };
            at.clamp(least - BEYOND, most + BEYOND)
        };
        let at = |&nodes: &u64| {
            let at = |line: &FittedLine| line.at(libm::log(nodes as f64));
            Estimate::among(at(&line), resampled.iter().map(at))
        };
        let even = Estimate::among(crossing(&line), resampled.iter().map(crossing));
        Fit {
            slope: line.slope(),
            intercept: line.at(0.0),
            band: budgets.iter().map(at).collect(),
            nodes: even.map(|log| libm::exp(log).round()),
            is_inside: (least..=most).contains(&even.value),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::runner::tests::format_1_result;

    #[test]
    fn the_studys_results_in_a_format_1_journal_are_read() {
        let game: LadderGame = format_1_result("playing the ladder");
        let [white, _]: [SideGains; 2] = format_1_result("judging the players' moves");
        assert_eq!((game.rungs, game.winner, white.counted), ([0, 2], Winner::Black, vec![-20]));
    }

    #[test]
    fn every_measure_finds_made_up_players_between_two_budgets() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
        let mut side = |rung: f64| {
            let all: Vec<i16> =
                (0..40).map(|_| (40.0 * 0.85f64.powf(rung) * rng.random::<f64>().ln()).max(-300.0) as i16).collect();
            SideGains { counted: all.clone(), all }
        };
        let game = |index: usize| {
            let rungs = [index % 5, index / 5 % 5];
            let gains = rungs.map(|rung| side(rung as f64));
            let lead = gains[0].all.iter().sum::<i16>() - gains[1].all.iter().sum::<i16>();
            let winner =
                [Winner::Black, Winner::Nobody, Winner::White][usize::from(lead > -120) + usize::from(lead > 120)];
            LadderGame { rungs, winner, gains }
        };
        let ladder: Vec<_> = (0..500).map(game).collect();
        let players: Vec<_> = (0..100).map(|_| vec![(Some("A".to_owned()), side(1.5))]).collect();
        let matching = Matching::new(&[1000, 2000, 4000, 8000, 16_000], &ladder, &players, Moves::All);
        let Matches { network, cross_correlation, mean_gain, .. } = matching.matches();
        assert!([network, cross_correlation, mean_gain].iter().all(|nodes| (2300..3500).contains(&nodes.unwrap())));
        let (pairings, figures) = matching.pairings();
        assert!(figures.correlation > Some(0.9) && figures.training_games == 150, "{figures:?}");
        let mismatch = &pairings[4];
        assert!(mismatch.actual < 0.1 && mismatch.network < 0.1 && mismatch.cross_correlation > 0.3, "{mismatch:?}");
    }

    #[test]
    fn correlation_agrees_with_a_sum_by_hand() {
        assert!((correlation(&[(1.0, 3.0), (2.0, 1.0), (3.0, 2.0)]).unwrap() + 0.5).abs() < 1e-12);
    }
}
