//! Commands to an engine, in UCI and XBoard. Whatever came before, it must still answer.

use std::cell::RefCell;
use std::io::{self, Cursor, Write};
use std::rc::Rc;
use std::time::Duration;

use zeitnot_protocol::serve::Host;
use zeitnot_protocol::{
    Control, Decision, Engine, EngineError, Identity, Limits, Line, OptionKind, OptionSpec, Progress, Score,
};
use zeitnot_rules::{Game, Variant};

use crate::{Target, texts};

/// Each option that names a file has one of these in its name.
const FILE_WORDS: [&str; 2] = ["log", "file"];

pub const UCI: Target = Target {
    name: "uci",
    run: |bytes| serve("uci\n", bytes, "isready", "readyok").matches("bestmove").count(),
    seeds: || {
        texts(&[
            "setoption name UCI_Opponent value GM 2800 human A\nucinewgame\nposition startpos moves e2e4 e5\ngo wtime 9 btime -1 winc 1 movestogo 3\ngo ponder depth 2\n\
             ponderhit\ngo infinite searchmoves g1f3\nisready\nstop\nresult 1-0",
            "setoption name UCI_Variant value chess960\nposition fen 1rk4r/1P6/8/8/8/8/8/1RK4R b HBhb - 99 9 moves c8d8\n\
             go mate 2\nsetoption name Console Mode value on\nanalyze nodes 5\nquit",
        ])
    },
    dictionary: "setoption name | value |UCI_Chess960|UCI_ShowWDL|MultiPV|Output Search Depth Info|true|<empty>|kinglet|\
        shatranj|position fen | moves |go |movetime |binc |ponder|stop\n|ucinewgame\n|1/2-1/2",
};

pub const XBOARD: Target = Target {
    name: "xboard",
    // The dot ends any `edit`.
    run: |bytes| serve("xboard\n", bytes, ".\nping last", "pong last").matches("\nfeature done=1").count(),
    seeds: || {
        texts(&[
            "protover 2\nnew\npost\nhard\nlevel 40 0:30+ 1.5\ntime 900\notim -5\nusermove e2e4\nping 1\n?\nhint\ndraw\n\
             force\nundo\nst 2\nnps 100\nsd 3\ngo\nresult 1/2-1/2 {agreed}",
            "protover 2\nics host\noption Resign=1\noption Offer Draws=1\noption Greeting=Hi\noption Report Score=kibitz\nnew\n\
             name A\nrating 2000 1500\nforce\na3\na6\ntime 500\ngo\ntime 300",
            "protover 2\nvariant fischerandom\nsetboard 1rk4r/1P6/8/8/8/8/8/1RK4R b HBhb - 99 9\nanalyze\nKd8\nexit\n\
             black\nedit\n#\nKe1\nPa7\nc\nKe8\n.\noption MultiPV=2\nplayother\nquit",
        ])
    },
    dictionary: "new\n|go\n|white\n|remove\n|easy\n|nopost\n|a2a3\n|a7a6\n|O-O\n|xe1\n|memory |cores |egtpath syzygy |kinglet|\
        selftake|shatranj-rival|option |=|:",
};

/// All that the engine says.
fn serve(greeting: &str, bytes: &[u8], question: &str, answer: &str) -> String {
    let has = |text: &[u8], word: &str| text.windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()));
    let lines =
        bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !FILE_WORDS.iter().any(|word| has(line, word)));
    let commands = [greeting.as_bytes(), &lines.collect::<Vec<_>>().concat(), b"\n", question.as_bytes()].concat();
    let output = Output::default();
    Host::new(Box::new(Hasty::new()), output.clone()).serve(Cursor::new(commands)).unwrap();
    let output = String::from_utf8(output.0.take()).unwrap();
    assert!(has(bytes, "quit") || output.lines().any(|line| line == answer), "{output}");
    // An option that names a file must not be added without a word of `FILE_WORDS`.
    let texts = output.lines().filter(|line| line.starts_with("option name ") && line.contains(" type string"));
    let mut texts = texts.filter(|line| !line.starts_with("option name UCI_Opponent "));
    assert!(texts.all(|line| FILE_WORDS.iter().any(|word| has(line.as_bytes(), word))), "{output}");
    output
}

#[derive(Clone, Default)]
struct Output(Rc<RefCell<Vec<u8>>>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Plays the first legal move as soon as the protocol lets it.
struct Hasty {
    identity: Identity,
    options: [OptionSpec; 2],
}

impl Hasty {
    fn new() -> Hasty {
        let options = [
            OptionSpec::new("MultiPV", OptionKind::Spin { default: 1, min: 1, max: 256 }),
            OptionSpec::new("Ponder", OptionKind::Check { default: false }),
        ];
        Hasty { identity: Identity::default(), options }
    }
}

impl Engine for Hasty {
    fn identity(&self) -> &Identity {
        &self.identity
    }

    fn options(&self) -> &[OptionSpec] {
        &self.options
    }

    fn set_option(&mut self, _: &str, _: &str) -> Result<(), EngineError> {
        Ok(())
    }

    fn new_game(&mut self, _: Variant) -> Result<(), EngineError> {
        Ok(())
    }

    fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Decision, EngineError> {
        let position = game.position();
        assert!(limits.search_moves.iter().all(|&root| position.is_legal(root)));
        let best = position.legal_moves().first().copied();
        let ponder = best.and_then(|best| position.after(best).legal_moves().first().copied());
        let moves = best.into_iter().chain(ponder).collect();
        let line = Line { rank: 1, depth: 1, score: Score::Mate(-1), moves, ..Line::default() };
        progress(Progress::Line(&line));
        while !control.is_stopped() && (limits.infinite || (limits.ponder && !control.is_ponder_hit())) {
            std::thread::sleep(Duration::from_micros(20));
        }
        Ok(Decision { best, ponder, line: Some(line), nodes: Some(1), ..Decision::default() })
    }
}
