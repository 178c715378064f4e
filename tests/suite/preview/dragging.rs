//! An element ends up where it is dragged to, however it is placed.

use image::ImageFormat;
use serde_json::{Value, json};

use super::server::{Server, reshape};
use crate::dice::Dice;
use crate::pixels::halves;
use crate::support::{Desk, assert_near, assert_says, numbers, string};

const ELEMENTS: [&str; 16] = [
    "kind = 'rect'",
    "kind = 'rect', x = '10%', y = '1cm', width = '1in', height = '20%'",
    "kind = 'rect', right = '8mm', bottom = '9mm', size = '20mm'",
    "kind = 'rect', x = '8mm', right = '9mm', y = '12mm'",
    "kind = 'ellipse', right = '8mm', bottom = '9mm'",
    "kind = 'ellipse', x = 'center', y = 'center', size = '30%'",
    "kind = 'rect', x = '20mm', y = '20mm', width = '30mm', height = '15mm', rotate = 30",
    "kind = 'rect', size = '12mm', repeat = { count = 2, dx = '14mm' }",
    "kind = 'image', file = 'a.png', x = '9mm', y = '9mm', width = '30mm'",
    "kind = 'image', file = 'a.png'",
    "kind = 'line', from = ['10mm', '20%'], to = ['40mm', '40mm']",
    "kind = 'polygon', points = [['1cm', '1cm'], ['4cm', '1cm'], ['2cm', '4cm']]",
    "kind = 'text', text = 'Imp', x = '9mm', y = '9mm', width = '30mm', height = '20mm'",
    "kind = 'text', text = 'Imp', align = 'center', valign = 'middle'",
    "kind = 'group', x = '9mm', y = '9mm', size = '40mm', rotate = 90, draw = [{ kind = 'rect', x = '10%', size = '15mm' }]",
    "kind = 'row', x = '9mm', y = '9mm', height = '20mm'",
];

const TEXTS: [&str; 5] = [
    "",
    ", x = '9mm', y = '9mm'",
    ", right = '9mm', bottom = '9mm'",
    ", x = 'center', y = '9mm'",
    ", width = '30mm'",
];

fn server_with(section: &str, elements: impl Iterator<Item = String>) -> Server {
    let elements: Vec<String> = elements.map(|keys| format!("{{ {keys} }}")).collect();
    let desk = Desk::with(&format!(
        "[{section}.d]\nsize = '70mm'\nfront = [\n{}\n]\n",
        elements.join(",\n")
    ));
    desk.write("a.png", halves(ImageFormat::Png));
    Server::on(desk, "game")
}

/// Two opposite corners on the piece, of the box with its edges moved `by` so much.
fn corners(element: &Value, by: [f64; 4]) -> Vec<f64> {
    let (area, matrix) = (
        numbers(&element["handle"]["area"]),
        numbers(&element["handle"]["to_piece"]),
    );
    let corner = |index: usize| {
        let (x, y) = (area[index] + by[index], area[index + 1] + by[index + 1]);
        [
            matrix[0] * x + matrix[2] * y + matrix[4],
            matrix[1] * x + matrix[3] * y + matrix[5],
        ]
    };
    [corner(0), corner(2)].concat()
}

fn assert_follows(server: &Server, position: usize, by: [f64; 4]) {
    let before = &server.elements()[position];
    server.edit(reshape(string(&before["id"]), by));
    let after = &server.elements()[position];

    println!("{} by {by:?} is {}", before["source"], after["source"]);
    assert_near(&corners(after, [0.0; 4]), &corners(before, by), 0.06);
}

#[test]
fn any_box_goes_where_it_is_dragged() {
    let mut dice = Dice(20);
    for section in ["deck", "tokens"] {
        let server = server_with(section, ELEMENTS.into_iter().map(str::to_owned));
        for position in 0..server.elements().len() {
            let [across, down, more] = [(); 3].map(|()| dice.between(0.5, 3.0));
            for by in [
                [across, 0.0, across, 0.0],
                [-across, down, -across, down],
                [more, 0.0, 0.0, -down],
                [0.0, 0.0, -more, 0.0],
            ] {
                assert_follows(&server, position, by);
                server.command("undo").unwrap();
            }
        }
    }
}

#[test]
fn the_words_of_a_text_without_a_box_go_where_they_are_dragged() {
    let middle_of_ink = |server: &Server| {
        let request =
            "GET /face.png?component=d&piece=0&is_back=false&x=0&y=0&scale=4&width=280&height=280";
        let picture = image::load_from_memory(&server.ask(request, &[], "").body)
            .unwrap()
            .to_luma_alpha8();
        let dark = picture
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel[0] < 128 && pixel[1] > 0);
        let (xs, ys): (Vec<f64>, Vec<f64>) =
            dark.map(|(x, y, _)| (f64::from(x), f64::from(y))).unzip();
        [xs, ys].map(|all| all.iter().sum::<f64>() / all.len() as f64 / 4.0)
    };

    for section in ["deck", "tokens"] {
        for keys in TEXTS {
            let server = server_with(
                section,
                [format!(
                    "kind = 'text', text = 'Imp', font-size = '14pt'{keys}"
                )]
                .into_iter(),
            );
            let [x, y] = middle_of_ink(&server);
            server.edit(reshape(
                &format!("{section}.d.front.1"),
                [4.0, 2.0, 4.0, 2.0],
            ));
            println!("{}", server.save());
            assert_near(&middle_of_ink(&server), &[x + 4.0, y + 2.0], 0.15);
        }
    }
}

#[test]
fn only_the_keys_that_must_change_do_and_each_keeps_its_unit() {
    for (before, by, after) in [
        (
            "x = '10%', y = '1cm', size = '1in'",
            [7.0, 0.0, 7.0, 0.0],
            "x = '20%', y = '1cm', size = '1in'",
        ),
        (
            "right = '1cm', size = '1in'",
            [-12.7, 0.0, 0.0, 12.7],
            "right = '1cm', size = '1.5in'",
        ),
        (
            "x = 'center', y = '0', size = '1cm'",
            [0.0, 5.0, 0.0, 5.0],
            "x = 'center', y = '0.5cm', size = '1cm'",
        ),
        (
            "x = '1in', size = '1in'",
            [19.2, 0.0, 19.2, 0.0],
            "x = '1.7559in', size = '1in'",
        ),
    ] {
        let server = server_with("deck", [format!("kind = 'rect', {before}")].into_iter());
        server.edit(reshape("deck.d.front.1", by));
        assert_says(&server.save(), &[&format!("{{ kind = 'rect', {after} }}")]);
    }
}

#[test]
fn both_faces_of_a_standee_can_be_picked() {
    let server = Server::of(
        "[tokens.d]\nsize = ['20mm', '30mm']\nstand = true\nfoot = '10mm'
         front = [{ kind = 'rect', x = '2mm', y = '3mm', size = '5mm' }]
         back = [{ kind = 'rect', x = '2mm', y = '3mm', size = '5mm' }]",
    );
    let elements = server.elements();
    assert_near(
        &corners(&elements[0], [0.0; 4]),
        &[2.0, 43.0, 7.0, 48.0],
        1e-6,
    );
    assert_near(
        &corners(&elements[1], [0.0; 4]),
        &[18.0, 37.0, 13.0, 32.0],
        1e-6,
    );
}

#[test]
fn a_place_is_moved_in_its_data_and_nothing_else_there_changes() {
    let layout =
        "[board.b]\ngrid = 'places'\nwidth = '90mm'\nheight = '90mm'\nzoom = 2\ndata = 'p.txt'\n";
    let moved = json!({ "do": "move-place", "board": "b", "cell": [1, 2], "by": [10.0, 50.8] });
    for data in [
        "name;note;x;y\r\nAsh;;20mm;20mm\r\nElm;\"40mm; 1in\";X;Y\r\n",
        "[{\"name\": \"Ash\", \"x\": \"40mm\", \"y\": \"2in\"}, {\"y\": \"Y\",\n \"x\": \"X\", \"name\": \"Elm\"}]",
    ] {
        let desk = Desk::with(layout);
        desk.write("p.txt", data.replace('X', "40mm").replace('Y', "1in"));
        let server = Server::on(desk, "game");

        server.edit(moved.clone());
        assert_eq!(server.save(), layout);
        assert_eq!(
            server.desk.read_text("p.txt"),
            data.replace('X', "45mm").replace('Y', "2in")
        );
    }
}
