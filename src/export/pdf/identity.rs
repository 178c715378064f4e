//! What tells one file from another: its title, its maker and its id.

use lopdf::{Document, Object, StringFormat};
use xxhash_rust::xxh3::Xxh3;

/// The program, as a file names it.
pub(super) const PRODUCER: &str = concat!("Punchboard ", env!("CARGO_PKG_VERSION"));

/// A file's title, and an id that follows from its contents, so that the same input gives the same
/// bytes.
pub(super) struct Identity<'a> {
    pub title: &'a str,
    id: u128,
}

impl<'a> Identity<'a> {
    /// The identity of `pdf`, by the streams that it holds and the hash of the `earlier_streams`.
    pub fn of(pdf: &Document, earlier_streams: u128, title: &'a str) -> Identity<'a> {
        let mut hasher = Xxh3::new();
        hasher.update(title.as_bytes());
        hasher.update(&earlier_streams.to_be_bytes());

        for object in pdf.objects.values() {
            if let Object::Stream(stream) = object {
                hasher.update(&stream.content);
            }
        }

        let id = hasher.digest128();
        Identity { title, id }
    }

    /// The trailer's entry `ID`: the id when the file was made, and the same again for its latest
    /// version.
    pub fn trailer_entry(&self) -> Object {
        let id = Object::String(self.id.to_be_bytes().to_vec(), StringFormat::Hexadecimal);
        Object::Array(vec![id.clone(), id])
    }

    /// The id in the notation of a UUID.
    pub fn uuid(&self) -> String {
        let hex = format!("{:032x}", self.id);
        let groups = [
            &hex[..8],
            &hex[8..12],
            &hex[12..16],
            &hex[16..20],
            &hex[20..],
        ];
        groups.join("-")
    }
}
