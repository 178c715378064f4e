//! Small objects compressed together, and the table that tells where each is.

use std::collections::BTreeMap;
use std::io;

use lopdf::{Dictionary, Object, Stream, Writer, dictionary};

use super::compress::compressed_stream;
use super::values::integers;

/// A reader unpacks all of a pack to get one of its objects.
const MAX_OBJECTS: usize = 200;

/// Where an object is in the file.
#[derive(Clone, Copy)]
pub(super) enum Location {
    /// It starts after so many bytes.
    Offset(u64),
    Packed {
        /// The number of the pack's stream.
        pack: u32,
        position: u8,
    },
}

/// What PDF calls an object stream.
#[derive(Default)]
pub(super) struct ObjectPack {
    /// The number of each object, and where it starts in `text`.
    contents: Vec<(u32, usize)>,
    text: Vec<u8>,
}

impl ObjectPack {
    pub fn add(&mut self, number: u32, object: &Object) -> io::Result<()> {
        self.contents.push((number, self.text.len()));
        Writer::write_object(&mut self.text, object)?;
        self.text.push(b'\n');
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.contents.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.contents.len() == MAX_OBJECTS
    }

    /// The location of each object by its number, if the stream has the number `pack`.
    pub fn locations(&self, pack: u32) -> impl Iterator<Item = (u32, Location)> {
        let numbered = self.contents.iter().zip(0..);
        numbered.map(move |(&(number, _), position)| (number, Location::Packed { pack, position }))
    }

    pub fn into_stream(self) -> Stream {
        let pair = |(number, start): &(u32, usize)| format!("{number} {start} ");
        let index: String = self.contents.iter().map(pair).collect();

        let entries = dictionary! {
            "Type" => "ObjStm",
            "N" => self.contents.len() as i64,
            "First" => index.len() as i64,
        };
        compressed_stream(entries, &[index.as_bytes(), &self.text].concat())
    }
}

/// The table of so many objects as a stream, which is also the file's `trailer`.
pub(super) fn packed_table(
    locations: &BTreeMap<u32, Location>,
    count: u32,
    mut trailer: Dictionary,
) -> Stream {
    // A row has a kind, a large number and a small one.
    let row_of = |number| match locations.get(&number) {
        None => (0, 0, u8::MAX),
        Some(&Location::Offset(offset)) => (1, offset, 0),
        Some(&Location::Packed { pack, position }) => (2, pack.into(), position),
    };
    let largest = (0..count).map(|number| row_of(number).1).max();
    let unused_bytes = (largest.unwrap_or_default() | 1).leading_zeros() as usize / 8;

    let mut rows = Vec::new();
    for (kind, large, small) in (0..count).map(row_of) {
        rows.push(kind);
        rows.extend(&large.to_be_bytes()[unused_bytes..]);
        rows.push(small);
    }

    let width = size_of::<u64>() - unused_bytes;
    trailer.set("Type", "XRef");
    trailer.set("Size", count);
    trailer.set("W", integers(&[1, width as i64, 1]));
    compressed_stream(trailer, &rows)
}
