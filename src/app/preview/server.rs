//! Listening on the loopback address.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::middleware::from_fn_with_state;
use axum::serve::ListenerExt;

use super::guard::guard;
use super::routes::routes;
use super::session::Session;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::design::layout::LoadOptions;
use crate::engine::origin::Origin;

/// The server that shows one layout.
pub(crate) struct PreviewServer {
    listener: TcpListener,
    address: SocketAddr,
    session: Arc<Session>,
}

impl PreviewServer {
    /// With `port` 0, the system picks a free one.
    pub fn start(origin: &Origin, options: &LoadOptions, port: u16) -> Result<PreviewServer> {
        let failed = |error| cannot_listen(port, &error);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
        listener.set_nonblocking(true).map_err(failed)?;

        Ok(PreviewServer {
            address: listener.local_addr().map_err(failed)?,
            listener,
            session: Session::start(origin, options),
        })
    }

    /// The address of the page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Serves until the process is stopped. This thread only passes bytes along; each answer is
    /// worked out on another.
    pub fn run(self) -> Result<()> {
        let port = self.address.port();
        let app = routes(self.session).layer(from_fn_with_state(port, guard));
        let serve = async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // A picture would otherwise wait for its header to be acknowledged.
            axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), app).await
        };

        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        let outcome = runtime.and_then(|runtime| runtime.block_on(serve));
        outcome.map_err(|error| cannot_listen(port, &error))
    }
}

fn cannot_listen(port: u16, error: &io::Error) -> Diagnostic {
    let message = format!("cannot listen on port {port}: {error}");
    Diagnostic::error(Code::NoPort, message).hint("leave out --port, or try another")
}
