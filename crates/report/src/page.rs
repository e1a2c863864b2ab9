//! The page around a report, and the blocks that it is laid out in.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The page needs nothing from elsewhere, so the browser is told to fetch and run nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// A whole HTML file. `facts` are the labelled settings under the title.
pub fn page(kind: &str, title: &str, facts: &[(&str, String)], body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) " · " (kind) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    p.kind { (kind) }
                    h1 { (title) }
                    dl.facts { @for (label, value) in facts { div { dt { (label) } dd { (value) } } } }
                }
                main { (body) }
                footer { "Made by Zeitnot " (env!("CARGO_PKG_VERSION")) }
            }
        }
    };
    page.into_string() + "\n"
}

/// A [`page`], with rules of style after its own.
pub fn with_styles(page: &str, styles: &[&str]) -> String {
    page.replacen("</style>", &(styles.concat() + "</style>"), 1)
}

/// A heading, a sentence on how to read what follows, and that content.
pub fn section(heading: &str, guide: &str, content: &Markup) -> Markup {
    html! { section { h2 { (heading) } @if !guide.is_empty() { p.guide { (guide) } } (content) } }
}

/// One of the few numbers that a reader came for.
pub struct Headline {
    pub label: String,
    pub value: String,
    pub detail: String,
}

impl Headline {
    pub fn new(label: impl Into<String>, value: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), detail: detail.into() }
    }
}

pub fn headlines(headlines: &[Headline]) -> Markup {
    html! {
        dl.headlines {
            @for headline in headlines {
                div { dt { (headline.label) } dd.value { (headline.value) } dd.detail { (headline.detail) } }
            }
        }
    }
}

/// Things to know before trusting the figures, each as a sentence. Nothing, if there are none.
pub fn cautions(cautions: &[impl ToString]) -> Markup {
    html! {
        @if !cautions.is_empty() {
            ul.cautions { @for caution in cautions { li { (caution.to_string()) "." } } }
        }
    }
}
