//! The values of options.

use crate::geometry::Rect;
use crate::imageset::Format;
use crate::texture::Background;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Cegui {
    /// CEGUI 0.4 to 0.7
    #[value(name = "0.7")]
    V07,
    /// CEGUI 0.8 and later
    #[value(name = "0.8")]
    V08,
}

impl From<Cegui> for Format {
    fn from(version: Cegui) -> Self {
        match version {
            Cegui::V07 => Self::V07,
            Cegui::V08 => Self::V08,
        }
    }
}

pub fn background(text: &str) -> Result<Background, &'static str> {
    let digits = text.trim_start_matches('#');
    match (text, u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        ("auto", _) => Ok(Background::Auto),
        ("none", _) => Ok(Background::None),
        (_, Ok([_, r, g, b])) if digits.len() == 6 && !digits.starts_with('+') => {
            Ok(Background::Colour([r, g, b]))
        }
        _ => Err("write auto, none, or six hex digits such as ff00ff"),
    }
}

pub fn area(text: &str) -> Result<Rect, &'static str> {
    match numbers(text, &[',']) {
        Some([x, y, width, height]) if width > 0 && height > 0 => {
            Ok(Rect::new(x, y, width, height))
        }
        _ => Err("write X,Y,W,H in whole pixels, such as 0,0,256,128"),
    }
}

fn numbers<T: std::str::FromStr, const N: usize>(
    text: &str,
    separators: &[char],
) -> Option<[T; N]> {
    let numbers: Option<Vec<T>> =
        text.split(separators).map(|part| part.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}
