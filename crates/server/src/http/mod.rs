//! The server: the page, calls by POST, feeds by WebSocket, and files both ways.

mod guard;
mod page;
mod socket;
mod transfer;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Router, middleware};
pub use page::missing_page;
use zeitnot_formats::pgn::LARGEST_GAME;
use zeitnot_jobs::STACK_BYTES;

use crate::api::Api;
use crate::app::App;
use crate::error::{Error, Result};

pub struct Server {
    api: Api,
    address: SocketAddr,
    token: String,
}

impl Server {
    /// A server for a socket that is bound to `address`.
    pub fn new(app: Arc<App>, address: SocketAddr) -> io::Result<Server> {
        Ok(Server { token: guard::token(&app.folder)?, api: Api::new(app), address })
    }

    /// What to open in a browser.
    pub fn url(&self) -> String {
        format!("http://{}/?token={}", self.address, self.token)
    }

    /// Serves until the process ends.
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
            .layer(middleware::from_fn_with_state(server.clone(), guard::admit))
            .with_state(server);
        listener.set_nonblocking(true)?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().thread_stack_size(STACK_BYTES).build()?.block_on(async {
            // Small messages would otherwise wait to be joined.
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, routes).await
        })
    }
}

async fn call(State(server): State<Arc<Server>>, Path(name): Path<String>, request: String) -> Result<Response> {
    let answer = blocking(move || server.api.answer(&name, &request)).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], answer).into_response())
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(io::Error::other)?
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = match self {
            Error::Missing(_) | Error::Unknown(_) => StatusCode::NOT_FOUND,
            Error::Stale => StatusCode::CONFLICT,
            Error::Store(_) | Error::Damaged(_) | Error::Io(_) => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, self.to_string()).into_response()
    }
}
