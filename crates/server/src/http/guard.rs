//! Lets in only the page that this server gave out, to someone who has its token.

use std::fs::{self, File};
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Server;

const TOKEN_DIGITS: usize = 32;
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'self'",
    ),
    // The token is in the address.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

/// The folder's token. It lasts, so that open tabs and a tablet's bookmark outlive a restart.
pub fn token(folder: &Path) -> io::Result<String> {
    let path = folder.join("token");
    let is_token = |text: &String| text.len() == TOKEN_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    if let Some(token) = fs::read_to_string(&path).ok().filter(is_token) {
        return Ok(token);
    }
    let (token, mut options) = (format!("{:0TOKEN_DIGITS$x}", rand::random::<u128>()), File::options());
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)?.write_all(token.as_bytes())?;
    Ok(token)
}

pub async fn admit(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let mut response = match refusal(&server, &request) {
        Some(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn refusal(server: &Server, request: &Request) -> Option<&'static str> {
    let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    let token = request.uri().query().unwrap_or_default().split('&').find_map(|pair| pair.strip_prefix("token="));
    if !is_own_host(host, server.address) {
        Some("This server does not answer to that name. Open the address that `zeitnot gui` printed.")
    } else if text(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        Some("Other pages may not use this server.")
    } else if !token.is_some_and(|token| is_same(token, &server.token)) {
        Some("The token is missing or wrong. Open the whole address that `zeitnot gui` printed.")
    } else {
        None
    }
}

/// Any other name could be one that a stranger has pointed at this machine.
fn is_own_host(host: &str, address: SocketAddr) -> bool {
    let localhost = address.ip().is_loopback().then(|| format!("localhost:{}", address.port()));
    let fits = |own: String| own.eq_ignore_ascii_case(host) || own.strip_suffix(":80") == Some(host);
    localhost.into_iter().chain([address.to_string()]).any(fits)
}

/// Takes as long wherever the two differ.
fn is_same(given: &str, token: &str) -> bool {
    given.len() == token.len() && given.bytes().zip(token.bytes()).fold(0, |differ, (a, b)| differ | (a ^ b)) == 0
}
