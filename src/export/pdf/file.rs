//! The bytes of the file. Objects are written as soon as they are ready, and then forgotten, so a
//! PDF may be far larger than the memory that makes it.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::mem;

use lopdf::{Document, Object, Writer};
use xxhash_rust::xxh3::Xxh3;

/// A comment with bytes like these tells other programs that the file is not text.
const BINARY_MARK: &[u8] = b"%\xbb\xad\xc0\xde\n";

pub(super) struct PdfFile<'a> {
    out: &'a mut dyn Write,
    length: u64,
    /// Where each object starts, by its number.
    offsets: BTreeMap<u32, u64>,
    /// The hash of the streams so far.
    streams: Xxh3,
}

impl<'a> PdfFile<'a> {
    pub fn begin(version: &str, out: &'a mut dyn Write) -> io::Result<PdfFile<'a>> {
        let mut file = PdfFile {
            out,
            length: 0,
            offsets: BTreeMap::new(),
            streams: Xxh3::new(),
        };
        writeln!(file, "%PDF-{version}")?;
        file.write_all(BINARY_MARK)?;
        Ok(file)
    }

    pub fn hash_of_streams(&self) -> u128 {
        self.streams.digest128()
    }

    /// Moves all objects that `pdf` holds into the file.
    pub fn take_objects(&mut self, pdf: &mut Document) -> io::Result<()> {
        for ((number, generation), object) in mem::take(&mut pdf.objects) {
            if let Object::Stream(stream) = &object {
                self.streams.update(&stream.content);
            }

            self.offsets.insert(number, self.length);
            writeln!(self, "{number} {generation} obj")?;
            Writer::write_object(self, &object)?;
            self.write_all(b"\nendobj\n")?;
        }
        Ok(())
    }

    /// Adds the last objects of `pdf`, the table of all objects, and the trailer. A compressed
    /// table would be too new for PDF/X-1a.
    pub fn end(mut self, mut pdf: Document) -> io::Result<()> {
        self.take_objects(&mut pdf)?;

        let table_offset = self.length;
        let count = pdf.max_id + 1;
        writeln!(self, "xref\n0 {count}")?;
        for number in 0..count {
            match self.offsets.get(&number).copied() {
                Some(offset) => writeln!(self, "{offset:010} 00000 n ")?,
                None => writeln!(self, "0000000000 65535 f ")?,
            }
        }

        pdf.trailer.set("Size", count);
        writeln!(self, "trailer")?;
        Writer::write_object(&mut self, &pdf.trailer.into())?;
        write!(self, "\nstartxref\n{table_offset}\n%%EOF")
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
