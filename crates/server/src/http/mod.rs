//! The server: the page, calls by POST, feeds by WebSocket, and files both ways.

mod guard;
mod page;
mod socket;
mod stand;
mod transfer;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Extension, Router, middleware};
pub use page::missing_page;
pub use stand::serve_page;
use tokio::runtime::Builder;
use zeitnot_formats::pgn::LARGEST_GAME;
use zeitnot_jobs::STACK_BYTES;

use crate::api::Api;
use crate::app::App;
use crate::error::{Error, Result};

pub struct Server {
    api: Api,
    gate: Arc<guard::Gate>,
}

impl Server {
    /// A server for a socket that is bound to `address`.
    pub fn new(app: &Arc<App>, address: SocketAddr) -> io::Result<Server> {
        let (token, api) = (guard::token(&app.folder)?, Api::open(app).map_err(io::Error::other)?);
        // A large library's index takes a second or two to read. If that fails, so will the search that needs it.
        let (app, gate) = (app.clone(), Arc::new(guard::Gate::new(address, token, Some(app.clone()))));
        std::thread::Builder::new().spawn(move || drop(app.index.current(&app.store)))?;
        Ok(Server { api, gate })
    }

    /// What to open in a browser.
    pub fn url(&self) -> String {
        self.gate.url()
    }

    /// An address that leads there once, and holds no token.
    pub fn one_time_url(&self) -> String {
        self.gate.one_time_url()
    }

    /// Serves until it is told to stop, as by Ctrl-C. The process should then end, as work may still be under way.
    pub fn run(self, listener: TcpListener) -> io::Result<()> {
        let server = Arc::new(self);
        let routes = Router::new()
            .route("/", get(page::index))
            .route("/app.js", get(page::script))
            .route("/app.css", get(page::style))
            .route("/call/{*name}", post(call).layer(DefaultBodyLimit::max(2 * LARGEST_GAME)))
            .route("/feed/{*name}", get(socket::open))
            .route("/upload", post(transfer::upload))
            .route("/download", get(transfer::download))
            .layer(middleware::from_fn_with_state(server.gate.clone(), guard::admit))
            .with_state(server.clone());
        listener.set_nonblocking(true)?;
        let runtime = Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
        let served = runtime.block_on(async {
            // Small messages would otherwise wait to be joined.
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            tokio::select! {
                // The signals are listened for before any request is answered.
                biased;
                asked = tokio::signal::ctrl_c() => asked,
                asked = terminated() => asked,
                served = axum::serve(listener, routes).into_future() => served,
            }
        });
        let kept = server.api.close().map_err(io::Error::other);
        runtime.shutdown_background();
        served.and(kept)
    }
}

#[cfg(unix)]
async fn terminated() -> io::Result<()> {
    tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?.recv().await;
    Ok(())
}

/// Closing its window is how most people end the app.
#[cfg(windows)]
async fn terminated() -> io::Result<()> {
    use tokio::signal::windows::{ctrl_break, ctrl_close};

    let (mut closed, mut broken) = (ctrl_close()?, ctrl_break()?);
    tokio::select! {
        _ = closed.recv() => Ok(()),
        _ = broken.recv() => Ok(()),
    }
}

async fn call(
    State(server): State<Arc<Server>>,
    Extension(visitor): Extension<guard::Visitor>,
    Path(name): Path<String>,
    request: String,
) -> Result<Response> {
    let answer = blocking(move || match visitor.pupil {
        Some(pupil) => server.api.answer_pupil(pupil, &name, &request),
        None => server.api.answer(&name, &request),
    })
    .await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], answer).into_response())
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(io::Error::other)?
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (status(&self), self.to_string()).into_response()
    }
}

fn status(error: &Error) -> StatusCode {
    match error {
        Error::Missing(_) | Error::Unknown(_) => StatusCode::NOT_FOUND,
        Error::Forbidden => StatusCode::FORBIDDEN,
        Error::Stale => StatusCode::CONFLICT,
        Error::Store(_) | Error::Damaged(_) | Error::Io(_) => StatusCode::INTERNAL_SERVER_ERROR,
        Error::Explained(cause, _) => status(cause),
        _ => StatusCode::BAD_REQUEST,
    }
}
