//! The signs that annotators put after moves, and their numbers.

/// A sign comes before any that it starts with. Those with no number only say what the board shows.
const GLYPHS: &[(&str, Option<u8>)] = &[
    ("!!", Some(3)),
    ("??", Some(4)),
    ("!?", Some(5)),
    ("?!", Some(6)),
    ("!", Some(1)),
    ("?", Some(2)),
    ("‼", Some(3)),
    ("⁇", Some(4)),
    ("⁉", Some(5)),
    ("⁈", Some(6)),
    ("□", Some(7)),
    ("+/=", Some(14)),
    ("+=", Some(14)),
    ("⩲", Some(14)),
    ("=/+", Some(15)),
    ("=+", Some(15)),
    ("⩱", Some(15)),
    ("+/-", Some(16)),
    ("±", Some(16)),
    ("-/+", Some(17)),
    ("∓", Some(17)),
    ("+--", Some(20)),
    ("--+", Some(21)),
    ("+-", Some(18)),
    ("-+", Some(19)),
    ("=/∞", Some(44)),
    ("=∞", Some(44)),
    ("=", Some(10)),
    ("∞", Some(13)),
    ("~", Some(13)),
    ("⨀", Some(22)),
    ("⟳", Some(32)),
    ("↑", Some(36)),
    ("→", Some(40)),
    ("⇆", Some(132)),
    ("⨁", Some(138)),
    ("∆", Some(140)),
    ("Δ", Some(140)),
    ("⌓", Some(142)),
    ("TN", Some(146)),
    ("N", Some(146)),
    ("e.p.", None),
    ("e.p", None),
    ("ep", None),
    ("mate", None),
    ("+", None),
    ("#", None),
    ("†", None),
    ("‡", None),
    (".", None),
    ("…", None),
];

/// The numbers of the signs in `text`, if it holds nothing else.
pub fn parse(mut text: &str) -> Option<Vec<u8>> {
    let mut nags = Vec::new();
    while !text.is_empty() {
        let (sign, nag) = GLYPHS.iter().find(|(sign, _)| text.starts_with(sign))?;
        nags.extend(nag);
        text = &text[sign.len()..];
    }
    Some(nags)
}
