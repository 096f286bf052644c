//! Validating image names, and generating free ones.

use super::{Format, Image};
use crate::base::language::{t, tr};
use crate::detect::Detected;
use crate::xml;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

const DEFAULT_PREFIX: &str = "image_";
/// CEGUI 0.7 reads a name in a property into a buffer of this many bytes.
const LONGEST_IN_07: usize = 127;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameFault {
    Empty,
    Taken,
    NotXml(char),
    WhiteSpace,
    Reserved,
    TooLong,
}

impl fmt::Display for NameFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str(t("A name can't be empty.")),
            Self::Taken => f.write_str(t("Another image has this name.")),
            Self::NotXml(character) => {
                let code = format!("U+{:04X}", u32::from(*character));
                f.write_str(&tr!("XML can't hold the character {code}.", code))
            }
            Self::WhiteSpace => f.write_str(t("CEGUI 0.7 can't refer to a name with a space.")),
            Self::TooLong => f.write_str(&tr!(
                "CEGUI 0.7 can't refer to a name of over {LONGEST_IN_07} bytes.",
                LONGEST_IN_07
            )),
            Self::Reserved => f.write_str(t("CEGUI 0.7 keeps this name for the whole texture.")),
        }
    }
}

/// What is wrong with a name, whatever the other images are called.
pub fn fault(name: &str, format: Format) -> Option<NameFault> {
    match format {
        _ if name.is_empty() => Some(NameFault::Empty),
        Format::V07 if name.contains([' ', '\t', '\r', '\n']) => Some(NameFault::WhiteSpace),
        Format::V07 if name == "full_image" => Some(NameFault::Reserved),
        Format::V07 if name.len() > LONGEST_IN_07 => Some(NameFault::TooLong),
        _ => unstorable(name),
    }
}

/// The same for a set, which may have the name that is reserved among images.
pub fn fault_of_set(name: &str, format: Format) -> Option<NameFault> {
    fault(name, format).filter(|&fault| fault != NameFault::Reserved)
}

pub fn unstorable(text: &str) -> Option<NameFault> {
    text.chars().find(|&character| !xml::holds(character)).map(NameFault::NotXml)
}

/// Puts `icon_9` before `icon_10`.
pub fn sort_key(name: &str) -> (String, u64) {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    (stem.to_lowercase(), name[stem.len()..].parse().unwrap_or(0))
}

/// `name`, with an underscore for each character that `format` can't take.
pub fn made_fit(name: &str, format: Format) -> String {
    match (xml::storable(name), format) {
        (name, Format::V07) if name == "full_image" => name + "_",
        (name, Format::V07) => name.replace([' ', '\t', '\r', '\n'], "_"),
        (name, Format::V08) => name,
    }
}

/// `Walk02` after `Walk01`. `None` for a name with no number.
pub fn successor(name: &str) -> Option<String> {
    let is_digit = |character: char| character.is_ascii_digit();
    let (head, tail) = name.split_at(name.rfind(is_digit)? + 1);
    let (stem, digits) = head.split_at(head.trim_end_matches(is_digit).len());
    Some(format!("{stem}{:01$}{tail}", digits.parse::<u64>().ok()?.checked_add(1)?, digits.len()))
}

/// Whether nobody has chosen this name.
pub fn is_default(name: &str) -> bool {
    name.strip_prefix(DEFAULT_PREFIX).is_some_and(|number| number.parse::<u64>().is_ok())
}

/// `image_001` and so on, from past the highest such name in use.
pub struct DefaultNames {
    last: u64,
    digits: usize,
}

impl DefaultNames {
    /// `wanted` sets the number of digits, so that the names sort as they count.
    pub fn after<'a>(images: impl IntoIterator<Item = &'a Image>, wanted: usize) -> Self {
        let numbers = images
            .into_iter()
            .filter_map(|image| image.name.strip_prefix(DEFAULT_PREFIX)?.parse::<u64>().ok());
        let last = numbers.filter(|&number| number < u64::MAX / 2).max().unwrap_or(0);
        Self { last, digits: (last + wanted as u64).to_string().len().max(3) }
    }

    pub fn take(&mut self) -> String {
        self.last += 1;
        format!("{DEFAULT_PREFIX}{:01$}", self.last, self.digits)
    }
}

/// The boxes under default names, in the order given.
pub fn for_detected(boxes: &[Detected]) -> Vec<Image> {
    let mut fresh = DefaultNames::after([], boxes.len());
    boxes.iter().map(|&found| Image::detected(&fresh.take(), found)).collect()
}

/// Hands out names that no image has.
pub struct FreeNames {
    taken: HashSet<Arc<str>>,
    /// So that many copies of one name don't each count from 2.
    last_suffix: HashMap<String, usize>,
}

impl FreeNames {
    pub fn among<'a>(images: impl IntoIterator<Item = &'a Image>) -> Self {
        let taken = images.into_iter().map(|image| image.name.clone()).collect();
        Self { taken, last_suffix: HashMap::new() }
    }

    pub fn is_free(&self, name: &str) -> bool {
        !self.taken.contains(name)
    }

    /// `wish` if it is free, or else the first free one of `wish_2`, `wish_3` and so on.
    pub fn take(&mut self, wish: &str) -> String {
        let mut name = wish.to_owned();
        while !self.taken.insert(name.as_str().into()) {
            let suffix = self.last_suffix.entry(wish.to_owned()).or_insert(1);
            *suffix += 1;
            name = format!("{wish}_{suffix}");
        }
        name
    }
}
