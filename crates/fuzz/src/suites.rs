//! EPD and RSU. A record of EPD that is read must be written in a form that reads as the same record.

use std::hint::black_box;

use zeitnot_compat::rsu;
use zeitnot_formats::OpeningFormat;
use zeitnot_formats::epd::{self, Record};
use zeitnot_rules::Variant;

use crate::{Target, input, texts};

pub const TARGET: Target = Target {
    name: "suites",
    run,
    seeds: || {
        texts(&[
            "# a\nr3k2r/8/8/8/8/8/8/R3K2R w KQkq - bm Rb1, 0-0!; am a1a2; id \"a; \\\"b\\\"\"; hmvc 3; c0 “c”\n\
             \"FEN: 1rk4r/8/8/8/8/8/8/1RK4R/ b HBhb - 4 9 dm -2\"",
            "; a\nDepth 12 Time 0.5s Move Ra8 Score 050\nFEN: 6k1/5ppp/8/8/8/8/5PPP/R5K1/ w - -\n\
             Score: -20, FEN: 4k3/8/8/8/8/8/8/R3K3 w",
        ])
    },
    dictionary: " bm | am | dm | id | c0 | hmvc | fmvn |#3|;|\"|\\|“|”|FEN:|//|Depth |Time |Move |Score | w | - |KQkq|e3",
};

fn run(bytes: &[u8]) -> usize {
    let mut suite = input(bytes);
    black_box((OpeningFormat::sniff(&mut suite), rsu::sniff(&mut suite)));
    let records = epd::Reader::new(input(bytes), drop).flatten().map(check).count();
    records + rsu::Reader::new(suite, Variant::Chess, drop).flatten().count()
}

fn check(record: Record) {
    black_box((record.moves("bm").ok(), record.moves("am").ok(), record.mate_in()));
    let text = record.to_string();
    let again = epd::parse_line(&text, record.position.variant());
    assert_eq!(again, Ok((Record { line: 0, ..record }, Vec::new())), "{text}");
}
