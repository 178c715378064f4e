//! Where variables work, and what they may hold.

use crate::support::{Desk, assert_near, assert_says, component_size, list, texts_of};

/// A layout in which `«vars.NAME|plain»` stands for a value in its two spellings.
const EVERYWHERE: &str = "
    [vars]
    side = '12mm'
    rows = 3
    row = 2
    on = true
    off = false
    ink = 'teal'
    word = 'odd'
    prefix = 'Z'
    cell = 'Z1-1'
    pixel = 0.5
    paper = 'A5'
    nothing = ''
    wide = '{= 10px + vars.side}'

    [scale]
    mm-per-px = «{vars.pixel}|0.5»

    [colors]
    mine = «{vars.ink}|'teal'»

    [print]
    paper = «{vars.paper}|'A5'»
    gap = «{= vars.side / 4}|'3mm'»

    [style.thick]
    stroke = { width = «{= vars.side / 12}|'1mm'», color = 'mine' }

    [board.b]
    grid = 'square'
    side = «{vars.side}|'12mm'»
    rows = «{vars.rows}|3»
    columns = «{= vars.rows + 1}|4»
    border = «{vars.wide}|'17mm'»
    fill = [«{vars.ink}|'teal'», 'white']
    labels = «{vars.prefix}{row}-{column}|'Z{row}-{column}'»
    «background = '{vars.nothing}'|»
    cells = [
        { at = [«{vars.row}|2», 3], dot = «{vars.on}|true», style = 'thick' },
        { at = «{vars.cell}|'Z1-1'», text = «{vars.rows}|'3'», label = «{vars.off}|false» },
        { where = { row = { min = «{vars.rows}|3» }, column = «{vars.word}|'odd'» }, fill = 'red' },
    ]
    draw = [{ kind = 'rect', size = «{vars.side}|'12mm'», fill = «{= IF(vars.on, 'gold')}|'gold'» }]

    [deck.d]
    size = [«{= vars.side * 3}|'36mm'», '40mm']
    count = «{vars.rows}|3»
    copies = «{vars.row}|2»
    filter = { 'card.number' = { max = «{vars.row}|2» } }
    front = [{ kind = 'text', text = «v{vars.pixel} {card.number}|'v0.5 {card.number}'», x = '5mm', y = '5mm' }]
";

/// `EVERYWHERE` with its variables, or with the values that they stand for.
fn everywhere(has_variables: bool) -> Desk {
    let mut layout = String::new();

    for (index, part) in EVERYWHERE.split(['«', '»']).enumerate() {
        match part.split_once('|').filter(|_| index % 2 == 1) {
            Some((line, "")) if has_variables => layout += line,
            Some((template, _)) if has_variables => layout += &format!("\"{template}\""),
            Some((_, plain)) => layout += plain,
            None => layout += part,
        }
    }
    Desk::with(&layout)
}

fn with_variables(variables: &str, text: &str) -> Desk {
    Desk::with(&format!(
        "[vars]\n{variables}\n[deck.d]\nfront = [{{ kind = 'text', text = '{text}', x = '5mm', y = '5mm' }}]"
    ))
}

#[test]
fn a_variable_prints_what_its_value_would_in_every_kind_of_key() {
    let with_values = everywhere(false).pdf("game --strict");

    let with_variables = everywhere(true).pdf("game --strict");

    assert!(with_variables.bytes == with_values.bytes);
}

#[test]
fn set_changes_all_that_follows_a_variable() {
    let answer = everywhere(true).json("info game --set vars.side=10mm");

    // Four columns and three rows, in a border of 5 mm and one side.
    assert_near(&component_size(&answer), &[70.0, 60.0], 1e-9);
    assert_eq!(answer["components"][1]["width_mm"], 30.0);
}

#[test]
fn set_refuses_a_variable_that_the_layout_lacks() {
    let errors = everywhere(true).fails("info game --set vars.sied=10mm");

    assert_says(&errors, &["no variable \"sied\"", "did you mean \"side\"?"]);
}

#[test]
fn a_wrong_value_is_reported_at_its_use_with_what_the_variable_holds() {
    let errors = everywhere(true).fails("info game --set vars.ink=tael");

    assert_says(
        &errors,
        &["mine =", "vars.ink is \"tael\", from the command line"],
    );
}

#[test]
fn a_variable_may_use_later_ones_and_entries_of_tables() {
    let desk = with_variables(
        "a = '{vars.b}!'\nb = '{vars.t.x}{{'\nt = { x = 0.40 }",
        "{vars.a}",
    );

    assert_says(&desk.first_piece("game").text(), &["0.40{!"]);
}

#[test]
fn a_long_chain_of_variables_is_worked_out() {
    let links = (0..5000).map(|index| format!("v{index} = '{{= vars.v{} + 1}}'\n", index + 1));
    let variables = links.collect::<String>() + "v5000 = 0";

    let page = with_variables(&variables, "{vars.v0}").first_piece("game");

    assert_says(&page.text(), &["5000"]);
}

#[test]
fn a_circle_of_variables_is_named_once() {
    let desk = with_variables(
        "a = '{vars.b}'\nb = '{= LOOKUP(1, vars.t)}'\nt.1 = '{vars.a}'",
        "{vars.a}",
    );

    let answer = desk.failure_json("build game");

    assert_eq!(texts_of(&answer["errors"], "code"), ["variable-cycle"]);
    assert_says(
        &answer.to_string(),
        &["vars.a → vars.b → vars.t → vars.t.1 → vars.a"],
    );
}

#[test]
fn variables_that_double_each_other_are_refused() {
    let links =
        (1..60).map(|index| format!("v{index} = '{{vars.v{0}}}{{vars.v{0}}}'\n", index - 1));
    let variables = links.collect::<String>() + "v0 = 'ha'";

    let answer = with_variables(&variables, "{vars.v59}").failure_json("build game");

    assert_eq!(texts_of(&answer["errors"], "code"), ["limit"]);
}

#[test]
fn a_variable_can_be_no_list_and_use_no_column() {
    let errors = with_variables("a = [1, 2]\nb = '{name}'", "x").fails("build game");

    assert_says(
        &errors,
        &["cannot be a list", "only other variables", "compute"],
    );
}

#[test]
fn a_title_and_the_data_stay_plain() {
    let desk = Desk::with(
        "
        title = 'Game {vars.v}'
        vars.v = 2

        [deck.d]
        cards = [{ t = '{vars.v}' }]
        front = [{ kind = 'text', text = '{t}', x = '5mm', y = '5mm', when = { t = '{vars.v}' } }]
        ",
    );

    let pdf = desk.pdf("game --strict");

    assert_eq!(pdf.string(&["Info", "Title"]), "Game {vars.v}");
    assert_says(&pdf.pages[0].text(), &["{vars.v}"]);
    assert_eq!(list(&desk.json("info game")["notes"]).len(), 1);
}

#[test]
fn a_switch_that_is_off_is_no_warning() {
    let desk = Desk::with(
        "
        vars.hints = false

        [deck.d]
        front = [{ kind = 'text', text = 'Hint', x = '5mm', y = '5mm', when = { 'vars.hints' = true } }]
        ",
    );

    assert!(!desk.first_piece("game --strict").text().contains("Hint"));
    assert_says(
        &desk.first_piece("game --set vars.hints=true").text(),
        &["Hint"],
    );
}
