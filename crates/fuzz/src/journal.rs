//! A journal: its settings, an empty line, and a file of results.

use std::fs;

use serde_json::Value;
use zeitnot_jobs::{Done, Error, Flow, Runner};

use crate::{Target, texts};

const JOBS: u64 = 32;

pub const TARGET: Target = Target {
    name: "journal",
    run,
    seeds: || {
        texts(&[
            "{\"format\": 1, \"kind\": \"a\", \"settings\": [7]}\n\n*2 {\"b\": [1.5]}\n*0 null\r\n0 4 1 (torn)\n*4 16\n*2 0\n90da",
        ])
    },
    dictionary: "\n*|\n*6 |\n*30 | (torn)\n|\"format\"|null|[|]|{|}|\"|\\u",
};

/// A line that starts with `*` gets the right checksum in its place, or no changed line would be read beyond that.
fn sign(line: &[u8]) -> Vec<u8> {
    let Some(body) = line.strip_prefix(b"*") else { return line.to_vec() };
    [format!("{:08x} ", crc32fast::hash(body.trim_ascii_end())).as_bytes(), body].concat()
}

fn run(bytes: &[u8]) -> usize {
    let (settings, results) = bytes.split_at(bytes.windows(2).position(|pair| pair == b"\n\n").unwrap_or(bytes.len()));
    let results: Vec<u8> = results.split_inclusive(|&byte| byte == b'\n').flat_map(sign).collect();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("journal.json"), settings).unwrap();
    fs::write(folder.path().join("shard-1-of-2.results"), results).unwrap();
    let Ok(mut runner) = Runner::merge(&[folder.path().to_owned()]) else { return 0 };
    let mut jobs = Vec::new();
    let note = |done: Done<Value>| {
        jobs.push(done.job);
        Ok::<_, Error>(Flow::Continue)
    };
    // A result that is not JSON ends the run with an error, as it should.
    let _ = runner.run(0..JOBS, || Ok(()), |(), _| panic!("a merge does no job"), note);
    assert!(jobs.is_sorted_by(|a, b| a < b) && jobs.iter().all(|job| job % 2 == 0), "{jobs:?}");
    jobs.len()
}
