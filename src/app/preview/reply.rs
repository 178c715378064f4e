//! The server's answers, with the headers that all of them carry.

use std::io::Cursor;

use serde::Serialize;
use tiny_http::{Header, Response};

const OK: u16 = 200;
pub(super) const FORBIDDEN: u16 = 403;
pub(super) const NOT_FOUND: u16 = 404;
/// The request is understood, but the layout or the changes to it are at fault.
pub(super) const UNPROCESSABLE: u16 = 422;

/// The page may load nothing from elsewhere, and no other page may show it in a frame.
const SECURITY_POLICY: &str =
    "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'";

/// An answer whose body is in memory.
pub(super) type Reply = Response<Cursor<Vec<u8>>>;

pub(super) fn ok(content_type: &str, body: impl Into<Vec<u8>>) -> Reply {
    with_status(OK, content_type, body)
}

pub(super) fn json(value: &impl Serialize) -> Reply {
    // Texts and numbers always serialise.
    let body = serde_json::to_vec(value).unwrap_or_default();
    ok("application/json", body)
}

pub(super) fn with_status(status: u16, content_type: &str, body: impl Into<Vec<u8>>) -> Reply {
    // However long the body, it is sent with its length and not in chunks.
    let mut reply = Response::from_data(body)
        .with_status_code(status)
        .with_chunked_threshold(usize::MAX);

    let headers = [
        ("Content-Type", content_type),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("Content-Security-Policy", SECURITY_POLICY),
    ];
    for (name, value) in headers {
        if let Ok(header) = Header::from_bytes(name, value) {
            reply.add_header(header);
        }
    }

    reply
}
