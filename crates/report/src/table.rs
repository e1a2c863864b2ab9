//! Tables.

use maud::{Markup, Render, html};

use crate::chart::Colour;

#[derive(Clone, Copy, Debug)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    fn class(self) -> Option<&'static str> {
        match self {
            Self::Left => Some("left"),
            Self::Centre => Some("centre"),
            Self::Right => None,
        }
    }
}

/// Made from anything that renders: text, which is escaped, or markup.
pub struct Cell {
    content: Markup,
    style: Option<String>,
    hint: Option<String>,
}

impl Cell {
    pub fn new(content: impl Render) -> Self {
        Self { content: content.render(), style: None, hint: None }
    }

    pub fn strong(content: impl Render) -> Self {
        Self::new(html! { b { (content) } })
    }

    /// Tints the cell; `strength` is from 0 to 1.
    pub fn shaded(self, colour: Colour, strength: f64) -> Self {
        let style = format!("background:color-mix(in srgb,{} {:.0}%,transparent)", colour.css(), 100.0 * strength);
        Self { style: Some(style), ..self }
    }

    /// Adds words that show under the pointer.
    pub fn hint(self, hint: String) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

pub struct Table {
    pub columns: Vec<(String, Align)>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(columns: &[(&str, Align)], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let columns = columns.iter().map(|&(heading, align)| (heading.into(), align)).collect();
        Self { columns, rows: rows.into_iter().collect() }
    }
}

impl Render for Table {
    fn render(&self) -> Markup {
        html! {
            div.table { table {
                thead { tr { @for (heading, align) in &self.columns { th scope="col" class=[align.class()] { (heading) } } } }
                tbody {
                    @for row in &self.rows {
                        tr {
                            @for (cell, (_, align)) in row.iter().zip(&self.columns) {
                                td class=[align.class()] style=[&cell.style] title=[&cell.hint] { (cell.content) }
                            }
                        }
                    }
                }
            } }
        }
    }
}

/// A table of plain text, which a terminal can show too. Its first column names the rows, and the others are figures.
pub struct Grid {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    pub(crate) fn new(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Grid {
        Grid { headings: headings.iter().map(|&heading| heading.into()).collect(), rows: rows.into_iter().collect() }
    }
}

impl Render for Grid {
    fn render(&self) -> Markup {
        let aligns = [Align::Left].into_iter().chain(std::iter::repeat(Align::Right));
        let rows = self.rows.iter().map(|row| row.iter().map(Cell::new).collect()).collect();
        Table { columns: self.headings.iter().cloned().zip(aligns).collect(), rows }.render()
    }
}
