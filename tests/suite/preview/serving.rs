//! Whom the server answers, and with what.

use std::fs;
use std::thread;

use serde_json::json;

use super::server::{BOARD, Server};
use crate::pixels::{PAPER, View};
use crate::support::{Desk, assert_says, list, project, read_text, texts_of};

const BLUE: [u8; 3] = [0, 0, 255];
const RED: [u8; 3] = [255, 0, 0];

#[test]
fn it_listens_on_this_machine_only() {
    assert!(Server::of(BOARD).address.starts_with("127.0.0.1:"));
}

#[test]
fn it_answers_its_own_page_only() {
    let server = Server::of(BOARD);
    for header in [
        "Host: example.invalid",
        "Origin: http://example.invalid",
        "Origin: null",
        "Sec-Fetch-Site: cross-site",
        "Content-Type: text/plain",
    ] {
        for request in ["POST /command", "POST /download"] {
            assert_eq!(server.ask(request, &[header], "{}").status, 403, "{header}");
        }
    }
    assert_eq!(
        server
            .ask("GET /state", &["Host: example.invalid"], "")
            .status,
        403
    );
}

#[test]
fn it_serves_all_of_its_page_and_no_other_file() {
    let server = Server::of(BOARD);
    for entry in fs::read_dir(project("src/app/preview/page")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        // The types are only for the checker.
        if name != "types.js" {
            assert!(
                server.ask(&format!("GET /{name}"), &[], "").body == read_text(&path).as_bytes(),
                "{name}"
            );
        }
    }
    for path in ["/game.toml", "/../game.toml", "/prepared?file=game.toml"] {
        assert_eq!(
            server.ask(&format!("GET {path}"), &[], "").status,
            404,
            "{path}"
        );
    }
}

#[test]
fn many_connections_at_once_are_all_answered() {
    let server = Server::of(BOARD);
    thread::scope(|scope| {
        for _ in 0..24 {
            scope.spawn(|| assert_eq!(color_of(&server, "b"), PAPER));
        }
    });
}

fn color_of(server: &Server, component: &str) -> [u8; 3] {
    let request = format!(
        "GET /face.png?component={component}&piece=0&is_back=false&x=0&y=0&scale=1&width=20&height=20"
    );
    View::of_png(&server.ask(&request, &[], "").body, 1.0).at(10.0, 10.0)
}

#[test]
fn a_picture_is_read_again_only_when_it_or_a_file_that_it_links_to_has_changed() {
    let svg = |inside: &str| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'>{inside}</svg>")
    };
    let square = |color| svg(&format!("<rect width='1' height='1' fill='{color}'/>"));
    let layout = "[deck.d]\nsize = '20mm'\nfront = [{ kind = 'image', file = 'outer.svg' }]\n";
    let desk = Desk::with(layout);
    desk.write(
        "outer.svg",
        svg("<image href='inner.svg' width='1' height='1'/>"),
    );
    desk.write("inner.svg", square("#00f"));
    let server = Server::on(desk, "game");

    // A file of the same length and time passes for unchanged, which shows that it is not read.
    let inner = server.desk.path("inner.svg");
    let time = inner.metadata().unwrap().modified().unwrap();
    server.desk.write("twin.svg", square("#0f0"));
    let twin = fs::File::options()
        .write(true)
        .open(server.desk.path("twin.svg"))
        .unwrap();
    twin.set_modified(time).unwrap();
    drop(twin);
    fs::rename(server.desk.path("twin.svg"), inner).unwrap();
    server.write("game.toml", format!("# again\n{layout}"));
    assert_eq!(color_of(&server, "d"), BLUE);

    server.write("inner.svg", square("red"));
    assert_eq!(color_of(&server, "d"), RED);
}

#[test]
fn every_card_with_a_problem_is_marked_and_the_problem_leads_to_its_element() {
    let server = Server::of(
        "[part.art]\ndraw = [{ kind = 'image', file = 'gone.png', when = { name = 'Elf' } }]
         [deck.d]\ncards = [{ name = 'Imp', size = '9pt' }, { name = 'Orc', size = '90pt' }, { name = 'Elf', size = '9pt' }]
         front = [{ kind = 'part', name = 'art' }]
         back = [{ kind = 'group', draw = [{ kind = 'text', text = '{name}', font-size = '{size}', height = '9mm' }] }]",
    );
    let state = server.state();
    let problems = &state["scene"]["problems"];
    let leads: Vec<_> = list(&problems["list"])
        .iter()
        .map(|problem| problem["lead"].clone())
        .collect();

    assert_eq!(
        problems["marks"],
        json!({ "d": { "2": "error", "3": "error" } })
    );
    assert!(leads.contains(
        &json!({ "component": "d", "piece": 1, "is_back": true, "element": "deck.d.back.1.draw.1" })
    ));
    assert!(leads.contains(
        &json!({ "component": "d", "piece": 2, "is_back": false, "element": "part.art.draw.1" })
    ));
    assert_eq!(
        texts_of(&server.get("/cards?component=d")["cards"], "name"),
        ["Imp", "Orc", "Elf"]
    );
    assert!(state["why_no_download"].is_string());
    assert_says(
        &server.post("/download?", &json!({})).unwrap_err(),
        &["Orc", "gone.png"],
    );
}

#[test]
fn built_in_layouts_are_shown_but_never_saved() {
    for name in [
        "trading-cards",
        "standees",
        "six-crowns",
        "ferry-lines",
        "dial",
        "score-sheet",
    ] {
        let server = Server::on(Desk::new(), name);
        let state = server.state();
        assert!(state["why_no_download"].is_null(), "{name}");
        assert_says(&server.command("save").unwrap_err(), &["built-in", "init"]);

        for component in texts_of(&state["scene"]["components"], "name") {
            let face = server.get(&format!(
                "/face?component={component}&piece=0&is_back=false"
            ));
            assert!(face["cut_line"].is_string(), "{name} {component}");
        }
    }
}
