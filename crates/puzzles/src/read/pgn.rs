//! Problems in PGN: a `FEN` tag, a task in some tag or comment, and the solution as the moves.

use zeitnot_formats::pgn::{Element, PgnGame, Reader};
use zeitnot_formats::{Input, Problem};
use zeitnot_rules::{Color, Move, Outcome, UciMove};

use super::{Draft, Label, MOST_PLIES, Posed, Reading};
use crate::gain::is_mate;
use crate::tree::{self, Branch};
use crate::write::FORMAT_VERSION;
use crate::{Goal, Theme};

/// Where people write the task, if not in `Site` or a comment. The last is often the title of the whole set.
const TASK_TAGS: [&str; 5] = ["Stipulation", "Task", "White", "Black", "Event"];
/// `?`, `??` and `?!`: the move is shown as a mistake.
const BAD_MOVE_NAGS: [u8; 3] = [2, 4, 6];

pub fn drafts(input: Input, warn: impl FnMut(Problem)) -> impl Iterator<Item = Result<Draft, Problem>> {
    let mut reader = Reader::new(input, warn);
    std::iter::from_fn(move || {
        let (game, text) = (reader.next()?, reader.last_text());
        let (number, line) = match &game {
            Ok(game) => (game.number(), game.line()),
            Err(Problem { game: Some(label), line, is_fatal: false, .. }) => (label.number, line.unwrap_or(0)),
            Err(problem) => return Some(Err(problem.clone())),
        };
        let again = |text: &str| read(&parse(text)?, text).ok();
        let reading = read(&game, text).map_err(|cause| match game {
            Ok(game) => game.problem(reader.name(), cause),
            Err(problem) => Problem { cause, ..problem },
        });
        Some(reading.map(|reading| Draft::new(number, line, text, reading, again)))
    })
}

fn parse(text: &str) -> Option<Result<PgnGame, Problem>> {
    Reader::new(Input::from_text("", text), drop).next()
}

fn read(game: &Result<PgnGame, Problem>, text: &str) -> Result<Reading, String> {
    let cause = match game {
        Ok(game) => return read_game(game, None),
        Err(problem) => &problem.cause,
    };
    if let Some(cause) = cause.strip_prefix("in the FEN tag, ") {
        return Ok(Reading::illegal(cause.to_owned()));
    }
    // The position may be sound, and the fault in the moves.
    let tags = text.rfind("\"]").and_then(|end| parse(&format!("{} *", &text[..end + 2]))?.ok());
    let tags = tags.filter(|tags| tags.tags.known("FEN").is_some()).ok_or(cause)?;
    read_game(&tags, Some(cause))
}

fn read_game(game: &PgnGame, unplayable: Option<&String>) -> Result<Reading, String> {
    let (tags, main) = (&game.tags, game.main_line());
    if !game.start().variant().is_orthodox() {
        return Err(format!("puzzles are for chess and Chess960, not {}", game.start().variant()));
    }
    let is_known = |version: &str| version.parse().is_ok_and(|version| (1..=FORMAT_VERSION).contains(&version));
    if let Some(version) = tags.known("PuzzleFormat").filter(|version| !is_known(version)) {
        return Err(format!("the puzzle has format {version:.20}, which needs a later Zeitnot"));
    }
    let second_wins = is_mate(main.position()) || tags.outcome() == Some(Outcome::Win(!game.start().turn()));
    let lead_in = match main.moves().len() {
        plies if tags.known("FEN").is_none() => plies,
        plies => usize::from(plies > 0 && plies % 2 == 0 && second_wins),
    };
    let first_comment =
        game.elements().next().and_then(|it| if let Element::Comment(text) = it { Some(text) } else { None });
    let texts = TASK_TAGS.iter().map(|name| tags.known(name));
    let stated = [tags.known("Site"), first_comment].into_iter().chain(texts).flatten().find_map(Goal::stated_in);
    let solution = unplayable.cloned().map_or_else(|| Ok(solution(game, &main.moves()[..lead_in])), Err);

    let is_name =
        |name: &&str| !["Winner", "Loser", "Defender", "Attacker"].contains(name) && Goal::stated_in(name).is_none();
    let players: Vec<_> = Color::ALL.into_iter().filter_map(|color| tags.player(color)).filter(is_name).collect();
    let variant = game.start().variant();
    let led_by = main.moves()[..lead_in].last().map(|&played| UciMove::from_move(played, variant));
    let label = Label {
        id: tags.known("PuzzleId").map(str::to_owned),
        source: tags.known("Source").map(str::to_owned).or_else(|| (!players.is_empty()).then(|| players.join(" - "))),
        last_move: led_by.or_else(|| tags.known("LastMove")?.parse().ok()),
        themes: tags.get("Themes").map(Theme::list),
        rating: tags.known("Rating").and_then(|rating| rating.parse().ok()),
    };
    Ok(Reading { posed: Ok(Posed::new(main.positions()[lead_in].clone(), stated, solution)), label })
}

/// The lines that follow `lead_in`, each as far as a null move or a mistake of the solver's.
fn solution(game: &PgnGame, lead_in: &[Move]) -> Vec<Branch> {
    // `None` stands for a move that is left out.
    let (mut tree, mut line, mut outer) = (Vec::new(), Vec::<Option<Move>>::new(), Vec::new());
    // How many of the line's first moves are those of `lead_in`, which may be a whole game.
    let mut shared = 0;
    let elements: Vec<_> = game.elements().collect();
    for (index, element) in elements.iter().enumerate() {
        match *element {
            Element::Move(played) => {
                let mut nags = elements[index + 1..]
                    .iter()
                    .map_while(|it| if let Element::Nag(nag) = it { Some(nag) } else { None });
                let is_solvers = line.len() >= lead_in.len() && (line.len() - lead_in.len()).is_multiple_of(2);
                shared +=
                    usize::from(shared == line.len() && lead_in.get(shared).is_some_and(|&it| played == Some(it)));
                line.push(played.filter(|_| !(is_solvers && nags.any(|nag| BAD_MOVE_NAGS.contains(nag)))));
                if shared == lead_in.len()
                    && line.len() <= shared + MOST_PLIES
                    && let Some(moves) = line[shared..].iter().copied().collect::<Option<Vec<_>>>()
                {
                    tree::graft(&mut tree, &moves);
                }
            }
            Element::StartVariation => {
                outer.extend(line.pop().map(|last| (line.len(), last, shared)));
                shared = shared.min(line.len());
            }
            Element::EndVariation => {
                let (length, last, shared_before) = outer.pop().expect("a variation that ends was started");
                line.truncate(length);
                line.push(last);
                shared = shared_before;
            }
            Element::Nag(_) | Element::Comment(_) => {}
        }
    }
    tree
}
