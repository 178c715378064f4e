//! The several ways in which people spell one word.

/// The one spelling of a key or a word of the layout format: `Fill_Colour` is `fill-color`.
pub(crate) fn normalize(word: &str) -> String {
    word.trim()
        .to_lowercase()
        .replace('_', "-")
        .replace("colour", "color")
        .replace("centre", "center")
}

/// Reads true or false as people put them in a spreadsheet.
pub(crate) fn parse_bool(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "y" | "x" | "1" => Some(true),
        "false" | "no" | "n" | "0" | "" => Some(false),
        // Spreadsheets in other languages write these into a CSV file.
        "wahr" | "vrai" | "verdadero" | "verdadeiro" | "vero" | "waar" => Some(true),
        "falsch" | "faux" | "falso" | "onwaar" => Some(false),
        _ => None,
    }
}
