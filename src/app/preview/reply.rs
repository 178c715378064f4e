//! The server's answers.

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::base::diagnostics::{Error, Severity};
use crate::engine::jobs::preview::show::Problem;
use crate::engine::jobs::preview::{Question, Refusal};

/// An answer, or why the layout allows none.
pub(super) type Reply = Result<Response, Refusal>;

/// A [`Refusal`] as the page gets it.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum RefusalJson {
    Problems(Vec<Problem>),
    Question(Question),
}

/// Does `work` on a thread that may take its time.
pub(super) async fn worked_out(work: impl FnOnce() -> Reply + Send + 'static) -> Response {
    let refusal = match tokio::task::spawn_blocking(work).await {
        Ok(Ok(response)) => return response,
        Ok(Err(Refusal::Error(error))) => RefusalJson::Problems(errors_in(&error)),
        Ok(Err(Refusal::Question(question))) => RefusalJson::Question(question),
        Err(_) => return StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    };
    (StatusCode::UNPROCESSABLE_ENTITY, Json(refusal)).into_response()
}

fn errors_in(error: &Error) -> Vec<Problem> {
    let errors = error
        .diagnostics()
        .iter()
        .filter(|one| one.severity() == Severity::Error);
    errors.map(Problem::new).collect()
}

pub(super) fn json(value: impl Serialize) -> Response {
    Json(value).into_response()
}

/// The address of a picture has the state's version in it, so the browser may keep the picture.
pub(super) fn png(bytes: Vec<u8>) -> Response {
    let headers = [
        (CONTENT_TYPE, "image/png"),
        (CACHE_CONTROL, "private, max-age=600"),
    ];
    (headers, bytes).into_response()
}
