//! The options that the engine offers: each one's name, range and effect.

use std::time::Duration;

use zeitnot_protocol::{OptionKind, OptionSpec, OptionValue};
use zeitnot_rules::Color;

use crate::Builtin;
use crate::book::{self, Books};
use crate::level::{Levels, POOLS, RATINGS};
use crate::settings::{HashLevels, HashReplacement, Settings};

pub const DEFAULT_HASH_MEGABYTES: usize = 16;

/// Why a value that fits the option could not be used.
type Applied = Result<(), String>;
type Effect = Box<dyn Fn(&mut Builtin, &OptionValue) -> Applied>;

pub struct Offer {
    pub spec: OptionSpec,
    pub effect: Effect,
}

fn offer(name: &str, kind: OptionKind, effect: impl Fn(&mut Builtin, &OptionValue) -> Applied + 'static) -> Offer {
    Offer { spec: OptionSpec::new(name, kind), effect: Box::new(effect) }
}

fn check(name: &str, default: bool, set: fn(&mut Settings, bool)) -> Offer {
    offer(name, OptionKind::Check { default }, move |engine, value| {
        set(&mut engine.settings, *value == OptionValue::Check(true));
        Ok(())
    })
}

fn number(value: &OptionValue) -> i32 {
    match *value {
        OptionValue::Spin(number) => number as i32,
        _ => unreachable!("a spin option is given a number"),
    }
}

fn spin_kind(default: i32, (min, max): (i32, i32)) -> OptionKind {
    OptionKind::Spin { default: default.into(), min: min.into(), max: max.into() }
}

fn spin(name: &str, default: i32, range: (i32, i32), set: fn(&mut Settings, i32)) -> Offer {
    offer(name, spin_kind(default, range), move |engine, value| {
        set(&mut engine.settings, number(value));
        Ok(())
    })
}

fn combo<T: Copy + PartialEq>(
    name: &str,
    default: T,
    choices: &'static [(&str, T)],
    set: fn(&mut Settings, T),
) -> Offer {
    let default = choices.iter().find(|choice| choice.1 == default).expect("the default is a choice").0.to_owned();
    let kind = OptionKind::Combo { default, choices: choices.iter().map(|choice| choice.0.to_owned()).collect() };
    offer(name, kind, move |engine, value| {
        let chosen = choices.iter().find(|choice| *value == OptionValue::Text(choice.0.to_owned()));
        set(&mut engine.settings, chosen.expect("a combo option is given one of its choices").1);
        Ok(())
    })
}

/// A file or folder; empty for none.
fn path(name: &str, set: fn(&mut Builtin, &str) -> Applied) -> Offer {
    offer(name, OptionKind::Text { default: String::new() }, move |engine, value| match value {
        OptionValue::Text(text) => set(engine, if text == "<empty>" { "" } else { text }),
        _ => unreachable!("a text option is given text"),
    })
}

pub fn offers() -> Vec<Offer> {
    let default = Settings::default();
    let mut offers = vec![
        offer("Hash", spin_kind(DEFAULT_HASH_MEGABYTES as i32, (1, 1 << 20)), |engine, value| {
            engine.table.resize(number(value) as usize).map_err(|_| "there is not that much memory".to_owned())
        }),
        offer("Clear Hash", OptionKind::Button, |engine, _| {
            engine.forget();
            Ok(())
        }),
        offer("Threads", spin_kind(1, (1, 512)), |engine, value| engine.set_threads(number(value) as usize)),
        spin("MultiPV", default.lines as i32, (1, 256), |s, lines| s.lines = lines as usize),
        check("Ponder", default.ponders, |s, on| s.ponders = on),
        spin("Move Overhead", default.move_overhead.as_millis() as i32, (0, 10_000), |s, millis| {
            s.move_overhead = Duration::from_millis(millis as u64);
        }),
        offer("nodestime", spin_kind(0, (0, 100_000)), |engine, value| {
            engine.settings.nodes_per_millisecond = number(value) as u64;
            engine.node_clocks = [None; 2];
            Ok(())
        }),
        spin("Contempt", default.contempt, (-300, 300), |s, centipawns| s.contempt = centipawns),
        check("Armageddon", default.armageddon, |s, on| s.armageddon = on),
        check("UCI_AnalyseMode", default.analyse_mode, |s, on| s.analyse_mode = on),
        check("Use Network", default.use_network, |s, on| s.use_network = on),
        path("EvalFile", Builtin::load_network),
        path("SyzygyPath", Builtin::open_tables),
        path("Search Log", Builtin::open_search_log),
    ];
    offers.extend(opponents());
    offers.extend(books());
    offers.extend(switches(&default));
    #[cfg(feature = "tuning")]
    offers.extend(crate::tunable::all().map(|tunable| {
        offer(tunable.name, spin_kind(tunable.default, tunable.range()), move |_, value| {
            tunable.set(number(value));
            Ok(())
        })
    }));
    offers
}

fn opponents() -> Vec<Offer> {
    let spin_of_levels = |name, default, range, set: fn(&mut Levels, i32)| {
        offer(name, spin_kind(default, range), move |engine, value| {
            set(&mut engine.levels, number(value));
            Ok(())
        })
    };
    let check_of_levels = |name, default, set: fn(&mut Levels, bool)| {
        offer(name, OptionKind::Check { default }, move |engine, value| {
            set(&mut engine.levels, *value == OptionValue::Check(true));
            Ok(())
        })
    };
    let default = Levels::default();
    let pools = OptionKind::Combo { default: default.pool.to_owned(), choices: POOLS.map(str::to_owned).into() };
    vec![
        path("Personality", Builtin::choose_personality),
        check_of_levels("UCI_LimitStrength", default.is_on, |levels, on| levels.is_on = on),
        spin_of_levels("UCI_Elo", default.rating, RATINGS, |levels, rating| levels.rating = rating),
        offer("Rating Pool", pools, |engine, value| {
            let chosen = POOLS.into_iter().find(|&pool| *value == OptionValue::Text(pool.to_owned()));
            engine.levels.pool = chosen.expect("a combo option is given one of its choices");
            Ok(())
        }),
        check_of_levels("Play Like People", default.is_like_people, |levels, on| levels.is_like_people = on),
        check_of_levels("Simulate Time", default.takes_time, |levels, on| levels.takes_time = on),
        spin_of_levels("Level Pace", default.pace, (25, 400), |levels, percent| levels.pace = percent),
        spin_of_levels("Elo Per Halving", default.elo_per_halving, (0, 500), |levels, elo| {
            levels.elo_per_halving = elo
        }),
        spin_of_levels("Level Base Time", default.base_time.as_secs() as i32, (1, 86_400), |levels, seconds| {
            levels.base_time = Duration::from_secs(seconds as u64);
        }),
        spin("Seed", 0, (0, i32::MAX), |s, seed| s.seed = seed as u64),
    ]
}

fn books() -> Vec<Offer> {
    let check = |name, set: fn(&mut Books, bool)| {
        offer(name, OptionKind::Check { default: false }, move |engine, value| {
            set(&mut engine.books, *value == OptionValue::Check(true));
            Ok(())
        })
    };
    let least_wins = |color: Color| {
        offer(&format!("Book Min Win {color}"), spin_kind(0, (0, 100)), move |engine, value| {
            engine.books.least_wins[color.index()] = number(value) as u32;
            Ok(())
        })
    };
    vec![
        check("OwnBook", |books, on| books.uses_own = on),
        path(book::FILE_OPTION, |engine, file| {
            engine.books.name_file(file);
            Ok(())
        }),
        check("Fallback to Internal Book", |books, on| books.falls_back = on),
        least_wins(Color::White),
        least_wins(Color::Black),
        offer(
            "Book Results Needed",
            spin_kind(book::DEFAULT_RESULTS_NEEDED as i32, (1, 1_000_000)),
            |engine, value| {
                engine.books.results_needed = number(value) as u32;
                Ok(())
            },
        ),
        check(book::LEARNING_OPTION, |books, on| books.learns = on),
    ]
}

fn switches(default: &Settings) -> Vec<Offer> {
    const PAWN_RANKS: &[(&str, Option<u8>)] = &[("off", None), ("seventh", Some(7)), ("sixth", Some(6))];
    const LEVELS: &[(&str, HashLevels)] = &[("one", HashLevels::One), ("two", HashLevels::Two)];
    const RULES: &[(&str, HashReplacement)] = &[("depth", HashReplacement::Depth), ("nodes", HashReplacement::Nodes)];
    let d = default.switches;
    vec![
        check("Null Move", d.null_move, |s, on| s.switches.null_move = on),
        spin("Null Move Reduction", d.null_move_reduction, (1, 8), |s, n| s.switches.null_move_reduction = n),
        spin("Null Move Min Pieces", d.null_move_min_pieces as i32, (0, 8), |s, n| {
            s.switches.null_move_min_pieces = n as u32
        }),
        check("Minimal Window", d.minimal_window, |s, on| s.switches.minimal_window = on),
        check("Check Extension", d.check_extension, |s, on| s.switches.check_extension = on),
        check("Single Reply Extension", d.single_reply_extension, |s, on| s.switches.single_reply_extension = on),
        check("Recapture Extension", d.recapture_extension, |s, on| s.switches.recapture_extension = on),
        combo("Pawn Push Extension", d.pawn_push_rank, PAWN_RANKS, |s, rank| s.switches.pawn_push_rank = rank),
        spin("Max Extensions", d.most_extensions, (0, 64), |s, n| s.switches.most_extensions = n),
        check("Killers", d.killers, |s, on| s.switches.killers = on),
        spin("Aspiration Window", d.aspiration_window, (0, 2000), |s, n| s.switches.aspiration_window = n),
        combo("Hash Levels", d.hash_levels, LEVELS, |s, levels| s.switches.hash_levels = levels),
        combo("Hash Replacement", d.hash_replacement, RULES, |s, rule| s.switches.hash_replacement = rule),
        spin("Hash Read Depth", d.hash_read_depth, (0, 64), |s, n| s.switches.hash_read_depth = n),
        spin("Hash Write Depth", d.hash_write_depth, (0, 64), |s, n| s.switches.hash_write_depth = n),
    ]
}
