//! Runs a feed for one WebSocket. Each message from the page replaces its last request, and closing ends the work.

use std::sync::{Arc, mpsc};
use std::thread;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use serde_json::json;
use zeitnot_formats::pgn::LARGEST_GAME;
use zeitnot_jobs::STACK_BYTES;
use zeitnot_protocol::Control;

use super::Server;
use crate::api::Feed;
use crate::error::Result;

const MOST_UNSENT: usize = 16;

pub async fn open(
    State(server): State<Arc<Server>>,
    Path(name): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Result<Response> {
    let feed = server.api.open_feed(&name)?;
    Ok(upgrade.max_message_size(2 * LARGEST_GAME).on_upgrade(|socket| relay(socket, feed)))
}

async fn relay(mut socket: WebSocket, feed: Feed) {
    let (requests, inbox) = mpsc::channel();
    let (outbox, mut answers) = tokio::sync::mpsc::channel(MOST_UNSENT);
    let worker = move || work(feed, &inbox, &|text| drop(outbox.blocking_send(text)));
    if thread::Builder::new().stack_size(STACK_BYTES).spawn(worker).is_err() {
        return;
    }
    let mut control = Control::default();
    loop {
        let goes_on = tokio::select! {
            answer = answers.recv() => match answer {
                Some(text) => socket.send(Message::text(text)).await.is_ok(),
                None => false,
            },
            message = socket.recv() => match message {
                Some(Ok(Message::Text(request))) => {
                    std::mem::take(&mut control).stop();
                    requests.send((request.as_str().to_owned(), control.clone())).is_ok()
                }
                Some(Ok(_)) => true,
                _ => false,
            },
        };
        if !goes_on {
            return control.stop();
        }
    }
}

/// Each answer says which request it is for, counted from 1.
fn work(mut feed: Feed, inbox: &mpsc::Receiver<(String, Control)>, send: &dyn Fn(String)) {
    for (serial, (request, control)) in (1_u64..).zip(inbox).filter(|(_, (_, control))| !control.is_stopped()) {
        if let Err(error) = feed(&request, &control, &|value| send(format!(r#"{{"serial":{serial},"value":{value}}}"#)))
        {
            send(json!({ "serial": serial, "error": error.to_string() }).to_string());
        }
    }
}
