//! The files of the page, which are inside the binary. No file on the disk is ever served.

use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};

macro_rules! assets {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("page/", $name))),)*]
    };
}

/// Each file's name, and its text.
const ASSETS: &[(&str, &str)] = assets![
    "board_tool.js",
    "boxes.js",
    "camera.js",
    "card_panel.js",
    "cells.js",
    "commands.js",
    "controls.js",
    "details.js",
    "dom.js",
    "download.js",
    "element_edits.js",
    "element_tool.js",
    "gallery.js",
    "header.js",
    "index.html",
    "layout.css",
    "logo.svg",
    "main.js",
    "messages.js",
    "navigation.js",
    "overlay.js",
    "palette.js",
    "panel.css",
    "panel.js",
    "picture.js",
    "problems.js",
    "server.js",
    "snapping.js",
    "stage.js",
    "store.js",
    "theme.css",
];

pub(super) async fn asset(uri: Uri) -> Response {
    let wanted = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let Some(&(name, text)) = ASSETS.iter().find(|(name, _)| *name == wanted) else {
        return (StatusCode::NOT_FOUND, "There is nothing here.").into_response();
    };

    let content_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    ([(CONTENT_TYPE, content_type)], text).into_response()
}
