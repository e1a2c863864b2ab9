//! Uses the engine through the `Engine` seam.

mod endgames;
mod mates;
mod opponents;
mod search;
mod variants;

use zeitnot_engine::Builtin;
use zeitnot_protocol::{Control, Decision, Engine, Limits, Line, Progress};
use zeitnot_rules::{Fen, Game, San, Variant};

fn game(fen: &str) -> Game {
    Game::new(fen.parse::<Fen>().unwrap().to_position(Variant::Chess).unwrap().0)
}

fn engine(options: &[(&str, &str)]) -> Builtin {
    let mut engine = Builtin::new();
    options.iter().for_each(|(name, value)| engine.set_option(name, value).unwrap());
    engine
}

struct Heard {
    decision: Decision,
    lines: Vec<Line>,
    remarks: Vec<String>,
}

fn search(engine: &mut Builtin, game: &Game, limits: &Limits) -> Heard {
    let (mut lines, mut remarks) = (Vec::new(), Vec::new());
    let decision = engine.search(game, limits, &Control::default(), &mut |progress| match progress {
        Progress::Line(line) => lines.push(line.clone()),
        Progress::Text(text) => remarks.push(text.to_owned()),
        _ => {}
    });
    Heard { decision: decision.unwrap(), lines, remarks }
}

fn first_move(game: &Game, line: &Line) -> String {
    San::from_move(line.moves[0], game.position()).to_string()
}

/// Plays to the end, each side with its own engine.
fn play_out(mut game: Game, engines: &mut [Builtin; 2], nodes: u64) -> Game {
    while game.verdict().is_none() {
        let heard = search(&mut engines[game.position().turn().index()], &game, &Limits::nodes(nodes));
        for line in &heard.lines {
            line.moves.iter().fold(game.position().clone(), |position, &played| {
                assert!(position.is_legal(played), "{played:?} in {position}");
                position.after(played)
            });
        }
        game.play(heard.decision.best.unwrap());
    }
    game
}
