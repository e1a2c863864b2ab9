//! Streams files to and from the disk.

use std::io;
use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use serde::Deserialize;
use tempfile::NamedTempFile;
use tokio::fs::File;
use tokio::io::AsyncWriteExt;
use tokio_util::io::ReaderStream;
use zeitnot_formats::size_text;

use super::{Server, blocking};
use crate::error::Result;
use crate::uploads::LARGEST_UPLOAD;

const CHUNK_BYTES: usize = 256 << 10;

pub async fn upload(State(server): State<Arc<Server>>, body: Body) -> Result<Response> {
    let too_large = (StatusCode::PAYLOAD_TOO_LARGE, format!("a file may have at most {}", size_text(LARGEST_UPLOAD)));
    if body.size_hint().lower() > LARGEST_UPLOAD {
        return Ok(too_large.into_response());
    }
    let uploads = &server.api.features.app.uploads;
    let (file, path) = NamedTempFile::new_in(&uploads.scratch)?.into_parts();
    let (mut file, mut chunks, mut size) = (File::from_std(file), body.into_data_stream(), 0);
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(io::Error::other)?;
        size += chunk.len() as u64;
        if size > LARGEST_UPLOAD {
            return Ok(too_large.into_response());
        }
        file.write_all(&chunk).await?;
    }
    file.flush().await?;
    Ok(uploads.keep(path).to_string().into_response())
}

#[derive(Deserialize)]
pub struct Wanted {
    /// In JSON.
    what: String,
}

pub async fn download(State(server): State<Arc<Server>>, Query(wanted): Query<Wanted>) -> Result<Response> {
    let (path, is_page) = blocking(move || server.api.download(&wanted.what)).await?;
    let headers = match is_page {
        true => [(CONTENT_TYPE, "text/html; charset=utf-8"), (CONTENT_DISPOSITION, "inline")],
        false => [(CONTENT_TYPE, "application/octet-stream"), (CONTENT_DISPOSITION, "attachment")],
    };
    // The file is deleted with its path, so the stream holds on to that.
    let chunks = ReaderStream::with_capacity(File::open(&path).await?, CHUNK_BYTES).inspect(move |_| {
        let _kept = &path;
    });
    Ok((headers, Body::from_stream(chunks)).into_response())
}
