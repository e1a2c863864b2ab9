//! The page's script and styles, which the build put in the program.

use std::borrow::Cow;
use std::path::Path;

pub fn script() -> Cow<'static, str> {
    bundled("app.js", include_str!(concat!(env!("OUT_DIR"), "/app.js")))
}

pub fn style() -> Cow<'static, str> {
    bundled("app.css", include_str!(concat!(env!("OUT_DIR"), "/app.css")))
}

/// A debug build prefers the folder `ZEITNOT_PAGE`, so that the page can be worked on without compiling Rust.
fn bundled(name: &str, embedded: &'static str) -> Cow<'static, str> {
    let folder = std::env::var_os("ZEITNOT_PAGE").filter(|_| cfg!(debug_assertions));
    let fresh = folder.and_then(|folder| std::fs::read_to_string(Path::new(&folder).join(name)).ok());
    fresh.map_or(Cow::Borrowed(embedded), Cow::Owned)
}

/// The whole page in one file, which shows that handout and asks no server.
pub fn standalone(handout_json: &str) -> String {
    // No text of a user's can then end the element that holds it.
    let (data, script, style) = (handout_json.replace('<', "\\u003c"), script(), style());
    format!(include_str!("../web/src/home/index.html"), style = style, data = data, script = script)
}
