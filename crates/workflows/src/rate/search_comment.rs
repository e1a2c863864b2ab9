//! Reads depth, nodes and time from the comments that engine matches leave on moves.

use std::time::Duration;

#[derive(Debug, Default, PartialEq)]
pub struct Search {
    pub depth: u32,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
}

impl Search {
    /// Knows `+1.24/12 0.310s, n=40123` (ours, fastchess, cutechess), `+1.24/12 1:05` (XBoard),
    /// `(Nf3 d5) +1.24/12 3` (Arena) and `d=12, mt=310, n=40123` (TCEC).
    pub fn parse(comment: &str) -> Option<Self> {
        let words = || comment.split([' ', '\n', ',']).filter(|word| !word.is_empty());
        let field = |name: &str| words().find_map(|word| word.strip_prefix(name)?.parse::<u64>().ok());
        let rest = comment.strip_prefix('(').and_then(|rest| rest.split_once(')')).map_or(comment, |(_, rest)| rest);
        let mut leading = rest.split_whitespace().map(|word| word.trim_end_matches(','));
        let (depth, time) = match leading.next().and_then(depth_after_score) {
            Some(depth) => (depth, leading.next().and_then(parse_time)),
            None => (field("d=")?.try_into().ok()?, field("mt=").map(Duration::from_millis)),
        };
        let nodes = field("n=");
        let speed = field("nps=").or_else(|| field("s=")).filter(|&speed| speed > 0);
        let nodes = nodes.or_else(|| Some((speed? as f64 * time?.as_secs_f64()) as u64));
        // Depth 0 is how some runners mark a move from the book.
        (depth > 0).then_some(Self { depth, nodes, time })
    }
}

/// The 12 of `+1.24/12` or `-M9/12`. A bare `1/2` or `3/4` is no score.
fn depth_after_score(word: &str) -> Option<u32> {
    let (score, depth) = word.split_once('/')?;
    let size = score.trim_start_matches(['+', '-']);
    let is_score = match size.strip_prefix(['M', '#']) {
        Some(mate) => mate.parse::<i32>().is_ok(),
        None => size.contains('.') && size.parse::<f64>().is_ok(),
    };
    depth.parse().ok().filter(|_| is_score)
}

fn parse_time(word: &str) -> Option<Duration> {
    let (minutes, seconds) = word.split_once(':').unwrap_or(("0", word));
    let (seconds, unit) =
        seconds.strip_suffix("ms").map_or((seconds.trim_end_matches('s'), 1.0), |millis| (millis, 1e-3));
    Duration::try_from_secs_f64(60.0 * minutes.parse::<f64>().ok()? + unit * seconds.parse::<f64>().ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_runners_comments_are_read() {
        for (comment, depth, nodes, millis) in [
            ("+1.24/12 0.250s", 12, None, Some(250)),
            ("-M9/30 0.500s, tl=1.2s, n=40123, sd=20, White mates", 30, Some(40123), Some(500)),
            ("0.00/7 2s, nps=1000", 7, Some(2000), Some(2000)),
            ("+0.10/14 1:05", 14, None, Some(65_000)),
            ("(Nf3 d5) +0.31/9 3", 9, None, Some(3000)),
            ("+0.31/9", 9, None, None),
            ("d=53, sd=91, pd=Kh4, mt=39620, s=174443000, n=6911466874,", 53, Some(6911466874), Some(39620)),
        ] {
            let expected = Search { depth, nodes, time: millis.map(Duration::from_millis) };
            assert_eq!(Search::parse(comment), Some(expected), "{comment}");
        }
    }

    #[test]
    fn other_comments_are_not() {
        for comment in ["book", "1/2 was agreed", "3/4 of the board", "+0.00/0 0s", "[%clk 0:01:00]", "sd=4", ""] {
            assert_eq!(Search::parse(comment), None, "{comment}");
        }
    }
}
