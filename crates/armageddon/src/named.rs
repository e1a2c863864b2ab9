//! Formats that real events have used.

use zeitnot_rules::{BareUnit, TimeControl};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub name: &'static str,
    clocks: [&'static str; 2],
}

impl Format {
    pub const ALL: [Format; 3] = [
        Format { name: "world-championship-2018", clocks: ["5m+3s@61", "4m+3s@61"] },
        Format { name: "norway-2019", clocks: ["10m+3s@61", "7m+3s@61"] },
        Format { name: "norway-2025", clocks: ["10m+1s@41", "7m+1s@41"] },
    ];

    pub fn named(name: &str) -> Option<Format> {
        Format::ALL.into_iter().find(|format| format.name == name)
    }

    /// White's and Black's.
    pub fn clocks(self) -> [TimeControl; 2] {
        self.clocks.map(|text| TimeControl::parse(text, BareUnit::Minutes).expect("the formats' clocks are sound"))
    }
}
