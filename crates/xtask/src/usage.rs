//! A process, and what Linux says that it has used, apart from its engines.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, ensure};

/// The unit of times in `/proc`, on every architecture.
const TICK: Duration = Duration::from_millis(10);

pub struct Metered {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Metered {
    pub fn start(command: &mut Command, dir: &Path) -> anyhow::Result<Metered> {
        let mut child = command.current_dir(dir).stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stdout.take().expect("it was asked for as a pipe")).lines();
        Ok(Metered { child, lines })
    }

    pub fn next_line(&mut self) -> anyhow::Result<Option<String>> {
        Ok(self.lines.next().transpose()?)
    }

    /// Runs it to its end, ignoring what it prints, and gives its CPU time and its peak memory in kilobytes.
    pub fn measure(command: &mut Command, dir: &Path) -> anyhow::Result<(Duration, u64)> {
        let Metered { child, lines } = Metered::start(command, dir)?;
        let reader = std::thread::spawn(move || lines.count());
        let mut peak = 0;
        while let Some(now) = peak_kilobytes(&child) {
            peak = now;
            std::thread::sleep(TICK);
        }
        reader.join().expect("counting does not panic");
        Ok((own_time(child)?, peak))
    }

    pub fn finish(self) -> anyhow::Result<Duration> {
        own_time(self.child)
    }
}

fn peak_kilobytes(child: &Child) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")?.trim().parse().ok())
}

/// Its user and system time. They are read once it has ended but before it is waited for, since waiting gives only
/// their sum with its children's.
fn own_time(mut child: Child) -> anyhow::Result<Duration> {
    loop {
        let stat = fs::read_to_string(format!("/proc/{}/stat", child.id()))?;
        let fields: Vec<_> = stat.rsplit_once(") ").context("/proc is not as expected")?.1.split(' ').collect();
        if fields[0] == "Z" {
            ensure!(child.wait()?.success(), "the program failed");
            return Ok(TICK * (fields[11].parse::<u32>()? + fields[12].parse::<u32>()?));
        }
        std::thread::sleep(TICK);
    }
}
