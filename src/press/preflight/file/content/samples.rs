//! Numbers that are packed in bits, as the samples of images and functions are.

/// The numbers of so many `bits` each in `bytes`, as shares of the largest that they could be.
pub(super) fn shares(bytes: &[u8], bits: usize) -> impl Iterator<Item = f64> {
    let bits = bits.clamp(1, 32);
    let largest = (1_u64 << bits) - 1;

    (0..bytes.len() * 8 / bits).map(move |index| {
        let (start, end) = (index * bits, (index + 1) * bits);
        let covering = &bytes[start / 8..end.div_ceil(8)];
        let joined = covering
            .iter()
            .fold(0, |so_far, &byte| so_far << 8 | u64::from(byte));

        let number = (joined >> (end.next_multiple_of(8) - end)) & largest;
        number as f64 / largest as f64
    })
}

/// What a `share` of component number `index` stands for. `ranges` has two numbers for each.
pub(super) fn decoded(share: f64, index: usize, ranges: &[f64]) -> f64 {
    match ranges.get(2 * index..2 * index + 2) {
        Some(&[least, most]) => least + share * (most - least),
        _ => share,
    }
}
