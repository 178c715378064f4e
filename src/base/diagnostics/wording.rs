//! Small pieces of English that messages and captions share.

/// Joins items as in "a, b and c", with `conjunction` in place of "and".
pub(crate) fn listed<S: AsRef<str>>(
    items: impl IntoIterator<Item = S>,
    conjunction: &str,
) -> String {
    let items: Vec<S> = items.into_iter().collect();
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();

    match &items[..] {
        [] => String::new(),
        [only] => (*only).to_owned(),
        [others @ .., last] => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// A number and its noun, as in "1 sheet" and "2 sheets".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
