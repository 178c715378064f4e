//! Groups, and parts with their parameters.

use crate::elements::card::{assert_fills, card};
use crate::support::{Desk, assert_says, texts_of};

const BADGE: &str = "
    [part.badge]
    with = { value = 'none', extra = '' }
    draw = [
        { kind = 'ellipse', fill = 'gold' },
        { kind = 'text', text = '{with.value}{with.extra}', font-size = '6pt' },
    ]
";

#[test]
fn positions_and_percentages_in_a_group_are_of_its_box() {
    let desk = card(
        "{ kind = 'group', x = '10mm', y = '20mm', width = '40mm', height = '20mm', draw = [
            { kind = 'rect', fill = 'red', width = '25%', height = '50%', repeat = { count = 2, turn = 180 } },
        ] }",
    );

    assert_fills(&desk, &[[10.0, 20.0, 20.0, 30.0], [40.0, 30.0, 50.0, 40.0]]);
}

#[test]
fn a_fill_inside_groups_runs_on_into_the_bleed() {
    let desk = card(
        "{ kind = 'column', draw = [{ kind = 'group', height = '10mm', clip = true, draw = [
            { kind = 'rect', fill = 'red' },
        ] }] }",
    );

    assert_fills(&desk, &[[-3.0, -3.0, 63.0, 10.0]]);
}

#[test]
fn a_part_takes_its_parameters_on_cards_in_cells_and_on_boards() {
    let desk = Desk::with(&format!(
        "{BADGE}
        [part.pair]
        with.value = ''
        draw = [{{ kind = 'part', name = 'badge', with = {{ value = '{{with.value}}', extra = '!' }} }}]

        [board.b]
        grid = 'square'
        side = '30mm'
        rows = 1
        columns = 2
        cells = [{{ at = 'B1', draw = [{{ kind = 'part', name = 'pair', with.value = '{{cell.label}}' }}] }}]
        draw = [{{ kind = 'part', name = 'badge', x = '2mm', y = '2mm', size = '20mm' }}]

        [deck.d]
        cards = [{{ n = 7, part = 'pair' }}, {{ part = 'badge' }}]
        front = [{{ kind = 'part', name = '{{part}}', x = '9mm', y = '9mm', size = '20mm', with.value = '{{n}}' }}]
        "
    ));

    let pages = desk.pdf("game --paper fit --marks none").page_texts();

    assert_says(&pages[0], &["B1!", "none"]);
    assert_eq!([pages[1].trim(), pages[2].trim()], ["7!", "none"]);
}

#[test]
fn a_message_from_inside_a_part_names_the_part_and_its_use() {
    let desk = Desk::with(&format!(
        "{BADGE}
        [deck.d]
        front = [{{ kind = 'part', name = 'badge', x = '9mm', y = '9mm', size = '3mm', with.value = 'Enormous' }}]
        "
    ));

    let errors = desk.fails("build game");

    let (inside, placed) = (desk.place_of("{with.value}"), desk.place_of("front ="));
    assert_says(
        &errors,
        &[
            &inside,
            &format!("part \"badge\", which is placed at {placed}"),
        ],
    );
}

#[test]
fn misspelt_parts_and_parameters_get_the_nearest_name() {
    let cases = [
        ("name = 'bagde'", "\"badge\"?"),
        ("name = 'badge', with.valeu = 1", "\"value\"?"),
    ];

    for (keys, hint) in cases {
        let desk = Desk::with(&format!(
            "{BADGE}\n[deck.d]\nfront = [{{ kind = 'part', {keys} }}]"
        ));

        assert_says(&desk.fails("build game"), &[hint]);
    }
}

#[test]
fn a_part_that_leads_back_to_itself_is_refused() {
    let desk = Desk::with(
        "
        part.a.draw = [{ kind = 'part', name = 'b' }]
        part.b.draw = [{ kind = 'part', name = 'a' }]
        deck.d.front = [{ kind = 'part', name = 'a' }]
        ",
    );

    assert_eq!(
        texts_of(&desk.failure_json("build game")["errors"], "code"),
        ["part-cycle"]
    );
}

#[test]
fn parts_that_double_each_other_are_refused() {
    let mut layout =
        "deck.d.front = [{ kind = 'part', name = 'p0' }]\npart.p30.draw = []\n".to_owned();
    for index in 0..30 {
        let inner = format!("{{ kind = 'part', name = 'p{}' }}", index + 1);
        layout += &format!("part.p{index}.draw = [{inner}, {inner}]\n");
    }

    assert_eq!(
        Desk::with(&layout).failure_json("build game")["errors"][0]["code"],
        "limit"
    );
}

#[test]
fn a_part_that_is_placed_alike_on_many_cards_is_stored_once() {
    let desk = Desk::with(
        "
        [part.star]
        with.points = 5
        draw = [{ kind = 'polygon', sides = '{with.points}', star = 0.5, fill = '#123456' }]

        [tokens.t]
        count = 200
        front = [
            { kind = 'row', draw = [{ kind = 'part', name = 'star', size = '3mm', with.points = '{= 9 + card.number * 0}', repeat.count = 5 }] },
            { kind = 'text', text = '{card.number}' },
        ]
        ",
    );

    let mut pdf = desk.pdf("game").document;
    pdf.decompress();

    // 0x12 of 255 is the star's red.
    let streams = pdf.objects.values().flat_map(|object| object.as_stream());
    let contents: String = streams
        .map(|stream| String::from_utf8_lossy(&stream.content))
        .collect();
    assert_eq!(contents.matches("0.070").count(), 1);
}
