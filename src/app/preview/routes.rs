//! What the server answers at each path.

use std::collections::HashMap;
use std::io::Read;
use std::ops::RangeInclusive;

use kurbo::Point;
use tiny_http::{Method, Request};

use super::reply::{self, NOT_FOUND, Reply};
use super::session::Session;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::engine::jobs::edit::Changes;
use crate::engine::jobs::preview::Viewport;

/// The most bytes of changes that the browser may send.
const LONGEST_BODY: u64 = 4_000_000;

/// A number in a query that is as large as this is passed over.
const LARGEST_NUMBER: f64 = 1e9;
/// The width and height that a picture may have, in pixels.
const PICTURE_SIDES: RangeInclusive<f64> = 1.0..=8192.0;
/// The scales that a picture may have, in pixels to the millimetre.
const PICTURE_SCALES: RangeInclusive<f64> = 1e-4..=1e3;

pub(super) fn route(request: &mut Request, session: &Session) -> Result<Reply, Error> {
    let url = request.url().to_owned();
    let (path, query) = url.split_once('?').unwrap_or((&url, ""));

    match request.method() {
        Method::Get => get(path, &Query::parse(query), session),
        Method::Post => post(path, request, session),
        _ => Ok(not_found()),
    }
}

fn get(path: &str, query: &Query, session: &Session) -> Result<Reply, Error> {
    Ok(match path {
        "/" => reply::ok("text/html; charset=utf-8", include_str!("page.html")),
        "/page.css" => reply::ok("text/css", include_str!("page.css")),
        "/page.js" => reply::ok("text/javascript", include_str!("page.js")),
        "/state" => {
            let state = session.state_after(query.number("after") as u64);
            reply::json(&session.describe(&state))
        }
        "/cell" => {
            let cell = session.scene()?.cell_at(query.view_index(), query.point());
            reply::json(&cell)
        }
        "/picture" => {
            let scene = session.scene()?;
            let png = scene.picture(query.view_index(), &query.viewport(), &session.renderer)?;
            reply::ok("image/png", png)
        }
        "/pdf" => reply::ok("application/pdf", session.scene()?.document.pdf()?),
        _ => not_found(),
    })
}

fn post(path: &str, request: &mut Request, session: &Session) -> Result<Reply, Error> {
    match path {
        "/changes" => session.try_out(read_changes(request)?),
        "/pull" => return Ok(reply::json(&session.pull()?)),
        "/save" => session.save(&read_changes(request)?)?,
        _ => return Ok(not_found()),
    }
    Ok(reply::json(&true))
}

fn read_changes(request: &mut Request) -> Result<Changes> {
    let body = request.as_reader().take(LONGEST_BODY);

    serde_json::from_reader(body).map_err(|error| {
        let message = format!("these changes cannot be read: {error}");
        Diagnostic::error(Code::BadSetting, message).hint("reload the page")
    })
}

fn not_found() -> Reply {
    reply::with_status(NOT_FOUND, "text/plain", "There is nothing here.")
}

/// The numbers after the `?` of a URL, by name.
struct Query<'a> {
    numbers: HashMap<&'a str, f64>,
}

impl<'a> Query<'a> {
    fn parse(query: &'a str) -> Query<'a> {
        let mut numbers = HashMap::new();

        for pair in query.split('&') {
            if let Some((name, value)) = pair.split_once('=')
                && let Ok(number) = value.parse::<f64>()
                && number.abs() < LARGEST_NUMBER
            {
                numbers.insert(name, number);
            }
        }

        Query { numbers }
    }

    /// A number that is missing is 0.
    fn number(&self, name: &str) -> f64 {
        self.numbers.get(name).copied().unwrap_or(0.0)
    }

    fn clamped(&self, name: &str, range: RangeInclusive<f64>) -> f64 {
        self.number(name).clamp(*range.start(), *range.end())
    }

    fn view_index(&self) -> usize {
        self.number("view") as usize
    }

    fn point(&self) -> Point {
        Point::new(self.number("x"), self.number("y"))
    }

    fn viewport(&self) -> Viewport {
        Viewport {
            origin: self.point(),
            pixels_per_mm: self.clamped("scale", PICTURE_SCALES),
            width: self.clamped("width", PICTURE_SIDES) as u32,
            height: self.clamped("height", PICTURE_SIDES) as u32,
        }
    }
}
