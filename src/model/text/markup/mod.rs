//! Marks in a text that style its words, and keywords that need none.

mod emphasis;
mod keywords;
mod rich;
mod simple;
mod vocabulary;

pub(crate) use keywords::with_keywords;
pub(crate) use rich::parse as parse_rich;
pub(crate) use simple::parse as parse_simple;
pub(crate) use vocabulary::Vocabulary;
