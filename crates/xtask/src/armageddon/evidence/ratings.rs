//! What a rating is worth in fast games, and how well it can be told from moves.

use anyhow::Result;
use zeitnot_analysis::predict::turns;
use zeitnot_armageddon::Players;
use zeitnot_armageddon::people::likeliest;
use zeitnot_people::{Pool, Situation};
use zeitnot_rules::Color;
use zeitnot_stats::logistic::{Regression, Row};
use zeitnot_stats::{ELO_PER_LOGIT, Estimate};

use crate::armageddon::games::{MASTERS, blitz};
use crate::corpus::{Corpus, read_games};
use crate::markdown::{headings, row, with_interval};

const WIDEST_GAP: f64 = 400.0;
/// Games that the model never saw, each with the least FIDE rating of a band of 200 points.
const BANDS: [(&str, &str, u32); 7] = [
    ("Lichess", "lichess-all-ratings.pgn", 1100),
    ("Lichess", "lichess-all-ratings.pgn", 1700),
    ("Slow games at a board", "over-the-board-by-rating.pgn", 1400),
    ("Slow games at a board", "over-the-board-by-rating.pgn", 2000),
    ("Slow games at a board", "over-the-board-by-rating.pgn", 2500),
    ("World Blitz", "world-blitz-2015.pgn", 2300),
    ("World Blitz", MASTERS, 2700),
];

/// The Elo that a point of lead in rating gives, in blitz and rapid at a board.
pub fn weight(corpus: &Corpus) -> Result<Estimate> {
    let files = ["blitz", "rapid"].map(|speed| read_games(&corpus.data.join(format!("people/board-{speed}.pgn.zst"))));
    let games = files.into_iter().collect::<Result<Vec<_>>>()?.concat();
    let rows = games.iter().filter_map(|pgn| {
        let lead = f64::from(pgn.tags.rating(Color::White)?) - f64::from(pgn.tags.rating(Color::Black)?);
        let (traits, successes) = ([1.0, lead / ELO_PER_LOGIT], pgn.tags.outcome()?.points_for(Color::White));
        (lead.abs() <= WIDEST_GAP).then_some(Row { traits, offset: 0.0, trials: 1.0, successes })
    });
    let (weight, error) = Regression::fit(&rows.collect::<Vec<_>>(), [10.0; 2]).at([0.0, 1.0]);
    Ok(Estimate::with_error(weight, error))
}

/// The root of the mean square of its misses, from so many games of each band.
pub fn error_of_likeliest(corpus: &Corpus, games: u64) -> Result<f64> {
    headings(&["Games", "Their rating", "The likeliest", "Pace, %"]);
    let mut squares = 0.0;
    for (name, file, least) in BANDS {
        let clock = Some(blitz()).filter(|_| name == "World Blitz");
        let (mut players, mut ratings) = (Players::new(file, None, 0).with_turns(clock.as_ref()), Vec::new());
        for pgn in corpus.read(file)? {
            let situation = turns(&pgn, None).1;
            let unrated = Situation::among(Pool::Fide, situation.speed, 0).skills()[0];
            let both = situation.skills().map(|skill| f64::from(skill - unrated));
            if (ratings.len() as u64) < games && both.iter().all(|it| (0.0..200.0).contains(&(it - f64::from(least)))) {
                players.consider(&pgn);
                ratings.push(f64::midpoint(both[0], both[1]));
            }
        }
        let found =
            corpus.play_people(&format!("likeliest-{least}-{games}"), 0, |runner| likeliest(runner, &players))?;
        let real = ratings.iter().sum::<f64>() / ratings.len() as f64;
        let pace = found.pace.map(|pace| with_interval(pace.map(|pace| 100.0 * pace))).unwrap_or_default();
        row(&[format!("{name} ({})", found.games), format!("{real:.0}"), with_interval(found.rating), pace]);
        squares += (found.rating.value - real).powi(2);
    }
    Ok((squares / BANDS.len() as f64).sqrt())
}
