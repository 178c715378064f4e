//! Numbers, names and operators, as short as they can be.

use kurbo::Affine;

use super::point::PdfPoint;
use crate::base::length::POINTS_PER_MM;

/// The text of a stream, or a part of it. Each operand is followed by a space.
#[derive(Default)]
pub(in crate::export::pdf) struct StreamText {
    bytes: Vec<u8>,
}

impl StreamText {
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn verbatim(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub fn operator(&mut self, operator: &str) {
        self.verbatim(operator.as_bytes());
        self.bytes.push(b'\n');
    }

    /// Adds one of our own names, which need no escaping.
    pub fn name(&mut self, name: &str) {
        self.bytes.push(b'/');
        self.verbatim(name.as_bytes());
        self.bytes.push(b' ');
    }

    pub fn point(&mut self, point: PdfPoint) {
        self.decimal::<2>(point.x.into());
        self.decimal::<2>(point.y.into());
    }

    /// Applies a transform of millimetres with y down, as one of points with y up.
    pub fn transform(&mut self, transform: Affine) {
        let [a, b, c, d, x, y] = transform.as_coeffs();
        for factor in [a, -b, -c, d] {
            self.factor(factor);
        }
        for mm in [x, -y] {
            self.decimal::<3>((mm * POINTS_PER_MM * 1e3).round() as i64);
        }
        self.operator("cm");
    }

    /// Adds a factor with so many digits that the largest page stays true to a hair.
    fn factor(&mut self, factor: f64) {
        if factor.abs() < 0.1 {
            self.decimal::<9>((factor * 1e9).round() as i64);
        } else {
            self.decimal::<7>((factor * 1e7).round() as i64);
        }
    }

    /// Adds `number` with a point before its last digits, and without zeros at the end.
    pub fn decimal<const DECIMALS: u32>(&mut self, number: i64) {
        if number < 0 {
            self.bytes.push(b'-');
        }

        let mut unit = 10_u64.pow(DECIMALS);
        self.whole_number(number.unsigned_abs() / unit);

        let mut fraction = number.unsigned_abs() % unit;
        if fraction > 0 {
            self.bytes.push(b'.');
        }
        while fraction > 0 {
            unit /= 10;
            self.bytes.push(last_digit(fraction / unit));
            fraction %= unit;
        }
        self.bytes.push(b' ');
    }

    fn whole_number(&mut self, number: u64) {
        if number >= 1000 {
            self.whole_number(number / 1000);
        }
        if number >= 100 {
            self.bytes.push(last_digit(number / 100));
        }
        if number >= 10 {
            self.bytes.push(last_digit(number / 10));
        }
        self.bytes.push(last_digit(number));
    }

    /// Adds `byte` to a string in brackets.
    pub fn byte_of_string(&mut self, byte: u8) {
        match byte {
            b'(' | b')' | b'\\' => self.bytes.extend([b'\\', byte]),
            // A reader would take this for the end of a line, and change it.
            b'\r' => self.bytes.extend(b"\\r"),
            _ => self.bytes.push(byte),
        }
    }
}

fn last_digit(number: u64) -> u8 {
    b'0' + (number % 10) as u8
}

#[cfg(test)]
mod tests {
    use super::StreamText;

    #[test]
    fn numbers_are_as_short_as_they_can_be() {
        let mut text = StreamText::default();
        for hundredths in [0, 5, -150, 10_000, 59_528, 100_501, 1_440_000] {
            text.decimal::<2>(hundredths);
        }

        assert_eq!(text.as_bytes(), b"0 0.05 -1.5 100 595.28 1005.01 14400 ");
    }
}
