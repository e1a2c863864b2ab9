//! Lets in only the page that this server gave out, to someone who has its token.

use std::fs::{self, File};
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use parking_lot::Mutex;

const TOKEN_DIGITS: usize = 32;
/// Long enough for a browser to start on a slow machine.
const CODE_LASTS: Duration = Duration::from_secs(120);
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

pub struct Gate {
    address: SocketAddr,
    pub token: String,
    code: Mutex<Option<Code>>,
}

impl Gate {
    pub fn new(address: SocketAddr, token: String) -> Gate {
        Gate { address, token, code: Mutex::default() }
    }

    pub fn url(&self) -> String {
        format!("http://{}/?token={}", self.address, self.token)
    }

    pub fn one_time_url(&self) -> String {
        format!("http://{}/?code={}", self.address, self.code.lock().insert(Code::new()).text)
    }
}

/// The folder's token. It lasts, so that open tabs and a tablet's bookmark outlive a restart.
pub fn token(folder: &Path) -> io::Result<String> {
    let path = folder.join("token");
    let is_token = |text: &String| text.len() == TOKEN_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    if let Some(token) = fs::read_to_string(&path).ok().filter(is_token) {
        return Ok(token);
    }
    let (token, mut options) = (secret(), File::options());
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)?.write_all(token.as_bytes())?;
    Ok(token)
}

pub fn secret() -> String {
    format!("{:0TOKEN_DIGITS$x}", rand::random::<u128>())
}

/// Can be changed for the token once. Any user of the machine can read a browser's command line, so only this goes there.
struct Code {
    text: String,
    ends: Instant,
}

impl Code {
    fn new() -> Code {
        Code { text: secret(), ends: Instant::now() + CODE_LASTS }
    }

    fn fits(&self, given: &str, now: Instant) -> bool {
        is_same(given, &self.text) && now < self.ends
    }
}

pub async fn admit(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let mut response = match admission(&gate, &request) {
        Admission::Refused(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
        Admission::ByCode => Redirect::to(&format!("/?token={}", gate.token)).into_response(),
        Admission::ByToken => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

enum Admission {
    ByToken,
    ByCode,
    Refused(&'static str),
}

fn admission(gate: &Gate, request: &Request) -> Admission {
    let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    let value = |key| request.uri().query().unwrap_or_default().split('&').find_map(|pair| pair.strip_prefix(key));
    if !is_own_host(host, gate.address) {
        Admission::Refused("This server does not answer to that name. Open the address that Zeitnot printed.")
    } else if text(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        Admission::Refused("Other pages may not use this server.")
    } else if value("token=").is_some_and(|token| is_same(token, &gate.token)) {
        Admission::ByToken
    } else if let Some(given) = value("code=") {
        match gate.code.lock().take_if(|code| code.fits(given, Instant::now())) {
            Some(_) => Admission::ByCode,
            None => Admission::Refused("This address works only once. Open the one that Zeitnot printed."),
        }
    } else {
        Admission::Refused("The token is missing or wrong. Open the whole address that Zeitnot printed.")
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_that_no_browser_used_lapses_after_two_minutes() {
        let (before, code) = (Instant::now(), Code::new());
        assert!(code.fits(&code.text, before + Duration::from_secs(119)));
        assert!(!code.fits(&code.text, Instant::now() + Duration::from_secs(120)));
    }
}
