//! The preview's server, without a browser. `.ci/preview/` drives the page itself.

mod dragging;
mod lists;
mod painting;
mod server;
mod serving;
mod trust;
mod values;
