//! Other tools' files. Their flags and output are tested through the program.

mod rsu;
mod xboard_log;

use zeitnot_formats::Input;

fn input(text: impl AsRef<str>) -> Input {
    Input::from_text("f", text.as_ref())
}
