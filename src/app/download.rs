//! Fetching a data file. Nothing else in the program uses the network.

use std::io::Read;
use std::time::Duration;

use ureq::Agent;

use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::limits;
use crate::design::layout::LoadOptions;
use crate::engine::jobs::pull::{HOW_TO_SHARE, Pulled, pull};
use crate::engine::origin::Origin;
use crate::engine::output::store::store_data;

/// How long one address may take, unless the user gives another time.
pub(super) const PATIENCE: Duration = Duration::from_secs(30);

/// Renews the data files of the layout from `origin`.
pub(super) fn renew_data(
    origin: &Origin,
    options: &LoadOptions,
    patience: Duration,
) -> Result<Pulled, Error> {
    let pulled = fetch_data(origin, options, patience)?;
    store_data(&pulled.files)?;
    Ok(pulled)
}

/// Fetches those files, and writes nothing.
pub(super) fn fetch_data(
    origin: &Origin,
    options: &LoadOptions,
    patience: Duration,
) -> Result<Pulled, Error> {
    pull(origin, options, &|address| download(address, patience))
}

fn download(address: &str, patience: Duration) -> Result<Vec<u8>> {
    let settings = Agent::config_builder()
        .timeout_global(Some(patience))
        .user_agent(concat!("punchboard/", env!("CARGO_PKG_VERSION")));
    let failed = |error: ureq::Error| failure(&error, patience);
    let response = Agent::from(settings.build())
        .get(address)
        .call()
        .map_err(failed)?;

    let limit = &limits::DATA_BYTES;
    let body = response.into_body();
    limit.check(body.content_length().unwrap_or(0), "the answer")?;
    let mut bytes = Vec::new();
    body.into_reader()
        .take(limit.max + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| failed(error.into()))?;
    limit.check(bytes.len(), "the answer")?;
    Ok(bytes)
}

fn failure(error: &ureq::Error, patience: Duration) -> Diagnostic {
    const CHECK_LINK: &str =
        "open the link in a browser; the sheet or its tab may have been moved or deleted";
    let (message, hint) = match error {
        ureq::Error::StatusCode(status @ (401 | 403)) => (
            format!("the server refused, with status {status}"),
            HOW_TO_SHARE,
        ),
        ureq::Error::StatusCode(status @ (429 | 500..)) => (
            format!("the server cannot answer now, with status {status}"),
            "try again in a minute",
        ),
        ureq::Error::StatusCode(status) => (
            format!("the server has nothing at this address, with status {status}"),
            CHECK_LINK,
        ),
        ureq::Error::Timeout(_) => (
            format!("there was no whole answer within {} s", patience.as_secs()),
            "check your connection and try again, or wait longer with --timeout",
        ),
        ureq::Error::TooManyRedirects => (
            "the server keeps sending us on, as it may to sign in".to_owned(),
            HOW_TO_SHARE,
        ),
        ureq::Error::BadUri(_) | ureq::Error::Http(_) => (
            "this is no valid address".to_owned(),
            "copy the link from the browser again",
        ),
        other => (
            format!("the data cannot be fetched: {other}"),
            "check the link and your connection, and try again",
        ),
    };
    Diagnostic::error(Code::PullFailed, message).hint(hint)
}
