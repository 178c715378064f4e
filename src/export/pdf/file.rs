//! The bytes of the file. Objects are written as soon as they are ready, and then forgotten, so a
//! PDF may be far larger than the memory that makes it.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::mem;

use lopdf::{Document, Object, Writer};
use xxhash_rust::xxh3::Xxh3;

use super::packing::{Location, ObjectPack, packed_table};
use super::setup::PdfSetup;

/// A comment with bytes like these tells other programs that the file is not text.
const BINARY_MARK: &[u8] = b"%\xbb\xad\xc0\xde\n";

pub(super) struct PdfFile<'a> {
    out: &'a mut dyn Write,
    length: u64,
    /// Where each object is, by its number.
    locations: BTreeMap<u32, Location>,
    /// The small objects that wait to be compressed together. A file for a press has none, as that
    /// is too new for PDF/X-1a.
    pack: Option<ObjectPack>,
    /// The hash of the streams so far.
    streams: Xxh3,
}

impl<'a> PdfFile<'a> {
    pub fn begin(setup: &PdfSetup, out: &'a mut dyn Write) -> io::Result<PdfFile<'a>> {
        let mut file = PdfFile {
            out,
            length: 0,
            locations: BTreeMap::new(),
            pack: setup.standard.is_none().then(ObjectPack::default),
            streams: Xxh3::new(),
        };
        writeln!(file, "%PDF-{}", setup.version())?;
        file.write_all(BINARY_MARK)?;
        Ok(file)
    }

    pub fn hash_of_streams(&self) -> u128 {
        self.streams.digest128()
    }

    /// Moves all objects that `pdf` holds into the file.
    pub fn take_objects(&mut self, pdf: &mut Document) -> io::Result<()> {
        for ((number, _generation), object) in mem::take(&mut pdf.objects) {
            match (&object, &mut self.pack) {
                (Object::Stream(stream), _) => {
                    self.streams.update(&stream.content);
                    self.write_object(number, &object)?;
                }
                (_, Some(pack)) => pack.add(number, &object)?,
                (_, None) => self.write_object(number, &object)?,
            }

            if self.pack.as_ref().is_some_and(ObjectPack::is_full) {
                self.write_pack(pdf)?;
            }
        }
        Ok(())
    }

    fn write_object(&mut self, number: u32, object: &Object) -> io::Result<()> {
        self.locations.insert(number, Location::Offset(self.length));
        writeln!(self, "{number} 0 obj")?;
        Writer::write_object(self, object)?;
        self.write_all(b"\nendobj\n")
    }

    fn write_pack(&mut self, pdf: &mut Document) -> io::Result<()> {
        let Some(pack) = self.pack.as_mut().map(mem::take) else {
            return Ok(());
        };

        let (number, _generation) = pdf.new_object_id();
        self.locations.extend(pack.locations(number));
        self.write_object(number, &pack.into_stream().into())
    }

    /// Adds the last objects of `pdf`, the table of all objects, and the trailer.
    pub fn end(mut self, mut pdf: Document) -> io::Result<()> {
        // This says that the file is ours, and is looked for without unpacking anything.
        let info_id = pdf.trailer.get(b"Info").and_then(Object::as_reference).ok();
        let info = info_id.and_then(|id| pdf.objects.remove_entry(&id));

        self.take_objects(&mut pdf)?;
        if self.pack.as_ref().is_some_and(|pack| !pack.is_empty()) {
            self.write_pack(&mut pdf)?;
        }
        if let Some(((number, _generation), info)) = info {
            self.write_object(number, &info)?;
        }

        let table_offset = self.length;
        if self.pack.is_some() {
            self.write_packed_table(pdf)?;
        } else {
            self.write_plain_table(pdf)?;
        }
        write!(self, "startxref\n{table_offset}\n%%EOF")
    }

    fn write_packed_table(&mut self, mut pdf: Document) -> io::Result<()> {
        let (number, _generation) = pdf.new_object_id();
        self.locations.insert(number, Location::Offset(self.length));

        let table = packed_table(&self.locations, number + 1, pdf.trailer);
        self.write_object(number, &table.into())
    }

    fn write_plain_table(&mut self, mut pdf: Document) -> io::Result<()> {
        let count = pdf.max_id + 1;
        writeln!(self, "xref\n0 {count}")?;
        for number in 0..count {
            match self.locations.get(&number).copied() {
                Some(Location::Offset(offset)) => writeln!(self, "{offset:010} 00000 n ")?,
                _ => writeln!(self, "0000000000 65535 f ")?,
            }
        }

        pdf.trailer.set("Size", count);
        writeln!(self, "trailer")?;
        Writer::write_object(self, &pdf.trailer.into())?;
        writeln!(self)
    }
}

impl Write for PdfFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.out.write(bytes)?;
        self.length += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
