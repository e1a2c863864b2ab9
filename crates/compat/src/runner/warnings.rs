//! What fastchess finds wrong in an engine's output, in the words that fishtest looks for.

use zeitnot_arena::Fault;
use zeitnot_protocol::{EngineError, Score};
use zeitnot_rules::{Color, Ending, Game, Move, Position, UciMove, Variant};

#[derive(Debug)]
pub struct Warning {
    pub cause: String,
    /// An error follows, which says the same to people.
    pub precedes_error: bool,
    /// Each has a label, as in `Position; startpos`.
    details: Vec<String>,
}

impl Warning {
    fn new(cause: String) -> Warning {
        Warning { cause, precedes_error: false, details: Vec::new() }
    }

    fn in_game(cause: String, info: Option<&str>, game: &Game) -> Warning {
        let (start, variant) = (game.start(), game.start().variant());
        let start = if *start == Position::start(Variant::Chess) { "startpos".into() } else { format!("fen {start}") };
        let moves: Vec<_> =
            game.moves().iter().map(|&played| UciMove::from_move(played, variant).to_string()).collect();
        let place = [format!("Position; {start}"), format!("Moves; {}", moves.join(" "))];
        let details = info.map(|info| format!("Info; {info}")).into_iter().chain(place).collect();
        Warning { details, ..Warning::new(cause) }
    }

    /// A test framework reads one line at a time, and OpenBench takes only ASCII.
    pub fn text(&self, is_for_framework: bool) -> String {
        let parts: Vec<_> = [&self.cause].into_iter().chain(&self.details).map(String::as_str).collect();
        let text = match is_for_framework {
            true => parts.join(" :: ").replace(|letter: char| !letter.is_ascii(), "?"),
            false => parts.join("\n"),
        };
        format!("Warning; {text}\n")
    }

    /// For a game that the engine of that name forfeited.
    pub fn of_fault(name: &str, fault: &Fault) -> Option<Warning> {
        Some(Warning::new(match fault {
            Fault::Flag { hung: false, .. } => return None,
            Fault::Engine(EngineError::IllegalMove { text, .. }) => {
                format!("Illegal move {} played by {name}", if text.is_empty() { "<none>" } else { text })
            }
            _ => format!("Engine {name} is not responsive"),
        }))
    }

    /// For an engine that could not be set up. Without it, fishtest would blame the machine for the test's mistake.
    pub fn of_refusal(engine: &str, error: &EngineError) -> Option<Warning> {
        let cause = match error {
            EngineError::UnknownOption { name, .. } => format!("{engine} doesn't have option {name}"),
            EngineError::BadOption { name, value, .. } => format!("Invalid value for option {name}; {value}"),
            _ => return None,
        };
        Some(Warning { precedes_error: true, ..Warning::new(cause) })
    }

    /// If both engines claim to mate, or both to be mated. The names and their last scores are White's and Black's.
    pub fn of_scores(names: [&str; 2], scores: [Option<Score>; 2], game: &Game) -> Option<Warning> {
        let [first, second] = [!game.position().turn(), game.position().turn()];
        let mate = |side: Color| if let Some(Score::Mate(moves)) = scores[side.index()] { Some(moves) } else { None };
        let (theirs, ours) = mate(first).zip(mate(second)).filter(|(a, b)| a.signum() * b.signum() > 0)?;
        let [them, us] = [first, second].map(|side| format!("{} ({side})", names[side.index()]));
        let cause = format!("Sign mismatch in mate scores {theirs} and {ours} from {them} and {us}");
        Some(Warning::in_game(cause, None, game))
    }

    /// For the first fault in all that an engine `said` before it played that move.
    pub fn of_search(name: &str, game: &Game, said: &str, played: Move, checks_mates: bool) -> Option<Warning> {
        let (mut scratch, mut principal) = (game.clone(), None);
        for info in said.lines().filter_map(Info::parse) {
            if let Some(cause) = info.fault(&mut scratch, checks_mates) {
                return Some(Warning::in_game(format!("{cause} from {name}"), Some(info.text), game));
            }
            while scratch.moves().len() > game.moves().len() {
                scratch.undo();
            }
            if info.is_principal && (info.has_score || !info.moves.is_empty()) {
                principal = Some(info);
            }
        }
        let Some(info) = principal else {
            // An engine that says nothing but its move is within the protocol.
            let cause = || format!("No info line available to extract score from engine {name}");
            return said.lines().nth(1).map(|_| Warning::new(cause()));
        };
        let first = info.moves.first().filter(|_| !info.is_bound)?;
        let best = UciMove::from_move(played, game.start().variant());
        let cause = || format!("Bestmove does not match beginning of last PV - move {best} from {name}");
        (first.to_move(game.position()).ok() != Some(played)).then(|| Warning::in_game(cause(), Some(info.text), game))
    }
}

/// An `info` line as it was written. The protocol's own reader drops the moves that are illegal.
#[derive(Default)]
struct Info<'a> {
    text: &'a str,
    has_score: bool,
    mate: Option<i64>,
    is_bound: bool,
    is_principal: bool,
    moves: Vec<UciMove>,
}

impl<'a> Info<'a> {
    fn parse(text: &'a str) -> Option<Info<'a>> {
        let mut words = text.strip_prefix("info ")?.split_ascii_whitespace().peekable();
        let mut info = Info { text, is_principal: true, ..Info::default() };
        while let Some(word) = words.next() {
            match word {
                "string" => break,
                "score" => info.has_score = true,
                "mate" => info.mate = words.next().and_then(|moves| moves.parse::<i32>().ok()).map(i64::from),
                "lowerbound" | "upperbound" => info.is_bound = true,
                "multipv" => info.is_principal = words.next() == Some("1"),
                "pv" => {
                    while let Some(Ok(next)) = words.peek().map(|word| word.parse()) {
                        info.moves.push(next);
                        words.next();
                    }
                }
                _ => {}
            }
        }
        Some(info)
    }

    /// Plays its line in the game, as far as that can be done.
    fn fault(&self, game: &mut Game, checks_mates: bool) -> Option<String> {
        for next in &self.moves {
            let end = match game.verdict().map(|verdict| verdict.ending) {
                Some(Ending::Repetition) => Some("threefold repetition"),
                Some(Ending::MoveRule) => Some("fifty-move rule"),
                Some(Ending::Checkmate) => Some("checkmate"),
                Some(Ending::Stalemate) => Some("stalemate"),
                _ => None,
            };
            match (end, next.to_move(game.position())) {
                (Some(end), _) => return Some(format!("PV continues after {end} - move {next}")),
                (None, Err(_)) => return Some(format!("Illegal PV move - move {next}")),
                (None, Ok(played)) => game.play(played),
            }
        }
        let moves = self.mate.filter(|_| checks_mates && !self.is_bound && !self.moves.is_empty())?;
        let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
        let cause = match self.moves.len() as i64 - plies {
            ..0 => "Incomplete mating PV -",
            1.. => "Too long mating PV -",
            0 if game.position().is_check() && game.position().count_moves() == 0 => return None,
            0 => "Mating PV does not end with checkmate -",
        };
        Some(cause.into())
    }
}

#[cfg(test)]
mod tests {
    use zeitnot_rules::Fen;

    use super::*;

    fn cause(fen: &str, said: &str, best: &str) -> Option<String> {
        let game = Game::new(fen.parse::<Fen>().unwrap().to_position(Variant::Chess).unwrap().0);
        let played = best.parse::<UciMove>().unwrap().to_move(game.position()).unwrap();
        Warning::of_search("X", &game, &format!("{said}\nbestmove {best}\n"), played, true).map(|warning| warning.cause)
    }

    #[test]
    fn each_fault_of_a_line_gets_its_own_words() {
        let shuffle = "a1a2 g8h8 a2a1 h8g8 ";
        for (said, expected) in [
            ("score mate 1 pv a1a8", None),
            ("score cp 5 pv a1a8 nodes 7\ninfo multipv 2 score cp 1 pv a1a2\ninfo string pv a1h8", None),
            ("score mate 3 lowerbound pv a1a2", None),
            ("score cp 5 pv a1a2 a2a3\ninfo score mate 1 pv a1a8", Some("Illegal PV move - move a2a3")),
            ("score cp 5 pv a1a8 g8h8", Some("PV continues after checkmate - move g8h8")),
            (
                &format!("score cp 0 pv {shuffle}{shuffle}a1a8"),
                Some("PV continues after threefold repetition - move a1a8"),
            ),
            ("score mate 2 pv a1a8", Some("Incomplete mating PV -")),
            ("score mate 1 pv a1a2 g8h8 a2a8", Some("Too long mating PV -")),
            ("score mate 1 pv a1a7", Some("Mating PV does not end with checkmate -")),
            ("score cp 5 pv a1a2", Some("Bestmove does not match beginning of last PV - move a1a8")),
        ] {
            let found = cause("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1", &format!("info {said}"), "a1a8");
            assert_eq!(found, expected.map(|cause| format!("{cause} from X")), "{said}");
        }
        let fifty = cause("6k1/5ppp/8/8/8/8/8/R5K1 w - - 99 80", "info score cp 0 pv a1a2 g8h8", "a1a2");
        assert_eq!(fifty.unwrap(), "PV continues after fifty-move rule - move g8h8 from X");
        let stalemate = cause("7k/8/8/6Q1/8/8/8/6K1 w - - 0 1", "info score cp 0 pv g5g6 h8h7", "g5g6");
        assert_eq!(stalemate.unwrap(), "PV continues after stalemate - move h8h7 from X");
        let unscored = cause("7k/8/8/6Q1/8/8/8/6K1 w - - 0 1", "info depth 3", "g5g4");
        assert_eq!(unscored.unwrap(), "No info line available to extract score from engine X");
    }

    #[test]
    fn two_engines_cannot_both_mate() {
        let game = Game::new(Position::start(Variant::Chess));
        let warning = |white, black| Warning::of_scores(["A", "B"], [white, black].map(Score::Mate).map(Some), &game);
        assert!(warning(3, -3).is_none());
        let text = "Warning; Sign mismatch in mate scores 1 and 3 from B (Black) and A (White) :: Position; startpos :: Moves; \n";
        assert_eq!(warning(3, 1).unwrap().text(true), text);
    }
}
