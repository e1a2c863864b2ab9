//! Norway's Armageddons: the clocks, and how the play differs from that in ordinary games.

use anyhow::{Context, Result};
use zeitnot_armageddon::people::{ELITE, Pairing};
use zeitnot_armageddon::{Format, Winner, reading};
use zeitnot_formats::pgn::PgnGame;
use zeitnot_rules::{Color, Game, Position, Role, Variant};

use super::{Table, Use};
use crate::corpus::{Corpus, read_games};
use crate::markdown::{headings, row};

const MOVES: [usize; 3] = [20, 30, 40];
/// The file has slow games too, which start with hours.
const LONGEST_SECONDS: f64 = 700.0;

struct Played {
    game: Game,
    winner: Winner,
    /// The seconds left after each ply.
    clocks: Vec<f64>,
}

impl Played {
    fn of(pgn: &PgnGame) -> Option<Played> {
        let clocks = pgn.plies().map_while(|ply| ply.clock()).map(|left| left.as_secs_f64()).collect();
        Some(Played { game: pgn.main_line(), winner: pgn.tags.outcome()?.into(), clocks })
    }

    /// The moves by that side which bring back an earlier position.
    fn repeats(&self, side: Color) -> usize {
        let positions = self.game.positions();
        let is_repeat = |&ply: &usize| positions[..ply].iter().any(|earlier| earlier.key() == positions[ply].key());
        (1..positions.len()).filter(|&ply| positions[ply].turn() != side).filter(is_repeat).count()
    }

    /// The moves after the first quiet position with level material and no queens.
    fn moves_in_a_level_ending(&self) -> Option<f64> {
        let is_level = |position: &Position| {
            let (board, [white, black]) = (position.board(), Color::ALL.map(|side| material(position, side)));
            white == black && white <= 20 && !board.by_role(Role::Queen).any() && position.halfmove_clock() >= 2
        };
        Some((self.game.moves().len() - self.game.positions().iter().position(is_level)?) as f64 / 2.0)
    }

    /// Whether White is behind in material all through moves 23 to 25, if the game lasts so long.
    fn is_white_behind(&self) -> Option<bool> {
        let is_behind = |position: &Position| material(position, Color::White) < material(position, Color::Black);
        Some(self.game.positions().get(45..=50)?.iter().all(is_behind))
    }
}

fn material(position: &Position, side: Color) -> u32 {
    let worths = [(Role::Pawn, 1), (Role::Knight, 3), (Role::Bishop, 3), (Role::Rook, 5), (Role::Queen, 9)];
    worths.into_iter().map(|(role, worth)| worth * position.board().pieces(side, role).count()).sum()
}

fn median(figures: impl Iterator<Item = f64>) -> f64 {
    let mut figures: Vec<_> = figures.collect();
    figures.sort_by(f64::total_cmp);
    figures.get(figures.len() / 2).copied().unwrap_or(f64::NAN)
}

fn model(corpus: &Corpus, games: u64) -> Result<Vec<Played>> {
    let clocks = Format::named("norway-2025").context("Norway's format")?.clocks();
    let sides = Pairing { rating: ELITE.into(), pace: None, clocks, is_armageddon: true }.sides();
    let played = corpus.play_people("norway", 0, |runner| {
        runner.round("playing Norway's format", games, |worker, job, _| {
            let record = worker.play(job, sides.clone(), None)?;
            let clocks: Vec<_> =
                record.moves.iter().map_while(|one| one.clock).map(|left| left as f64 / 1000.0).collect();
            let moves: Vec<_> = record.game.moves().iter().map(|played| played.to_bits()).collect();
            Ok((moves, Winner::from(record.outcome), clocks))
        })
    })?;
    let replay = |(moves, winner, clocks): (Vec<u16>, _, _)| {
        let mut game = Game::new(Position::start(Variant::Chess));
        moves
            .into_iter()
            .for_each(|bits| game.play(game.position().move_from_bits(bits).expect("it was legal before")));
        Played { game, winner, clocks }
    };
    Ok(played.into_iter().map(replay).collect())
}

pub fn compare(corpus: &Corpus, table: &mut Table, games: u64) -> Result<()> {
    let (ours, timed) = (model(corpus, games)?, corpus.read("norway-2022-2024-clocks.pgn")?);
    let in_years = |games: &[PgnGame], years: &[u16]| -> Vec<Played> {
        games
            .iter()
            .filter(|pgn| pgn.tags.date().is_some_and(|date| years.contains(&date.year)))
            .filter_map(Played::of)
            .collect()
    };
    for (name, years, usage) in [("2022", &[2022][..], Use::Fitted), ("2023 and 2024", &[2023, 2024], Use::Foreseen)] {
        let mut real = in_years(&timed, years);
        real.retain(|game| game.clocks.first().is_some_and(|&left| left < LONGEST_SECONDS));
        for (side, base) in [(Color::White, 600.0), (Color::Black, 420.0)] {
            let left = [&real, &ours].map(|games| {
                MOVES.map(|number| {
                    median(games.iter().filter_map(|game| game.clocks.get(2 * number - 2 + side.index()).copied()))
                })
            });
            let holds = left[0].iter().zip(left[1]).all(|(real, ours)| (real - ours).abs() <= 0.15 * base);
            let games = format!("Norway, {name}, {side} ({})", real.len());
            table.add(
                "Clock at moves 20, 30 and 40",
                &games,
                usage,
                left.map(|left| left.map(reading).join(", ")),
                holds,
            );
        }
    }

    let mut rapid = read_games(&corpus.data.join("people/board-rapid.pgn.zst"))?;
    rapid.retain(|pgn| Color::ALL.iter().all(|&side| pgn.tags.rating(side) >= Some(2700)));
    let early = in_years(&corpus.read("armageddon-norway.pgn")?, &[2019, 2020, 2021, 2022]);
    print_play([&rapid.iter().filter_map(Played::of).collect::<Vec<_>>(), &early, &ours]);
    Ok(())
}

fn print_play(kinds: [&[Played]; 3]) {
    headings(&["", "Ordinary rapid, from 2700", "Norway, 2019 to 2022", "The model, in Norway's format"]);
    let line = |name: &str, figure: &dyn Fn(&[Played]) -> f64| {
        row(&[[name.to_owned()].as_slice(), &kinds.map(|games| format!("{:.0}", figure(games)))].concat());
    };
    let share = |name: &str, holds: fn(&Played) -> Option<bool>| {
        let count = |games: &[Played], wanted| games.iter().filter(|game| holds(game) == Some(wanted)).count() as f64;
        line(name, &|games| 100.0 * count(games, true) / (count(games, true) + count(games, false)));
    };
    line("Games", &|games| games.len() as f64);
    share("White wins, %", |played| Some(played.winner == Winner::White));
    share("Draws, %", |played| Some(played.winner == Winner::Nobody));
    share("Drawn by move 30, %", |played| Some(played.winner == Winner::Nobody && played.game.moves().len() <= 60));
    share("White repeats a position, %", |played| Some(played.repeats(Color::White) > 0));
    share("White is behind in material at move 25, %", Played::is_white_behind);
    share("A level ending comes, %", |played| Some(played.moves_in_a_level_ending().is_some()));
    line("The moves that it then lasts", &|games| median(games.iter().filter_map(Played::moves_in_a_level_ending)));
    share("White wins it, %", |played| played.moves_in_a_level_ending().map(|_| played.winner == Winner::White));
    line("The moves in a game", &|games| median(games.iter().map(|played| played.game.moves().len() as f64 / 2.0)));
}
