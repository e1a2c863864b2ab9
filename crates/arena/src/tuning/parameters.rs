//! The options to tune, in OpenBench's form: `name, int or float, start, min, max, c_end, r_end` on each line.

use std::fmt;

use serde::{Deserialize, Serialize};
use zeitnot_formats::{Input, Problem, excerpt};

const FORM: &str = "name, int or float, start, min, max, c_end, r_end";
const MOST_PARAMETERS: usize = 100_000;

/// A journal stores it, so these names may not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub is_whole: bool,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    /// How far it is moved each way in the last games.
    pub c_end: f64,
    /// The share of that by which one of those games moves its value.
    pub r_end: f64,
    /// Of its file.
    #[serde(skip)]
    pub line: u64,
}

/// Blank lines, and those that start with `#`, are passed over.
pub fn read_parameters(mut input: Input) -> Result<Vec<Parameter>, Problem> {
    let (mut parameters, mut text) = (Vec::<Parameter>::new(), String::new());
    let mut names = std::collections::HashSet::new();
    while input.read_line(&mut text)? {
        let (line, trimmed) = (input.line_number(), text.trim().trim_end_matches(','));
        if !trimmed.is_empty() && !trimmed.starts_with('#') {
            let fail = |cause: String| Problem::at_line(input.name(), line, cause);
            let parameter = Parameter::parse(trimmed, line).map_err(fail)?;
            if !names.insert(parameter.name.to_lowercase()) {
                return Err(fail(format!("{} is there twice", parameter.name)));
            }
            if parameters.len() == MOST_PARAMETERS {
                return Err(fail(format!("at most {MOST_PARAMETERS} options can be tuned")));
            }
            parameters.push(parameter);
        }
        text.clear();
    }
    if parameters.is_empty() {
        return Err(Problem::fatal(input.name(), format_args!("it names no option; write lines of {FORM}")));
    }
    Ok(parameters)
}

impl Parameter {
    fn parse(text: &str, line: u64) -> Result<Parameter, String> {
        let fields: Vec<_> = text.split(',').map(|field| field.trim_matches([' ', '\t', '"'])).collect();
        let [name, kind, start, min, max, c_end, r_end] = fields[..] else {
            return Err(format!("{} has {} fields, where these 7 are needed: {FORM}", excerpt(text), fields.len()));
        };
        let number = |label: &str, text: &str| {
            let value = text.parse().ok().filter(|value: &f64| value.is_finite());
            value.ok_or_else(|| format!("its {label} is {}, which is not a number", excerpt(text)))
        };
        let is_whole = match kind.to_lowercase().as_str() {
            "int" => true,
            "float" => false,
            _ => return Err(format!("its type is {}; write int or float", excerpt(kind))),
        };
        let (start, min, max) = (number("start", start)?, number("min", min)?, number("max", max)?);
        let (c_end, r_end) = (number("c_end", c_end)?, number("r_end", r_end)?);
        let cause = match () {
            () if name.is_empty() => "it has no name",
            () if !(min..=max).contains(&start) => "its start must lie between its min and its max",
            () if is_whole && min.ceil() > max.floor() => "no whole number lies between its min and its max",
            () if c_end <= 0.0 || r_end <= 0.0 => "its c_end and its r_end must be above 0",
            () => return Ok(Parameter { name: name.into(), is_whole, start, min, max, c_end, r_end, line }),
        };
        Err(cause.into())
    }

    /// The nearest value that the option can take. A whole one is rounded up if its fraction and `lot` make 1.
    pub fn settable(&self, value: f64, lot: f64) -> f64 {
        match self.is_whole {
            true => (value + lot).floor().clamp(self.min.ceil(), self.max.floor()) + 0.0,
            false => value.clamp(self.min, self.max),
        }
    }
}

/// As a line of its file.
impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parameter { name, start, min, max, c_end, r_end, .. } = self;
        write!(f, "{name}, {}, {start}, {min}, {max}, {c_end}, {r_end}", if self.is_whole { "int" } else { "float" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<String>, String> {
        let parameters = read_parameters(Input::from_text("spsa.txt", text)).map_err(|problem| problem.to_string())?;
        Ok(parameters.iter().map(Parameter::to_string).collect())
    }

    #[test]
    fn lines_are_read_as_engines_and_spreadsheets_write_them() {
        let read = read(
            "# margins\r\n\"King Safety\",int,100.0,0,400,20,2e-3,\r\n,,,\r\n\r\nScale ,\" FLOAT\", 0.5, -1, 1, 0.05, 0.002",
        );
        assert_eq!(
            read.unwrap(),
            ["King Safety, int, 100, 0, 400, 20, 0.002", "Scale, float, 0.5, -1, 1, 0.05, 0.002"]
        );
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, cause) in [
            ("B, 1, 0, 9, 1, 0.002", "has 6 fields"),
            ("B, bool, 1, 0, 9, 1, 0.002", "write int or float"),
            ("B, int, 1, 0, inf, 1, 0.002", "its max is"),
            ("B, int, 10, 0, 9, 1, 0.002", "between its min and its max"),
            ("B, int, 0.5, 0.2, 0.8, 1, 0.002", "no whole number"),
            ("B, float, 1, 0, 9, 0, 0.002", "above 0"),
            ("a, int, 1, 0, 9, 1, 0.002", "twice"),
        ] {
            let error = read(&format!("A, int, 1, 0, 9, 1, 0.002\n{line}\n")).unwrap_err();
            assert!(error.starts_with("spsa.txt:2:") && error.contains(cause), "{error}");
        }
    }
}
