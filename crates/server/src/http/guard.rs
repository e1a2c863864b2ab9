//! Lets in only the page that this server gave out, to someone who has its token or a pupil's.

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

use crate::app::App;
use crate::error::Error;
use crate::privacy::{SECRET_DIGITS, is_same, secret};
use crate::train::address::pupil_with;

/// Long enough for a browser to start on a slow machine.
const CODE_LASTS: Duration = Duration::from_secs(120);
const WRONG_TOKEN: &str =
    "The token is missing or wrong. Open the whole address that Zeitnot printed, or that your coach gave you.";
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
    token: String,
    code: Mutex<Option<Code>>,
    /// Whose pupils may come in too.
    app: Option<Arc<App>>,
}

/// Who has been let in, and by which token.
#[derive(Clone)]
pub struct Visitor {
    pub token: String,
    pub pupil: Option<i64>,
}

impl Gate {
    pub fn new(address: SocketAddr, token: String, app: Option<Arc<App>>) -> Gate {
        Gate { address, token, code: Mutex::default(), app }
    }

    async fn visitor(&self, token: String) -> Option<Visitor> {
        if is_same(&token, &self.token) {
            return Some(Visitor { token, pupil: None });
        }
        let (app, given) = (self.app.clone()?, token.clone());
        let pupil = super::blocking(move || pupil_with(&app, &given)).await.ok()??;
        Some(Visitor { token, pupil: Some(pupil) })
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
    let is_token = |text: &String| text.len() == SECRET_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    if let Some(token) = fs::read_to_string(&path).ok().filter(is_token) {
        return Ok(token);
    }
    let (token, mut options) = (secret(), File::options());
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)?.write_all(token.as_bytes())?;
    Ok(token)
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

pub async fn admit(State(gate): State<Arc<Gate>>, mut request: Request, next: Next) -> Response {
    let path = request.uri().path();
    // Which calls a pupil may make is decided with the call.
    let is_for_pupils = ["/", "/app.js", "/app.css"].contains(&path) || path.starts_with("/call/");
    let mut response = match admission(&gate, &request) {
        Admission::Refused(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
        Admission::ByCode => Redirect::to(&format!("/?token={}", gate.token)).into_response(),
        Admission::ByToken(token) => match gate.visitor(token).await {
            Some(visitor) if visitor.pupil.is_none() || is_for_pupils => {
                request.extensions_mut().insert(visitor);
                next.run(request).await
            }
            Some(_) => Error::Forbidden.into_response(),
            None => (StatusCode::FORBIDDEN, WRONG_TOKEN).into_response(),
        },
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

enum Admission {
    /// Which has yet to be checked.
    ByToken(String),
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
    } else if let Some(token) = value("token=") {
        Admission::ByToken(token.to_owned())
    } else if let Some(given) = value("code=") {
        match gate.code.lock().take_if(|code| code.fits(given, Instant::now())) {
            Some(_) => Admission::ByCode,
            None => Admission::Refused("This address works only once. Open the one that Zeitnot printed."),
        }
    } else {
        Admission::Refused(WRONG_TOKEN)
    }
}

/// Any other name could be one that a stranger has pointed at this machine.
fn is_own_host(host: &str, address: SocketAddr) -> bool {
    let localhost = address.ip().is_loopback().then(|| format!("localhost:{}", address.port()));
    let fits = |own: String| own.eq_ignore_ascii_case(host) || own.strip_suffix(":80") == Some(host);
    localhost.into_iter().chain([address.to_string()]).any(fits)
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
