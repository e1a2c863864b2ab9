//! The options that `tune` is given.

use zeitnot_arena::tuning::{Parameter, read_parameters};

use crate::{Target, input, texts};

pub const TARGET: Target = Target {
    name: "tuning",
    run,
    seeds: || texts(&["# name, type\nMargin, int, 100, 50, 200.5, 8, 0.002\n\"Base Cut\",float,0.75,-1,2,0.1,2e-3,\n"]),
    dictionary: "int|float|,|\"|#|.|e9|-",
};

fn run(bytes: &[u8]) -> usize {
    let parameters = read_parameters(input(bytes)).unwrap_or_default();
    for parameter @ Parameter { min, max, .. } in &parameters {
        for value in [f64::MIN, parameter.start, f64::MAX].map(|value| parameter.settable(value, 0.5)) {
            assert!((*min..=*max).contains(&value) && !(parameter.is_whole && value.fract() != 0.0), "{parameter}");
        }
    }
    parameters.len()
}
