//! Choosing one face of a font collection.

use skrifa::MetadataProvider;
use skrifa::raw::FileRef;
use skrifa::string::StringId;

use crate::base::diagnostics::{Code, Diagnostic, Result, counted};
use crate::input::world::Bytes;

/// Where a collection has its number of faces, and then the position of each, in four bytes apiece.
const COUNT_AT: usize = 8;
const POSITIONS_AT: usize = 12;

/// A message names no more faces than this.
const MOST_LISTED: usize = 20;

/// The file called `name`, changed so that the face at `index` is its only one. The libraries that
/// read it then need not be told which.
pub(super) fn with_face_first(bytes: Bytes, index: u32, name: &str) -> Result<Bytes> {
    let Some(file) = FileRef::new(&bytes).ok().filter(|_| index > 0) else {
        return Ok(bytes);
    };
    if !matches!(&file, FileRef::Collection(faces) if faces.get(index).is_ok()) {
        return Err(no_such_face(&file, index, name));
    }

    let mut bytes = bytes.into_owned();
    let position = POSITIONS_AT + 4 * index as usize;
    bytes.copy_within(position..position + 4, POSITIONS_AT);
    bytes[COUNT_AT..POSITIONS_AT].copy_from_slice(&1_u32.to_be_bytes());
    Ok(bytes.into())
}

fn no_such_face(file: &FileRef, index: u32, name: &str) -> Diagnostic {
    let faces = file
        .fonts()
        .flatten()
        .take(MOST_LISTED)
        .enumerate()
        .map(|(index, face)| {
            let full_name = face
                .localized_strings(StringId::FULL_NAME)
                .english_or_first();
            format!(
                "{index} is {}",
                full_name.map_or("unnamed".to_owned(), |name| name.to_string())
            )
        });
    let faces: Vec<String> = faces.collect();

    let message = format!(
        "{name} has {}, and none at index {index}",
        counted(file.fonts().count(), "font")
    );
    Diagnostic::error(Code::BadFont, message)
        .hint(format!("index counts from 0: {}", faces.join(", ")))
}
