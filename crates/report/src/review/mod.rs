//! The review of some games, written a game at a time.

mod charts;

use maud::{Markup, Render, html};
use zeitnot_analysis::review::{MoveReview, Review, Summary};
use zeitnot_rules::{ClockFace, Color};

use crate::chart::Colour;
use crate::diagram::{self, diagram};
use crate::page::{Headline, headlines, page, section, with_styles};
use crate::table::{Align, Cell, Table};

const MOST_DIAGRAMS: usize = 6;
const ARROWS: &str = "The red arrow is the move played, and the green one is better.";

/// A page that is written in parts, so that it can hold any number of games.
pub struct ReviewPage {
    games: u64,
    facts: Vec<(&'static str, String)>,
    /// Known once the page has begun.
    tail: Option<String>,
}

impl ReviewPage {
    pub fn new(games: u64, facts: Vec<(&'static str, String)>) -> ReviewPage {
        ReviewPage { games, facts, tail: None }
    }

    /// The page's next part.
    pub fn add(&mut self, review: &Review) -> String {
        let mut text = String::new();
        if self.tail.is_none() {
            let title = if self.games == 1 { review.title() } else { format!("{} games", self.games) };
            text = page("Game review", &title, &self.facts, &html! {});
            self.tail = text.rfind("</main>").map(|end| text.split_off(end));
            text = with_styles(&text, &[diagram::STYLE, include_str!("review.css")]);
        }
        text + &article(review, (self.games > 1).then(|| review.title()))
    }

    /// Its last part.
    pub fn finish(self) -> String {
        self.tail.unwrap_or_default()
    }
}

fn article(review: &Review, heading: Option<String>) -> String {
    let opening = review.opening.map(|opening| opening.to_string());
    let about = [review.event.as_deref(), review.date.as_deref().map(|date| date.trim_end_matches(['.', '?']))];
    let about: Vec<_> = about.into_iter().flatten().chain([&*review.result]).chain(opening.as_deref()).collect();
    let players = [("White", &review.white), ("Black", &review.black)].map(|(side, player)| {
        let [_, accuracy, loss, ..] = player.total.cells();
        let rating = player.rating.map(|rating| format!(" ({rating})")).unwrap_or_default();
        Headline::new(format!("{side}: {}{rating}", player.name), accuracy, format!("accuracy; mean loss {loss}"))
    });
    let avoidable = &review.avoidable[..review.avoidable.len().min(MOST_DIAGRAMS)];
    let turning_points = review.at_plies(&review.turning_points).filter(|one| !avoidable.contains(&one.ply));
    let praised = review.moves.iter().filter(|one| one.praised).take(MOST_DIAGRAMS);
    let article = html! {
        article {
            @if let Some(heading) = heading { h2.game { (heading) } }
            p.guide { (about.join(" · ")) }
            (headlines(&players))
            (diagrams("Mistakes that could have been avoided", ARROWS, review.at_plies(avoidable)))
            @if !review.moves.is_empty() {
                (section("Evaluation", "White's winning chances after each move. Dots are the marked moves.", &charts::evaluation(review)))
                (section("Figures", "Mean loss is in hundredths of a pawn a move.", &figures(review).render()))
            }
            @if let Some(chart) = charts::clocks(review) { (section("Clock use", "", &chart.render())) }
            (diagrams(if avoidable.is_empty() { "Turning points" } else { "Harder turning points" }, ARROWS, turning_points))
            (diagrams("Good moves that few would find", "", praised))
        }
    };
    article.into_string()
}

fn figures(review: &Review) -> Table {
    let columns = [("Player", Align::Left), ("Part", Align::Left)];
    let columns: Vec<_> = columns.into_iter().chain(Summary::HEADINGS.map(|name| (name, Align::Right))).collect();
    let rows = [&review.white, &review.black].into_iter().flat_map(|player| {
        player.parts().enumerate().map(|(index, (part, summary))| {
            let texts = [if index == 0 { player.name.clone() } else { String::new() }, part.into()];
            let cell = |text| if index == 0 { Cell::strong(text) } else { Cell::new(text) };
            texts.into_iter().chain(summary.cells()).map(cell).collect()
        })
    });
    Table::new(&columns, rows)
}

/// Nothing, if there are no moves.
fn diagrams<'a>(heading: &str, guide: &str, moves: impl Iterator<Item = &'a MoveReview>) -> Markup {
    let figures: Vec<_> = moves.map(|one| if one.praised { good_move(one) } else { turning_point(one) }).collect();
    html! {
        @if !figures.is_empty() { (section(heading, guide, &html! { div.diagrams { @for it in figures { (it) } } })) }
    }
}

fn good_move(one: &MoveReview) -> Markup {
    html! {
        figure {
            (diagram(&one.detail.before, &[(one.detail.played, Colour::Good)]))
            figcaption { p { b { (one.label()) } } p { (one.among_peers().unwrap_or_default()) } }
        }
    }
}

fn turning_point(one: &MoveReview) -> Markup {
    let (best, own) = one.detail.chances;
    let better = one.detail.better.first().map(|&best| (best, Colour::Good));
    let arrows: Vec<_> = [(one.detail.played, Colour::Bad)].into_iter().chain(better).collect();
    html! {
        figure {
            (diagram(&one.detail.before, &arrows))
            figcaption {
                p { b { (one.label()) } " " (one.mark.map_or("", |mark| mark.name())) }
                p.guide {
                    (one.color.pick("White", "Black")) (format!("'s chances fall from {best:.0}% to {own:.0}%"))
                    @if let Some(left) = one.clock_seconds { (format!(", with {} left", ClockFace::Minutes.show(left as u64))) }
                    "."
                }
                p { "Better: " (numbered(one)) }
                @if let Some(among_peers) = one.among_peers() { p.guide { (among_peers) } }
            }
        }
    }
}

fn numbered(one: &MoveReview) -> String {
    let offset = usize::from(one.color == Color::Black);
    let moves =
        one.better.iter().zip(offset..).map(|(san, ply)| match (ply % 2, u64::from(one.number) + ply as u64 / 2) {
            (0, number) => format!("{number}.\u{a0}{san}"),
            (_, number) if ply == offset => format!("{number}…\u{a0}{san}"),
            _ => san.clone(),
        });
    moves.collect::<Vec<_>>().join(" ")
}
