//! Writes an analysed game as XML or PGN, to the byte as the originals do.

use std::io::{self, Write};

use zeitnot_analysis::scoring::Candidate;
use zeitnot_rules::Color;

use super::figures::difference;
use super::{AnalysedGame, Figures, value_text};

impl AnalysedGame {
    pub fn write_xml(&self, out: &mut impl Write) -> io::Result<()> {
        self.open_xml(out)?;
        writeln!(out, "<moves>\n{}\n</moves>", self.movetext())?;
        let (engine, book, depth) = (escape(&self.engine), self.book_plies, self.limit.depth.unwrap_or(0));
        write!(out, r#"<analysis engine = "{engine}" bookDepth = "{book}" searchDepth = "{depth}" "#)?;
        write!(out, r#"variations = "{}" "#, self.variations)?;
        for (name, value) in [("nodes", self.limit.nodes), ("movetime", self.limit.milliseconds)] {
            value.map_or(Ok(()), |value| write!(out, r#"{name} = "{value}" "#))?;
        }
        writeln!(out, ">")?;
        for (color, one) in &self.scored {
            writeln!(out, "<move player = \"{}\" >\n<played>{}</played>", color.pick("white", "black"), one.played)?;
            for line in &one.lines {
                writeln!(out, r#"<evaluation move = "{}" value = "{}" />"#, line.first(), value_text(line))?;
            }
            writeln!(out, "</move>")?;
        }
        writeln!(out, "</analysis>\n</game>")
    }

    pub fn write_annotated_xml(&self, out: &mut impl Write) -> io::Result<()> {
        self.open_xml(out)?;
        writeln!(out, "\n<annotation>")?;
        self.write_annotation(out)?;
        writeln!(out, "</annotation>\n</game>")
    }

    pub fn write_annotated_pgn(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_pgn_tags(out)?;
        self.write_annotation(out)?;
        writeln!(out)
    }

    pub fn write_plain_pgn(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_pgn_tags(out)?;
        writeln!(out, "{}\n", self.movetext())
    }

    /// The form of `dataextract --annotate`: each player's figures, then the best move wherever it was better.
    pub fn write_pgn_with_figures(&self, out: &mut impl Write, threshold: f64) -> io::Result<()> {
        self.write_pgn_tags(out)?;
        write!(out, "{{ search depth = {}", self.limit.depth.unwrap_or(0))?;
        for color in Color::ALL {
            let Figures { player, ae, cv, nm, .. } = Figures::of(self, color, threshold);
            // In the first column, these would hide the line or start a game.
            let indent = if player.starts_with(['%', '[']) { " " } else { "" };
            write!(out, " /\n{indent}{}: AE = {ae:?}, CV = {cv:?}, NM = {nm}", player.replace('}', ")"))?;
        }
        writeln!(out, " }}\n")?;
        let first = self.scored.first().map(|(_, one)| one.ply);
        for (ply, (text, scored)) in self.plies().enumerate() {
            write!(out, "{}{text} ", if Some(ply) == first { "\n" } else { "" })?;
            let Some(one) = scored else { continue };
            one.choice().map_or(Ok(()), |line| write!(out, "{{ {} }} ", value_text(line)))?;
            if let Some(best) = one.lines.first().filter(|_| difference(one) != Some(0)) {
                write_variation(out, best)?;
            }
        }
        writeln!(out, "{}\n", self.result)
    }

    fn movetext(&self) -> String {
        self.moves.iter().flat_map(|text| [text, " "]).chain([&*self.result]).collect()
    }

    fn open_xml(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "<game>\n<tags>")?;
        for (name, value) in self.tags.iter() {
            writeln!(out, r#"<tag name = "{}" value = "{}" />"#, escape(name), escape(value))?;
        }
        writeln!(out, "</tags>")
    }

    fn write_pgn_tags(&self, out: &mut impl Write) -> io::Result<()> {
        for (name, value) in self.tags.iter() {
            writeln!(out, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        writeln!(out)
    }

    fn write_annotation(&self, out: &mut impl Write) -> io::Result<()> {
        for (text, scored) in self.plies() {
            write!(out, "{text} ")?;
            let Some(one) = scored else { continue };
            one.choice().map_or(Ok(()), |line| write!(out, "{{ {} }} ", value_text(line)))?;
            for line in one.lines.iter().filter(|line| line.score == one.lines[0].score && line.first() != text) {
                write_variation(out, line)?;
            }
            writeln!(out)?;
        }
        writeln!(out, "{}", self.result)
    }
}

fn write_variation(out: &mut impl Write, line: &Candidate) -> io::Result<()> {
    write!(out, "( {} {{ {} }}) ", line.first(), value_text(line))
}

/// The comment before a file's games. XML forbids `--` in it, and `-` at its end.
pub fn processing_comment(file: &str) -> String {
    let mut name = escape(file);
    while name.contains("--") || name.ends_with('-') {
        name = name.replace("--", "- -") + if name.ends_with('-') { " " } else { "" };
    }
    format!("<!-- Processing {name}-->")
}

/// Also leaves out the characters that XML cannot hold at all.
fn escape(text: &str) -> String {
    let allowed = |letter: &char| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}');
    let text: String = text.chars().filter(allowed).collect();
    quick_xml::escape::partial_escape(&text).replace('"', "&quot;")
}
