//! Numbers in attributes, as each CEGUI reads them.

use super::format::{Element, Format};
use crate::base::limits::COORDINATE;

/// `None` if that CEGUI refuses the file for it.
pub(super) fn as_read(text: &str, element: Element, format: Format) -> Option<i32> {
    /// 0.8 hands a set's resolution to its images as text, which has an exponent from here on.
    const PRINTED_PLAINLY: f32 = 1e6;
    let text = text.trim_ascii_start();
    match (format, element) {
        (Format::V07, _) => leading_integer(text),
        (Format::V08, Element::Image) => text.parse().ok(),
        (Format::V08, Element::Set) => {
            let value = text.parse::<f32>().ok()?;
            (value.fract() == 0.0 && value.abs() < PRINTED_PLAINLY).then_some(value as i32)
        }
    }
}

/// What it stands for in a file of that format, even if CEGUI refuses the way it is written.
pub(super) fn meant(text: &str, format: Format) -> Option<i32> {
    let text = text.trim();
    let decimal = text.parse::<f64>().ok().filter(|value| value.abs() <= f64::from(i32::MAX));
    let (cut, leading) = (decimal.map(|value| value as i32), leading_integer(text));
    match format {
        Format::V07 => leading.or(cut),
        Format::V08 => cut.or(leading),
    }
}

/// The value that the editor works with.
pub(super) fn value(text: &str, format: Format) -> i32 {
    meant(text, format).unwrap_or(0).clamp(-COORDINATE, COORDINATE)
}

pub(super) fn is_decimal(text: &str) -> bool {
    text.contains('.') && text.trim().parse::<f64>().is_ok()
}

/// As C's `%d` reads: `1px`, `1,5` and `1e3` are all 1.
fn leading_integer(text: &str) -> Option<i32> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let rest = digits.trim_start_matches(|character: char| character.is_ascii_digit());
    text[..text.len() - rest.len()].parse().ok()
}
