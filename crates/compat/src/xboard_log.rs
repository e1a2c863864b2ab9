//! The games in an `xboard.debug` or `winboard.debug` file.

use zeitnot_formats::{Input, Problem, pgn};
use zeitnot_rules::{Color, Outcome, San};

/// In characters. Each game keeps a copy of both names.
const LONGEST_NAME: usize = 255;

/// One of XBoard's two engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// The engine of `-fcp`.
    First,
    /// The engine of `-scp`, or the person who plays the first engine.
    Second,
}

impl Seat {
    /// Both, in order.
    pub const ALL: [Seat; 2] = [Seat::First, Seat::Second];

    /// 0 or 1.
    pub fn index(self) -> usize {
        self as usize
    }

    /// The opponent's seat.
    pub fn other(self) -> Seat {
        Seat::ALL[1 - self.index()]
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LoggedEnd {
    Mate,
    Resignation,
    /// The game is drawn if both flags fell, or if the other side has a bare king.
    FlagFall,
    Stalemate,
    Repetition,
    FiftyMoves,
    InsufficientMaterial,
    Agreement,
    /// An adjudication, a crash, an illegal move, a false claim, or a game that was broken off.
    Other,
}

/// One game of a log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoggedGame {
    /// The engines' names, by [`Seat::index`]. A seat with no engine has none.
    pub names: [Option<String>; 2],
    /// Who had White.
    pub white: Seat,
    /// The result, unless the game was broken off.
    pub outcome: Option<Outcome>,
    /// How it ended.
    pub ending: LoggedEnd,
    /// The log's own words for that.
    pub reason: String,
    /// The line on which it ended.
    pub line: u64,
}

impl LoggedGame {
    /// Who had that colour.
    pub fn seat(&self, color: Color) -> Seat {
        color.pick(self.white, self.white.other())
    }

    /// Who won, if either did.
    pub fn winner(&self) -> Option<Seat> {
        if let Some(Outcome::Win(color)) = self.outcome { Some(self.seat(color)) } else { None }
    }

    /// Whether that seat's flag fell, whatever the result.
    pub fn ran_out_of_time(&self, seat: Seat) -> bool {
        let named =
            Color::ALL.into_iter().find(|color| self.reason.starts_with(color.pick("White wins", "Black wins")));
        self.ending == LoggedEnd::FlagFall && self.winner().or(named.map(|color| self.seat(color))) != Some(seat)
    }
}

/// What a log tells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    /// The names of the last engines to be started, by [`Seat::index`].
    pub names: [Option<String>; 2],
    /// Each game that was begun, once.
    pub games: Vec<LoggedGame>,
    /// The same for two copies of one log.
    pub digest: [u8; 32],
}

/// Whether a file starts like a log.
pub fn sniff(input: &mut Input) -> bool {
    let is_logged = |line: &str| message(line).is_some() || line.starts_with("GameEnds(");
    input.preview().lines().take_while(|line| !line.starts_with("[Event ")).any(|line| is_logged(line.trim()))
}

/// Reads a whole log.
pub fn read(mut input: Input) -> Result<Log, Problem> {
    let (mut follower, mut text, mut is_log) = (Follower::default(), String::new(), false);
    let mut digest = blake3::Hasher::new();
    while input.read_line(&mut text)? {
        follower.line = input.line_number();
        digest.update(text.trim().as_bytes());
        match message(text.trim()) {
            Some((Direction::ToEngine, seat, command)) => follower.sent(seat, command),
            Some((Direction::FromEngine, seat, answer)) => follower.received(seat, answer),
            None => follower.noted(text.trim()),
        }
        is_log = is_log || message(text.trim()).is_some();
        text.clear();
    }
    follower.break_off();
    if is_log {
        Ok(Log { digest: digest.finalize().into(), ..follower.log })
    } else {
        Err(Problem::fatal(input.name(), "no engine speaks in it; it is no XBoard log"))
    }
}

enum Direction {
    ToEngine,
    FromEngine,
}

/// Splits a line such as `1256 <first : move b1c3`.
fn message(line: &str) -> Option<(Direction, Seat, &str)> {
    let rest = line.trim_start_matches(|letter: char| letter.is_ascii_digit()).trim_start();
    let (label, text) = rest.split_once(':')?;
    let (direction, seat) = match label.trim_end() {
        ">first" => (Direction::ToEngine, Seat::First),
        ">second" => (Direction::ToEngine, Seat::Second),
        "<first" => (Direction::FromEngine, Seat::First),
        "<second" => (Direction::FromEngine, Seat::Second),
        _ => return None,
    };
    Some((direction, seat, text.trim()))
}

/// What one engine has been told of the present game.
#[derive(Clone, Copy, Default)]
struct View {
    black_to_move: bool,
    is_editing: bool,
}

#[derive(Default)]
struct Follower {
    log: Log,
    line: u64,
    views: [View; 2],
    /// The command of the engine that is starting, whose seat the next line shows.
    starting: Option<String>,
    /// Who has White, while a game goes on.
    white: Option<Seat>,
    /// The log has said who has White, so the moves need not show it.
    is_announced: bool,
    /// A game is over and no other has begun. Engines often send a last move after a flag fall.
    is_over: bool,
    /// XBoard's own note of the end. The `result` command that follows is surer, but no dead engine gets one.
    noted_end: Option<String>,
}

impl Follower {
    fn noted(&mut self, text: &str) {
        if let Some((_, command)) = text.strip_prefix("StartChildProcess").and_then(|rest| rest.split_once("\") ")) {
            self.starting = Some(program_name(command).chars().take(LONGEST_NAME).collect());
        } else if text.starts_with("New game (") {
            // It also appears when a game is resumed after a pause.
            self.white = Some(if text.ends_with("(b)") { Seat::Second } else { Seat::First });
            (self.is_announced, self.is_over) = (true, false);
        } else if let Some((_, rest)) = text.strip_prefix("GameEnds(").and_then(|rest| rest.split_once(", "))
            && let Some((reason, _)) = rest.rsplit_once(", ")
            && self.white.is_some()
            && reason != "(null)"
        {
            self.noted_end.get_or_insert_with(|| reason.to_owned());
        } else if text.starts_with("Reset(") {
            self.break_off();
        }
    }

    fn sent(&mut self, seat: Seat, command: &str) {
        let (word, rest) = command.split_once(' ').unwrap_or((command, ""));
        let view = &mut self.views[seat.index()];
        match word {
            "xboard" => self.log.names[seat.index()] = self.starting.take().or(Some(format!("{seat:?} engine"))),
            "new" => {
                *view = View::default();
                // The second engine may be started in the middle of a game.
                if seat == Seat::First {
                    self.break_off();
                    self.is_over = false;
                }
            }
            "edit" | "." => view.is_editing = word == "edit",
            _ if view.is_editing => {}
            "setboard" => view.black_to_move = rest.split(' ').nth(1) == Some("b"),
            "white" | "black" => view.black_to_move = word == "black",
            "go" => self.plays_side_to_move(seat),
            "result" => {
                let (result, reason) = rest.split_once('{').unwrap_or((rest, ""));
                self.end(pgn::parse_result(result).flatten(), reason.trim_end_matches('}'));
            }
            _ if matches!(word, "usermove" | "undo") || command.parse::<San>().is_ok() => {
                view.black_to_move ^= true;
                // Until it moves, an engine is taken to play the side that has just been moved against.
                if self.white.is_none() {
                    self.plays_side_to_move(seat);
                }
            }
            _ => {}
        }
    }

    fn received(&mut self, seat: Seat, answer: &str) {
        if answer.starts_with("move ") {
            self.plays_side_to_move(seat);
            self.views[seat.index()].black_to_move ^= true;
        } else if answer.starts_with("feature")
            && let Some((_, rest)) = answer.split_once("myname=\"")
            && let Some(name) = rest.split('"').next().map(str::trim).filter(|name| !name.is_empty())
        {
            self.log.names[seat.index()] = Some(name.chars().take(LONGEST_NAME).collect());
        }
    }

    fn plays_side_to_move(&mut self, seat: Seat) {
        if !self.is_over && !self.is_announced {
            self.white = Some(if self.views[seat.index()].black_to_move { seat.other() } else { seat });
        }
    }

    /// Ends the game, if one goes on, for which no result was sent.
    fn break_off(&mut self) {
        let reason = self.noted_end.take().unwrap_or_default();
        let outcome = match reason.split(' ').take(2).collect::<Vec<_>>()[..] {
            ["White", "wins" | "mates"] | ["Black", "resigns"] => Some(Outcome::Win(Color::White)),
            ["Black", "wins" | "mates"] | ["White", "resigns"] => Some(Outcome::Win(Color::Black)),
            _ => None,
        };
        self.end(outcome, &reason);
    }

    fn end(&mut self, outcome: Option<Outcome>, reason: &str) {
        let Some(white) = self.white.take() else { return };
        (self.is_over, self.is_announced, self.noted_end) = (true, false, None);
        let (names, ending) = (self.log.names.clone(), ending(outcome, reason));
        self.log.games.push(LoggedGame { names, white, outcome, ending, reason: reason.to_owned(), line: self.line });
    }
}

/// A name for an engine that gives none: its program, the script that an interpreter runs, or a build tool's command.
fn program_name(command: &str) -> String {
    let words: Vec<&str> = match command.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        Some((program, rest)) => [program].into_iter().chain(rest.split_whitespace()).collect(),
        None => command.split_whitespace().collect(),
    };
    let stem = |word: &&str| {
        let file = word.rsplit(['/', '\\']).next().unwrap_or(word);
        [".exe", ".jar", ".py", ".sh"].iter().find_map(|ending| file.strip_suffix(ending)).unwrap_or(file).to_owned()
    };
    let program = words.first().map(stem).unwrap_or_default();
    match program.as_str() {
        "java" | "python" | "python3" | "node" | "sh" | "bash" | "wine" => words.last().map_or(program, stem),
        "make" | "cargo" | "npm" | "dotnet" => command.trim().to_owned(),
        _ => program,
    }
}

/// Engines word their own results, so this goes by key words.
fn ending(outcome: Option<Outcome>, reason: &str) -> LoggedEnd {
    let reason = reason.to_ascii_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| reason.contains(word));
    match outcome {
        None => LoggedEnd::Other,
        _ if says(&["false", "illegal", "invalid", "exited"]) => LoggedEnd::Other,
        _ if says(&["on time", "flag", "time forfeit"]) => LoggedEnd::FlagFall,
        _ if says(&["stalemate"]) => LoggedEnd::Stalemate,
        Some(Outcome::Win(_)) if says(&["resign"]) => LoggedEnd::Resignation,
        Some(Outcome::Win(_)) if says(&["mate"]) && !says(&["material", "mate in"]) => LoggedEnd::Mate,
        Some(Outcome::Win(_)) => LoggedEnd::Other,
        _ if says(&["repetition", "repeat"]) => LoggedEnd::Repetition,
        _ if says(&["50", "fifty"]) => LoggedEnd::FiftyMoves,
        _ if says(&["insufficient", "material"]) => LoggedEnd::InsufficientMaterial,
        _ if says(&["agree"]) => LoggedEnd::Agreement,
        _ => LoggedEnd::Other,
    }
}
