//! Streams compressed by deflate.

use std::cell::RefCell;

use flate2::{Compress, Compression, FlushCompress, Status};
use lopdf::{Dictionary, Stream};

/// Below this many bytes, compressing saves about as much as naming the filter costs.
const MIN_BYTES_TO_COMPRESS: usize = 256;

const COMPRESSION: Compression = Compression::new(3);
/// A stream this long gets a quicker search. A sheet of labelled cells is then under a tenth larger.
const LONG_STREAM_BYTES: usize = 16 * 1024;
const QUICK_COMPRESSION: Compression = Compression::new(2);
const WITH_ZLIB_HEADER: bool = true;

/// How much of its output the compressor hands over at a time.
const BUFFER_BYTES: usize = 8 * 1024;

thread_local! {
    /// Setting a compressor up costs more than a card's few hundred bytes, and scatters the heap,
    /// so each thread keeps one.
    static COMPRESSOR: RefCell<Compress> =
        RefCell::new(Compress::new(COMPRESSION, WITH_ZLIB_HEADER));
}

/// A stream of `bytes`, which are compressed if that pays.
pub(super) fn compressed_stream(mut dictionary: Dictionary, bytes: &[u8]) -> Stream {
    if bytes.len() < MIN_BYTES_TO_COMPRESS {
        return Stream::new(dictionary, bytes.to_vec());
    }

    dictionary.set("Filter", "FlateDecode");
    Stream::new(dictionary, deflate(bytes))
}

/// `bytes` as the filter `FlateDecode` reads them.
fn deflate(bytes: &[u8]) -> Vec<u8> {
    COMPRESSOR.with_borrow_mut(|compressor| deflate_with(compressor, bytes))
}

fn deflate_with(compressor: &mut Compress, bytes: &[u8]) -> Vec<u8> {
    let level = if bytes.len() < LONG_STREAM_BYTES {
        COMPRESSION
    } else {
        QUICK_COMPRESSION
    };
    compressor.reset();
    // This can fail only in the middle of a stream.
    _ = compressor.set_level(level);

    let mut compressed = Vec::new();
    let mut buffer = [0; BUFFER_BYTES];

    loop {
        let unread = &bytes[compressor.total_in() as usize..];
        let status = compressor.compress(unread, &mut buffer, FlushCompress::Finish);

        let new_bytes = compressor.total_out() as usize - compressed.len();
        compressed.extend_from_slice(&buffer[..new_bytes]);

        // Compressing into memory cannot fail, so any other status is the end of the stream.
        let has_more = matches!(status, Ok(Status::Ok));
        if !has_more {
            break;
        }
    }

    compressed
}
