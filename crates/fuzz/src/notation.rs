//! A FEN on the first line, then moves in SAN or UCI form. Each line is also tried as a time control.

use zeitnot_rules::{BareUnit, Fen, Position, San, TimeControl, UciMove, Variant};

use crate::{Target, texts};

pub const TARGET: Target = Target {
    name: "notation",
    run,
    seeds: || {
        texts(&[
            "r3k2r/1P1p1ppp/8/4P3/8/8/6p1/R3K2R b KQkq - 3 20\nd5 exd6 0-0 bxa8=Q g2h1n O-O-O Rf8-e8",
            "FEN: 1rk4r/8/8/3pP3/8/2N1N3/8/1RK4R/ w HBhb d6\ned6 c8b8 Ncd5+",
            "40/1:30+0.25, 1h30m + d5s@61\n144000n+1600n",
        ])
    },
    dictionary: " w | b |KQkq|HAha| - |e3|/8/|FEN:|O-O|0-0-0|=Q|(N)|e1g1|Nbd2|x|+|#|40/|+d|@|ms|min|sec|n|:|,",
};

fn run(bytes: &[u8]) -> usize {
    let text = String::from_utf8_lossy(bytes);
    let (fen, moves) = text.split_once('\n').unwrap_or((&text, ""));
    let starts =
        fen.parse::<Fen>().into_iter().flat_map(|fen| Variant::ALL.iter().flat_map(move |&it| fen.to_position(it)));
    let played: usize = starts.map(|(start, _)| play(start, moves)).sum();
    let controls = text.lines().flat_map(|line| TimeControl::parse(line, BareUnit::Minutes));
    played + controls.map(check_time_control).count()
}

fn check_time_control(control: TimeControl) {
    assert_eq!(TimeControl::parse(&control.to_string(), BareUnit::Seconds), Ok(control));
}

fn play(mut position: Position, moves: &str) -> usize {
    let (variant, mut count) = (position.variant(), 0);
    for word in moves.split_whitespace() {
        let as_uci = word.parse::<UciMove>().ok().and_then(|named| named.to_move(&position).ok());
        let Some(played) = as_uci.or_else(|| word.parse::<San>().ok()?.to_move(&position).ok()) else { continue };
        assert!(position.legal_moves().contains(&played), "{played:?} in {position}");
        let [san, uci] =
            [San::from_move(played, &position).to_string(), UciMove::from_move(played, variant).to_string()];
        assert_eq!(san.parse::<San>().unwrap().to_move(&position), Ok(played), "{san} in {position}");
        assert_eq!(uci.parse::<UciMove>().unwrap().to_move(&position), Ok(played), "{uci} in {position}");
        position.play(played);
        count += 1;
    }
    assert_eq!(position.to_string().parse::<Fen>().unwrap().to_position(variant), Ok((position, Vec::new())));
    count
}
