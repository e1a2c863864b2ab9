//! The batch script, and how the process that it starts learns which shard it is.

use std::env;
use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::{Error, Shard};

// The command line is passed on untouched, whatever its grammar, so the rest travels in the environment.
const SHARD: &str = "ZEITNOT_SLURM_SHARD";
const UNTIL: &str = "ZEITNOT_SLURM_UNTIL";
const JOURNAL: &str = "ZEITNOT_SLURM_JOURNAL";

/// What a submitted process is to do.
pub(crate) struct Task {
    pub shard: Shard,
    /// The end of the round that it was submitted for.
    pub until: u64,
    pub journal: PathBuf,
    /// What Slurm gave it, which may be less than it can see.
    pub cpus: Option<NonZeroUsize>,
}

impl Task {
    pub fn from_environment() -> Option<Self> {
        Some(Self {
            shard: env::var(SHARD).ok()?.parse().ok()?,
            until: env::var(UNTIL).ok()?.parse().ok()?,
            journal: env::var_os(JOURNAL)?.into(),
            // Not `SLURM_CPUS_PER_TASK`: that is what was asked for, perhaps by a job that we were submitted from.
            cpus: env::var("SLURM_CPUS_ON_NODE").ok().and_then(|count| count.parse().ok()),
        })
    }
}

/// A script that runs this process's own command as the shard that Slurm names.
pub(super) fn script(shards: u32, until: u64, journal: &Path, logs: &Path) -> Result<Vec<u8>, Error> {
    let lost = |cause| Error::Slurm(format!("cannot tell how this program was started: {cause}"));
    let (program, dir) = (env::current_exe().map_err(lost)?, env::current_dir().map_err(lost)?);
    let mut script = b"#!/bin/sh\nexec >/dev/null 2>>".to_vec();
    script.extend(quote(logs.as_os_str()));
    script.extend(b"/shard-\"$SLURM_ARRAY_TASK_ID\".log\n");
    script.extend(format!("export {SHARD}=\"$SLURM_ARRAY_TASK_ID/{shards}\" {UNTIL}={until} {JOURNAL}=").bytes());
    script.extend(quote(journal.as_os_str()));
    script.extend(b"\ncd ");
    script.extend(quote(dir.as_os_str()));
    script.extend(b" && exec");
    for word in std::iter::once(program.into_os_string()).chain(env::args_os().skip(1)) {
        script.push(b' ');
        script.extend(quote(&word));
    }
    script.push(b'\n');
    Ok(script)
}

/// `word` as one word of a POSIX shell, in which nothing is expanded.
fn quote(word: &OsStr) -> Vec<u8> {
    let mut quoted = vec![b'\''];
    for &byte in word.as_encoded_bytes() {
        match byte {
            b'\'' => quoted.extend(br"'\''"),
            // sbatch refuses a script in which CR meets LF.
            b'\r' => quoted.extend(b"\r''"),
            _ => quoted.push(byte),
        }
    }
    quoted.push(b'\'');
    quoted
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::os::unix::ffi::OsStrExt;

    #[test]
    fn a_shell_reads_a_quoted_word_back_unchanged() {
        for word in [&b""[..], b"a b", b"it's", b"$HOME `echo x` $(echo y)", b"\"*;\\", b"two\r\nlines", b"\xff"] {
            let line = [b"printf %s ", &quote(OsStr::from_bytes(word))[..]].concat();
            let output = std::process::Command::new("sh").arg("-c").arg(OsStr::from_bytes(&line)).output().unwrap();
            assert_eq!(output.stdout, word);
        }
    }
}
