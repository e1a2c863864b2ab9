//! What a player should work on.

use maud::{Markup, html};
use zeitnot_coach::player::{Compared, Example, Finding, Group, Profile};
use zeitnot_formats::counted;

use super::{RECORD_HEADINGS, Section, rating_text, record_cells, results};
use crate::chart::Colour;
use crate::diagram::{self, diagram};
use crate::number::{count, fixed, or_unknown, percent};
use crate::page::{page, section, with_styles};

/// The title of the examples where there is no finding.
pub const AVOIDABLE: &str = "The most avoidable mistakes";

const MOST_OPENINGS: usize = 15;
const MOST_MONTHS: usize = 24;
const DIAGRAMS: usize = 3;
/// With fewer, only a gross weakness shows.
const FEW_GAMES: usize = 50;
const STYLE: &str = "td.left { min-width: 12em }";

pub fn profile_summary(profile: &Profile) -> String {
    let Profile { player, record, games_analysed, .. } = profile;
    let part = match *games_analysed as u64 {
        analysed if analysed < record.games => format!(" The latest {} are analysed.", count(analysed)),
        _ => String::new(),
    };
    let (rating, games) = (rating_text(profile.rating, profile.pool), counted(record.games, "game"));
    format!("{player}, rated {rating}: {games}, {}.{part}", results(record))
}

pub fn finding_text(finding: &Finding) -> String {
    let Finding { loss, expected_loss, points_per_100_games: cost, .. } = *finding;
    format!(
        "In {} of {}, this player lost {} times as much by this as equals do in the same positions. That costs about {} points in 100 games.",
        counted(finding.moves, "move"),
        counted(finding.games as u64, "game"),
        fixed(loss / expected_loss, 1),
        fixed(cost, usize::from(cost < 1.0)),
    )
}

/// What stands in place of the findings if there is none.
pub fn no_finding(profile: &Profile) -> String {
    let more = if profile.games_analysed < FEW_GAMES { " With so few games, only a large one would show." } else { "" };
    format!(
        "No weakness stands out: nowhere does this player lose more than their equals by more than luck explains.{more}"
    )
}

pub fn example_text(example: &Example) -> String {
    let avoided = percent((1.0 - f64::from(example.equals_err)).clamp(0.01, 0.99), 0);
    format!(
        "{} was played, and {} was better. {avoided} of equals make no mistake here.",
        example.played, example.better
    )
}

/// The player's figure, and their equals' in brackets.
fn beside(compared: Option<Compared>, show: fn(f64) -> String) -> String {
    or_unknown(compared, |it| format!("{} ({})", show(it.own), show(it.expected)))
}

fn groups(title: &str, guide: &str, name: &str, groups: &[Group]) -> Section {
    let row = |group: &Group| {
        let rest =
            [or_unknown(group.record.performance, |it| it.to_string()), beside(group.accuracy, |it| fixed(it, 1))];
        [group.name.clone()].into_iter().chain(record_cells(&group.record)).chain(rest).collect()
    };
    let headings = [&[name][..], &RECORD_HEADINGS, &["Performance", "Accuracy"]].concat();
    Section::new(title, guide, &headings, groups.iter().map(row))
}

pub fn profile_sections(profile: &Profile) -> Vec<Section> {
    let parts = profile.parts.iter().map(|part| {
        vec![
            part.name.to_owned(),
            count(part.loss.count),
            beside(Some(part.accuracy), |it| fixed(it, 1)),
            beside(Some(part.loss), |it| fixed(it, 1)),
            beside(Some(part.mistakes), |it| percent(it, 1)),
            beside(part.seconds, |it| fixed(it, 1)),
        ]
    });
    let times = |name: &str, it: Compared| {
        let [own, expected] = [it.own, it.expected].map(|share| share * it.count as f64);
        vec![
            name.to_owned(),
            count(it.count),
            format!("{} ({})", fixed(own, 0), fixed(expected, 0)),
            beside(Some(it), |it| percent(it, 0)),
        ]
    };
    let failed = |it: Compared| Compared { own: 1.0 - it.own, expected: 1.0 - it.expected, ..it };
    let endings = [
        ("Winning, but not won", profile.won_positions_won.map(failed)),
        ("Losing, but saved", profile.lost_positions_saved),
        ("Lost on time", profile.lost_on_time),
    ];
    let (families, months) = (&profile.opening_families, &profile.months);
    let sections = [
        Section::new(
            "Moves and the clock",
            "Figures in brackets are those of equals in the same positions, by the model of people. Loss is in points of winning \
             chance a move, and a mistake loses 10 or more. Time trouble is the last tenth of the clock.",
            &["Part", "Moves", "Accuracy", "Loss", "Mistakes", "Seconds"],
            parts,
        ),
        Section::new(
            "Won and lost positions",
            "A position is won or lost at three pawns' worth. Equals play each one on, with the same clocks.",
            &["Games", "Of", "Number", "Share"],
            endings.into_iter().filter_map(|(name, compared)| Some(times(name, compared?))),
        ),
        Section::new(
            "Tactics",
            "Chances to mate or to win material. One chance may be of several kinds.",
            &["Kind", "Chances", "Missed", "Share"],
            profile.tactics.iter().map(|kind| times(&kind.name, kind.missed)),
        ),
        groups("By colour", "The expected score follows from the two ratings.", "Colour", &profile.colours),
        groups("By speed", "", "Speed", &profile.speeds),
        groups("By opening", "", "Opening", &families[..families.len().min(MOST_OPENINGS)]),
        groups("By month", "", "Month", &months[months.len().saturating_sub(MOST_MONTHS)..]),
    ];
    sections.into_iter().filter(|section| !section.rows.is_empty()).collect()
}

fn diagrams(examples: &[Example]) -> Markup {
    html! {
        div.examples {
            @for example in examples.iter().take(DIAGRAMS) {
                figure {
                    (diagram(&example.position, &[(example.mistake, Colour::Bad), (example.line[0], Colour::Good)]))
                    figcaption { b { (example.game.title) } br; (example_text(example)) }
                }
            }
        }
    }
}

/// A whole HTML file.
pub fn profile_report(profile: &Profile) -> String {
    let body = html! {
        p.guide { (profile_summary(profile)) }
        @for (index, finding) in profile.findings.iter().enumerate() {
            (section(&format!("{}. {}", index + 1, finding.title), &finding_text(finding), &diagrams(&finding.examples)))
        }
        @if profile.findings.is_empty() {
            (section(AVOIDABLE, &no_finding(profile), &diagrams(&profile.examples)))
        }
        @for section in profile_sections(profile) { (section) }
    };
    with_styles(
        &page("What to work on", &profile.player, &[], &body),
        &[diagram::STYLE, diagram::EXAMPLES_STYLE, STYLE],
    )
}
