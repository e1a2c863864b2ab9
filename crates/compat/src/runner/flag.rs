//! The shape that both runners' flags have: a name, and words that are often `KEY=VALUE`.

use std::fmt::Display;
use std::str::FromStr;

/// What is wrong with a word.
pub type Parsed<T> = Result<T, String>;

/// The command line is wrong.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadFlag(pub String);

/// The flags with two dashes that the caller reads itself.
pub struct OwnFlags {
    pub names: Vec<String>,
    /// Those whose value may start with a dash.
    pub with_any_value: Vec<String>,
}

impl OwnFlags {
    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Flag {
    /// With its dashes.
    pub name: String,
    pub words: Vec<Word>,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub origin: Origin,
}

/// The file and line of something that was not on the command line.
pub type Origin = Option<String>;

/// Cuts a command line into flags. Words before the first make a flag without a name.
pub fn split(words: &[String], own: &OwnFlags) -> Vec<Flag> {
    let (mut flags, mut words) = (Vec::<Flag>::new(), words.iter());
    while let Some(word) = words.next() {
        // A negative number is a value.
        if !word.strip_prefix('-').is_some_and(|rest| rest.starts_with(|c: char| c == '-' || c.is_alphabetic())) {
            match flags.last_mut() {
                Some(flag) => flag.push(word, None),
                None => flags.push(Flag::new("", [word])),
            }
            continue;
        }
        let (name, value) = match word.split_once('=').filter(|_| word.starts_with("--")) {
            Some((name, value)) => (name, Some(value)),
            None if own.with_any_value.contains(word) => (word.as_str(), words.next().map(String::as_str)),
            None => (word.as_str(), None),
        };
        flags.push(Flag::new(if matches!(name, "-h" | "-help") { "--help" } else { name }, value));
    }
    if flags.is_empty() { vec![Flag::named("--help")] } else { flags }
}

impl Flag {
    pub fn named(name: &str) -> Flag {
        Flag { name: name.into(), ..Flag::default() }
    }

    pub fn new(name: &str, words: impl IntoIterator<Item = impl Display>) -> Flag {
        let mut flag = Flag::named(name);
        words.into_iter().for_each(|word| flag.push(word, None));
        flag
    }

    pub fn push(&mut self, text: impl Display, origin: Origin) {
        self.words.push(Word { text: text.to_string(), origin });
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(|word| word.text.as_str())
    }

    pub fn is_from_file(&self) -> bool {
        self.origin.is_some()
    }

    /// As `--name=value`, so that no value can be taken for a flag or a stray word.
    pub fn tied_words(&self) -> Vec<String> {
        match self.words.as_slice() {
            [] => vec![self.name.clone()],
            words => words.iter().map(|word| format!("{}={}", self.name, word.text)).collect(),
        }
    }

    pub fn error(&self, cause: impl Display) -> BadFlag {
        self.error_at(&self.origin, cause)
    }

    fn error_at(&self, origin: &Origin, cause: impl Display) -> BadFlag {
        BadFlag(match origin.as_ref().or(self.origin.as_ref()) {
            Some(origin) => format!("{origin}: {}: {cause}", self.name.trim_start_matches('-')),
            None => format!("{}: {cause}", self.name),
        })
    }

    /// Checks that the flag is a bare switch, and gives its value.
    pub fn switch(&self) -> Result<bool, BadFlag> {
        self.words.first().map_or(Ok(true), |word| Err(self.error(format_args!("unexpected {:?}", word.text))))
    }

    /// Reads the flag's one word.
    pub fn value<T>(&self, parse: impl FnOnce(&str) -> Parsed<T>) -> Result<T, BadFlag> {
        match self.words.as_slice() {
            [] => Err(self.error("a value is missing")),
            [word] => parse(&word.text).map_err(|cause| self.error(cause)),
            [_, extra, ..] => Err(self.error(format_args!("it takes one value, but {:?} follows", extra.text))),
        }
    }

    /// Hands over each `KEY=VALUE`. A key by itself has an empty value.
    pub fn pairs(&self, mut take: impl FnMut(&str, &str) -> Parsed<()>) -> Result<(), BadFlag> {
        self.words.iter().try_for_each(|word| {
            let (key, value) = word.text.split_once('=').unwrap_or((&word.text, ""));
            take(key, value).map_err(|cause| self.error_at(&word.origin, format_args!("{}: {cause}", word.text)))
        })
    }
}

pub fn whole<T: FromStr>(text: &str) -> Parsed<T> {
    text.parse().map_err(|_| match text.bytes().all(|byte| byte.is_ascii_digit()) && !text.is_empty() {
        true => format!("{text} is too large"),
        false => format!("{text:?} is not a whole number, from 0"),
    })
}

pub fn positive(text: &str) -> Parsed<u64> {
    whole(text).and_then(|number| if number > 0 { Ok(number) } else { Err("it must be at least 1".into()) })
}

pub fn decimal(text: &str) -> Parsed<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite()).ok_or_else(|| format!("{text:?} is not a number"))
}

pub fn text(text: &str) -> Parsed<String> {
    if text.is_empty() { Err("a value is missing".into()) } else { Ok(text.into()) }
}

/// A key by itself is true.
pub fn boolean(text: &str) -> Parsed<bool> {
    match text.to_ascii_lowercase().as_str() {
        "" | "true" | "on" => Ok(true),
        "false" | "off" => Ok(false),
        _ => Err("write true or false".into()),
    }
}

pub fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Parsed<T> {
    choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(text))
        .map(|choice| choice.1)
        .ok_or_else(|| format!("choose from {}", choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ")))
}

/// The error for a key that is not among the `known`, which are separated by spaces.
pub fn unknown_key<T>(key: &str, known: &str) -> Parsed<T> {
    Err(match nearest(key, known.split(' ')) {
        Some(nearest) => format!("unknown key; did you mean {nearest}?"),
        None => format!("unknown key; the keys are {}", known.replace(' ', ", ")),
    })
}

pub fn nearest<T: AsRef<str>>(word: &str, known: impl Iterator<Item = T>) -> Option<T> {
    const ALIKE: f64 = 0.78;
    let plain = |word: &str| word.trim_start_matches('-').to_lowercase();
    let scored = known.map(|name| (strsim::jaro_winkler(&plain(word), &plain(name.as_ref())), name));
    scored.filter(|(likeness, _)| *likeness > ALIKE).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}
