//! Answering the preview's own page alone, and keeping that page to itself.

use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// The page may load nothing from elsewhere, and no other page may show it in a frame.
const SECURITY_POLICY: &str =
    "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'";

/// Stands before every route of the server on `port`.
pub(super) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_from_our_page(&request, port) {
        next.run(request).await
    } else {
        (
            StatusCode::FORBIDDEN,
            "This page is for its own address only.",
        )
            .into_response()
    };

    let usual_headers = [
        (CACHE_CONTROL, "no-store"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CONTENT_SECURITY_POLICY, SECURITY_POLICY),
    ];
    for (name, value) in usual_headers {
        response
            .headers_mut()
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Other sites' pages can reach loopback too, by its address or by a name of their own that points
/// there.
fn is_from_our_page(request: &Request, port: u16) -> bool {
    let header = |name| {
        request
            .headers()
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let Some(host) = header("Host") else {
        return false;
    };
    let is_our_host = host == format!("127.0.0.1:{port}") || host == format!("localhost:{port}");
    let is_our_origin =
        header("Origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    let is_our_site = matches!(
        header("Sec-Fetch-Site"),
        None | Some("same-origin" | "none")
    );

    // A form on another site can post here, but not as either of these.
    let is_no_form = request.method() == Method::GET
        || matches!(
            header("Content-Type"),
            Some("application/json" | "application/pdf")
        );

    is_our_host && is_our_origin && is_our_site && is_no_form
}
