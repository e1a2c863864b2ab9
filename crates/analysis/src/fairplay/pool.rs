//! Tells from a game's tags and clocks whose ratings it carries and how fast it was played.

use std::collections::BTreeSet;

use zeitnot_formats::pgn::{PgnGame, Tags};
use zeitnot_people::{Pool, Speed};
use zeitnot_rules::{BareUnit, ClockUnit, Stage, TimeControl};

/// Takes the place of the speed in a pool's name, where a game could be of several. No baseline is for such a pool.
const UNCLEAR: &str = "unclear";
/// A game's length is judged by each side's time for this many moves.
const MOVES: u64 = 40;
/// No game at a board is shorter, so arbiters who write a smaller number mean minutes.
const SHORTEST_AT_A_BOARD: u64 = 180;
/// These are usual in seconds on servers, and in minutes at a board.
const EITHER_UNIT: [u64; 4] = [15, 30, 60, 120];
const SPEED_WORDS: [(&str, &[&str]); 5] = [
    ("bullet", &["bullet", "ultrabullet"]),
    ("blitz", &["blitz", "armageddon", "blitzschach", "lampo", "relámpago", "блиц"]),
    ("rapid", &["rapid", "rapidplay", "rapide", "rápido", "schnellschach", "рапид"]),
    ("classical", &["classical", "standard"]),
    ("correspondence", &["correspondence", "daily"]),
];
/// Online, these name blitz events, unless another word says more.
const ONLINE_BLITZ_WORDS: [&str; 2] = ["speed", "titled"];

/// Such as `lichess-blitz`. Games that say nothing are `otb-classical`, where honest players look most like engines.
pub fn guess_pool(game: &PgnGame) -> String {
    let place = place(&game.tags);
    let speed_of =
        |seconds: u64| Speed::of(if place == "otb" { Pool::Fide } else { Pool::Lichess }, seconds as f32).name();
    let written = game.tags.known("TimeControl");
    let by_clock: BTreeSet<_> = lengths(game, written, place).into_iter().map(speed_of).collect();
    let by_name = speeds_named(&game.tags, place);
    let speeds = match by_clock.len() {
        0 if by_name.is_empty() && written.is_none() => ["classical"].into(),
        0 => by_name,
        1 => by_clock,
        _ => &by_clock & &by_name,
    };
    format!("{place}-{}", speeds.first().filter(|_| speeds.len() == 1).unwrap_or(&UNCLEAR))
}

/// Whether [`guess_pool`] could not tell this pool's speed.
pub fn is_unclear(pool: &str) -> bool {
    pool.ends_with(UNCLEAR)
}

/// Whether a pool's name ends in a speed, as one that a user has made up may not.
pub fn has_speed(pool: &str) -> bool {
    pool.split_once('-').is_some_and(|(_, speed)| Speed::ALL.iter().any(|known| known.name() == speed))
}

fn place(tags: &Tags) -> &'static str {
    let site = tags.get("Site").unwrap_or_default().to_lowercase();
    let has_fide_ratings = ["WhiteFideId", "BlackFideId"].iter().any(|name| tags.known(name).is_some());
    let is_relayed = site.contains("/broadcast") || tags.iter().any(|(name, _)| name.starts_with("Broadcast"));
    match [site.contains("lichess"), site.contains("chess.com")] {
        _ if is_relayed => "otb",
        // Collections mark online events so, and give FIDE's ratings.
        _ if site.ends_with(" int") => "online",
        [true, _] | [_, true] if has_fide_ratings => "online",
        [true, _] => "lichess",
        [_, true] => "chesscom",
        _ => "otb",
    }
}

fn speeds_named(tags: &Tags, place: &str) -> BTreeSet<&'static str> {
    let event = tags.get("Event").unwrap_or_default().to_lowercase();
    let has_any =
        |words: &[&str]| event.split(|letter: char| !letter.is_alphabetic()).any(|part| words.contains(&part));
    let mut speeds: BTreeSet<_> =
        SPEED_WORDS.iter().filter(|(_, words)| has_any(words)).map(|&(speed, _)| speed).collect();
    match place {
        _ if !speeds.is_empty() => {}
        "otb" if has_any(&["speed"]) => speeds.extend(["blitz", "rapid"]),
        "otb" => {}
        _ => speeds.extend(has_any(&ONLINE_BLITZ_WORDS).then_some("blitz")),
    }
    speeds
}

/// Each side's seconds, for each reading of the time control that could be meant.
fn lengths(game: &PgnGame, written: Option<&str>, place: &str) -> Vec<u64> {
    let length = |stage: Stage| (stage.base + MOVES * (stage.increment + stage.delay)) / 1000;
    let Some([in_seconds, in_minutes]) = written.and_then(readings) else { return Vec::new() };
    let (number, per_move) = (in_seconds.base / 1000, in_seconds.increment + in_seconds.delay);
    let first_clock = game.plies().take(2).find_map(|ply| ply.clock()).map(|left| left.as_millis() as u64);
    let stages = match first_clock {
        // The two readings are a factor of 60 apart, and this lies between them.
        Some(left) if left > 8 * (in_seconds.base + per_move) => vec![in_minutes],
        Some(_) => vec![in_seconds],
        None if matches!(place, "lichess" | "chesscom") => vec![in_seconds],
        None if number > SHORTEST_AT_A_BOARD
            || (number == SHORTEST_AT_A_BOARD && per_move < 10_000 && in_seconds.moves.is_none()) =>
        {
            vec![in_seconds]
        }
        // Only engines have fractions of a second.
        None if per_move % 1000 != 0 => vec![in_seconds],
        None if EITHER_UNIT.contains(&number) && per_move <= 2000 && in_seconds.moves.is_none() => {
            vec![in_seconds, in_minutes]
        }
        None => vec![in_minutes],
    };
    stages.into_iter().map(length).collect()
}

/// The first stage, with a bare number taken as seconds and as minutes. It reads `90 min + 30 sec`, `90'+30"` and
/// `G/90;d5` too.
fn readings(written: &str) -> Option<[Stage; 2]> {
    let mut text = written.to_lowercase().replace(' ', "");
    let units = [
        ("minutes", "m"),
        ("mins", "m"),
        ("min", "m"),
        ("seconds", "s"),
        ("secs", "s"),
        ("sec", "s"),
        ("''", "s"),
        ("\"", "s"),
        ("'", "m"),
    ];
    for (old, new) in units.into_iter().chain([("/move", ""), (";d", "+d"), (";+", "+"), (";inc", "+"), ("|", "+")]) {
        text = text.replace(old, new);
    }
    // PGN joins stages with a colon, and the first is enough.
    let first = text.split([':', ',', ';']).next()?;
    let (first, bare) = first.strip_prefix("g/").map_or((first, BareUnit::Seconds), |rest| (rest, BareUnit::Minutes));
    let read = |bare| {
        TimeControl::parse(first, bare).ok().filter(|it| it.unit() == ClockUnit::Milliseconds).map(|it| it.stages()[0])
    };
    // In `1:30:00` the colon joins no stages.
    let is_time_of_day = text.contains(':') && !text.contains('/');
    Some([read(bare)?, read(BareUnit::Minutes)?]).filter(|_| !is_time_of_day)
}

#[cfg(test)]
mod tests {
    use zeitnot_formats::Input;
    use zeitnot_formats::pgn::Reader;

    use super::*;

    fn pool(event: &str, site: &str, clock: &str, moves: &str) -> String {
        let mut game = Reader::new(Input::from_text("", format!("1. e4 {moves} *")), drop).next().unwrap().unwrap();
        for (name, value) in [("Event", event), ("Site", site), ("TimeControl", clock)] {
            game.tags.set(name, value);
        }
        guess_pool(&game)
    }

    #[test]
    fn pools_are_told_by_site_clock_and_event() {
        for (event, site, clock, expected) in [
            ("Rated Blitz game", "https://lichess.org/abc", "180+0", "lichess-blitz"),
            ("Rated game", "https://lichess.org/abc", "120+1", "lichess-bullet"),
            ("Rated game", "https://lichess.org/abc", "60+10", "lichess-blitz"),
            ("Rated game", "https://lichess.org/abc", "600+5", "lichess-rapid"),
            ("Rated Correspondence game", "https://lichess.org/abc", "-", "lichess-correspondence"),
            ("Masters", "https://lichess.org/broadcast/a/b", "40/7200:1800+30", "otb-classical"),
            ("Live Chess", "Chess.com", "300", "chesscom-blitz"),
            ("Titled Tue 15th Mar Late", "chess.com INT", "?", "online-blitz"),
            ("Titled Players' Open", "Riga LAT", "?", "otb-classical"),
            ("World Blitz 2015", "Berlin GER", "", "otb-blitz"),
            ("Club night", "Cedar Rapids", "900+10", "otb-rapid"),
            ("Cedar Rapids Open", "?", "", "otb-classical"),
        ] {
            assert_eq!(pool(event, site, clock, ""), expected, "{event}");
        }
    }

    #[test]
    fn clocks_are_read_as_arbiters_write_them() {
        for (speed, clocks) in [
            (
                "classical",
                &[
                    "90+30",
                    "90+5",
                    "90",
                    "5400+30",
                    "40/120:60",
                    "180+30",
                    "90 min + 30 sec",
                    "90'+30\"",
                    "G/90;d5",
                    "40/90, 30+30",
                ][..],
            ),
            ("rapid", &["15+10", "25+5", "25", "10+5", "15m", "G/30"]),
            ("blitz", &["3+2", "5", "180+2", "180", "300", "90s+5s", "10+0.1"]),
        ] {
            for clock in clocks {
                assert_eq!(pool("Rapid & Blitz", "Zagreb", clock, ""), format!("otb-{speed}"), "{clock}");
            }
        }
    }

    #[test]
    fn a_speed_that_could_be_either_is_unclear_unless_something_else_settles_it() {
        for (event, clock, moves, speed) in [
            ("Rapid & Blitz", "?", "", UNCLEAR),
            ("Classical and Armageddon", "?", "", UNCLEAR),
            ("Open", "120", "", UNCLEAR),
            ("Open", "1:30:00", "", UNCLEAR),
            ("Open", "as in the regulations", "", UNCLEAR),
            ("Blitz Open", "120", "", "blitz"),
            ("Open", "120", "{[%clk 1:59:50]}", "classical"),
            ("Open", "120", "{[%clk 0:01:59]}", "blitz"),
        ] {
            assert_eq!(pool(event, "?", clock, moves), format!("otb-{speed}"), "{event} {clock}");
        }
    }
}
