//! A runner's process, and what Linux says that it has used, apart from its engines.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, ensure};

/// The unit of times in `/proc`, on every architecture.
const TICK: Duration = Duration::from_millis(10);

pub struct Watched {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Watched {
    pub fn start(command: &mut Command, dir: &Path) -> anyhow::Result<Watched> {
        let mut child = command.current_dir(dir).stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stdout.take().expect("it was asked for as a pipe")).lines();
        Ok(Watched { child, lines })
    }

    pub fn next_line(&mut self) -> anyhow::Result<Option<String>> {
        Ok(self.lines.next().transpose()?)
    }

    pub fn peak_kilobytes(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")?.trim().parse().ok())
    }

    /// Its user and system time. They are read once it has ended but before it is waited for, since waiting gives only
    /// their sum with its children's.
    pub fn finish(mut self) -> anyhow::Result<Duration> {
        loop {
            let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.id()))?;
            let fields: Vec<_> = stat.rsplit_once(") ").context("/proc is not as expected")?.1.split(' ').collect();
            if fields[0] == "Z" {
                ensure!(self.child.wait()?.success(), "the runner failed");
                return Ok(TICK * (fields[11].parse::<u32>()? + fields[12].parse::<u32>()?));
            }
            std::thread::sleep(TICK);
        }
    }
}
