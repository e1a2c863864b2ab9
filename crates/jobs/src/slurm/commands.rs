//! Talks to Slurm through `sbatch`, `squeue` and `scancel`.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rangemap::RangeSet;

use crate::Error;
use crate::missing::span;

/// How much of a failed shard's log an error quotes.
const LOG_TAIL_BYTES: u64 = 4096;
const LOG_TAIL_LINES: usize = 4;

/// `sbatch` takes a job that asks for more than there is, and leaves it waiting for ever with such a reason.
const HOPELESS: [(&str, &str); 7] = [
    ("PartitionConfig", "it asks for more than the partition's nodes have"),
    ("PartitionNodeLimit", "it asks for a number of nodes that the partition does not allow"),
    ("PartitionTimeLimit", "it asks for more time than the partition allows"),
    ("BadConstraints", "no node meets its constraints"),
    ("DependencyNeverSatisfied", "a job that it depends on has failed"),
    ("InvalidAccount", "its account is not valid"),
    ("InvalidQOS", "its QOS is not valid"),
];

/// A task that is waiting, running or ending.
pub(super) struct Queued {
    array: String,
    shard: u32,
    /// Why it waits.
    reason: String,
}

/// The shards of these tasks. It fails if one of them can never start.
pub(super) fn live_shards(tasks: &[Queued]) -> Result<BTreeSet<u32>, Error> {
    let live = |Queued { array, shard, reason }: &Queued| {
        let known = HOPELESS.iter().find(|(name, _)| name == reason).map(|(_, meaning)| *meaning);
        // As in QOSMaxCpuPerJobLimit. Limits on a user or a group pass as their other jobs end.
        match known.or(reason.contains("PerJob").then_some("it asks for more than one job may have")) {
            Some(meaning) => Err(Error::Slurm(format!(
                "job {array} can never start ({reason}): {meaning}; check --slurm-arg, --jobs and the engines' threads"
            ))),
            None => Ok(*shard),
        }
    };
    tasks.iter().map(live).collect()
}

/// One journal's tasks in Slurm's queue. They are known by the path of their script, which users' options for
/// `sbatch` cannot change and which outlasts this process.
pub(super) struct Queue {
    dir: PathBuf,
    sbatch_args: Vec<OsString>,
}

impl Queue {
    pub fn new(dir: PathBuf, kind: &str, cpus: Option<NonZeroUsize>, extra: Vec<OsString>) -> Self {
        // Slurm's own last words (time limit, out of memory) join the shard's log, unless it would misread the path.
        let log = match dir.to_str().filter(|dir| !dir.contains(['%', '\\'])) {
            Some(dir) => format!("{dir}/shard-%a.log"),
            None => "/dev/null".into(),
        };
        let mut ours =
            vec![format!("--job-name=zeitnot-{kind}"), format!("--output={log}"), "--open-mode=append".into()];
        ours.extend(cpus.map(|cpus| format!("--cpus-per-task={cpus}")));
        // The later of two options wins, so the user's come last.
        Self { dir, sbatch_args: ours.into_iter().map(OsString::from).chain(extra).collect() }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn script(&self) -> PathBuf {
        self.dir.join("task.sh")
    }

    /// Submits an array of these shards, and returns its job id.
    pub fn submit(&self, shards: &[u32]) -> Result<String, Error> {
        let set: RangeSet<u64> = shards.iter().map(|&shard| shard.into()..u64::from(shard) + 1).collect();
        let array: Vec<_> = set.iter().map(|run| span(run.start, run.end - 1)).collect();
        let array = format!("--array={}", array.join(","));
        let printed =
            run(Command::new("sbatch").args(&self.sbatch_args).args(["--parsable", &array]).arg(self.script()))?;
        let id = printed.lines().last().and_then(|line| line.split(';').next()).filter(|id| id.parse::<u64>().is_ok());
        id.map(str::to_owned).ok_or_else(|| Error::Slurm(format!("sbatch printed no job id: {:?}", printed.trim())))
    }

    pub fn tasks(&self) -> Result<Vec<Queued>, Error> {
        let mut squeue = Command::new("squeue");
        // Filters that the user keeps in the environment would hide our tasks.
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"SQUEUE_")) {
            squeue.env_remove(name);
        }
        let printed = run(squeue.args(["--me", "--all", "--array", "--noheader", "--format=%F|%K|%r|%o"]))?;
        let script = self.script();
        let task = |line: &str| {
            let [array, shard, reason, command] = line.splitn(4, '|').collect::<Vec<_>>()[..] else { return None };
            let task = Queued { array: array.to_owned(), shard: shard.parse().ok()?, reason: reason.to_owned() };
            (command.trim_end() == script.to_string_lossy()).then_some(task)
        };
        Ok(printed.lines().filter_map(task).collect())
    }

    pub fn cancel(&self) -> Result<(), Error> {
        let ids: BTreeSet<_> = self.tasks()?.into_iter().map(|task| task.array).collect();
        if !ids.is_empty() {
            run(Command::new("scancel").arg("--quiet").args(ids))?;
        }
        Ok(())
    }

    pub fn wait_until_empty(&self, patience: Duration, give_up: impl Fn() -> bool) -> Result<(), Error> {
        let start = Instant::now();
        while start.elapsed() < patience && !give_up() && !self.tasks()?.is_empty() {
            std::thread::sleep(Duration::from_millis(500));
        }
        Ok(())
    }

    /// Names a shard's log and quotes its end.
    pub fn describe_log(&self, shard: u32) -> String {
        let path = self.dir.join(format!("shard-{shard}.log"));
        let mut tail = Vec::new();
        let read = File::open(&path).and_then(|mut file| {
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LOG_TAIL_BYTES)))?;
            file.read_to_end(&mut tail)
        });
        if read.is_err() {
            return format!("it left no log in {}; can the nodes reach that directory?", self.dir.display());
        }
        let tail = String::from_utf8_lossy(&tail);
        let lines: Vec<_> = tail.lines().collect();
        match &lines[lines.len().saturating_sub(LOG_TAIL_LINES)..] {
            [] => format!("{} is empty", path.display()),
            last => format!("{} ends:\n  {}", path.display(), last.join("\n  ")),
        }
    }
}

pub(super) fn check_installed() -> Result<(), Error> {
    run(Command::new("sbatch").arg("--version")).map(drop)
}

/// Runs one of Slurm's programs, and returns what it printed.
fn run(command: &mut Command) -> Result<String, Error> {
    // Ctrl-C is for us alone: it must not cut short the command that submits or cancels.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.stdin(Stdio::null()).output().map_err(|cause| {
        Error::Slurm(format!("cannot run {name}: {cause}; --slurm needs a machine that can submit to the cluster"))
    })?;
    if !output.status.success() {
        return Err(Error::Slurm(format!("{name} failed: {}", String::from_utf8_lossy(&output.stderr).trim())));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
