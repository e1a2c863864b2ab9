//! One line of a results file: `CRC JOB JSON`, where the CRC-32 covers the rest of the line.

/// Ends a line that a killed writer left unfinished. The file is never cut, since others may be reading it.
pub(super) const TORN: &[u8] = b" (torn)\n";

pub(super) fn encode(job: u64, json: &str) -> String {
    let body = format!("{job} {json}");
    format!("{:08x} {body}\n", crc32fast::hash(body.as_bytes()))
}

/// The job and its result's JSON, if the line is whole and undamaged.
pub(super) fn decode(line: &[u8]) -> Option<(u64, &str)> {
    let line = str::from_utf8(line).ok()?.strip_suffix('\n')?;
    // A copy to or from Windows may have changed the line endings.
    let (crc, body) = line.trim_end_matches('\r').split_once(' ')?;
    if u32::from_str_radix(crc, 16).ok()? != crc32fast::hash(body.as_bytes()) {
        return None;
    }
    let (job, json) = body.split_once(' ')?;
    Some((job.parse().ok().filter(|&job| job < u64::MAX)?, json))
}
