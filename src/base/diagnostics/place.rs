//! Where in the input something stands.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A text that diagnostics can quote: a file, or an argument on the command line.
pub(crate) struct Source {
    /// `None` for the command line.
    name: Option<String>,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn file(name: impl Into<String>, text: String) -> Arc<Source> {
        Arc::new(Source {
            name: Some(name.into()),
            text,
            line_starts: OnceLock::new(),
        })
    }

    pub fn argument(text: String) -> Arc<Source> {
        Arc::new(Source {
            name: None,
            text,
            line_starts: OnceLock::new(),
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number, from 1, and the first byte of the line that holds `offset`.
    fn line_at(&self, offset: usize) -> (usize, usize) {
        let after_breaks = || self.text.match_indices('\n').map(|(at, _)| at + 1);
        let starts = self
            .line_starts
            .get_or_init(|| [0].into_iter().chain(after_breaks()).collect());
        let line = starts.partition_point(|&start| start <= offset);
        (line, starts[line - 1])
    }
}

#[derive(Clone)]
pub(crate) enum Place {
    /// Some bytes of a text.
    Text(Arc<Source>, Range<usize>),
    /// A row of a data file, or one cell of it.
    Row {
        file: Arc<str>,
        line: usize,
        column: Option<Arc<str>>,
    },
    /// For a value that a command made for itself. No message points at it.
    Nowhere,
}

impl Place {
    pub fn text(source: &Arc<Source>, range: Range<usize>) -> Place {
        Place::Text(source.clone(), range)
    }

    pub fn row(file: &Arc<str>, line: usize) -> Place {
        Place::Row {
            file: file.clone(),
            line,
            column: None,
        }
    }

    /// One cell of the row that starts here.
    pub fn in_column(&self, column: &Arc<str>) -> Place {
        match (self, self.file().zip(self.line())) {
            (Place::Row { file, line, .. }, _) => Place::Row {
                file: file.clone(),
                line: *line,
                column: Some(column.clone()),
            },
            (_, Some((file, line))) => Place::Row {
                file: file.into(),
                line,
                column: Some(column.clone()),
            },
            (_, None) => self.clone(),
        }
    }

    pub fn file(&self) -> Option<&str> {
        match self {
            Place::Text(source, _) => source.name.as_deref(),
            Place::Row { file, .. } => Some(file),
            Place::Nowhere => None,
        }
    }

    pub fn line(&self) -> Option<usize> {
        match self {
            Place::Text(source, range) => {
                source.name.as_ref().map(|_| source.line_at(range.start).0)
            }
            Place::Row { line, .. } => Some(*line),
            Place::Nowhere => None,
        }
    }

    pub fn column(&self) -> Option<&str> {
        if let Place::Row { column, .. } = self {
            column.as_deref()
        } else {
            None
        }
    }

    /// The first line of the place, as what comes before it, the place itself and what follows.
    pub fn excerpt(&self) -> Option<[&str; 3]> {
        let Place::Text(source, range) = self else {
            return None;
        };
        let text = source.text();
        let start = text.floor_char_boundary(range.start);
        let line_end = text[start..]
            .find(['\r', '\n'])
            .map_or(text.len(), |at| start + at);
        let end = text.ceil_char_boundary(range.end.clamp(start, line_end));
        Some([
            &text[source.line_at(start).1..start],
            &text[start..end],
            &text[end..line_end],
        ])
    }

    /// The first place within this one that reads `part`. This one moves on to what follows it.
    pub fn take(&mut self, part: &str) -> Option<Place> {
        let Place::Text(source, range) = self else {
            return None;
        };
        let start = range.start + source.text().get(range.clone())?.find(part)?;
        range.start = start + part.len();
        Some(Place::text(source, start..range.start))
    }

    fn identity(&self) -> (Option<&str>, usize, usize, &str) {
        match self {
            Place::Text(source, range) => {
                let argument = if source.name.is_none() {
                    source.text()
                } else {
                    ""
                };
                (source.name.as_deref(), range.start, range.end, argument)
            }
            Place::Row { file, line, column } => (
                Some(file),
                *line,
                usize::MAX,
                column.as_deref().unwrap_or_default(),
            ),
            Place::Nowhere => (None, usize::MAX, usize::MAX, ""),
        }
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Place) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Place {}

impl Hash for Place {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.line()) {
            (Some(file), Some(line)) if let Some(column) = self.column() => {
                write!(f, "{file}:{line}, column \"{column}\"")
            }
            (Some(file), Some(line)) => write!(f, "{file}:{line}"),
            _ => f.write_str("the command line"),
        }
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
