//! Serves one page to a spectator on this machine, behind the same guard as the app.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;

use axum::response::Html;
use axum::routing::get;
use axum::{Router, middleware};
use tokio::runtime::Builder;

use super::guard::{self, Gate};
use crate::privacy::secret;

/// Serves until the process ends, and gives the page's address. Port 0 is any that is free. The page is made only
/// when it is asked for, on one thread that otherwise sleeps.
pub fn serve_page(port: u16, page: impl Fn() -> String + Clone + Send + Sync + 'static) -> io::Result<String> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    listener.set_nonblocking(true)?;
    let gate = Arc::new(Gate::new(listener.local_addr()?, secret(), None));
    let (url, runtime) = (gate.url(), Builder::new_current_thread().enable_all().build()?);
    let routes = Router::new()
        .route("/", get(move || std::future::ready(Html(page()))))
        .layer(middleware::from_fn_with_state(gate, guard::admit));
    let serve = async move { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await };
    thread::Builder::new().spawn(move || runtime.block_on(serve))?;
    Ok(url)
}
