//! What formulas give, and what is said of those that give nothing.

use crate::dice::Dice;
use crate::support::{Desk, assert_close, assert_says};

const ROW: &str = "name;attack;Hit Points;blank;word;comma;half;size;ok;hit-rate;braces
Imp;3;7;;X;2,5;1/2;4mm;yes;9;{= 1 + 1}";

/// A layout that prints each of `formulas` in angle quotes, for the one card of `ROW`.
fn printing(formulas: &[&str]) -> Desk {
    let mut layout = "
        [vars]
        hex = '30mm'
        third = '{= 1 / 3}'
        version = 1.50
        hex-size = '2in'
        table = { Common = 'gray', 3 = 'three', imp = { X = 'deep' } }

        [deck.d]
        size = ['180mm', '250mm']
        data = 'row.csv'

        [[deck.d.front]]
        kind = 'column'
        padding = '5mm'
        font-size = '5pt'
        "
    .to_owned();
    for formula in formulas {
        layout +=
            &format!("[[deck.d.front.draw]]\nkind = 'text'\ntext = '''«{{= {formula} }}»'''\n");
    }

    let desk = Desk::with(&layout);
    desk.write("row.csv", ROW);
    desk
}

fn results(formulas: &[&str]) -> Vec<String> {
    let text = printing(formulas).first_piece("game").text();
    let text = text.replace('\n', "");
    let quoted = text.split('«').skip(1);
    quoted.map(|one| one.replace('»', "")).collect()
}

#[track_caller]
fn assert_results(cases: &[(&str, &str)]) {
    let formulas: Vec<&str> = cases.iter().map(|(formula, _)| *formula).collect();
    let results = results(&formulas);

    let actual: Vec<(&str, &str)> = formulas
        .into_iter()
        .zip(results.iter().map(String::as_str))
        .collect();
    assert_eq!(actual, cases);
}

#[test]
fn signs_bind_as_in_a_spreadsheet() {
    assert_results(&[
        ("1 + 2 * 3", "7"),
        ("(1 + 2) * 3", "9"),
        ("10 - 4 - 3", "3"),
        ("24 / 4 / 2", "3"),
        ("-2 * -attack", "6"),
        ("1 + 2 & 3 + 4", "37"),
        ("1 & 2 = 12", "true"),
        ("(attack > 2) + (attack > 5)", "1"),
    ]);
}

#[test]
fn numbers_print_with_at_most_six_decimals() {
    assert_results(&[
        ("6 / 3", "2"),
        ("2 / 3", "0.666667"),
        ("0.1 + 0.2", "0.3"),
        ("-0.0000001", "0"),
        ("100 * 1000000", "100000000"),
        ("vars.third * 3", "1"),
        ("vars.version", "1.50"),
        ("vars.version * 2", "3"),
    ]);
}

#[test]
fn lengths_reckon_in_any_unit_and_print_in_millimetres() {
    assert_results(&[
        ("1/8in", "3.175mm"),
        ("2 1/2in - 3.5 MM", "60mm"),
        ("72pt + 1cm", "35.4mm"),
        ("attack * size", "12mm"),
        ("vars.hex / 4", "7.5mm"),
        ("vars.hex / size", "7.5"),
        ("[vars.hex-size] / 2", "25.4mm"),
        ("blank + 2mm", "2mm"),
        ("MAX(0, size - 5mm)", "0mm"),
        ("SQRT(3mm * 3mm + size * size)", "5mm"),
        ("1in = 25.4mm", "true"),
    ]);
}

#[test]
fn cells_are_read_as_when_reads_them() {
    assert_results(&[
        ("ATTACK + [hit points]", "10"),
        ("[hit-rate] + 1", "10"),
        ("comma * 2", "5"),
        ("half + 1", "1.5"),
        ("blank + 1", "1"),
        ("IF(ok, 'on', 'off')", "on"),
        ("IF(blank, 'on', 'off')", "off"),
        ("braces", "{= 1 + 1}"),
        ("card.number & '/' & deck.count", "1/1"),
    ]);
}

#[test]
fn comparisons_ignore_case_and_noise() {
    assert_results(&[
        ("name = 'IMP'", "true"),
        ("name <> \"Orc\"", "true"),
        ("attack = '3.0'", "true"),
        ("word = 0", "false"),
        ("blank = ''", "true"),
        ("attack - 3 = ''", "false"),
        ("'apple' < 'Banana'", "true"),
        ("'10' > '9'", "true"),
        ("0.1 + 0.2 <= 0.3", "true"),
        ("ok = TRUE", "true"),
    ]);
}

#[test]
fn only_what_decides_is_worked_out() {
    assert_results(&[
        ("IF(word = 'x', 0, word + 1)", "0"),
        ("IF(attack > 5, 1 / 0)", ""),
        ("AND(word <> 'X', word > 2)", "false"),
        ("OR(attack = 3, 1 / 0)", "true"),
        ("not(attack = 3)", "false"),
        ("LOOKUP('common', vars.table, 1 / 0)", "gray"),
        ("LOOKUP(1 + 2, vars.table)", "three"),
        ("LOOKUP(word, vars.table, 'none')", "none"),
        ("LOOKUP(word, LOOKUP(name, vars.table))", "deep"),
    ]);
}

#[test]
fn rounding_follows_the_spreadsheets() {
    assert_results(&[
        ("ROUND(2.5)", "3"),
        ("ROUND(-2.5)", "-3"),
        ("ROUND(1.005, 2)", "1.01"),
        ("ROUND(1250, -2)", "1300"),
        ("FLOOR(-1.5)", "-2"),
        ("FLOOR((0.7 + 0.1) * 10)", "8"),
        ("CEILING(0.1 * 3 * 10)", "3"),
        ("CEILING(11mm, 5mm)", "15mm"),
        ("MOD(-1, 3)", "2"),
        ("MOD(1, -3)", "-2"),
        ("MOD(0.3, 0.1)", "0"),
        ("MIN(4, attack, 5) & MAX(1, 2) & ABS(-6)", "326"),
        ("SIN(30) + COS(180)", "-0.5"),
    ]);
}

#[test]
fn text_gives_a_number_its_pattern() {
    assert_results(&[
        ("TEXT(7, '000')", "007"),
        ("TEXT(1234, '00')", "1234"),
        ("TEXT(-7, '00')", "-07"),
        ("TEXT(2.5, '0')", "3"),
        ("TEXT(1.005, '0.00')", "1.01"),
        ("TEXT(2, '0.##')", "2"),
        ("TEXT(2.5, '0.0#')", "2.5"),
        ("TEXT(0.5, '#.0')", ".5"),
        ("TEXT(-0.01, '0.0')", "0.0"),
        ("TEXT(1234567.891, '#,##0.0')", "1,234,567.9"),
        ("TEXT(size, '0.0')", "4.0mm"),
    ]);
}

#[test]
fn text_functions_count_letters_as_a_reader_does() {
    assert_results(&[
        ("UPPER('straße') & LOWER('ÉA')", "STRASSEéa"),
        ("LEN('e\u{301}a')", "2"),
        ("LEFT(name) & RIGHT(name, 2) & LEFT(name, 9)", "ImpImp"),
        ("TRIM('  a   b ')", "a b"),
        ("SUBSTITUTE('a-A-a', 'a', 'o')", "o-A-o"),
        ("REPT('ab', attack) & REPT('c', blank)", "ababab"),
        ("'Ranger''s }' & \"{\"", "Ranger's }{"),
    ]);
}

#[test]
fn each_mistake_is_named_with_a_remedy() {
    let cases = [
        ("attak + 1", "did you mean attack?"),
        ("hitpoints", "did you mean [Hit Points]?"),
        ("hit points", "[hit points]"),
        ("hit-rate", "[hit-rate]"),
        ("hex * 2", "did you mean vars.hex?"),
        ("vars.Hex", "did you mean vars.hex?"),
        ("IF(ok, Elite, '')", "put it in quotes: 'Elite'"),
        ("SQR(4)", "did you mean SQRT?"),
        ("SUM(1, 2)", "add with +"),
        ("MOD(1)", "MOD takes 2 values, and is given 1"),
        ("50%", "after the braces"),
        ("1,5 * 2", "decimals take a point"),
        ("IF(ok; 1; 2)", "commas separate"),
        ("attack == 3", "write = to ask"),
        ("{attack} + 1", "needs no braces"),
        ("1 < attack < 5", "ask both with AND"),
        ("ok and ok", "AND stands before"),
        ("(1 + 2", "not closed"),
        ("1 +", "a value is missing after"),
        ("'open", "opened and not closed"),
        ("3m", "no number and no length"),
        ("word + 1", "word is \"X\", which is no number"),
        ("word > 1", "word is \"X\", which is no number"),
        ("size + 1", "size is a length, but 1 is a plain number"),
        ("size * size", "a length times a length"),
        ("1 / blank", "cannot be divided by"),
        ("SQRT(-1)", "has no square root"),
        ("IF(name, 1, 2)", "neither true nor false"),
        ("TEXT(1, '$0')", "no pattern"),
        ("LOOKUP('commn', vars.table)", "did you mean \"Common\"?"),
        ("LOOKUP(vars.table, name)", "is no table"),
        ("vars.table", "is a table"),
        ("2px", "px has no size"),
    ];
    let formulas = cases.map(|(formula, _)| formula);

    let errors = printing(&formulas).fails("build game");

    let messages: Vec<&str> = errors.split("error: ").skip(1).collect();
    for (formula, remedy) in cases {
        let quoted = format!("{{= {formula} }}");
        let message = messages.iter().find(|message| message.contains(&quoted));
        assert_says(message.unwrap_or(&formula), &[remedy]);
    }
}

#[test]
fn a_mistake_points_inside_the_formula_and_names_the_card_and_column() {
    let errors = printing(&["attack + word * 2"]).fails("build game");

    let lines: Vec<&str> = errors.lines().collect();
    let column = |line: &str, part| line[..line.find(part).unwrap()].chars().count();
    assert_eq!(column(lines[2], "word"), column(lines[3], "^^^^"));
    assert_eq!(lines[3].matches('^').count(), "word".len());
    assert_says(&errors, &["row.csv:2, column \"word\"", "card \"Imp\""]);
}

#[test]
fn deep_long_and_huge_formulas_are_refused() {
    let deep = format!("{}1{}", "(".repeat(500), ")".repeat(500));
    let signs = format!("{}1", "-".repeat(1500));
    let long = "1+".repeat(50_000) + "1";
    let formulas = [
        &deep,
        &signs,
        &long,
        "REPT('ab', 999999999999)",
        "SUBSTITUTE(REPT('a', 90000), 'a', REPT('b', 90000))",
        "99999999 * 99999999",
    ];

    for formula in formulas {
        let answer = printing(&[formula]).failure_json("build game");

        assert_eq!(answer["errors"][0]["code"], "limit");
    }
}

#[test]
fn a_column_that_is_named_like_a_formula_or_a_variable_wins() {
    let desk = Desk::with(
        "
        vars.x = 'variable'

        [deck.d]
        cards = [{ '= 1 +' = 'first', 'vars.x' = 'second', 'deck.count' = 'third' }]
        front = [
            { kind = 'text', text = '{= 1 +}', x = '5mm', y = '5mm' },
            { kind = 'text', text = '{vars.x}', x = '5mm', y = '15mm' },
            { kind = 'text', text = '{deck.count}', x = '5mm', y = '25mm' },
        ]
        ",
    );

    assert_says(
        &desk.first_piece("game").text(),
        &["first", "second", "third"],
    );
}

/// A random sum with the fewest brackets that keep its meaning.
struct Sum {
    text: String,
    value: f64,
    /// 0 for an addition or subtraction, 1 for a product, and 2 for a lone number.
    tightness: u8,
}

impl Sum {
    fn random(dice: &mut Dice, depth: u32) -> Sum {
        if depth == 0 || dice.whole(0, 4) == 0 {
            let value = dice.whole(1, 40) as f64 / 4.0;
            let text = value.to_string();
            return Sum {
                text,
                value,
                tightness: 2,
            };
        }

        let (left, right) = (Sum::random(dice, depth - 1), Sum::random(dice, depth - 1));
        let (sign, tightness, value) = match dice.whole(0, 3) {
            0 => ('+', 0, left.value + right.value),
            1 => ('-', 0, left.value - right.value),
            2 if right.value.abs() > 0.1 => ('/', 1, left.value / right.value),
            _ => ('*', 1, left.value * right.value),
        };

        let text = format!(
            "{}{sign}{}",
            left.within(tightness),
            right.within(tightness + 1)
        );
        Sum {
            text,
            value,
            tightness,
        }
    }

    fn within(&self, tightness: u8) -> String {
        if self.tightness < tightness {
            return format!("({})", self.text);
        }
        self.text.clone()
    }
}

#[test]
fn random_sums_come_out_as_rust_reckons_them() {
    let mut dice = Dice(14);
    let sums: Vec<Sum> = (0..80).map(|_| Sum::random(&mut dice, 4)).collect();
    let formulas: Vec<&str> = sums.iter().map(|sum| sum.text.as_str()).collect();

    let results = results(&formulas);

    assert_eq!(results.len(), sums.len());
    for (result, sum) in results.iter().zip(&sums) {
        assert_close(result.parse().unwrap(), sum.value, 1e-6);
    }
}
