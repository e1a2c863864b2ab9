//! Text for the cells of a spreadsheet.

/// Keeps a spreadsheet from taking a name or a tag for a formula.
pub fn inert(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}
