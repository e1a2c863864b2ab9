//! The browser app. Internal to Zeitnot: its Rust API may change in any release, but its routes are stable.
//!
//! Only `http` is asynchronous. All else is plain functions of an [`App`], which [`Api`] lists by name. The page in
//! `web/` knows no chess: it shows what those functions return, and its types are generated from theirs.

#![forbid(unsafe_code)]

mod analyse;
mod api;
mod app;
mod board;
mod downloads;
mod editor;
mod engines;
mod error;
mod feed;
mod http;
mod lab;
mod library;
mod line;
mod play;
mod privacy;
mod settings;
mod store;
mod train;
mod typescript;
mod uploads;

pub use api::Api;
pub use app::App;
pub use engines::OutsideEngine;
pub use error::Error;
pub use http::{Server, missing_page};
pub use typescript::typescript;
