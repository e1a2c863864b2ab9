//! The options that an engine offers, and checking values against them.

use crate::EngineError;

/// Only so many characters of an unknown name are compared and quoted. A command could hold a million.
const LONGEST_GUESSED_NAME: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionSpec {
    pub name: String,
    pub kind: OptionKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    Check { default: bool },
    Spin { default: i64, min: i64, max: i64 },
    Combo { default: String, choices: Vec<String> },
    Text { default: String },
    Button,
}

/// A value that fits its option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionValue {
    Check(bool),
    Spin(i64),
    /// Free text, or a combo's choice as the engine spells it.
    Text(String),
    Press,
}

impl OptionSpec {
    pub fn new(name: &str, kind: OptionKind) -> OptionSpec {
        OptionSpec { name: name.to_owned(), kind }
    }

    /// Finds an option whatever the case of its name, or suggests the nearest.
    pub fn find<'a>(offered: &'a [OptionSpec], name: &str) -> Result<&'a OptionSpec, EngineError> {
        offered.iter().find(|spec| spec.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let name: String = name.chars().take(LONGEST_GUESSED_NAME).collect();
            let likeness = |spec: &OptionSpec| strsim::jaro_winkler(&spec.name.to_lowercase(), &name.to_lowercase());
            let nearest = offered.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            let suggestion = nearest.filter(|spec| likeness(spec) > 0.7).map(|spec| spec.name.clone());
            EngineError::UnknownOption { name, suggestion }
        })
    }

    pub fn parse(&self, value: &str) -> Result<OptionValue, EngineError> {
        // A line break would let a value pose as a second command.
        if value.contains(['\n', '\r', '\0']) {
            return Err(self.refuse(value, "it must be one line"));
        }
        match &self.kind {
            OptionKind::Check { .. } => match value.to_ascii_lowercase().as_str() {
                "true" | "1" | "on" => Ok(OptionValue::Check(true)),
                "false" | "0" | "off" => Ok(OptionValue::Check(false)),
                _ => Err(self.refuse(value, "write true or false")),
            },
            OptionKind::Spin { min, max, .. } => match value.parse() {
                Ok(number) if (*min..=*max).contains(&number) => Ok(OptionValue::Spin(number)),
                _ => Err(self.refuse(value, format!("write a whole number from {min} to {max}"))),
            },
            OptionKind::Combo { choices, .. } => match choices.iter().find(|c| c.eq_ignore_ascii_case(value)) {
                Some(choice) => Ok(OptionValue::Text(choice.clone())),
                None => Err(self.refuse(value, format!("choose from {}", choices.join(", ")))),
            },
            OptionKind::Text { .. } => Ok(OptionValue::Text(value.to_owned())),
            OptionKind::Button => Ok(OptionValue::Press),
        }
    }

    pub fn refuse(&self, value: &str, cause: impl ToString) -> EngineError {
        EngineError::BadOption { name: self.name.clone(), value: value.to_owned(), cause: cause.to_string() }
    }

    /// Reads back a [refusal](OptionSpec::refuse) that another Zeitnot has printed.
    pub(crate) fn refusal_in(&self, message: &str, value: &str) -> Option<EngineError> {
        let (_, cause) = message.split_once(&format!("option {:?} cannot be ", self.name))?.1.split_once("\": ")?;
        Some(self.refuse(value, cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_start_of_an_endless_name_is_quoted() {
        let error = OptionSpec::find(&[OptionSpec::new("Hash", OptionKind::Button)], &"é".repeat(1 << 19)).unwrap_err();
        assert_eq!(error.to_string(), format!("there is no option \"{}\"", "é".repeat(100)));
    }
}
