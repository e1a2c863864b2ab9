//! Tells one build of an engine from another, by its program and by the files that it is told to read.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use zeitnot_engine::personality::Personality;
use zeitnot_protocol::{OptionKind, OptionSpec};

use crate::{Command, Player};

/// How a journal's name for a program starts.
pub const PROGRAM: &str = "the program ";
/// Only these count in a folder, which may hold anything else too: Syzygy's, Gaviota's, Nalimov's and Scorpio's tables.
const TABLE_ENDINGS: [&str; 8] = ["rtbw", "rtbz", "cp4", "gtb", "emd", "nbw", "nbb", "cmp"];
/// Tables run to terabytes, so one is known by its size and its last bytes, where Syzygy keeps a checksum.
const TABLE_TAIL: u64 = 4096;
/// An option with one of these in its name is for a file that the engine writes as it plays.
const WRITTEN: [&str; 5] = ["learn", "exp", "hash", "debug", "output"];

pub struct Build {
    program: Part,
    files: Vec<Part>,
}

struct Part {
    /// As a message calls it.
    name: String,
    hash: String,
    is_written: bool,
}

impl Build {
    /// `offered` are the engine's options, whose defaults may name files too.
    pub fn of(player: &Player, offered: &[OptionSpec]) -> io::Result<Build> {
        let (dir, options) = (player.dir.clone().unwrap_or_default(), &player.options);
        let (written, is_builtin) = (PathBuf::from(player.command.clone()), player.command == Command::Builtin);
        let command = Some(dir.join(&written)).filter(|path| path.is_file()).unwrap_or(written);
        // Engines look for a network in their working directory, and beside themselves.
        let mut folders = vec![dir.clone()];
        let (name, hash) = match player.command {
            Command::Builtin => {
                let people = if player.option("UCI_LimitStrength").is_some() { zeitnot_people::SIGNATURE } else { "" };
                ("the built-in engine".to_owned(), [zeitnot_engine::SIGNATURE, people].concat())
            }
            Command::Program(_) => {
                let program = player
                    .program()
                    .ok_or_else(|| io::Error::other("cannot find the engine's file"))?
                    .canonicalize()?;
                folders.extend(program.parent().map(Path::to_owned));
                (format!("{PROGRAM}{}", command.display()), hash_file(&program)?)
            }
        };
        let mut build = Build { program: Part { name, hash, is_written: false }, files: Vec::new() };
        let mut add = |value: &str, role: &str, is_written| {
            let name = format!("{} ({role} of {})", dir.join(value).display(), command.display());
            build.files.extend(hash_named(value, &folders)?.map(|hash| Part { name, hash, is_written }));
            io::Result::Ok(())
        };

        let defaults = offered.iter().filter_map(|option| match &option.kind {
            OptionKind::Text { default } => Some((&option.name, default)),
            _ => None,
        });
        let learns = options.iter().any(|(name, value)| has(name, "learn") && value.eq_ignore_ascii_case("true"));
        // A log changes with every run, and changes no move.
        for (name, value) in
            defaults.chain(options.iter().map(|(name, value)| (name, value))).filter(|it| !has(it.0, "log"))
        {
            let is_written = WRITTEN.iter().any(|word| has(name, word)) || (learns && has(name, "book"));
            add(value, &format!("the {name}"), is_written)?;
            if is_builtin
                && name.eq_ignore_ascii_case("Personality")
                && let Some(book) = Personality::find(value).ok().and_then(|personality| personality.book_file)
            {
                add(&book.to_string_lossy(), "the personality's book", false)?;
            }
        }
        let mut flag = "";
        for arg in &player.args {
            let (own_flag, value) = arg.split_once('=').unwrap_or((flag, arg));
            let is_output = WRITTEN.iter().chain(&["log"]).any(|word| has(own_flag, word)) || value.ends_with(".log");
            add(value, "an argument", is_output)?;
            flag = if arg.starts_with('-') { arg } else { "" };
        }
        Ok(build)
    }

    /// What must stay the same for a journal to go on.
    pub fn parts(&self) -> BTreeMap<String, String> {
        self.steady().map(|part| (part.name.clone(), part.hash.clone())).collect()
    }

    fn steady(&self) -> impl Iterator<Item = &Part> {
        self.files.iter().filter(|part| !part.is_written).chain([&self.program])
    }

    /// The same for two copies of one build, wherever they lie.
    pub fn digest(&self) -> String {
        let mut hashes: Vec<_> = self.steady().map(|part| part.hash.as_str()).collect();
        hashes.sort_unstable();
        blake3::hash(hashes.concat().as_bytes()).to_hex().to_string()
    }

    /// The keys of stored analysis are made from this, so its form must not change.
    pub fn store_key(&self, engine_name: &str, options: &[(String, String)]) -> String {
        let options: Vec<_> = options.iter().map(|(name, value)| (name.to_lowercase(), value)).collect();
        let files: Vec<_> = self.files.iter().map(|part| &part.hash).collect();
        serde_json::json!([self.program.hash, engine_name, options, files]).to_string()
    }
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()))
}

fn has(name: &str, word: &str) -> bool {
    name.to_lowercase().contains(word)
}

/// The hash of the file, or of the folders of tables, that a value names, if it names any.
fn hash_named(value: &str, folders: &[PathBuf]) -> io::Result<Option<String>> {
    let places = |value: PathBuf| folders.iter().map(move |folder| folder.join(&value));
    if let Some(file) = places(value.into()).find(|path| path.is_file()) {
        return hash_file(&file).map(Some);
    }
    let named = std::env::split_paths(value).filter(|path| !path.as_os_str().is_empty());
    let found: Vec<_> = named.filter_map(|path| places(path).find(|path| path.is_dir())).collect();
    (!found.is_empty()).then(|| hash_tables(&found)).transpose()
}

fn hash_file(path: &Path) -> io::Result<String> {
    let hash = File::open(path).and_then(|file| Ok(blake3::Hasher::new().update_reader(file)?.finalize()));
    Ok(hash.map_err(unreadable(path))?.to_hex().to_string())
}

/// The hash of the endgame tables in these folders.
pub fn hash_tables(folders: &[PathBuf]) -> io::Result<String> {
    let mut tables = BTreeMap::new();
    for folder in folders {
        for entry in fs::read_dir(folder).map_err(unreadable(folder))? {
            let entry = entry?;
            if entry
                .path()
                .extension()
                .is_some_and(|ending| TABLE_ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it)))
            {
                tables.insert(entry.file_name(), entry.path());
            }
        }
    }
    let mut hasher = blake3::Hasher::new();
    for (name, path) in tables {
        let mut add = || {
            let mut file = File::open(&path)?;
            let length = file.metadata()?.len();
            file.seek(SeekFrom::Start(length.saturating_sub(TABLE_TAIL)))?;
            hasher
                .update(name.as_encoded_bytes())
                .update(&length.to_le_bytes())
                .update_reader(file.take(TABLE_TAIL))?;
            io::Result::Ok(())
        };
        add().map_err(unreadable(&path))?;
    }
    Ok(hasher.finalize().to_hex().to_string())
}
