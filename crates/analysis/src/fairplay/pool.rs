//! Guesses from a game's tags whose ratings it carries and how fast it was played.

use zeitnot_formats::pgn::Tags;
use zeitnot_rules::{BareUnit, TimeControl};

/// A game's length is judged by each side's time for this many moves.
const MOVES: u64 = 40;
/// The seconds under which a game is of each speed. Over the board nothing is faster than blitz.
const ONLINE_SPEEDS: [(u64, &str); 3] = [(180, "bullet"), (480, "blitz"), (1500, "rapid")];
const BOARD_SPEEDS: [(u64, &str); 2] = [(601, "blitz"), (3600, "rapid")];
const SPEED_WORDS: [(&str, &str); 9] = [
    ("bullet", "bullet"),
    ("ultrabullet", "bullet"),
    ("blitz", "blitz"),
    ("armageddon", "blitz"),
    ("speed", "blitz"),
    ("titled", "blitz"),
    ("rapid", "rapid"),
    ("rapidplay", "rapid"),
    ("correspondence", "correspondence"),
];

/// Such as `lichess-blitz`. Games that say nothing are `otb-classical`, where honest players look most like engines.
pub fn guess_pool(tags: &Tags) -> String {
    let [event, site] = ["Event", "Site"].map(|name| tags.get(name).unwrap_or_default().to_lowercase());
    let has_fide_ratings = ["WhiteFideId", "BlackFideId"].iter().any(|name| tags.known(name).is_some());
    let is_relayed = site.contains("/broadcast") || tags.iter().any(|(name, _)| name.starts_with("Broadcast"));
    let place = match [site.contains("lichess"), site.contains("chess.com")] {
        _ if is_relayed => "otb",
        // Collections mark online events so, and give FIDE's ratings.
        _ if site.ends_with(" int") => "online",
        [true, _] | [_, true] if has_fide_ratings => "online",
        [true, _] => "lichess",
        [_, true] => "chesscom",
        _ => "otb",
    };
    let speeds: &[_] = if place == "otb" { &BOARD_SPEEDS } else { &ONLINE_SPEEDS };
    let by_clock =
        seconds(tags).map(|time| speeds.iter().find(|speed| time < speed.0).map_or("classical", |speed| speed.1));
    let has_word = |word| event.split(|letter: char| !letter.is_alphabetic()).any(|part| part == word);
    let by_name = SPEED_WORDS.iter().find(|(word, _)| has_word(*word)).map(|(_, speed)| *speed);
    format!("{place}-{}", by_clock.or(by_name).unwrap_or("classical"))
}

fn seconds(tags: &Tags) -> Option<u64> {
    // PGN joins stages with a colon, and the first is enough.
    let control = TimeControl::parse(tags.known("TimeControl")?.split(':').next()?, BareUnit::Seconds).ok()?;
    let stage = control.stages()[0];
    // Over the board, "90+30" is in minutes, whatever PGN's standard says.
    let is_in_minutes = stage.base <= 120_000 && stage.increment >= 10_000;
    let base = if is_in_minutes { stage.base * 60 } else { stage.base };
    Some((base + MOVES * (stage.increment + stage.delay)) / 1000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pools_are_told_by_site_clock_and_event() {
        for (event, site, clock, pool) in [
            ("Rated Blitz game", "https://lichess.org/abc", "180+0", "lichess-blitz"),
            ("Rated game", "https://lichess.org/abc", "120+1", "lichess-bullet"),
            ("Rated game", "https://lichess.org/abc", "600+5", "lichess-rapid"),
            ("Rated Correspondence game", "https://lichess.org/abc", "-", "lichess-correspondence"),
            ("Masters", "https://lichess.org/broadcast/a/b", "40/7200:1800+30", "otb-classical"),
            ("Live Chess", "Chess.com", "300", "chesscom-blitz"),
            ("Titled Tue 15th Mar Late", "chess.com INT", "?", "online-blitz"),
            ("World Blitz 2015", "Berlin GER", "", "otb-blitz"),
            ("Club night", "Cedar Rapids", "900+10", "otb-rapid"),
            ("Cedar Rapids Open", "?", "90+30", "otb-classical"),
            ("Cedar Rapids Open", "?", "", "otb-classical"),
        ] {
            let mut tags = Tags::default();
            [("Event", event), ("Site", site), ("TimeControl", clock)]
                .iter()
                .for_each(|(name, value)| tags.set(name, value));
            assert_eq!(guess_pool(&tags), pool, "{event}");
        }
    }
}
