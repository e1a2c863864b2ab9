//! Reads the flags that take a group of `KEY=VALUE` words.

use std::time::SystemTime;

use zeitnot_arena::tournament::{
    BookFormat, CommentField, Dialect, Notation, OpeningOrder, OpeningSettings, OutputFile, PgnStyle, PriorResults,
};
use zeitnot_arena::{DrawRule, OpeningPolicy, ResignRule};
use zeitnot_stats::{Model, Sprt};

use super::flag::{BadFlag, Flag, Parsed, boolean, choice, decimal, positive, text, unknown_key, whole};

const COMMENT_FIELDS: &[(&str, CommentField)] = &[
    ("timeleft", CommentField::TimeLeft),
    ("latency", CommentField::Latency),
    ("nodes", CommentField::Nodes),
    ("seldepth", CommentField::SelDepth),
    ("nps", CommentField::Nps),
    ("hashfull", CommentField::HashFull),
    ("tbhits", CommentField::TbHits),
    ("pv", CommentField::Pv),
];

/// A second `-openings` changes only the keys that it names.
pub fn openings(
    flag: &Flag,
    earlier: Option<OpeningSettings>,
    policy: &mut OpeningPolicy,
) -> Result<OpeningSettings, BadFlag> {
    let mut openings = earlier.unwrap_or(OpeningSettings::new(""));
    let formats = [
        ("pgn", BookFormat::Pgn),
        ("epd", BookFormat::Epd),
        ("polyglot", BookFormat::Polyglot),
        ("book", BookFormat::Polyglot),
    ];
    let orders = [("sequential", OpeningOrder::Sequential), ("random", OpeningOrder::Random)];
    let policies =
        [("default", OpeningPolicy::Default), ("encounter", OpeningPolicy::Encounter), ("round", OpeningPolicy::Round)];
    flag.pairs(|key, value| {
        match key {
            "file" => openings.file = text(value)?.into(),
            "format" if value == "bin" => openings.format = Some(BookFormat::Polyglot),
            "format" => openings.format = Some(choice(value, &formats)?),
            "order" => openings.order = choice(value, &orders)?,
            "plies" if value == "-1" => openings.plies = None,
            "plies" => openings.plies = Some(whole(value)?),
            "start" => openings.start = positive(value)?,
            "policy" => *policy = choice(value, &policies)?,
            _ => return unknown_key(key, "file format order plies start policy"),
        }
        Ok(())
    })?;
    if openings.file.as_os_str().is_empty() { Err(flag.error("file= is missing")) } else { Ok(openings) }
}

pub fn draw(flag: &Flag) -> Result<DrawRule, BadFlag> {
    let mut rule = DrawRule { movenumber: 0, movecount: 1, score: 0 };
    flag.pairs(|key, value| {
        match key {
            "movenumber" => rule.movenumber = whole(value)?,
            "movecount" => rule.movecount = whole(value)?,
            "score" => rule.score = whole(value)?,
            _ => return unknown_key(key, "movenumber movecount score"),
        }
        Ok(())
    })?;
    Ok(rule)
}

pub fn resign(flag: &Flag) -> Result<ResignRule, BadFlag> {
    let mut rule = ResignRule { movecount: 1, score: 0, twosided: false };
    flag.pairs(|key, value| {
        match key {
            "movecount" => rule.movecount = whole(value)?,
            "score" => rule.score = whole(value)?,
            "twosided" => rule.twosided = boolean(value)?,
            _ => return unknown_key(key, "movecount score twosided"),
        }
        Ok(())
    })?;
    Ok(rule)
}

pub fn sprt(flag: &Flag, dialect: Dialect) -> Result<Sprt, BadFlag> {
    let model = if dialect == Dialect::Cutechess { Model::Logistic } else { Model::Normalized };
    let mut test = Sprt { model, ..Sprt::default() };
    flag.pairs(|key, value| {
        match key {
            "elo0" => test.elo0 = decimal(value)?,
            "elo1" => test.elo1 = decimal(value)?,
            "alpha" => test.alpha = decimal(value)?,
            "beta" => test.beta = decimal(value)?,
            "model" if value == "normalised" => test.model = Model::Normalized,
            "model" => test.model = choice(value, &[("normalized", Model::Normalized), ("logistic", Model::Logistic)])?,
            _ => return unknown_key(key, "elo0 elo1 alpha beta model"),
        }
        Ok(())
    })?;
    Sprt::new(test.elo0, test.elo1, test.alpha, test.beta, test.model).map_err(|error| flag.error(error))
}

pub fn prior_results(flag: &Flag) -> Result<PriorResults, BadFlag> {
    let counts: Vec<u32> = flag.texts().map(whole).collect::<Parsed<_>>().map_err(|cause| flag.error(cause))?;
    let (games, pairs) = (counts.as_slice().try_into(), counts.as_slice().try_into());
    games
        .map(PriorResults::Games)
        .or(pairs.map(PriorResults::Pairs))
        .map_err(|_| flag.error("the counts are incomplete"))
}

pub fn pgn_file(flag: &Flag, style: &mut PgnStyle) -> Result<OutputFile, BadFlag> {
    output_file(flag, "pgn", |key, value| {
        let notations = [("san", Notation::San), ("lan", Notation::Lan), ("uci", Notation::Uci)];
        match (key, choice(key, COMMENT_FIELDS)) {
            ("notation", _) => style.notation = choice(value, &notations)?,
            ("min", _) => style.minimal = boolean(value)?,
            ("match_line", _) => {
                regex_lite::Regex::new(value).map_err(|error| format!("it is no regular expression: {error}"))?;
                style.match_lines.push(value.into());
            }
            // It asks cutechess for finished games only, and we write no others.
            ("fi", _) => {}
            (_, Ok(field)) if boolean(value)? => drop(style.fields.insert(field)),
            (_, Ok(field)) => drop(style.fields.remove(&field)),
            _ => unknown_key(
                key,
                "file append notation min nodes seldepth nps hashfull tbhits timeleft latency pv match_line",
            )?,
        }
        Ok(())
    })
}

pub fn epd_file(flag: &Flag) -> Result<OutputFile, BadFlag> {
    output_file(flag, "epd", |key, _| unknown_key(key, "file append"))
}

fn output_file(
    flag: &Flag,
    extension: &str,
    mut other_key: impl FnMut(&str, &str) -> Parsed<()>,
) -> Result<OutputFile, BadFlag> {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let mut file = OutputFile { path: format!("zeitnot_{now}.{extension}").into(), append: true };
    let mut flag = flag.clone();
    // cutechess names the file first, without a key. No key has a dot or a slash, though a path may have `=`.
    let is_path = |text: &str| text.split_once('=').is_none_or(|(key, _)| key.contains(['.', '/', '\\']));
    if flag.texts().next().is_some_and(is_path) {
        file.path = flag.words.remove(0).text.into();
    }
    flag.pairs(|key, value| {
        match key {
            "file" => file.path = text(value)?.into(),
            "append" => file.append = boolean(value)?,
            _ => other_key(key, value)?,
        }
        Ok(())
    })?;
    Ok(file)
}
