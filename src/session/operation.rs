//! Edits whose result is shown live while their settings are chosen.

use super::framing::Framing;
use crate::detect::Settings;
use crate::document::edits::align::Alignment;
use crate::document::edits::cut::Division;
use crate::document::edits::redetect::Scope;
use crate::document::font::Lettering;
use crate::document::{Content, ImageId};
use crate::pack::Packing;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Detect(Detection),
    Divide(Division),
    Grow(i32),
    Frame(Framing),
    /// This many steps coarser, or finer if it is negative.
    Readings(i32),
    /// The last example, wherever it fits.
    Alike,
    Repack(Packing),
    KeyOut(KeyColour),
    Animate(Animation),
    Font(FontDraft),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyColour {
    pub colour: [u8; 3],
    pub tolerance: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Detection {
    pub settings: Settings,
    pub scope: Scope,
    pub replaces_hand_work: bool,
    /// The next click on the canvas picks the background colour.
    pub is_picking: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// In the order in which they play.
    pub ids: Arc<[ImageId]>,
    /// What their names start with. Empty keeps their names.
    pub name: String,
    /// Frames a second.
    pub rate: u8,
    pub has_onion_skin: bool,
    /// `None` keeps the offsets.
    pub alignment: Option<Alignment>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FontDraft {
    pub lettering: Lettering,
    pub sample: String,
}

impl Animation {
    /// Each frame with the name that it will have.
    pub(super) fn named(&self, content: &Content) -> Vec<(ImageId, String)> {
        let digits = self.ids.len().to_string().len().max(2);
        let name = |old: &str, number: usize| {
            if self.name.is_empty() {
                old.into()
            } else {
                format!("{}{number:0digits$}", self.name)
            }
        };
        content
            .some(&self.ids)
            .zip(1..)
            .map(|((id, image), number)| (id, name(&image.name, number)))
            .collect()
    }
}

impl Detection {
    pub fn with(settings: Settings) -> Self {
        Self { settings, scope: Scope::Sheet, replaces_hand_work: false, is_picking: false }
    }
}
