//! What the server answers at each path.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use kurbo::Rect;
use serde::{Deserialize, Serialize};

use super::assets::asset;
use super::reply::{Reply, json, png, worked_out};
use super::session::{Announcement, PreparedFile, Session};
use crate::app::advice::discard_lines;
use crate::base::limits;
use crate::base::parallel::lock;
use crate::engine::jobs::preview::show::{
    Cards, CellOutlines, Face, Problem, Problems, Viewport, picture_of_face, picture_of_page,
};
use crate::engine::jobs::preview::{self, Answer, Edit, FaceName, Wanted, Workbench};
use crate::engine::output::store::store_edits;

type Shared = State<Arc<Session>>;

pub(super) fn routes(session: Arc<Session>) -> Router {
    let room_for_pdf = DefaultBodyLimit::max(limits::PDF_BYTES.max as usize);
    Router::new()
        .route("/state", get(state))
        .route("/cards", get(cards))
        .route("/face", get(face))
        .route("/cells", get(cells))
        .route("/preflight", get(preflight))
        .route("/face.png", get(face_picture))
        .route("/page.png", get(page_picture))
        .route("/command", post(command))
        .route("/download", post(prepare_download).layer(room_for_pdf))
        .route("/prepared", get(prepared_file))
        .fallback(get(asset))
        .with_state(session)
}

/// What a page shows.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Seen {
    session: String,
    version: u64,
}

/// The names that may come with a question. Each route uses those that it needs.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Names {
    component: String,
    shop: Option<String>,
    page: usize,
    file: Option<String>,
}

#[derive(Deserialize)]
struct Area {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

async fn state(State(session): Shared, Query(seen): Query<Seen>) -> Response {
    json(&*session.state_after(&seen.session, seen.version).await)
}

async fn cards(State(session): Shared, Query(names): Query<Names>) -> Response {
    worked_out(move || Ok(json(Cards::of(&names.component, &*session.scene()?)))).await
}

async fn face(
    State(session): Shared,
    Query(face): Query<FaceName>,
    Query(names): Query<Names>,
) -> Response {
    worked_out(move || {
        Ok(json(Face::of(
            &face,
            names.shop.as_deref(),
            &*session.scene()?,
        )?))
    })
    .await
}

async fn cells(
    State(session): Shared,
    Query(names): Query<Names>,
    Query(area): Query<Area>,
) -> Response {
    let area = Rect::new(area.left, area.top, area.right, area.bottom);
    worked_out(move || {
        Ok(json(CellOutlines::of(
            &names.component,
            area,
            &*session.scene()?,
        )?))
    })
    .await
}

async fn preflight(State(session): Shared, Query(names): Query<Names>) -> Response {
    worked_out(move || {
        let scene = session.scene()?;
        let findings = preview::preflight(&names.shop.unwrap_or_default(), &scene);
        Ok(json(Problems::of(&findings, &scene)))
    })
    .await
}

async fn face_picture(
    State(session): Shared,
    Query(face): Query<FaceName>,
    Query(viewport): Query<Viewport>,
) -> Response {
    worked_out(move || {
        Ok(png(picture_of_face(
            &face,
            &viewport,
            &*session.scene()?,
            &session.renderer,
        )?))
    })
    .await
}

async fn page_picture(
    State(session): Shared,
    Query(names): Query<Names>,
    Query(viewport): Query<Viewport>,
) -> Response {
    worked_out(move || {
        Ok(png(picture_of_page(
            names.page,
            &viewport,
            &*session.scene()?,
            &session.renderer,
        )?))
    })
    .await
}

/// Something that changes the state.
#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
enum Command {
    Edit {
        edit: Edit,
        answer: Option<Answer>,
        /// How often the file had been changed from outside when the user began.
        outside_edits: u64,
    },
    Undo,
    Redo,
    Discard,
    DropLostCells,
    DismissNotice,
    Save,
    Pull,
}

/// What a command has led to.
#[derive(Serialize)]
struct Done<'a> {
    state: &'a Announcement,
    selected: Option<String>,
    lines: Vec<String>,
}

async fn command(
    State(session): Shared,
    Query(seen): Query<Seen>,
    Json(command): Json<Command>,
) -> Response {
    worked_out(move || obey(command, &seen, &session)).await
}

fn obey(command: Command, seen: &Seen, session: &Session) -> Reply {
    session.check_is(&seen.session)?;
    let (mut selected, mut lines) = (None, Vec::new());
    match command {
        Command::Edit {
            edit,
            answer,
            outside_edits,
        } => {
            selected = session.work(|workbench| workbench.edit(&edit, answer, outside_edits))?;
        }
        Command::Undo => session.work(Workbench::undo)?,
        Command::Redo => session.work(Workbench::redo)?,
        Command::Discard => session.work(Workbench::discard)?,
        Command::DropLostCells => session.work(Workbench::drop_lost_cells)?,
        Command::DismissNotice => session.work(Workbench::dismiss_notice),
        Command::Save => session.work(|workbench| workbench.save(store_edits))?,
        Command::Pull => lines = session.pull()?,
    }

    let state = &*session.latest();
    Ok(json(Done {
        state,
        selected,
        lines,
    }))
}

/// What there is to say of a download.
#[derive(Serialize)]
struct Prepared {
    /// There is none if there is nothing to print.
    file: Option<String>,
    lines: Vec<String>,
    warnings: Vec<Problem>,
}

/// With the name of a `file`, the `body` is the PDF to compare with.
async fn prepare_download(
    State(session): Shared,
    Query(seen): Query<Seen>,
    Query(names): Query<Names>,
    body: Bytes,
) -> Response {
    worked_out(move || {
        session.check_is(&seen.session)?;
        let wanted = match (&names.shop, &names.file) {
            (Some(shop), _) => Wanted::Shop(shop),
            (None, Some(name)) => Wanted::Since { name, pdf: &body },
            (None, None) => Wanted::Home,
        };
        prepare(wanted, &session)
    })
    .await
}

fn prepare(wanted: Wanted, session: &Session) -> Reply {
    let download = preview::download(wanted, &*session.current_scene()?)?;
    let mut lines = discard_lines(&download.discards);
    match (&download.file, wanted) {
        (None, _) => lines.push("There is nothing new to print.".to_owned()),
        (Some(_), Wanted::Shop(_)) => {}
        (Some(_), _) => lines.push(format!("{}.", download.document.how_to_print())),
    }

    let file = download.file.map(|file| PreparedFile {
        name: file
            .path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        bytes: file.bytes.into(),
    });
    let prepared = Prepared {
        file: file.as_ref().map(|file| file.name.clone()),
        lines,
        warnings: download
            .document
            .warnings()
            .iter()
            .map(Problem::new)
            .collect(),
    };
    *lock(&session.prepared) = file;
    Ok(json(prepared))
}

async fn prepared_file(State(session): Shared, Query(names): Query<Names>) -> Response {
    let prepared = lock(&session.prepared).clone();
    match prepared.filter(|file| Some(&file.name) == names.file.as_ref()) {
        Some(file) => ([(CONTENT_TYPE, "application/octet-stream")], file.bytes).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
