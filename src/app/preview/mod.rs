//! The live view in a browser: a server on the loopback address, and the page that it serves.

mod changes;
mod scene;
mod session;

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::sync::Arc;

use tiny_http::{Header, Method, Request, Response, Server};

use self::session::Session;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::engine::layout::{Options, Origin};

/// The most bytes of changes that a page may send.
const LONGEST_BODY: u64 = 4_000_000;
const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'";

type Answer = Response<Cursor<Vec<u8>>>;

pub(crate) struct Preview {
    server: Server,
    pub port: u16,
    session: Arc<Session>,
}

impl Preview {
    /// With `port` 0, the system picks a free one.
    pub fn start(origin: Origin, options: Options, port: u16) -> Result<Preview> {
        let server = Server::http(("127.0.0.1", port)).map_err(|error| {
            Diagnostic::error(
                Code::NoPort,
                format!("cannot listen on port {port}: {error}"),
            )
            .hint("leave out --port, or try another")
        })?;
        let port = server
            .server_addr()
            .to_ip()
            .map_or(port, |address| address.port());
        Ok(Preview {
            server,
            port,
            session: Session::start(origin, options),
        })
    }

    /// Serves until the process is stopped.
    pub fn run(&self) {
        for mut request in self.server.incoming_requests() {
            let (session, port) = (self.session.clone(), self.port);
            // A thread for each, as a request for news waits until there is some.
            std::thread::spawn(move || {
                let answer = if is_ours(&request, port) {
                    route(&mut request, &session)
                } else {
                    Ok(reply(
                        403,
                        "text/plain",
                        "This page is for its own address only.",
                    ))
                };
                // A browser that has moved on needs no answer.
                _ = request.respond(answer.unwrap_or_else(|error| {
                    reply(422, "text/plain; charset=utf-8", error.to_string())
                }));
            });
        }
    }
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request
        .headers()
        .iter()
        .find(|header| header.field.equiv(name))
        .map(|header| header.value.as_str())
}

/// Other sites' pages can reach loopback too, by its address or by a name of their own that points there.
fn is_ours(request: &Request, port: u16) -> bool {
    let Some(host) = header(request, "Host").filter(|host| {
        ["127.0.0.1", "localhost"]
            .iter()
            .any(|name| *host == format!("{name}:{port}"))
    }) else {
        return false;
    };
    header(request, "Origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
        && header(request, "Sec-Fetch-Site")
            .is_none_or(|site| matches!(site, "same-origin" | "none"))
        && (*request.method() == Method::Get
            || header(request, "Content-Type") == Some("application/json"))
}

fn reply(status: u16, kind: &str, body: impl Into<Vec<u8>>) -> Answer {
    let headers = [
        ("Content-Type", kind),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("Content-Security-Policy", POLICY),
    ];
    let headers = headers
        .into_iter()
        .filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    headers.fold(
        Response::from_data(body)
            .with_status_code(status)
            .with_chunked_threshold(usize::MAX),
        Response::with_header,
    )
}

fn route(request: &mut Request, session: &Session) -> Result<Answer, Error> {
    let url = request.url().to_owned();
    let (path, query) = url.split_once('?').unwrap_or((&url, ""));
    let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
    let numbers: HashMap<&str, f64> = pairs
        .filter_map(|(key, value)| Some((key, value.parse().ok().filter(|n: &f64| n.abs() < 1e9)?)))
        .collect();
    let number = |key: &str| numbers.get(key).copied().unwrap_or(0.0);
    let (view, point) = (
        number("view") as usize,
        kurbo::Point::new(number("x"), number("y")),
    );
    let json = |value: serde_json::Value| reply(200, "application/json", value.to_string());
    Ok(match (request.method().clone(), path) {
        (Method::Get, "/") => reply(200, "text/html; charset=utf-8", include_str!("page.html")),
        (Method::Get, "/page.css") => reply(200, "text/css", include_str!("page.css")),
        (Method::Get, "/page.js") => reply(200, "text/javascript", include_str!("page.js")),
        (Method::Get, "/state") => json(session.state_after(number("after") as u64)),
        (Method::Get, "/cell") => json(session.scene()?.cell(view, point)),
        (Method::Get, "/picture") => {
            let pixels =
                [number("width"), number("height")].map(|side| side.clamp(1.0, 8192.0) as u32);
            reply(
                200,
                "image/png",
                session.scene()?.picture(
                    view,
                    point,
                    number("scale").clamp(1e-4, 1e3),
                    pixels,
                    &session.renderer,
                )?,
            )
        }
        (Method::Get, "/pdf") => reply(200, "application/pdf", session.scene()?.document.pdf()?),
        (Method::Post, "/changes" | "/save") => {
            let changes = serde_json::from_reader(request.as_reader().take(LONGEST_BODY)).map_err(
                |error| {
                    Diagnostic::error(
                        Code::BadSetting,
                        format!("these changes cannot be read: {error}"),
                    )
                    .hint("reload the page")
                },
            )?;
            if path == "/save" {
                session.save(&changes)?
            } else {
                session.try_out(changes)
            }
            json(true.into())
        }
        _ => reply(404, "text/plain", "There is nothing here."),
    })
}
