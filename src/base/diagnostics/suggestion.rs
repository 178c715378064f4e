//! What someone probably meant by a name that is not known.

use super::wording::listed;

/// Words that people try, which are spelt nothing like the one that they need.
struct Synonym {
    tried: &'static [&'static str],
    meant: &'static str,
}

const fn synonym(tried: &'static [&'static str], meant: &'static str) -> Synonym {
    Synonym { tried, meant }
}

const SYNONYMS: &[Synonym] = &[
    synonym(&["round", "disc"], "circle"),
    synonym(&["circle", "oval"], "ellipse"),
    synonym(&["rectangle", "square", "box"], "rect"),
    synonym(&["rect", "square"], "rectangle"),
    synonym(&["hexagon", "hexagonal"], "hex"),
    synonym(&["hex"], "hexagon"),
    synonym(&["middle"], "center"),
    synonym(&["cols"], "columns"),
    synonym(&["roads", "road"], "paths"),
    synonym(&["routes", "connections"], "links"),
    synonym(&["walls", "wall", "rivers", "river"], "edges"),
    synonym(
        &[
            "outline",
            "line-width",
            "stroke-width",
            "outline-color",
            "border-color",
        ],
        "stroke",
    ),
    synonym(&["image", "src", "picture"], "file"),
    synonym(&["type"], "kind"),
    synonym(&["if"], "when"),
    synonym(&["csv", "file", "spreadsheet"], "data"),
    synonym(&["quantity", "qty"], "copies"),
    synonym(&["diameter"], "size"),
    synonym(&["cards", "decks"], "deck"),
    synonym(&["margin", "padding"], "border"),
    synonym(&["variables", "constants"], "vars"),
    synonym(&["duplex"], "backs"),
    synonym(&["left"], "x"),
    synonym(&["top"], "y"),
];

/// Keys that people try in a table where the same thing is said in another way.
struct Advice {
    tried: &'static [&'static str],
    /// A key that only this kind of table has, by which the table is recognised.
    beside: &'static str,
    hint: &'static str,
}

const ADVICE: &[Advice] = &[
    Advice {
        tried: &["cell-size", "hex-size"],
        beside: "across-flats",
        hint: "a cell's size is side; a hex's may be across-flats or across-corners",
    },
    Advice {
        tried: &["orientation"],
        beside: "across-flats",
        hint: "hexes are turned by top = \"flat\", and paper by orientation under [print]",
    },
    Advice {
        tried: &["width", "height"],
        beside: "front",
        hint: "give both as size = [\"63mm\", \"88mm\"]",
    },
    Advice {
        tried: &["background", "fill", "color"],
        beside: "front",
        hint: "start front with { kind = \"rect\", fill = \"ivory\" }",
    },
    Advice {
        tried: &["fill", "color", "colors"],
        beside: "lanes",
        hint: "links are coloured by lanes = \"red\", or by a list for lanes side by side",
    },
    Advice {
        tried: &[
            "paper",
            "orientation",
            "margin",
            "overlap",
            "seams",
            "marks",
            "guide",
            "gap",
            "backs",
            "ink",
            "for",
        ],
        beside: "board",
        hint: "it belongs under [print], so its path starts with print.",
    },
];

/// The hint for a name that is not among the `known` ones, which are together called `plural`.
pub(super) fn suggestion(given: &str, known: &[&str], plural: &str) -> String {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(given));

    for advice in ADVICE {
        if is_among(advice.tried) && known.contains(&advice.beside) {
            return advice.hint.to_owned();
        }
    }
    for synonym in SYNONYMS {
        if is_among(synonym.tried) && known.contains(&synonym.meant) {
            return format!("did you mean \"{}\"?", synonym.meant);
        }
    }

    match nearest(given, known.iter().copied()) {
        Some(name) => format!("did you mean \"{name}\"?"),
        None if known.is_empty() => format!("there are no {plural}"),
        None => format!("the {plural} are {}", listed(known, "and")),
    }
}

/// The one of `known` that `given` is most likely a misspelling of.
pub(crate) fn nearest<'a>(
    given: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    /// Comparing takes time in step with the length, and input can be of any length.
    const MOST_CHARACTERS: usize = 64;

    let given: String = given.to_lowercase().chars().take(MOST_CHARACTERS).collect();

    let mut best = None;
    let mut fewest_slips = usize::MAX;
    for name in known {
        if let Some(slips) = slips_between(&given, &name.to_lowercase())
            && slips < fewest_slips
        {
            best = Some(name);
            fewest_slips = slips;
        }
    }
    best
}

/// How many letters must change to turn `given` into `name`, if the one may be meant as the other:
/// about a third of the letters may be wrong, or one word may be a part of the other.
fn slips_between(given: &str, name: &str) -> Option<usize> {
    let slips = strsim::damerau_levenshtein(given, name);
    let allowed = (given.chars().count() + 1) / 3;

    let are_long_enough = given.len() > 2 && name.len() > 2;
    let one_holds_other = name.contains(given) || given.contains(name);
    if slips <= allowed || (are_long_enough && one_holds_other) {
        Some(slips)
    } else {
        None
    }
}
