//! Turns the `config.json` that fastchess saves into the flags that say the same.

use anyhow::{Context, anyhow, bail, ensure};
use serde_json::Value;

use super::flag::{Flag, whole};

/// Holds the counts of earlier results. With a space in its name, it is not for people to type.
pub const PRIOR_RESULTS: &str = "-config stats";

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
    ("-check-mate-pvs", "/check_mate_pvs"),
    ("-show-latency", "/show_latency"),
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

/// The keys of one side's counts, each with the key under which the other side has it.
const GAME_COUNTS: [(&str, &str); 3] = [("losses", "wins"), ("draws", "draws"), ("wins", "losses")];
const PAIR_COUNTS: [(&str, &str); 6] = [
    ("penta_LL", "penta_WW"),
    ("penta_LD", "penta_WD"),
    ("penta_WL", "penta_WL"),
    ("penta_DD", "penta_DD"),
    ("penta_WD", "penta_LD"),
    ("penta_WW", "penta_LL"),
];

pub fn flags(config: &Value, with_results: bool) -> anyhow::Result<Vec<Flag>> {
    let engines = config["engines"].as_array().context("this is not a config file of fastchess or Zeitnot")?;
    let mut flags = engines.iter().map(engine).collect::<anyhow::Result<Vec<_>>>()?;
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
            let patterns = object["additional_lines_rgx"].as_array().into_iter().flatten().filter_map(plain);
            patterns.for_each(|pattern| flag.push(format_args!("match_line={pattern}"), None));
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
        ("-crc32", (config["pgn"]["crc"] == true).then(|| "pgn=true".into())),
        ("-tb", plain(&tables["syzygy_dirs"])),
        ("-tbpieces", plain(&tables["max_pieces"])),
    ];
    flags.extend(others.into_iter().filter_map(|(name, value)| Some(Flag::new(name, [value?]))));
    if with_results && config["stats"].as_object().is_some_and(|stats| !stats.is_empty()) {
        flags.push(results(config, engines)?);
    }
    Ok(flags)
}

fn engine(engine: &Value) -> anyhow::Result<Flag> {
    let (mut flag, limit) = (group("-engine", engine, "cmd name dir args restart"), &engine["limit"]);
    flag.words.extend(group("", limit, "nodes plies").words);
    let [time, increment, moves, fixed, margin] =
        ["time", "increment", "moves", "fixed_time", "timemargin"].map(|key| count(&limit["tc"], key));
    let [time, increment, moves, fixed, margin] = [time?, increment?, moves?, fixed?, margin?];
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
    Ok(flag)
}

/// fastchess keeps counts under "A vs B", under "B vs A", or both.
fn results(config: &Value, engines: &[Value]) -> anyhow::Result<Flag> {
    let [first, second] = engines else { bail!("only a match of two can go on from its results; add stats=false") };
    let [first, second] = [first, second].map(|engine| engine["name"].as_str().unwrap_or_default());
    let [ours, theirs] =
        [format!("{first} vs {second}"), format!("{second} vs {first}")].map(|key| &config["stats"][key]);
    ensure!(ours.is_object() || theirs.is_object(), "its stats are not of {first} and {second}; add stats=false");
    let keys: &[(&str, &str)] = if config["report_penta"] == true { &PAIR_COUNTS } else { &GAME_COUNTS };
    let counts = keys.iter().map(|(key, mirror)| Ok(count(ours, key)?.saturating_add(count(theirs, mirror)?)));
    Ok(Flag::new(PRIOR_RESULTS, counts.collect::<anyhow::Result<Vec<_>>>()?))
}

/// Zero if it is missing.
fn count(object: &Value, key: &str) -> anyhow::Result<u64> {
    plain(&object[key]).map_or(Ok(0), |text| whole(&text).map_err(|cause| anyhow!("{key}: {cause}")))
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
