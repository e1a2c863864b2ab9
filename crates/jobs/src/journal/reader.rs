//! Finds results in journals, even while they grow, without holding the results in memory.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rangemap::RangeSet;
use serde::de::DeserializeOwned;

use super::{LARGEST_ENTRY, record, shard_of, too_large};
use crate::{Error, Progress, Shard};

/// The results in some journals, as of the last [`Reader::refresh`].
pub(crate) struct Reader {
    dirs: Vec<PathBuf>,
    files: BTreeMap<PathBuf, ResultsFile>,
}

impl Reader {
    pub fn new(dirs: Vec<PathBuf>) -> Self {
        Self { dirs, files: BTreeMap::new() }
    }

    pub fn first_dir(&self) -> Option<&Path> {
        self.dirs.first().map(PathBuf::as_path)
    }

    /// Takes note of whatever has been written since the last call.
    pub fn refresh(&mut self, progress: &Progress) -> Result<(), Error> {
        for dir in &self.dirs {
            for entry in fs::read_dir(dir).map_err(Error::at(dir))? {
                let path = entry.map_err(Error::at(dir))?.path();
                if let Some(shard) = shard_of(&path) {
                    let file = self.files.entry(path.clone()).or_insert_with(|| ResultsFile::new(shard));
                    file.scan(&path, progress).map_err(Error::at(&path))?;
                }
            }
        }
        Ok(())
    }

    pub fn contains(&self, job: u64) -> bool {
        self.files.values().any(|file| file.contains(job))
    }

    /// The first stored job that is `job` or later.
    pub fn first_from(&self, job: u64) -> Option<u64> {
        let first =
            |file: &ResultsFile| Some(file.shard.job(file.stored(file.shard.rank(job)..u64::MAX).next()?.start));
        self.files.values().filter_map(first).min()
    }

    /// How many of the shard's `jobs` are stored. For progress only: a job stored twice counts twice.
    pub fn count(&self, shard: Shard, jobs: &Range<u64>) -> u64 {
        let files = self.files.values().filter(|file| shard == Shard::WHOLE || file.shard == shard);
        files.flat_map(|file| file.stored(file.shard.ranks(jobs))).map(|run| run.end - run.start).sum()
    }

    /// The first of the shard's `jobs` that is not stored.
    pub fn first_missing(&self, shard: Shard, jobs: &Range<u64>) -> Option<u64> {
        shard.jobs(jobs).find(|&job| !self.contains(job))
    }

    /// The shards with some of `jobs` still to do, in the finest split that these journals have seen.
    pub fn unfinished_shards(&self, jobs: &Range<u64>) -> Vec<Shard> {
        let count = self.files.values().map(|file| file.shard.count()).filter(|&count| count > 1).max();
        Shard::all(count.unwrap_or(0)).filter(|&shard| self.first_missing(shard, jobs).is_some()).collect()
    }

    pub(super) fn json(&mut self, job: u64) -> Result<Option<String>, Error> {
        Ok(self.find(job)?.map(|(_, json)| json))
    }

    pub fn result<R: DeserializeOwned>(&mut self, job: u64) -> Result<Option<R>, Error> {
        let Some((path, json)) = self.find(job)? else { return Ok(None) };
        serde_json::from_str(&json).map(Some).map_err(|cause| Error::Unreadable {
            path: path.into(),
            cause: format!("the result of job {} is not what this version of the program expects: {cause}", job + 1),
        })
    }

    fn find(&mut self, job: u64) -> Result<Option<(&Path, String)>, Error> {
        let Some((path, file)) = self.files.iter_mut().find(|(_, file)| file.contains(job)) else { return Ok(None) };
        Ok(Some((path, file.fetch(path, job).map_err(Error::at(path))?)))
    }
}

/// One shard's file. It is opened for each use, since there may be more shards than we may keep files open.
struct ResultsFile {
    shard: Shard,
    /// The stored jobs, by their rank in the shard, where they are consecutive.
    ranks: RangeSet<u64>,
    scanned_bytes: u64,
    scanned_lines: u64,
    /// Jobs are fetched in order, and were written nearly so: a fetch reads on from here.
    cursor: u64,
    /// Where the lines of later jobs that the cursor has passed begin.
    passed: BTreeMap<u64, u64>,
    last_fetched: Option<u64>,
}

impl ResultsFile {
    fn new(shard: Shard) -> Self {
        let (ranks, passed) = Default::default();
        Self { shard, ranks, scanned_bytes: 0, scanned_lines: 0, cursor: 0, passed, last_fetched: None }
    }

    fn contains(&self, job: u64) -> bool {
        self.shard.owns(job) && self.ranks.contains(&self.shard.rank(job))
    }

    /// The runs of those ranks that the file has.
    fn stored(&self, ranks: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        self.ranks.overlapping(ranks.clone()).map(move |run| run.start.max(ranks.start)..run.end.min(ranks.end))
    }

    fn scan(&mut self, path: &Path, progress: &Progress) -> io::Result<()> {
        let mut lines = Lines::open(path, self.scanned_bytes)?;
        let (mut first_damaged, mut damaged) = (None, 0);
        while let Some(line) = lines.next_whole()? {
            self.scanned_bytes += line.len() as u64;
            self.scanned_lines += 1;
            match record::decode(line) {
                Some((job, _)) if self.shard.owns(job) => {
                    self.ranks.insert(self.shard.rank(job)..self.shard.rank(job) + 1)
                }
                _ if line.trim_ascii().is_empty() || line.trim_ascii().ends_with(record::TORN.trim_ascii()) => {}
                _ => (first_damaged, damaged) = (first_damaged.or(Some(self.scanned_lines)), damaged + 1),
            }
        }
        if let Some(line) = first_damaged {
            let path = path.display();
            progress.warn(format_args!("{path}:{line}: skipped a damaged result ({damaged} in this file)"));
        }
        Ok(())
    }

    fn fetch(&mut self, path: &Path, job: u64) -> io::Result<String> {
        if self.last_fetched.replace(job) >= Some(job) {
            self.cursor = 0;
        }
        self.passed = self.passed.split_off(&job);
        let mut offset = self.passed.remove(&job).unwrap_or(self.cursor);
        let mut lines = Lines::open(path, offset)?;
        while let Some(line) = lines.next_whole()? {
            let start = offset;
            offset += line.len() as u64;
            self.cursor = self.cursor.max(offset);
            match record::decode(line) {
                Some((found, json)) if found == job => return Ok(json.to_owned()),
                Some((found, _)) if found > job => drop(self.passed.entry(found).or_insert(start)),
                _ => {}
            }
        }
        Err(io::Error::other("the file was changed while it was being read"))
    }
}

struct Lines {
    file: BufReader<File>,
    line: Vec<u8>,
}

impl Lines {
    fn open(path: &Path, offset: u64) -> io::Result<Self> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(offset))?;
        Ok(Self { file: BufReader::new(file), line: Vec::new() })
    }

    /// A last line without its newline is not ready: its writer is still at it, or was killed.
    fn next_whole(&mut self) -> io::Result<Option<&[u8]>> {
        self.line.clear();
        if (&mut self.file).take(LARGEST_ENTRY + 1).read_until(b'\n', &mut self.line)? as u64 > LARGEST_ENTRY {
            return Err(too_large("a line"));
        }
        Ok(self.line.ends_with(b"\n").then_some(&self.line))
    }
}
