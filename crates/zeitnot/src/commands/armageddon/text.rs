//! The answer in an organiser's words.

use zeitnot_armageddon::{Answer, Verdict, in_words};

const WIDTH: usize = 100;

/// As a chess clock shows it.
fn reading(seconds: f64) -> String {
    let whole = seconds.round() as u64;
    if seconds < 10.0 { format!("{seconds:.2} s") } else { format!("{}:{:02}", whole / 60, whole % 60) }
}

pub fn answer(answer: &Answer) -> String {
    let white = in_words(&answer.white_clock);
    let mut lines = match (&answer.black_clock, answer.black_seconds_low.zip(answer.black_seconds_high)) {
        (Some(black), Some((low, high))) => {
            let caveat = match answer.verdict {
                Verdict::Imprecise => " It is wider than was asked, since here Black's clock changes little.",
                _ => "",
            };
            vec![
                "A fair Armageddon game, in which a draw counts as a win for Black:".to_owned(),
                String::new(),
                format!("    White  {white}"),
                format!("    Black  {}", in_words(black)),
                String::new(),
                format!("The 95% interval for Black's time is {} to {}.{caveat}", reading(low), reading(high)),
            ]
        }
        _ => {
            let [least, most] = answer.searched_seconds.map(reading);
            let reason = match answer.verdict {
                Verdict::FavoursWhite => format!("White wins more than half even when Black has {most}."),
                _ => format!("White wins less than half even when Black has only {least}. Try a smaller increment."),
            };
            vec![format!("No clock from {least} to {most} is fair for Black when White has {white}."), reason]
        }
    };
    let near = &answer.near;
    let games = near.white_wins + near.draws + near.black_wins;
    let share = |count: u64| format!("{count} ({:.0}%)", 100.0 * count as f64 / games.max(1) as f64);
    lines.push(format!(
        "{} games were played. In the {games} where Black had {} to {}, White won {}, drew {} and lost {}.",
        answer.games,
        reading(near.from_seconds),
        reading(near.to_seconds),
        share(near.white_wins),
        share(near.draws),
        share(near.black_wins),
    ));
    lines.extend([String::new(), "This assumes:".to_owned()]);
    lines.extend(answer.assumptions.iter().map(|assumption| format!("- {assumption}")));
    let wrapped = |line: &String| {
        let indent = if line.starts_with("- ") { "  " } else { "" };
        textwrap::fill(line, textwrap::Options::new(WIDTH).subsequent_indent(indent)) + "\n"
    };
    lines.iter().map(wrapped).collect()
}
