//! The text of property values, read as leniently as CEGUI reads it.

use std::borrow::Cow;

pub fn boolean(text: &str) -> bool {
    matches!(text, "true" | "True")
}

/// The number that `text` starts with.
pub fn number(text: &str) -> Option<f32> {
    let text = text.trim_start();
    let end = text.find(|it: char| !it.is_ascii_digit() && !"+-.eE".contains(it));
    text[..end.unwrap_or(text.len())].parse().ok().filter(|number: &f32| number.is_finite())
}

/// A length relative to another one, written `{scale,offset}`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UDim {
    pub scale: f32,
    pub offset: f32,
}

impl UDim {
    /// The first `N` in a text such as `{{0,25},{1,0}}`. Those that are missing are 0.
    pub fn read<const N: usize>(text: &str) -> [Self; N] {
        let mut numbers = text.split(['{', '}', ',']).filter_map(number);
        let mut next = || numbers.next().unwrap_or(0.0);
        std::array::from_fn(|_| Self { scale: next(), offset: next() })
    }

    /// In whole pixels.
    pub fn of(self, base: f32) -> f32 {
        (base * self.scale + self.offset).round()
    }
}

/// `Set/Image`, from that or from 0.7's `set:Set image:Image`.
pub fn image_name(value: &str) -> Cow<'_, str> {
    match value.trim_start().strip_prefix("set:").and_then(|rest| rest.split_once("image:")) {
        Some((set, image)) => format!("{}/{}", set.trim(), image.trim()).into(),
        None => value.into(),
    }
}
