//! Layouts and measures that the tests of several subjects start from.

use crate::reader::MM_PER_POINT;
use crate::support::Desk;

/// The width of cut lines and marks, in millimetres.
pub const HAIRLINE: f64 = 0.3 * MM_PER_POINT;

/// The width of a grid's lines where the layout gives none, in millimetres.
pub const GRID_LINE: f64 = 0.3;

/// The width of the outline that `numbered_cards` draws on each cut, in millimetres.
pub const CARD_OUTLINE: f64 = 0.5;

/// The size of text where the layout gives none, 10 pt, in millimetres.
pub const EM: f64 = 10.0 * MM_PER_POINT;

/// The width of a digit of Noto Sans at that size.
pub const DIGIT: f64 = 0.572 * EM;

/// The keys of a board of 5 × 5 squares of 10 mm.
pub const SQUARES: &str = "
    grid = 'square'
    side = '10mm'
    rows = 5
    columns = 5
";

/// Two imps and an orc, with one back for all and a title that XML must escape.
pub const CARDS: &str = "
    title = 'A <b> & Ü'

    [deck.d]
    size = ['63mm', '88mm']
    bleed = '1mm'
    copies = '{n}'
    cards = [{ name = 'Imp', n = 2 }, { name = 'Orc', n = 1 }]
    front = [
        { kind = 'rect', fill = 'ivory' },
        { kind = 'text', text = '{name}', x = '9mm', y = '9mm' },
    ]
    back = [
        { kind = 'rect', fill = 'red' },
        { kind = 'text', text = 'Back', x = '9mm', y = '9mm', color = 'white' },
    ]
";

/// A desk whose layout is the board `b` with these keys.
pub fn board(keys: &str) -> Desk {
    Desk::with(&format!("[board.b]\n{keys}"))
}

/// A board of `SQUARES` with further keys.
pub fn squares(keys: &str) -> Desk {
    board(&format!("{SQUARES}{keys}"))
}

/// A blank board of 50 × 50 mm with these elements.
pub fn drawn(elements: &str) -> Desk {
    squares(&format!("stroke = 'none'\ndraw = [{elements}]"))
}

/// A blank board of 50 × 50 mm with one element, which has these keys, one to a line.
pub fn drawn_from_keys(keys: &str) -> Desk {
    squares(&format!("stroke = 'none'\n[[board.b.draw]]\n{keys}"))
}

/// A layout of red cards of 63 × 88 mm. Each face has an outline on its cut, and at its top left
/// its side and number, as in "F1" and "B1".
pub fn numbered_cards_layout(count: usize) -> String {
    format!(
        "
        [deck.d]
        size = ['63mm', '88mm']
        count = {count}
        front = [
            {{ kind = 'rect', fill = 'red' }},
            {{ kind = 'rect', stroke = {{ width = '{CARD_OUTLINE}mm' }} }},
            {{ kind = 'text', text = 'F{{card.number}}' }},
        ]
        back = [
            {{ kind = 'rect', fill = 'red' }},
            {{ kind = 'rect', stroke = {{ width = '{CARD_OUTLINE}mm' }} }},
            {{ kind = 'text', text = 'B{{card.number}}' }},
        ]
        "
    )
}

/// A desk with `numbered_cards_layout`.
pub fn numbered_cards(count: usize) -> Desk {
    Desk::with(&numbered_cards_layout(count))
}

/// A desk with the files of `tests/compat/` and the font that they name.
pub fn frozen_files() -> Desk {
    let desk = Desk::new();
    desk.copy_from("tests/compat");
    desk.write("own.ttf", dejavu::sans_mono::regular());
    desk
}

/// An SVG file that shows `body` in a view of this size.
pub fn svg(width: u32, height: u32, body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}'>{body}</svg>")
}

/// A board of 100 × 100 mm with one text of these keys, after the `definitions`. The fonts of
/// `tests/fonts/` are on the desk.
pub fn lettered(definitions: &str, keys: &str) -> Desk {
    let desk = Desk::with(&format!(
        "{definitions}
         [board.b]
         grid = 'none'
         width = '100mm'
         height = '100mm'
         [[board.b.draw]]
         kind = 'text'
         {keys}"
    ));
    desk.copy_from("tests/fonts");
    desk
}
