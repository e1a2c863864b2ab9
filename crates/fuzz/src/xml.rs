//! The XML of analysed games. A game that is read must be written in a form that gives the same moves and scores.

use std::hint::black_box;
use std::io;

use zeitnot_compat::barnes::{AnalysedGame, Figures, XmlReader};
use zeitnot_rules::Color;

use crate::{Target, input, texts};

const SEED: &str = r#"<gamelist><!-- a --><game><tags><tag name = "White" value = "A &amp; <b> & c" /></tags>
<moves>e2e4 e7e5 G1F3 1-0</moves><analysis engine = "E" bookDepth = "1" searchDepth = "9" >
<move player = "black" ><played>e7e5</played><evaluation move = "c7c5" value = "-20 L" />
<evaluation move = "e7e5" value = "-35" /></move>
<move player = "white" ><played>g1f3</played><evaluation move = "g1f3" value = "mate 3" /></move>
</analysis></game></gamelist>"#;

pub const TARGET: Target = Target {
    name: "xml",
    run,
    seeds: || texts(&[SEED]),
    dictionary: "<game>|</game>|<moves>|</moves>|<played>|</played>|<move player=\"white\"/>|<![CDATA[|]]>|<!--|-->|<?xml |\
        <!DOCTYPE |&#10;|&quot;|<tag name=\"FEN\" value=\"8 b\"/>|<tag name=\"Date\" value=\"2017\"/>|mate | U|1/2-1/2",
};

fn read(bytes: &[u8]) -> Vec<AnalysedGame> {
    XmlReader::new(input(bytes)).into_iter().flatten().flatten().collect()
}

fn run(bytes: &[u8]) -> usize {
    read(bytes).iter().map(check).count()
}

fn check(game: &AnalysedGame) {
    let differences = |game: &AnalysedGame| Color::ALL.map(|color| Figures::of(game, color, 0.0).differences);
    black_box(Figures::of(game, Color::White, 0.0).line());
    game.write_annotated_pgn(&mut io::sink()).and_then(|()| game.write_pgn_with_figures(&mut io::sink(), 0.0)).unwrap();
    let mut xml = Vec::new();
    game.write_xml(&mut xml).unwrap();
    let again: Vec<_> = read(&xml).iter().map(|again| (again.moves.clone(), differences(again))).collect();
    assert_eq!(again, [(game.moves.clone(), differences(game))], "{}", String::from_utf8_lossy(&xml));
}
