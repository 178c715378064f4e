//! Words that people try, which are spelt nothing like the one that they need.

/// The words tried, and ours.
const SYNONYMS: &[(&str, &str)] = &[
    ("round disc", "circle"),
    ("circle oval", "ellipse"),
    ("rectangle square box", "rect"),
    ("rect square", "rectangle"),
    ("hexagon hexagonal", "hex"),
    ("hex", "hexagon"),
    ("middle", "center"),
    ("cols", "columns"),
    ("roads road routes", "paths"),
    ("walls wall rivers river", "edges"),
    (
        "line-width stroke-width outline-color border-color",
        "stroke",
    ),
    ("image src picture", "file"),
    ("type", "kind"),
    ("if", "when"),
    ("csv file spreadsheet", "data"),
    ("quantity qty", "copies"),
    ("diameter", "size"),
    ("cards decks", "deck"),
    ("margin padding", "border"),
    ("duplex", "backs"),
    ("left", "x"),
    ("top", "y"),
];

/// The words tried, a key that tells which table they are in, and the advice.
const ADVICE: &[(&str, &str, &str)] = &[
    (
        "size cell-size hex-size",
        "across-flats",
        "a cell's size is side; a hex's may be across-flats or across-corners",
    ),
    (
        "orientation",
        "across-flats",
        "hexes are turned by top = \"flat\", and paper by orientation under [print]",
    ),
    (
        "back",
        "across-flats",
        "a board has one side; a piece with two is a [deck.NAME] of any size",
    ),
    (
        "copies count",
        "across-flats",
        "for a second copy, add a board that extends this one; small ones can be a deck",
    ),
    (
        "width height",
        "copies",
        "give both as size = [\"63mm\", \"88mm\"]",
    ),
    (
        "background fill color",
        "copies",
        "start front with { kind = \"rect\", fill = \"ivory\" }",
    ),
    (
        "paper orientation margin overlap seams marks guide gap backs ink for",
        "print",
        "it belongs under [print], so its path starts with print.",
    ),
];

/// `is_known` tells the words that are allowed where `given` was written.
pub(super) fn advice(given: &str, is_known: impl Fn(&str) -> bool) -> Option<String> {
    let applies = |tried: &str, sign: &str| {
        tried
            .split(' ')
            .any(|word| word.eq_ignore_ascii_case(given))
            && is_known(sign)
    };
    let advice = ADVICE
        .iter()
        .find(|(tried, sign, _)| applies(tried, sign))
        .map(|(.., advice)| (*advice).to_owned());
    let synonym = || SYNONYMS.iter().find(|(tried, ours)| applies(tried, ours));
    advice.or_else(|| synonym().map(|(_, ours)| format!("did you mean \"{ours}\"?")))
}
