//! The browser app. Internal to Zeitnot: its Rust API may change in any release, but its routes are stable.
//!
//! Only `http` is asynchronous. All else is plain functions, which [`Api`] lists by name. The page in `web/` knows no
//! chess: it shows what those functions return, and its types are generated from theirs.
//!
//! The modules stand in layers. Each uses only those in the groups below its own, and a test holds them to it.

#![forbid(unsafe_code)]

// Requests come in.
mod http;
mod typescript;

mod api;

// What spans several features.
mod backup;
mod downloads;
mod pupil;

mod features;

// The features, which do not use each other.
mod analyse;
mod diagrams;
mod editor;
mod lab;
mod play;
mod prepare;
mod train;

// What they stand on.
mod engines;

mod library;

mod job;
mod settings;

mod app;
mod new_game;

// The library's file, and plain values.
mod line;
mod store;

mod board;
mod bundle;
mod feed;
mod opponent;
mod privacy;
mod uploads;

mod error;

pub use api::Api;
pub use app::{App, OutsideEngine};
pub use error::Error;
pub use http::{Server, missing_page, serve_page};
pub use typescript::typescript;
