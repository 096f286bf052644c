//! What one file of a data folder defines and refers to.

use super::mention::Mention;
use crate::imageset::Format;

/// An XML file is known by its root element, since games give them all sorts of endings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    Imageset,
    Looknfeel,
    Layout,
    Scheme,
    Font,
    Animations,
    Config,
    /// The game's own XML.
    Other,
}

impl Root {
    pub fn named(element: &str) -> Self {
        match element {
            "Imageset" => Self::Imageset,
            "Falagard" => Self::Looknfeel,
            "GUILayout" => Self::Layout,
            "GUIScheme" => Self::Scheme,
            "Font" | "Fonts" => Self::Font,
            "Animations" | "AnimationDefinition" => Self::Animations,
            "CEGUIConfig" => Self::Config,
            _ => Self::Other,
        }
    }
}

#[derive(Debug)]
pub struct SetNames {
    pub name: Box<str>,
    pub format: Format,
    pub images: Vec<Box<str>>,
    /// Of the root element.
    pub offset: usize,
}

/// A picture that is loaded as one image.
#[derive(Debug)]
pub struct WholePicture {
    pub name: Box<str>,
    pub file: Option<Box<str>>,
}

#[derive(Debug, Default)]
pub struct Contents {
    pub mentions: Vec<Mention>,
    pub set: Option<SetNames>,
    /// The CEGUI version of a scheme, a looknfeel, a font or an imageset, where it shows.
    pub format: Option<Format>,
    /// Widget types, looks, windows and animations, whose names look like those of images.
    pub widgets: Vec<Box<str>>,
    /// The properties that a looknfeel defines to hold images.
    pub image_properties: Vec<Box<str>>,
    /// Those that a scheme or a script loads.
    pub pictures: Vec<WholePicture>,
    /// The images that a script adds to some set.
    pub defined_images: Vec<Box<str>>,
    /// The names of the fonts that it defines.
    pub fonts: Vec<Box<str>>,
}
