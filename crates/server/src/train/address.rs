//! The address that opens only one pupil's training.

use std::fmt::Write;
use std::sync::Arc;

use qrcodegen::{QrCode, QrCodeEcc};
use rusqlite::params;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::app::App;
use crate::error::{Result, refused};
use crate::privacy::{is_same, secret};

#[derive(Deserialize, TS)]
pub struct AddressWanted {
    profile: i64,
    /// The server as the page knows it, such as `http://192.168.1.20:7464`.
    origin: String,
    /// The old address then opens nothing.
    is_new: bool,
}

#[derive(Serialize, TS)]
pub struct Address {
    url: String,
    /// The dark squares of its QR code as an SVG path, and how many squares wide that is.
    qr: (String, i32),
}

pub fn address(app: &Arc<App>, AddressWanted { profile, origin, is_new }: AddressWanted) -> Result<Address> {
    let sql = "UPDATE profiles SET token = iif(? OR token IS NULL, ?, token) WHERE id = ? RETURNING token";
    let token: String = app.store.one("profile", sql, params![is_new, secret(), profile], |row| row.get(0))?;
    let url = format!("{origin}/?token={token}");
    let (qr, mut path) = (QrCode::encode_text(&url, QrCodeEcc::Medium).map_err(refused)?, String::new());
    for (x, y) in (0..qr.size()).flat_map(|y| (0..qr.size()).map(move |x| (x, y))).filter(|&(x, y)| qr.get_module(x, y))
    {
        write!(path, "M{x} {y}h1v1h-1z").map_err(refused)?;
    }
    Ok(Address { url, qr: (path, qr.size()) })
}

pub fn pupil_with(app: &App, token: &str) -> Result<Option<i64>> {
    let all: Vec<(i64, String)> =
        app.store.all("SELECT id, token FROM profiles WHERE token IS NOT NULL", [], |row| row.try_into())?;
    Ok(all.into_iter().find(|(_, own)| is_same(token, own)).map(|(id, _)| id))
}
