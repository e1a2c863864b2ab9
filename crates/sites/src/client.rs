//! Asks one site, and waits when it is told to.

use std::io::{self, BufReader, Read};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, thread};

use serde::de::DeserializeOwned;
use ureq::Agent;
use ureq::tls::TlsConfig;

use crate::{Error, Listener, Site};

/// For a connection and the start of an answer, and for a whole answer.
const PATIENCE: (Duration, Duration) = (Duration::from_secs(30), Duration::from_secs(180));
/// The seconds to wait after a 429 that names none, as Lichess asks, and the most that are waited.
const PAUSE: (u64, u64) = (60, 600);
const MOST_PAUSES: usize = 3;
/// Of one answer, once it is unpacked. A month of the busiest player's games is far less.
const MOST_BYTES: u64 = 256 << 20;

pub struct Client<'a> {
    site: Site,
    agent: Agent,
    base: String,
    pub listener: &'a mut dyn Listener,
}

impl<'a> Client<'a> {
    pub fn new(site: Site, listener: &'a mut dyn Listener) -> Client<'a> {
        let (variable, usual) = site.address();
        let contact = env::var("ZEITNOT_CONTACT").map(|contact| format!("; contact: {contact}")).unwrap_or_default();
        #[allow(
            deprecated,
            reason = "it has no post-quantum ciphers, but the games are public and it is quick to build"
        )]
        let tls =
            TlsConfig::builder().unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .user_agent(format!(
                "Zeitnot/{} (a chess program on its user's computer{contact})",
                env!("CARGO_PKG_VERSION")
            ))
            .tls_config(tls.build())
            .http_status_as_error(false)
            .timeout_connect(Some(PATIENCE.0))
            .timeout_recv_response(Some(PATIENCE.1))
            .timeout_recv_body(Some(PATIENCE.1));
        let base = env::var(variable).unwrap_or_else(|_| usual.to_owned()).trim_end_matches('/').to_owned();
        Client { site, agent: config.build().into(), base, listener }
    }

    pub fn check_stopped(&self) -> Result<(), Error> {
        if self.listener.is_stopped() { Err(Error::Stopped) } else { Ok(()) }
    }

    /// The answer as it comes, or None if the site has no such thing.
    pub fn get(&mut self, path: &str, accept: &str) -> Result<Option<impl Read + use<>>, Error> {
        for pauses in 0.. {
            self.check_stopped()?;
            let response = self.agent.get(format!("{}{path}", self.base)).header("Accept", accept).call();
            let response = response.map_err(|error| Error::Unreachable(self.site, error.into_io().to_string()))?;
            let asked = response.headers().get("Retry-After").and_then(|value| value.to_str().ok()?.parse().ok());
            match response.status().as_u16() {
                200 => return Ok(Some(BufReader::new(response.into_body().into_reader().take(MOST_BYTES)))),
                404 | 410 => return Ok(None),
                403 => return Err(Error::Refused(self.site)),
                429 if pauses < MOST_PAUSES && asked <= Some(PAUSE.1) => self.wait(asked.unwrap_or(PAUSE.0))?,
                429 => break,
                status => return Err(Error::Status(self.site, status)),
            }
        }
        Err(Error::Busy(self.site))
    }

    pub fn get_json<T: DeserializeOwned>(&mut self, path: &str) -> Result<Option<T>, Error> {
        let body = self.get(path, "application/json")?;
        body.map(serde_json::from_reader).transpose().map_err(|error| self.blame(error))
    }

    pub fn blame(&self, error: serde_json::Error) -> Error {
        match error {
            _ if error.is_eof() => Error::Broken(self.site, "the answer was cut short".into()),
            _ if error.is_io() => Error::Broken(self.site, io::Error::from(error).to_string()),
            _ => Error::Garbled(self.site, error.to_string()),
        }
    }

    fn wait(&mut self, seconds: u64) -> Result<(), Error> {
        self.listener.waiting(seconds);
        let started = Instant::now();
        while started.elapsed().as_secs() < seconds {
            self.check_stopped()?;
            thread::sleep(Duration::from_millis(100));
        }
        Ok(())
    }
}
