//! Turns the `config.json` that fastchess saves into the flags that say the same.

use anyhow::{Context, bail};
use serde_json::Value;

use super::flag::Flag;

/// Holds the counts of earlier results. With a space in its name, it is not for people to type.
pub const CARRIED: &str = "-config stats";

/// Flags, and where their one value is.
const VALUES: &[(&str, &str)] = &[
    ("-rounds", "/rounds"),
    ("-games", "/games"),
    ("-srand", "/seed"),
    ("-seeds", "/gauntlet_seeds"),
    ("-concurrency", "/concurrency"),
    ("-wait", "/wait"),
    ("-ratinginterval", "/ratinginterval"),
    ("-scoreinterval", "/scoreinterval"),
    ("-event", "/pgn/event_name"),
    ("-site", "/pgn/site"),
];
const SWITCHES: &[(&str, &str)] = &[
    ("-recover", "/recover"),
    ("-noswap", "/noswap"),
    ("-reverse", "/reverse"),
    ("-force-concurrency", "/force_concurrency"),
    ("-use-affinity", "/affinity"),
    ("-tbignore50", "/tb_adjudication/ignore_50_move_rule"),
];
/// Flags, their object, and their keys, each with its field after a colon if that has another name.
const GROUPS: &[(&str, &str, &str)] = &[
    ("-draw", "draw", "movenumber:move_number movecount:move_count score"),
    ("-resign", "resign", "movecount:move_count score twosided"),
    ("-sprt", "sprt", "elo0 elo1 alpha beta model"),
    ("-openings", "opening", "file plies start"),
    ("-epdout", "epd", "file"),
    ("-log", "log", "file engine:engine_coms compress"),
    (
        "-pgnout",
        "pgn",
        "file min nodes:track_nodes seldepth:track_seldepth nps:track_nps hashfull:track_hashfull \
         tbhits:track_tbhits timeleft:track_timeleft latency:track_latency pv:track_pv",
    ),
];

pub fn flags(config: &Value, with_results: bool) -> anyhow::Result<Vec<Flag>> {
    let engines = config["engines"].as_array().context("this is not a config file of fastchess or Zeitnot")?;
    let mut flags: Vec<_> = engines.iter().map(engine).collect();
    flags.extend(VALUES.iter().filter_map(|(name, at)| Some(Flag::new(name, [plain(config.pointer(at)?)?]))));
    let switches = SWITCHES.iter().filter(|(_, at)| config.pointer(at).is_some_and(|on| on == true));
    flags.extend(switches.map(|(name, _)| Flag::named(name)));
    for &(name, object, keys) in GROUPS {
        let object = &config[object];
        if object["enabled"] == true || plain(&object["file"]).is_some() {
            let mut flag = group(name, object, keys);
            flag.words.extend(Flag::new(name, named(&object["order"], &["order=random", "order=sequential"])).words);
            flag.words.extend(Flag::new(name, named(&object["format"], &["format=epd", "format=pgn"])).words);
            let notation = named(&object["notation"], &["notation=san", "notation=lan", "notation=uci"]);
            flag.words.extend(Flag::new(name, notation).words);
            flags.push(flag);
        }
    }
    let (moves, tables) = (&config["maxmoves"], &config["tb_adjudication"]);
    let others = [
        ("-variant", named(&config["variant"], &["standard", "fischerandom"])),
        ("-tournament", named(&config["type"], &["roundrobin", "gauntlet"])),
        ("-output", named(&config["output"], &["format=fastchess", "format=cutechess"])),
        ("-report", plain(&config["report_penta"]).map(|penta| format!("penta={penta}"))),
        ("-maxmoves", plain(&moves["move_count"]).filter(|_| moves["enabled"] == true)),
        ("-tb", plain(&tables["syzygy_dirs"])),
        ("-tbpieces", plain(&tables["max_pieces"])),
    ];
    flags.extend(others.into_iter().filter_map(|(name, value)| Some(Flag::new(name, [value?]))));
    if with_results && config["stats"].as_object().is_some_and(|stats| !stats.is_empty()) {
        flags.push(results(config, engines)?);
    }
    Ok(flags)
}

fn engine(engine: &Value) -> Flag {
    let (mut flag, limit) = (group("-engine", engine, "cmd name dir args restart"), &engine["limit"]);
    flag.words.extend(group("", limit, "nodes plies").words);
    let [time, increment, moves, fixed, margin] =
        ["time", "increment", "moves", "fixed_time", "timemargin"].map(|key| limit["tc"][key].as_u64().unwrap_or(0));
    if time > 0 || increment > 0 {
        let moves = if moves > 0 { format!("{moves}/") } else { String::new() };
        flag.push(format_args!("tc={moves}{time}ms+{increment}ms"), None);
    }
    flag.push(format_args!("st={fixed}ms"), None);
    flag.push(format_args!("timemargin={margin}"), None);
    for option in engine["options"].as_array().into_iter().flatten() {
        let [name, value] = [0, 1].map(|index| plain(&option[index]).unwrap_or_default());
        flag.push(format_args!("option.{name}={value}"), None);
    }
    flag
}

/// fastchess keeps counts under "A vs B", under "B vs A", or both.
fn results(config: &Value, engines: &[Value]) -> anyhow::Result<Flag> {
    let [first, second] = engines else { bail!("only a match of two can go on from its results; add stats=false") };
    let [first, second] = [first, second].map(|engine| engine["name"].as_str().unwrap_or_default());
    let count = |key: &str, mirror: &str| {
        let sides = [(format!("{first} vs {second}"), key), (format!("{second} vs {first}"), mirror)];
        sides.iter().filter_map(|(sides, key)| config["stats"][sides][key].as_u64()).fold(0, u64::saturating_add)
    };
    let counts = if config["report_penta"] == true {
        let keys = [("LL", "WW"), ("LD", "WD"), ("WL", "WL"), ("DD", "DD"), ("WD", "LD"), ("WW", "LL")];
        keys.map(|(key, mirror)| count(&format!("penta_{key}"), &format!("penta_{mirror}"))).to_vec()
    } else {
        vec![count("losses", "wins"), count("draws", "draws"), count("wins", "losses")]
    };
    Ok(Flag::new(CARRIED, counts))
}

fn group(name: &str, object: &Value, keys: &str) -> Flag {
    let word = |key: &str| {
        let (key, field) = key.split_once(':').unwrap_or((key, key));
        Some(format!("{key}={}", plain(&object[field])?))
    };
    Flag::new(name, keys.split(' ').filter_map(word))
}

/// fastchess stores a choice as its number.
fn named(number: &Value, names: &[&str]) -> Option<String> {
    names.get(usize::try_from(number.as_u64()?).ok()?).map(|&name| name.into())
}

/// Nothing for a value that is missing or empty.
fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
