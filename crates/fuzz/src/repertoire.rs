//! A repertoire in PGN, and after a zero byte what its drill has taught.

use zeitnot_coach::repertoire::{Progress, Repertoire};
use zeitnot_formats::pgn::Reader;
use zeitnot_rules::Color;

use crate::{Target, input, texts};

const NOW: u64 = 1_000_000;

pub const TARGET: Target = Target {
    name: "repertoire",
    run,
    seeds: || {
        texts(&[concat!(
            "1. e4 (1. d4? d5) e5 (1... c5 2. Nf3 --) 2. Nf3 Nc6 3. Ng1 Nb8 *\n\0",
            include_str!("../../coach/tests/fixtures/drill-1.json")
        )])
    },
    dictionary: "(|)|?|$6|--|Nf3|Nf6|Ng1|Ng8|*|[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - -\"]|\"streak\":|\"due\":",
};

fn run(bytes: &[u8]) -> usize {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (mut repertoire, games) = (Repertoire::new(Color::White), input(parts.next().unwrap_or_default()));
    let added = Reader::new(games, drop).flatten().filter(|game| repertoire.add(game).is_ok()).count();
    let stored = Progress::from_json(&String::from_utf8_lossy(parts.next().unwrap_or_default()));
    let mut progress = stored.clone().unwrap_or_default();
    for _ in 0..repertoire.counts(&progress, NOW).positions {
        let Some(question) = repertoire.question(&progress, NOW) else { break };
        let (position, answer) = (question.game.position(), question.answers[0]);
        assert!(position.legal_moves().contains(&answer));
        assert_eq!(repertoire.answer(&mut progress, position, Some(answer), NOW), Some(true));
    }
    assert!(repertoire.question(&progress, NOW).is_none());
    assert_eq!(Progress::from_json(&progress.to_json()), Ok(progress));
    stored.map_or(0, |_| added)
}
