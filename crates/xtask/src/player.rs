//! `cargo xtask player`: the tables of docs/methods/player.md.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use zeitnot_analysis::review::Phase;
use zeitnot_arena::{Player as Seated, Referee, Terms};
use zeitnot_coach::player::{Area, Profile, Scrutiny, Settings, trials};
use zeitnot_coach::{Gathering, OwnGames};
use zeitnot_formats::pgn::{PgnGame, clock_command};
use zeitnot_jobs::{Flow, job_seed};
use zeitnot_players::Player;
use zeitnot_protocol::{Engine, Limits};
use zeitnot_rules::{BareUnit, Color, Game, Position, TimeControl, Variant};
use zeitnot_workflows::player::scrutinise;

use crate::corpus::Corpus;
use crate::markdown::{headings, row};
use crate::steered::{Steered, decide};

/// Plant weaknesses in simulated players, and see whether `zeitnot player` finds those and no others
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    corpus: Corpus,
    /// The simulated players for each weakness. Each has an opponent with none.
    #[arg(long, default_value_t = 4)]
    players: u64,
    /// The games of each player
    #[arg(long, default_value_t = 100)]
    games: usize,
    /// The real games, which the model of people should not have seen
    #[arg(long, value_name = "FILE", default_value = "lichess-all-ratings.pgn")]
    real: String,
    /// The nodes of the analysis
    #[arg(long, default_value_t = 4000)]
    nodes: u64,
}

const RATING: u32 = 1700;
const WEAK_RATING: u32 = 1100;
const CLOCK: &str = "180+0";
const MOST_REAL_GAMES: usize = 500;

/// Where a player is weak, by the kind of the finding that should say so.
type Weakness = (&'static str, fn(&Position, Duration) -> bool);

const WEAKNESSES: [Weakness; 4] = [
    ("opening", |position, _| Phase::of(position) == Phase::Opening),
    ("endgame", |position, _| Phase::of(position) == Phase::Endgame),
    ("time_trouble", |_, left| left.as_secs() < 18),
    ("black", |position, _| position.turn() == Color::Black),
];

pub fn run(args: Args) -> Result<()> {
    let mut context = args.corpus.cache.context("player");
    context.store = Some(args.corpus.cache.path("player"));
    let study = |own: &OwnGames| scrutinise(&own.games, Settings { nodes: args.nodes, unrated: None }, &context);
    let kinds = |own: &OwnGames, scrutinies: Vec<Scrutiny>| -> Vec<_> {
        let profile = Profile::new(own, &scrutinies.into_iter().map(Some).collect::<Vec<_>>(), None);
        profile.findings.iter().map(|finding| finding.kind).collect()
    };

    let mut real = args.corpus.read(&args.real)?;
    real.retain(|game| Color::ALL.iter().all(|&side| game.tags.rating(side).is_some()));
    let real: Vec<_> = real.iter().step_by(real.len().div_ceil(MOST_REAL_GAMES).max(1)).collect();
    let (mut ratios, mut told) = (BTreeMap::<_, [f32; 2]>::new(), Vec::new());
    for games in real.chunks(args.games) {
        let own =
            gathered(games.iter().zip(Color::ALL.into_iter().cycle()).map(|(game, side)| renamed(game, side)), "One")?;
        let scrutinies = study(&own)?;
        let shared = trials(&own.games.iter().zip(&scrutinies).collect::<Vec<_>>()).into_iter();
        for trial in shared.filter(|trial| !matches!(trial.area, Area::Opening(..))) {
            let sums = ratios.entry(trial.area.title()).or_default();
            *sums = [sums[0] + trial.inside.own, sums[1] + trial.inside.expected];
        }
        told.push(kinds(&own, scrutinies));
    }
    headings(&["Area", "Expected loss in all", "Real loss, as a share of it"]);
    ratios
        .into_iter()
        .for_each(|(area, [own, expected])| row(&[area, format!("{expected:.0}"), format!("{:.2}", own / expected)]));
    println!("\nFindings for {} mixtures of real players: {told:?}", told.len());

    headings(&["Planted", "Players", "Found", "Other findings", "Opponents told of a weakness"]);
    for (weakness, number) in WEAKNESSES.into_iter().zip(0..) {
        let (mut found, mut others, mut false_alarms) = (0, Vec::new(), Vec::new());
        for player in 0..args.players {
            let mut games = Vec::new();
            let seed = |game: usize| job_seed(job_seed(number, player), game as u64);
            context.each(
                0..args.games,
                || (),
                |(), &game, _| play(weakness, seed(game), game % 2),
                |_, game| {
                    games.push(game?);
                    Ok(Flow::Continue)
                },
            )?;
            let [weak, sound] = ["Weak", "Sound"].map(|name| gathered(games.iter().cloned(), name));
            let (weak, sound) = (weak?, sound?);
            let told = kinds(&weak, study(&weak)?);
            found += u64::from(told.contains(&weakness.0));
            others.extend(told.into_iter().filter(|kind| *kind != weakness.0));
            false_alarms.extend(kinds(&sound, study(&sound)?).first().copied());
        }
        row(&[
            weakness.0.into(),
            args.players.to_string(),
            found.to_string(),
            others.join(", "),
            false_alarms.join(", "),
        ]);
    }
    Ok(())
}

fn renamed(game: &PgnGame, side: Color) -> PgnGame {
    let mut game = game.clone();
    Color::ALL.into_iter().for_each(|it| game.tags.set(&it.to_string(), if it == side { "One" } else { "Other" }));
    game
}

fn gathered(games: impl Iterator<Item = PgnGame>, name: &str) -> Result<OwnGames> {
    let mut gathering = Gathering::new(name);
    games.for_each(|game| gathering.add(&game));
    gathering.finish().map_err(anyhow::Error::msg)
}

/// The weak player has the side at that index.
fn play(weakness: Weakness, seed: u64, side: usize) -> Result<PgnGame> {
    let level = |number| {
        let seed = job_seed(seed, number) % i32::MAX as u64 + 1;
        Player::builtin().with("Hash", 1).at_level(RATING).with("Rating Pool", "lichess").with("Seed", seed).start()
    };
    let steer = move |engine: &mut dyn Engine, game: &Game, limits: &Limits| {
        let left = limits.clock(game.position().turn()).map_or(Duration::MAX, |clock| clock.left);
        let rating = if (weakness.1)(game.position(), left) { WEAK_RATING } else { RATING };
        engine.set_option("UCI_Elo", &rating.to_string())?;
        decide(engine, game, limits)
    };
    let mut engines: [Box<dyn Engine>; 2] = [Box::new(Steered { engine: level(0)?, steer }), level(1)?];
    engines.rotate_left(side);
    let ([white, black], terms) = (&mut engines, &Terms::with_clock(TimeControl::parse(CLOCK, BareUnit::Seconds)?));
    let [white, black] = [white, black].map(|engine| Seated { engine: &mut **engine, terms });
    let record = Referee::default().play(&Game::new(Position::start(Variant::Chess)), white, black);
    let clock = |ply: usize| record.moves[ply].clock.map(|left| clock_command(Duration::from_millis(left)));
    let mut game = PgnGame::from_commented_game(&record.game, |ply, comment| comment.extend(clock(ply)));
    for colour in Color::ALL {
        game.tags.set(&colour.to_string(), if colour.index() == side { "Weak" } else { "Sound" });
        game.tags.set(&format!("{colour}Elo"), RATING);
    }
    [("Site", "lichess.org"), ("TimeControl", CLOCK)].into_iter().for_each(|(tag, value)| game.tags.set(tag, value));
    game.tags.set_outcome(Some(record.outcome));
    Ok(game)
}
