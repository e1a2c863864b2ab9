//! The page, from the bundle that the build put in the program.

use axum::Extension;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};

use super::guard::Visitor;
use crate::bundle;

/// Why this build has no page, if it has none.
pub fn missing_page() -> Option<&'static str> {
    option_env!("ZEITNOT_NO_PAGE")
}

pub async fn index(Extension(visitor): Extension<Visitor>) -> Html<String> {
    Html(include_str!("../../web/src/index.html").replace("{token}", &visitor.token))
}

pub async fn script() -> impl IntoResponse {
    ([(CONTENT_TYPE, "text/javascript; charset=utf-8")], bundle::script())
}

pub async fn style() -> impl IntoResponse {
    ([(CONTENT_TYPE, "text/css; charset=utf-8")], bundle::style())
}
