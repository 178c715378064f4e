//! Where in the input something is written.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A text that diagnostics can quote: a file, or an argument on the command line.
pub(crate) struct Source {
    /// The file's name, or `None` for an argument.
    name: Option<String>,
    text: String,
    /// The first byte of each line, found when a line's number is first needed.
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn file(name: impl Into<String>, text: String) -> Arc<Source> {
        Source::new(Some(name.into()), text)
    }

    pub fn argument(text: String) -> Arc<Source> {
        Source::new(None, text)
    }

    fn new(name: Option<String>, text: String) -> Arc<Source> {
        Arc::new(Source {
            name,
            text,
            line_starts: OnceLock::new(),
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let mut starts = vec![0];
            for (position, _) in self.text.match_indices('\n') {
                starts.push(position + 1);
            }
            starts
        })
    }

    /// The number, from 1, of the line that holds the byte at `offset`.
    fn line_number(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The first line that `range` touches, in three parts.
    fn excerpt(&self, range: &Range<usize>) -> Excerpt<'_> {
        let text = self.text();
        let start = text.floor_char_boundary(range.start);

        let line_start = self.line_starts()[self.line_number(start) - 1];
        let line_end = match text[start..].find(['\r', '\n']) {
            Some(length) => start + length,
            None => text.len(),
        };
        let end = text.ceil_char_boundary(range.end.clamp(start, line_end));

        Excerpt {
            before: &text[line_start..start],
            marked: &text[start..end],
            after: &text[end..line_end],
        }
    }
}

/// One line of a source, split round a place in it.
#[derive(Default)]
pub(crate) struct Excerpt<'a> {
    pub before: &'a str,
    pub marked: &'a str,
    pub after: &'a str,
}

impl Excerpt<'_> {
    /// The line without its indent, and cut short if it is very long.
    pub fn brief(&self) -> String {
        const LONGEST: usize = 300;
        self.line().trim().chars().take(LONGEST).collect()
    }

    /// The whole line.
    pub fn line(&self) -> String {
        [self.before, self.marked, self.after].concat()
    }
}

/// Where a value comes from.
#[derive(Clone)]
pub(crate) enum Place {
    /// Some bytes of a text.
    Text(Arc<Source>, Range<usize>),
    /// A row of a data file, or one cell of that row.
    Row {
        file: Arc<str>,
        line: usize,
        column: Option<Arc<str>>,
    },
    /// The place of a value that a command made for itself. No message points at it.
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

    /// One cell of the row that starts at this place.
    pub fn in_column(&self, column: &Arc<str>) -> Place {
        let file = match self {
            Place::Row { file, .. } => Some(file.clone()),
            _ => self.file().map(Arc::from),
        };

        match (file, self.line()) {
            (Some(file), Some(line)) => Place::Row {
                file,
                line,
                column: Some(column.clone()),
            },
            _ => self.clone(),
        }
    }

    /// The name of its file. An argument on the command line has none.
    pub fn file(&self) -> Option<&str> {
        match self {
            Place::Text(source, _) => source.name.as_deref(),
            Place::Row { file, .. } => Some(file),
            Place::Nowhere => None,
        }
    }

    /// The number of its line in that file, from 1.
    pub fn line(&self) -> Option<usize> {
        match self {
            Place::Text(source, range) if source.name.is_some() => {
                Some(source.line_number(range.start))
            }
            Place::Row { line, .. } => Some(*line),
            Place::Text(..) | Place::Nowhere => None,
        }
    }

    /// The name of its column, if it is a cell of a data file.
    pub fn column(&self) -> Option<&str> {
        match self {
            Place::Row { column, .. } => column.as_deref(),
            Place::Text(..) | Place::Nowhere => None,
        }
    }

    /// The bytes that it covers in its file, if that is a text.
    pub fn range_in_file(&self) -> Option<Range<usize>> {
        match self {
            Place::Text(source, range) if source.name.is_some() => Some(range.clone()),
            _ => None,
        }
    }

    /// All that is written there, if it is in a text.
    pub fn written(&self) -> Option<&str> {
        match self {
            Place::Text(source, range) => source.text().get(range.clone()),
            Place::Row { .. } | Place::Nowhere => None,
        }
    }

    /// The whole text that it is in, which is empty for a row of data.
    pub fn whole_text(&self) -> &str {
        match self {
            Place::Text(source, _) => source.text(),
            Place::Row { .. } | Place::Nowhere => "",
        }
    }

    /// The first line of the place, if it is in a text.
    pub fn excerpt(&self) -> Option<Excerpt<'_>> {
        match self {
            Place::Text(source, range) => Some(source.excerpt(range)),
            Place::Row { .. } | Place::Nowhere => None,
        }
    }

    /// Finds `part` within this place and gives its place. This place shrinks to what follows, so
    /// that the next search goes on from there.
    pub fn take(&mut self, part: &str) -> Option<Place> {
        let Place::Text(source, range) = self else {
            return None;
        };

        let start = range.start + source.text().get(range.clone())?.find(part)?;
        let end = start + part.len();
        range.start = end;
        Some(Place::text(source, start..end))
    }

    /// The place of the bytes `part` of `text`, which is written somewhere in this place. Escapes
    /// other than `\"` and `\n` hide it, and the whole place is then given.
    pub fn within(&self, text: &str, part: &Range<usize>) -> Place {
        let plain = |text: &str| text.to_owned();
        let escaped = |text: &str| text.replace('"', "\\\"").replace('\n', "\\n");

        for spell in [plain, escaped] {
            if let Some(Place::Text(source, found)) = self.clone().take(&spell(text)) {
                let position = |offset: usize| found.start + spell(&text[..offset]).len();
                return Place::Text(source, position(part.start)..position(part.end));
            }
        }
        self.clone()
    }

    fn identity(&self) -> Identity<'_> {
        match self {
            Place::Text(source, range) => match &source.name {
                Some(file) => Identity::InFile(file, range),
                None => Identity::InArgument(source.text(), range),
            },
            Place::Row { file, line, column } => Identity::InRow {
                file,
                line: *line,
                column: column.as_deref().unwrap_or_default(),
            },
            Place::Nowhere => Identity::Nowhere,
        }
    }
}

/// What makes two places the same. A file is known by its name, so that its text is not compared.
#[derive(PartialEq, Hash)]
enum Identity<'a> {
    InFile(&'a str, &'a Range<usize>),
    InArgument(&'a str, &'a Range<usize>),
    InRow {
        file: &'a str,
        line: usize,
        column: &'a str,
    },
    Nowhere,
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
        let (Some(file), Some(line)) = (self.file(), self.line()) else {
            return f.write_str("the command line");
        };

        write!(f, "{file}:{line}")?;
        if let Some(column) = self.column() {
            write!(f, ", column \"{column}\"")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
