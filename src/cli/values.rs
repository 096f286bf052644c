//! The values of options.

use crate::base::FileError;
use crate::detect::Settings;
use crate::formats::Page;
use crate::geometry::Rect;
use crate::imageset::Format;
use crate::texture::Background;
use crate::xml::Encoding;
use std::path::Path;

/// Which pixels are art.
#[derive(clap::Args)]
pub struct ArtFlags {
    /// The colour that is not art. auto is none on a texture with transparency, and otherwise
    /// the border's main colour. smart and grid also find key colours, haze and guide lines
    #[arg(long, default_value = "auto", value_name = "auto|none|RRGGBB", value_parser = background)]
    background: Background,
    /// How far a channel may be from the background's, 0 to 255
    #[arg(long, value_name = "N")]
    tolerance: Option<u8>,
    /// Art has an alpha above this, 0 to 255
    #[arg(long, value_name = "N")]
    alpha: Option<u8>,
}

impl ArtFlags {
    pub fn settings(&self) -> Settings {
        let Self { background, tolerance, alpha } = *self;
        Settings { background, tolerance, alpha, ..Settings::default() }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct EncodingFlag {
    /// The encoding of an XML file that declares none or a wrong one, such as gbk
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<Encoding>,
}

#[derive(clap::Args)]
pub struct PageFlag {
    /// Which texture to take, of an atlas that has several
    #[arg(long, value_name = "TEXTURE_FILE_NAME")]
    page: Option<String>,
}

impl PageFlag {
    pub fn choose(&self, pages: &[Page], atlas: &Path) -> Result<usize, FileError> {
        let names = Vec::from_iter(pages.iter().map(Page::name));
        let is_unique = |name: &String| names.iter().filter(|it| *it == name).count() == 1;
        let labels = names
            .iter()
            .zip(pages)
            .map(|(name, page)| if is_unique(name) { name } else { &page.set.header.imagefile });
        let listed = Vec::from_iter(labels.map(String::as_str)).join(", ");
        let cause = match &self.page {
            None if pages.len() == 1 => return Ok(0),
            None => format!("it has {} pages; choose one with --page: {listed}", pages.len()),
            Some(wanted) => {
                let by_path = pages.iter().position(|page| page.set.header.imagefile == *wanted);
                let by_name = || names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
                match by_path.or_else(by_name) {
                    Some(found) => return Ok(found),
                    None => format!("it has no page \"{wanted}\", only {listed}"),
                }
            }
        };
        Err(FileError::new(atlas, cause))
    }
}

fn encoding(label: &str) -> Result<Encoding, &'static str> {
    Encoding::from_label(label)
        .ok_or("write a name such as utf-8, gbk, big5, shift_jis or windows-1252")
}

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

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Style {
    Text,
    Json,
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

pub fn size(text: &str) -> Result<[u16; 2], &'static str> {
    let size = pair(text).ok().filter(|size| !size.contains(&0));
    size.ok_or("write two whole numbers above 0, such as 32x48, or one for both")
}

pub fn pair(text: &str) -> Result<[u16; 2], &'static str> {
    let both = || numbers(text, &[]).map(|[both]| [both; 2]);
    numbers(text, &['x', 'X', '×', ','])
        .or_else(both)
        .ok_or("write two whole numbers, such as 2x1, or one for both")
}

fn numbers<T: std::str::FromStr, const N: usize>(
    text: &str,
    separators: &[char],
) -> Option<[T; N]> {
    let numbers: Option<Vec<T>> =
        text.split(separators).map(|part| part.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}
