//! Problems as EPD or bare FENs, with a claim in `dm`, `bm`, `pv` or plain words.

use zeitnot_formats::epd::{Reader, Record, parse_line, read_move};
use zeitnot_formats::{Input, Problem};
use zeitnot_rules::Variant;

use super::{Draft, Label, MOST_PLIES, Posed, Reading};
use crate::tree::{self, Branch};
use crate::{Goal, Theme};

pub fn drafts(input: Input, warn: impl FnMut(Problem)) -> impl Iterator<Item = Result<Draft, Problem>> {
    let (name, mut reader, mut number) = (input.name().to_owned(), Reader::new(input, warn), 0);
    std::iter::from_fn(move || {
        let (record, line) = match reader.next()? {
            Ok(record) => (Ok(record.clone()), record.line),
            Err(problem) if problem.is_fatal => return Some(Err(problem)),
            Err(problem) => (Err(problem.cause), problem.line.unwrap_or(0)),
        };
        number += 1;
        let again = |text: &str| read(parse(text), text).ok();
        let reading = read(record, reader.last_text()).map_err(|cause| Problem::at_line(&name, line, cause));
        Some(reading.map(|reading| Draft::new(number, line, reader.last_text(), reading, again)))
    })
}

fn parse(text: &str) -> Result<Record, String> {
    parse_line(text, Variant::Chess).map(|(record, _)| record)
}

fn read(record: Result<Record, String>, text: &str) -> Result<Reading, String> {
    let cause = match record {
        Ok(record) => return read_record(&record),
        Err(cause) => cause,
    };
    // What follows the position may be no EPD, and yet a task.
    let words: Vec<_> = text.split([' ', '\t', ';']).filter(|word| !word.is_empty()).collect();
    let split =
        |fields| words.split_at_checked(fields).and_then(|(fen, rest)| Some((parse(&fen.join(" ")).ok()?, rest)));
    match split(6).or_else(|| split(4)).or_else(|| split(2).filter(|(_, rest)| rest.len() == 1)) {
        Some((record, rest)) => {
            // To read it as words would lose its solution unseen.
            let has_solution = rest.iter().any(|word| matches!(*word, "bm" | "pv"));
            let goal = Goal::stated_in(&rest.join(" ")).filter(|_| !has_solution).ok_or(cause)?;
            Ok(Reading { posed: Ok(Posed::new(record.position, Some(goal), Ok(Vec::new()))), label: Label::default() })
        }
        None => Ok(Reading::illegal(cause)),
    }
}

fn read_record(record: &Record) -> Result<Reading, String> {
    let stated = match record.mate_in().map(u32::try_from) {
        Some(Ok(moves @ 1..=Goal::LONGEST_MATE)) => Some(Goal::Mate(moves)),
        Some(Ok(1..)) => return Err(format!("the mate is longer than the limit of {} moves", Goal::LONGEST_MATE)),
        Some(_) => return Err("the side to move is the one mated; a puzzle starts with the winner's move".into()),
        None => record.operations.iter().find_map(|operation| {
            let words = operation.operands.join(" ");
            let in_comment = Goal::stated_in(&words).filter(|_| operation.opcode != "id" || !words.starts_with('#'));
            in_comment.or_else(|| Goal::stated_in(&format!("{} {words}", operation.opcode)))
        }),
    };
    let label = Label {
        id: record.text("id"),
        source: None,
        last_move: record.text("lastmove").and_then(|played| played.parse().ok()),
        themes: record.text("themes").as_deref().map(Theme::list),
        rating: record.text("rating").and_then(|rating| rating.parse().ok()),
    };
    Ok(Reading { posed: Ok(Posed::new(record.position.clone(), stated, solution(record))), label })
}

fn solution(record: &Record) -> Result<Vec<Branch>, String> {
    let (mut position, mut line) = (record.position.clone(), Vec::new());
    for word in record.text("pv").unwrap_or_default().split_whitespace().take(MOST_PLIES) {
        let played = read_move(word, &position).map_err(|cause| format!("pv {cause}"))?;
        position.play(played);
        line.push(played);
    }
    let mut solution = Branch::line(&line);
    record.moves("bm")?.into_iter().for_each(|best| tree::graft(&mut solution, &[best]));
    Ok(solution)
}
