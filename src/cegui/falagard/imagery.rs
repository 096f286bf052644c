//! Imagery sections, and their frame, image and text components.

use super::area::Area;
use super::colours::ColourSource;
use super::image_source::ImageSource;
use crate::base::FileError;
use crate::cegui::element::{Element, Location};

/// The names of a frame's parts, row by row.
pub const FRAME_PARTS: [&str; 9] = [
    "TopLeftCorner",
    "TopEdge",
    "TopRightCorner",
    "LeftEdge",
    "Background",
    "RightEdge",
    "BottomLeftCorner",
    "BottomEdge",
    "BottomRightCorner",
];

#[derive(Clone, Debug)]
pub struct Section {
    pub colours: ColourSource,
    /// In the order in which they are drawn: frames, images, texts.
    pub components: Vec<Component>,
}

#[derive(Clone, Debug)]
pub struct Component {
    pub area: Area,
    pub colours: ColourSource,
    pub imagery: Imagery,
    pub location: Location,
}

type FramePart = (ImageSource, [Setting; 2]);

/// Each pair of settings is the horizontal and the vertical formatting.
#[derive(Clone, Debug)]
pub enum Imagery {
    /// The parts, in the order of [`FRAME_PARTS`].
    Frame(Box<[Option<FramePart>; 9]>),
    Image(Option<ImageSource>, [Setting; 2]),
    Text(Text),
}

#[derive(Clone, Debug)]
pub struct Text {
    pub text: Setting,
    pub font: Setting,
    pub formatting: [Setting; 2],
}

#[derive(Clone, Debug)]
pub enum Setting {
    Default,
    Fixed(String),
    Property(String),
}

impl Setting {
    pub fn fixed(&self) -> Option<&String> {
        if let Self::Fixed(value) = self { Some(value) } else { None }
    }
}

/// How something is placed in its area, along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formatting {
    Start,
    Centre,
    End,
    Stretched,
    Tiled,
}

impl Formatting {
    /// Reads a word such as `RightAligned` or `WordWrapCentreAligned`, or 0.7's `HorzCentred`.
    pub fn read(word: &str) -> Self {
        let word = word.trim_start_matches("WordWrap").trim_start_matches("Horz");
        match word.trim_start_matches("Vert").trim_end_matches("Aligned") {
            "Centre" | "Centred" => Self::Centre,
            "Right" | "Bottom" => Self::End,
            "Stretched" => Self::Stretched,
            "Tiled" => Self::Tiled,
            _ => Self::Start,
        }
    }

    /// The share of the spare room that lies before what is placed.
    pub fn share(self) -> f32 {
        match self {
            Self::Centre => 0.5,
            Self::End => 1.0,
            Self::Start | Self::Stretched | Self::Tiled => 0.0,
        }
    }
}

impl Section {
    pub(super) fn read(element: Element, look: &str) -> Result<Self, FileError> {
        let kinds = ["FrameComponent", "ImageryComponent", "TextComponent"];
        let components = kinds.into_iter().flat_map(|kind| element.all(kind));
        let components =
            components.map(|it| Component::read(it, look)).collect::<Result<_, _>>()?;
        Ok(Self { colours: ColourSource::read(element), components })
    }
}

impl Component {
    fn read(element: Element, look: &str) -> Result<Self, FileError> {
        let mut images =
            element.children().filter(|it| matches!(it.name(), "Image" | "ImageProperty"));
        let imagery = match element.name() {
            "FrameComponent" => {
                let mut parts = Box::<[_; 9]>::default();
                for image in images {
                    let name = image.get("component").or(image.get("type")).unwrap_or("Background");
                    let place = FRAME_PARTS.iter().position(|part| *part == name).unwrap_or(4);
                    parts[place] = Some((ImageSource::read(image), formatting(element, name)));
                }
                Imagery::Frame(parts)
            }
            "ImageryComponent" => {
                let image = images.next().map(ImageSource::read);
                Imagery::Image(image, formatting(element, "Background"))
            }
            _ => Imagery::Text(Text {
                text: setting(element.first("TextProperty"), element.first("Text"), "string"),
                font: setting(element.first("FontProperty"), element.first("Text"), "font"),
                formatting: formatting(element, "Background"),
            }),
        };
        let (colours, location) = (ColourSource::read(element), element.location());
        Ok(Self { area: Area::read(element, look)?, colours, imagery, location })
    }
}

/// The formatting of a frame's `part`. What names no part is for the background, or for no frame.
fn formatting(component: Element, part: &str) -> [Setting; 2] {
    let of_part =
        |name| component.all(name).find(|it| it.get("component").unwrap_or("Background") == part);
    [("HorzFormatProperty", "HorzFormat"), ("VertFormatProperty", "VertFormat")]
        .map(|(property, fixed)| setting(of_part(property), of_part(fixed), "type"))
}

fn setting(property: Option<Element>, fixed: Option<Element>, key: &str) -> Setting {
    let property = property.and_then(|it| it.owned("name")).map(Setting::Property);
    property.or_else(|| fixed?.owned(key).map(Setting::Fixed)).unwrap_or(Setting::Default)
}
