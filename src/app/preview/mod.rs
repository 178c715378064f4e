//! The workbench in a browser: a server on the loopback address, and the page that it serves.

mod assets;
mod guard;
mod reply;
mod routes;
mod server;
mod session;

pub(crate) use server::PreviewServer;
