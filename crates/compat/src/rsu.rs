//! Test suites in the RSU format: a line of settings, then a `FEN:` line.

use std::time::Duration;

use zeitnot_analysis::suite::Exercise;
use zeitnot_formats::{Input, Problem, epd, excerpt};
use zeitnot_protocol::Limits;
use zeitnot_rules::Variant;

const KEYS: [&str; 4] = ["depth", "time", "move", "score"];

/// Whether a file starts like an RSU suite: with settings, before its first position.
pub fn sniff(input: &mut Input) -> bool {
    let preview = input.preview();
    let lines = preview.lines().map(str::trim).filter(|line| !is_comment(line));
    let mut settings = lines.map(split_line).take_while(|(settings, _)| settings.matches('/').count() < 3);
    settings.any(|(settings, _)| starts_with_key(settings))
}

/// The positions of a file, each with the settings in force at its line. A bad one is an error, and the rest follow.
pub struct Reader<W = fn(Problem)> {
    input: Input,
    warn: W,
    variant: Variant,
    settings: Settings,
    /// The line of the settings that await a position, and what is wrong with them.
    pending: Option<(u64, Option<String>)>,
    has_begun: bool,
}

impl<W: FnMut(Problem)> Reader<W> {
    /// Reads positions from that variant.
    pub fn new(input: Input, variant: Variant, warn: W) -> Reader<W> {
        Reader { input, warn, variant, settings: Settings::default(), pending: None, has_begun: false }
    }

    fn read_settings(&mut self, text: &str) {
        let line = self.input.line_number();
        if !self.has_begun && !starts_with_key(text) {
            let cause = format!("skipped {:?}, which holds no setting", excerpt(text));
            return (self.warn)(Problem::at_line(self.input.name(), line, cause));
        }
        self.has_begun = true;
        let fault = self.settings.update(text);
        if !matches!(self.pending, Some((_, Some(_)))) {
            self.pending = Some((line, fault));
        }
    }

    fn read_position(&mut self, fen: &str) -> Result<Exercise, Problem> {
        let line = self.input.line_number();
        let problem = |line, cause: String| Problem::at_line(self.input.name(), line, cause);
        self.has_begun = true;
        if let Some((line, Some(fault))) = self.pending.take() {
            return Err(problem(line, fault));
        }
        let (record, warnings) = epd::parse_line(fen, self.variant).map_err(|cause| problem(line, cause))?;
        warnings.iter().for_each(|warning| (self.warn)(problem(line, warning.to_string())));
        let Settings { depth, time, ref best, score } = self.settings;
        let best = best.as_ref().map(|word| epd::read_move(word, &record.position)).transpose();
        let best = best.map_err(|cause| problem(line, format!("Move {cause}")))?;
        let limits = Some(Limits { depth, move_time: time, ..Limits::default() }).filter(|it| *it != Limits::default());
        let bare = Exercise::new(record.position, line);
        let exercise = Exercise { best: best.into_iter().collect(), least_score: score, limits, ..bare };
        exercise.checked().map_err(|cause| problem(line, cause))
    }
}

impl<W: FnMut(Problem)> Iterator for Reader<W> {
    type Item = Result<Exercise, Problem>;

    fn next(&mut self) -> Option<Result<Exercise, Problem>> {
        let mut text = String::new();
        loop {
            text.clear();
            let read = self.input.read_line(&mut text);
            self.input.report(&mut self.warn);
            match read {
                Ok(true) if is_comment(text.trim()) => continue,
                Ok(true) => {}
                Ok(false) => {
                    let (line, fault) = self.pending.take()?;
                    let cause = fault.unwrap_or_else(|| "no FEN: line follows these settings".to_owned());
                    return Some(Err(Problem::at_line(self.input.name(), line, cause)));
                }
                Err(problem) => return Some(Err(problem)),
            }
            let (settings, fen) = match split_line(text.trim()) {
                (bare, None) if bare.matches('/').count() >= 7 => ("", Some(bare)),
                parts => parts,
            };
            if !settings.is_empty() {
                self.read_settings(settings);
            }
            if let Some(fen) = fen {
                return Some(self.read_position(fen));
            }
        }
    }
}

/// Each keeps its value until another is given.
#[derive(Default)]
struct Settings {
    depth: Option<u32>,
    time: Option<Duration>,
    best: Option<String>,
    score: Option<i32>,
}

impl Settings {
    /// Takes every sound setting of a line, since later positions rely on them, and returns the first fault.
    fn update(&mut self, text: &str) -> Option<String> {
        let mut words = text.split(';').next().unwrap_or_default().split_whitespace().filter(|word| *word != "s");
        let mut fault = None;
        while let Some(word) = words.next() {
            let result = match key(word) {
                Some(key) => self.set(key, words.next().unwrap_or_default().trim_end_matches(',')),
                None => Err(format!("{:?} is no setting; they are Depth, Time, Move and Score", excerpt(word))),
            };
            fault = fault.or(result.err());
        }
        fault
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let wrong = |wanted: &str| format!("the {key} is {:?}; write {wanted}", excerpt(value));
        match key {
            "depth" => {
                let plies = value.parse().ok().filter(|&plies| plies > 0);
                self.depth = Some(plies.ok_or_else(|| wrong("a whole number from 1"))?);
            }
            "time" => {
                let seconds = value.trim_end_matches(['s', 'S']).parse().ok().filter(|&seconds| seconds >= 0.001);
                let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                self.time = Some(time.ok_or_else(|| wrong("seconds, such as 5 or 0.5s"))?);
            }
            "score" => {
                let centipawns = value.replace(['\u{2013}', '\u{2212}'], "-").parse();
                self.score = Some(centipawns.map_err(|_| wrong("whole centipawns"))?);
            }
            _ => self.best = Some(value.to_owned()),
        }
        Ok(())
    }
}

fn key(word: &str) -> Option<&'static str> {
    KEYS.into_iter().find(|key| word.trim_end_matches(':').eq_ignore_ascii_case(key))
}

fn starts_with_key(text: &str) -> bool {
    text.split_whitespace().next().and_then(key).is_some()
}

fn is_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with([';', '#'])
}

/// The text before `FEN:`, and the text after it.
fn split_line(line: &str) -> (&str, Option<&str>) {
    match line.to_ascii_lowercase().find("fen:") {
        Some(at) => (line[..at].trim_end(), Some(&line[at + "fen:".len()..])),
        None => (line, None),
    }
}
