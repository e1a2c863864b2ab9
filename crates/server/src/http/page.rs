//! The page, from the bundle that the build put in the program.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};

use super::Server;

/// Why this build has no page, if it has none.
pub fn missing_page() -> Option<&'static str> {
    option_env!("ZEITNOT_NO_PAGE")
}

pub async fn index(State(server): State<Arc<Server>>) -> Html<String> {
    Html(include_str!("../../web/src/index.html").replace("{token}", &server.gate.token))
}

pub async fn script() -> impl IntoResponse {
    let text = bundled("app.js", include_str!(concat!(env!("OUT_DIR"), "/app.js")));
    ([(CONTENT_TYPE, "text/javascript; charset=utf-8")], text)
}

pub async fn style() -> impl IntoResponse {
    let text = bundled("app.css", include_str!(concat!(env!("OUT_DIR"), "/app.css")));
    ([(CONTENT_TYPE, "text/css; charset=utf-8")], text)
}

/// A debug build prefers the folder `ZEITNOT_PAGE`, so that the page can be worked on without compiling Rust.
fn bundled(name: &str, embedded: &'static str) -> Cow<'static, str> {
    let folder = std::env::var_os("ZEITNOT_PAGE").filter(|_| cfg!(debug_assertions));
    let fresh = folder.and_then(|folder| std::fs::read_to_string(Path::new(&folder).join(name)).ok());
    fresh.map_or(Cow::Borrowed(embedded), Cow::Owned)
}
