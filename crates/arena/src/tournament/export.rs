//! Writes a finished game as PGN, and its last position as EPD.

use std::fmt::{self, Write};
use std::time::SystemTime;

use zeitnot_formats::pgn::{self, PgnGame, Tags};
use zeitnot_protocol::{Line, Score};
use zeitnot_rules::{ClockFace, ClockUnit, Color, Game, Position, San, UciMove, Variant};

use super::{CommentField, FinishedGame, Notation, Settings};
use crate::{GameRecord, MoveRecord, Terms};

pub(super) fn epd(position: &Position) -> String {
    let fen = position.to_string();
    let fields: Vec<_> = fen.split(' ').take(4).collect();
    format!("{} hmvc {}; fmvn {};\n", fields.join(" "), position.halfmove_clock(), position.fullmove_number())
}

pub(super) fn pgn(
    settings: &Settings,
    number: u64,
    record: &GameRecord,
    played: &FinishedGame,
    started: SystemTime,
) -> String {
    let (style, game) = (&settings.pgn, &record.game);
    let (pairing, terms) = (settings.schedule.pairing(number), &settings.terms_in(number));
    let mut export = PgnGame::from_commented_game(game, |ply, text| {
        if style.minimal {
            return;
        }
        match ply.checked_sub(record.book_plies()) {
            None => text.push_str("book"),
            Some(index) => {
                let unit = terms[game.positions()[ply].turn().index()].clock_unit();
                comment(text, &record.moves[index], settings, unit).expect("a String takes any text");
                if index + 1 == record.moves.len() {
                    text.extend([", ", &played.reason]);
                }
            }
        }
    });
    if record.moves.is_empty() && !style.minimal {
        export.add_closing_comment(&played.reason);
    }

    let tags = &mut export.tags;
    let entrants = [pairing.white, pairing.black].map(|index| &settings.engines[index]);
    tags.set("Event", style.event.as_deref().unwrap_or("Zeitnot match"));
    tags.set("Site", style.site.as_deref().unwrap_or("?"));
    tags.set("Date", timestamp(started)[..10].replace('-', "."));
    tags.set("Round", pairing.round + 1);
    tags.set("White", &entrants[0].name);
    tags.set("Black", &entrants[1].name);
    tags.set_outcome(Some(played.outcome()));
    if !style.minimal {
        for (color, entrant) in [Color::White, Color::Black].into_iter().zip(entrants) {
            tags.set(&format!("Engine{color}Name"), &entrant.profile.name);
            tags.set(&format!("Engine{color}Author"), &entrant.profile.author);
        }
        let ended = SystemTime::now();
        tags.set(
            "GameDuration",
            ClockFace::Stopwatch.show(ended.duration_since(started).unwrap_or_default().as_secs()),
        );
        tags.set("GameStartTime", timestamp(started));
        tags.set("GameEndTime", timestamp(ended));
        tags.set("PlyCount", game.moves().len());
        tags.set("Termination", record.termination());
        set_time_controls(tags, terms);
    }
    if settings.is_armageddon(number) {
        tags.set("ResultOnBoard", record.outcome);
    }
    match style.notation {
        Notation::San => export.to_text(pgn::Notation::San),
        Notation::Uci => export.to_text(pgn::Notation::Uci),
        Notation::Lan => lengthen_moves(&export.to_text(pgn::Notation::Uci), game),
    }
}

fn timestamp(time: SystemTime) -> String {
    humantime::format_rfc3339_seconds(time.max(SystemTime::UNIX_EPOCH)).to_string().replace('Z', " +0000")
}

fn set_time_controls(tags: &mut Tags, terms: &[Terms; 2]) {
    let [white, black] = terms
        .each_ref()
        .map(|terms| if terms.clock.is_some() || terms.is_timed() { terms.label() } else { "-".into() });
    if white == black {
        tags.set("TimeControl", white);
    } else {
        tags.set("WhiteTimeControl", white);
        tags.set("BlackTimeControl", black);
    }
}

fn comment(text: &mut String, searched: &MoveRecord, settings: &Settings, unit: Option<ClockUnit>) -> fmt::Result {
    let unscored = Line::default();
    let (line, nodes) = (searched.line.as_ref().unwrap_or(&unscored), searched.nodes.unwrap_or(0));
    if searched.line.is_some() {
        // Mates are counted in plies here, as other runners count them.
        match line.score {
            Score::Centipawns(0) => text.push_str("0.00"),
            Score::Centipawns(value) => {
                let size = value.unsigned_abs();
                write!(text, "{}{}.{:02}", if value < 0 { '-' } else { '+' }, size / 100, size % 100)?;
            }
            Score::Mate(moves @ 1..) => write!(text, "+M{}", 2 * i64::from(moves) - 1)?,
            Score::Mate(moves) => write!(text, "-M{}", -2 * i64::from(moves))?,
        }
        write!(text, "/{} ", line.depth)?;
    }
    write!(text, "{}.{:03}s", searched.time.as_secs(), searched.time.subsec_millis())?;
    let clock = searched.clock.unwrap_or(0);
    settings.pgn.fields.iter().try_for_each(|field| match field {
        CommentField::TimeLeft if unit == Some(ClockUnit::Nodes) => write!(text, ", tl={clock}n"),
        CommentField::TimeLeft => write!(text, ", tl={}.{:03}s", clock / 1000, clock % 1000),
        CommentField::Latency => {
            write!(text, ", latency={:.3}s", searched.time.as_secs_f64() - line.time.as_secs_f64())
        }
        CommentField::Nodes => write!(text, ", n={nodes}"),
        CommentField::SelDepth => write!(text, ", sd={}", line.selective_depth),
        CommentField::Nps => write!(text, ", nps={}", u128::from(nodes) * 1_000_000 / searched.time.as_micros().max(1)),
        CommentField::HashFull => write!(text, ", hashfull={}", line.hash_full),
        CommentField::TbHits => write!(text, ", tbhits={}", line.table_hits),
        CommentField::Pv => write!(text, ", pv=\"{}\"", uci_line(line, settings.variant)),
    })?;
    searched.quoted.iter().try_for_each(|line| write!(text, ", line=\"{line}\""))
}

fn uci_line(line: &Line, variant: Variant) -> String {
    line.moves.iter().map(|&next| UciMove::from_move(next, variant).to_string()).collect::<Vec<_>>().join(" ")
}

/// Turns the moves of a game in UCI notation into long algebraic: `Ng1f3`, `e4xd5`, `e7e8=Q+`.
fn lengthen_moves(text: &str, game: &Game) -> String {
    let (tags, moves) = text.split_once("\n\n").expect("a blank line follows the tags");
    let (mut long, mut plies, mut in_comment) =
        (format!("{tags}\n\n"), game.moves().iter().zip(game.positions()), false);
    for word in moves.split_inclusive([' ', '\n']) {
        let is_move = !in_comment && word.trim_end().parse::<UciMove>().is_ok();
        in_comment = (in_comment || word.contains('{')) && !word.contains('}');
        let Some((&played, position)) = is_move.then(|| plies.next()).flatten() else {
            long.push_str(word);
            continue;
        };
        let san = San::from_move(played, position).to_string();
        if played.castling_side().is_some() {
            long.push_str(&san);
        } else {
            let target = san.rfind(&played.to().to_string()).expect("SAN names the target");
            long.extend(san.chars().take(1).filter(char::is_ascii_uppercase));
            long.extend([played.from().to_string().as_str(), if san.contains('x') { "x" } else { "" }, &san[target..]]);
        }
        long.push_str(&word[word.trim_end().len()..]);
    }
    long
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_algebraic_leaves_comments_alone() {
        let mut game = Game::new(Position::start(Variant::Chess));
        for san in ["e4", "d5", "exd5", "Nf6", "Bb5+"] {
            game.play(san.parse::<San>().unwrap().to_move(game.position()).unwrap());
        }
        let text = "[White \"e2e4\"]\n\n1. e2e4 {pv a2a3 a7a6} d7d5 2. e4d5\ng8f6 3. f1b5 *\n\n";
        assert_eq!(
            lengthen_moves(text, &game),
            "[White \"e2e4\"]\n\n1. e2e4 {pv a2a3 a7a6} d7d5 2. e4xd5\nNg8f6 3. Bf1b5+ *\n\n"
        );
    }
}
