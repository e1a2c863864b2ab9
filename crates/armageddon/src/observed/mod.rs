//! What happened in real games: White's share of Armageddons, the time left, and what less time cost.

mod clocks;
mod odds;

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use zeitnot_formats::pgn::PgnGame;
use zeitnot_jobs::job_seed;
use zeitnot_rules::{Color, Outcome};
use zeitnot_stats::logistic::{Regression, Row, logistic};
use zeitnot_stats::{ELO_PER_LOGIT, Estimate, Z_95};

pub use self::clocks::TimeLeft;
use self::clocks::{ClockTally, Clocks};
use self::odds::OddsTally;
pub use self::odds::TimeOdds;
use crate::{Results, Winner};

/// A server's dump names every arena, so further events are counted as one.
const MOST_EVENTS: usize = 1000;
/// A game is known again in a later file by its result and its first moves, if it has this many; sources often
/// disagree on the last ones. Only so many games are remembered.
const TELLING_PLIES: usize = 40;
const MOST_REMEMBERED: usize = 1_000_000;
/// Leads in rating are counted together to this many points, up to a limit.
const LEAD_STEP: f64 = 5.0;
const LARGEST_LEAD: f64 = 1000.0;

/// White's share of some games.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Share {
    pub games: u64,
    #[serde(flatten)]
    pub results: Results,
    /// With Wilson's interval.
    pub white_win_probability: f64,
    pub low: f64,
    pub high: f64,
    /// From the games with both ratings: White's mean lead, and the share if there had been none.
    pub mean_rating_lead: Option<f64>,
    pub between_equals: Option<Estimate>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    pub event: String,
    pub year: Option<u16>,
    #[serde(flatten)]
    pub share: Share,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Skipped {
    pub unfinished: u64,
    pub equal_clocks: u64,
    pub more_time_for_black: u64,
    /// Without clocks, in a file where clocks or names mark the Armageddon games.
    pub unmarked: u64,
    /// An earlier file had them.
    pub repeated: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Observed {
    #[serde(flatten)]
    pub share: Share,
    /// The games at which the interval would leave out one half, if the share stayed. None at exactly one half.
    pub games_to_tell: Option<u64>,
    /// Of the games, those that neither clocks nor a name showed to be Armageddon.
    pub taken_on_trust: u64,
    pub events: Vec<Event>,
    pub skipped: Skipped,
    pub time_left: Vec<TimeLeft>,
    pub time_odds: Option<TimeOdds>,
}

/// The games that it takes for a 95% interval to reach only that far from one half.
pub fn games_for(reach: f64) -> u64 {
    (Z_95 * 0.5 / reach).powi(2).ceil() as u64
}

/// By White's lead in rating, if it is known.
type Leads = BTreeMap<Option<i32>, Results>;

#[derive(Default)]
struct Events(BTreeMap<(Option<u16>, String), Leads>);

/// What must wait for a file's end, since only then is it known whether the file marks its Armageddon games.
#[derive(Default)]
struct File {
    unmarked: Events,
    unmarked_games: u64,
    unmarked_repeats: u64,
    unmarked_digests: Vec<u64>,
    with_clocks: u64,
    clocked_digests: Vec<u64>,
    has_named: bool,
    digests: Vec<u64>,
}

#[derive(Default)]
pub struct Observer {
    takes_all: bool,
    events: Events,
    file: File,
    earlier: HashSet<u64>,
    /// Kept apart, since a later file may be the first to have a game's clocks.
    earlier_with_clocks: HashSet<u64>,
    skipped: Skipped,
    taken_on_trust: u64,
    clocks: ClockTally,
    odds: OddsTally,
}

impl Events {
    fn leads(&mut self, event: (Option<u16>, String)) -> &mut Leads {
        let has_room = self.0.len() < MOST_EVENTS || self.0.contains_key(&event);
        self.0.entry(if has_room { event } else { (None, "Other events".to_owned()) }).or_default()
    }
}

fn merge(all: &mut Leads, more: &Leads) {
    more.iter().for_each(|(&lead, &results)| *all.entry(lead).or_default() += results);
}

/// `zeitnot match --armageddon` writes a draw as Black's win, and keeps the truth in another tag.
fn winner(pgn: &PgnGame) -> Option<Winner> {
    let is_draw = pgn.tags.get("ResultOnBoard").is_some_and(|result| result == Outcome::Draw.to_string());
    if is_draw {
        Some(Winner::Nobody)
    } else {
        pgn.tags.outcome().filter(|_| pgn.tags.award().is_none()).map(Winner::from)
    }
}

fn digest(pgn: &PgnGame, winner: Winner) -> Option<u64> {
    let moves = || pgn.plies().map_while(|ply| ply.played).take(TELLING_PLIES);
    let start = job_seed(pgn.start().key(), winner.whites_half_points() as u64);
    (moves().count() == TELLING_PLIES)
        .then(|| moves().fold(start, |digest, played| job_seed(digest, played.to_bits().into())))
}

impl Observer {
    /// It takes every finished game as an Armageddon.
    pub fn taking_all() -> Observer {
        Observer { takes_all: true, ..Observer::default() }
    }

    pub fn add(&mut self, pgn: &PgnGame) {
        let Some(winner) = winner(pgn) else {
            self.skipped.unfinished += 1;
            return;
        };
        let [white, black] = Color::ALL.map(|side| pgn.tags.rating(side).map(f64::from));
        let lead = white.zip(black).map(|(white, black)| (white - black).clamp(-LARGEST_LEAD, LARGEST_LEAD));
        let lead = lead.map(|lead| ((lead / LEAD_STEP).round() * LEAD_STEP) as i32);
        let event = pgn.tags.known("BroadcastName").or(pgn.tags.known("Event")).unwrap_or("?");
        let names = ["Event", "Round", "BroadcastName", "ChapterName"].map(|tag| pgn.tags.get(tag));
        let is_named = names.iter().flatten().any(|name| name.to_lowercase().contains("armageddon"));
        self.file.has_named |= is_named;

        let (clocks, digest) = (Clocks::of(pgn), digest(pgn, winner));
        if let Some(clocks) = &clocks {
            self.add_clocks(clocks, digest, lead, winner);
            match clocks.halvings {
                halvings if halvings > 0.0 || self.takes_all => {}
                0.0 => return self.skipped.equal_clocks += 1,
                _ => return self.skipped.more_time_for_black += 1,
            }
        }
        let file = &mut self.file;
        let (events, digests, repeats) = if clocks.is_some() || is_named || self.takes_all {
            (&mut self.events, &mut file.digests, &mut self.skipped.repeated)
        } else {
            file.unmarked_games += 1;
            (&mut file.unmarked, &mut file.unmarked_digests, &mut file.unmarked_repeats)
        };
        if digest.is_some_and(|digest| self.earlier.contains(&digest)) {
            *repeats += 1;
            return;
        }
        digests.extend(digest.filter(|_| self.earlier.len() + digests.len() < MOST_REMEMBERED));
        let year = pgn.tags.date().map(|date| date.year);
        events.leads((year, event.to_owned())).entry(lead).or_default().extend([winner]);
    }

    /// For the cost of time and the time left, which count other games than the share does.
    fn add_clocks(&mut self, clocks: &Clocks, digest: Option<u64>, lead: Option<i32>, winner: Winner) {
        self.file.with_clocks += 1;
        let (earlier, digests) = (&self.earlier_with_clocks, &mut self.file.clocked_digests);
        if digest.is_some_and(|digest| earlier.contains(&digest)) {
            return;
        }
        digests.extend(digest.filter(|_| earlier.len() + digests.len() < MOST_REMEMBERED));
        self.odds.add(lead.unwrap_or(0), clocks.halvings, winner);
        if clocks.halvings > 0.0 {
            self.clocks.add(clocks);
        }
    }

    pub fn end_file(&mut self) {
        let file = std::mem::take(&mut self.file);
        self.earlier.extend(file.digests);
        self.earlier_with_clocks.extend(file.clocked_digests);
        if file.has_named || file.with_clocks > file.unmarked_games {
            self.skipped.unmarked += file.unmarked_games;
            return;
        }
        self.earlier.extend(file.unmarked_digests);
        self.skipped.repeated += file.unmarked_repeats;
        self.taken_on_trust += file.unmarked_games - file.unmarked_repeats;
        file.unmarked.0.into_iter().for_each(|(event, leads)| merge(self.events.leads(event), &leads));
    }

    pub fn finish(mut self) -> Observed {
        self.end_file();
        let mut all = Leads::new();
        self.events.0.values().for_each(|leads| merge(&mut all, leads));
        let share = Share::of(&all);
        let gap = (share.white_win_probability - 0.5).abs();
        let event = |((year, event), leads)| Event { event, year, share: Share::of(&leads) };
        Observed {
            games_to_tell: (share.games > 0 && gap > 0.0).then(|| games_for(gap)),
            share,
            taken_on_trust: self.taken_on_trust,
            events: self.events.0.into_iter().map(event).collect(),
            skipped: self.skipped,
            time_left: self.clocks.time_left(),
            time_odds: self.odds.estimate(),
        }
    }
}

impl Share {
    fn of(leads: &Leads) -> Share {
        /// In log odds: wide enough to change nothing but a share of none or all.
        const PRIOR: f64 = 3.0;
        let mut results = Results::default();
        leads.values().for_each(|&more| results += more);
        let row = |(lead, results): (&Option<i32>, &Results)| {
            let (trials, successes) = (results.games() as f64, results.white_wins as f64);
            Some(Row { traits: [1.0], offset: f64::from((*lead)?) / ELO_PER_LOGIT, trials, successes })
        };
        let rows: Vec<_> = leads.iter().filter_map(row).collect();
        let rated: f64 = rows.iter().map(|row| row.trials).sum();
        let (log_odds, error) = Regression::fit(&rows, [PRIOR]).at([1.0]);
        let Estimate { value, low, high } = results.white_share();
        Share {
            games: results.games(),
            results,
            white_win_probability: value,
            low,
            high,
            mean_rating_lead: (rated > 0.0)
                .then(|| rows.iter().map(|row| row.trials * row.offset).sum::<f64>() * ELO_PER_LOGIT / rated),
            between_equals: (rated > 0.0).then(|| Estimate::with_error(log_odds, error).map(logistic)),
        }
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_formats::Input;
    use zeitnot_formats::pgn::Reader;

    use super::*;

    #[test]
    fn a_game_that_two_files_have_counts_once_towards_the_cost_of_time() {
        let moves = "Nf3 Nf6 Ng1 Ng8 ".repeat(TELLING_PLIES / 4);
        let named = format!("[Event \"Armageddon\"] {moves} 1-0\n\n");
        let clocked = format!("[WhiteTimeControl \"300\"] [BlackTimeControl \"240\"] {moves} 1-0\n\n");
        let mut observer = Observer::default();
        for game in [&named, &clocked, &clocked] {
            Reader::new(Input::from_text("games", game.repeat(10)), drop).for_each(|it| observer.add(&it.unwrap()));
            observer.end_file();
        }
        let Observed { share, time_odds, skipped, .. } = observer.finish();
        assert_eq!((share.games, skipped.repeated, time_odds.unwrap().games_with_less_for_black), (10, 20, 10));
    }

    #[test]
    fn wins_that_the_ratings_foretold_leave_an_even_share_between_equals() {
        let share = Share::of(&Leads::from([(Some(190), Results { white_wins: 300, draws: 60, black_wins: 40 })]));
        assert!(share.low > 0.7 && (share.between_equals.unwrap().value - 0.5).abs() < 0.005, "{share:?}");
        assert_eq!((games_for(0.02), share.mean_rating_lead.map(f64::round)), (2401, Some(190.0)));
    }
}
