//! Listening on the loopback address, and answering the preview's own page alone.

use std::sync::Arc;
use std::thread;

use tiny_http::{Method, Request, Server};

use super::reply::{self, FORBIDDEN, Reply, UNPROCESSABLE};
use super::routes::route;
use super::session::Session;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::design::layout::LoadOptions;
use crate::engine::origin::Origin;

const LOOPBACK: &str = "127.0.0.1";

/// The server that shows one layout.
pub(crate) struct PreviewServer {
    server: Server,
    port: u16,
    session: Arc<Session>,
}

impl PreviewServer {
    /// With `port` 0, the system picks a free one.
    pub fn start(origin: Origin, options: LoadOptions, port: u16) -> Result<PreviewServer> {
        let server = Server::http((LOOPBACK, port)).map_err(|error| {
            let message = format!("cannot listen on port {port}: {error}");
            Diagnostic::error(Code::NoPort, message).hint("leave out --port, or try another")
        })?;

        let address = server.server_addr().to_ip();
        Ok(PreviewServer {
            server,
            port: address.map_or(port, |address| address.port()),
            session: Session::start(origin, options),
        })
    }

    /// The address of the page.
    pub fn url(&self) -> String {
        format!("http://{LOOPBACK}:{}/", self.port)
    }

    /// Serves until the process is stopped.
    pub fn run(&self) {
        for mut request in self.server.incoming_requests() {
            let session = self.session.clone();
            let port = self.port;

            // Each request has a thread, as one for the next state waits until there is one.
            thread::spawn(move || {
                let reply = answer(&mut request, &session, port);

                // A browser that has moved on needs no answer.
                _ = request.respond(reply);
            });
        }
    }
}

fn answer(request: &mut Request, session: &Session, port: u16) -> Reply {
    if !is_from_our_page(request, port) {
        let text = "This page is for its own address only.";
        return reply::with_status(FORBIDDEN, "text/plain", text);
    }

    route(request, session).unwrap_or_else(|error| {
        let text = error.to_string();
        reply::with_status(UNPROCESSABLE, "text/plain; charset=utf-8", text)
    })
}

/// Other sites' pages can reach loopback too, by its address or by a name of their own that points
/// there.
fn is_from_our_page(request: &Request, port: u16) -> bool {
    let Some(host) = header(request, "Host") else {
        return false;
    };
    let is_our_host = host == format!("{LOOPBACK}:{port}") || host == format!("localhost:{port}");

    let origin = header(request, "Origin");
    let is_our_origin = origin.is_none_or(|origin| origin.strip_prefix("http://") == Some(host));

    let site = header(request, "Sec-Fetch-Site");
    let is_our_site = matches!(site, None | Some("same-origin" | "none"));

    // A form on another site can post here, but not as JSON.
    let is_get_or_json = *request.method() == Method::Get
        || header(request, "Content-Type") == Some("application/json");

    is_our_host && is_our_origin && is_our_site && is_get_or_json
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    let mut headers = request.headers().iter();
    let header = headers.find(|header| header.field.equiv(name))?;
    Some(header.value.as_str())
}
