//! Choosing how to compress pixels without loss.

use png::DeflateCompression;

/// One pixel in so many is looked at. A prime falls in with no width and no pattern.
const SAMPLE_SPACING: usize = 61;
/// In a drawing, at least this share of the pixels are just like their neighbour.
const LEAST_FLAT_SHARE: f64 = 0.6;

/// A search for repeats makes a drawing many times smaller. In a photograph it finds none, and
/// takes ten times as long as the rest.
pub(super) fn compression_for(samples: &[u8], channel_count: usize) -> DeflateCompression {
    let pairs = samples
        .chunks_exact(2 * channel_count)
        .step_by(SAMPLE_SPACING);
    let pair_count = pairs.len();
    let flat = pairs.filter(|pair| pair[..channel_count] == pair[channel_count..]);

    if flat.count() as f64 >= pair_count as f64 * LEAST_FLAT_SHARE {
        DeflateCompression::Level(3)
    } else {
        DeflateCompression::FdeflateUltraFast
    }
}
