//! The options that the UCI session reads.

use zeitnot_rules::Variant;

use crate::serve::Host;
use crate::{OptionKind, OptionSpec, OptionValue};

const CHESS960: &str = "UCI_Chess960";
const VARIANT: &str = "UCI_Variant";
pub const SHOW_WDL: &str = "UCI_ShowWDL";
pub const SHOW_LINES: &str = "Output Search Depth Info";
pub const SHOW_TOTALS: &str = "Output Total Times and Nodes";
pub const SHOW_CURRENT_MOVE: &str = "Output Current Move Info";
pub const CONSOLE: &str = "Console Mode";
pub const COMMAND_FILE: &str = "CommandFile";
pub const LINES: &str = "MultiPV";

/// The options that belong to the protocol, not to the engine.
pub fn own_options() -> Vec<OptionSpec> {
    let check = |name, default| OptionSpec::new(name, OptionKind::Check { default });
    let choices = Variant::ALL.iter().map(Variant::to_string).collect();
    vec![
        check(CHESS960, false),
        OptionSpec::new(VARIANT, OptionKind::Combo { default: Variant::Chess.to_string(), choices }),
        check(SHOW_WDL, false),
        check(SHOW_LINES, true),
        check(SHOW_TOTALS, true),
        check(SHOW_CURRENT_MOVE, true),
        check(CONSOLE, false),
        OptionSpec::new(COMMAND_FILE, OptionKind::Text { default: String::new() }),
    ]
}

pub fn variant(host: &Host) -> Variant {
    let named = match host.value(VARIANT) {
        Some(OptionValue::Text(name)) => name.parse().unwrap_or_default(),
        _ => Variant::Chess,
    };
    if named.is_standard() && host.is_on(CHESS960) { Variant::Chess960 } else { named }
}
