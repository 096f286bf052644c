//! The data model of an imageset: its header, its images and their scaling.

use super::extras::{ImageExtras, NinePatch, SheetExtras};
use super::format::{Format, Key};
use super::layout::FileLayout;
use super::side_entry::SideEntry;
use super::untrimmed::Untrimmed;
use crate::base::limits::COORDINATE;
use crate::detect::Detected;
use crate::geometry::{OrientedRect, Rect, Turn};
use crate::texture::PackedChannel;
use crate::xml::{self, Encoding, Tag};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Imageset {
    pub header: Header,
    pub images: Vec<Image>,
    /// Entries of the side file that name no image.
    pub(super) strays: Arc<[SideEntry]>,
}

impl Imageset {
    /// An empty 0.8 set.
    pub fn new(name: &str, imagefile: &str) -> Self {
        let tag = r#"<Imageset version="2" name="" imagefile="" nativeHorzRes="1280" nativeVertRes="720" autoScaled="false">"#;
        Self {
            header: Header {
                name: xml::storable(name),
                imagefile: xml::storable(imagefile),
                ..Header::read(
                    Tag::new(tag),
                    Format::V08,
                    FileLayout::blank().into(),
                    Encoding::UTF_8,
                )
            },
            images: Vec::new(),
            strays: Arc::default(),
        }
    }

    /// The same file round other content.
    pub fn with(&self, header: Header, images: Vec<Image>) -> Self {
        Self { header, images, strays: self.strays.clone() }
    }
}

/// What the `Imageset` element says, and the file round the images. Undo brings all of it back.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub name: String,
    pub imagefile: String,
    pub scaling: Scaling,
    pub extras: Arc<SheetExtras>,
    pub(super) format: Format,
    pub(super) tag: Tag,
    pub(super) layout: Arc<FileLayout>,
    pub(super) encoding: Encoding,
    /// The file may have been misread, so another encoding could garble its names for good.
    pub(crate) is_encoding_in_doubt: bool,
}

impl Header {
    /// The one that the file came in, and is saved in.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    pub fn is_encoding_in_doubt(&self) -> bool {
        self.is_encoding_in_doubt
    }

    /// Round other text, which has the same images in the same order.
    pub(super) fn with_text(&self, text: String) -> Self {
        let layout =
            FileLayout::of(text).ok().filter(|new| new.slots.len() == self.layout.slots.len());
        Self { layout: layout.map_or_else(|| self.layout.clone(), Arc::new), ..self.clone() }
    }

    pub fn with_straight_alpha(&self) -> Self {
        let extras = SheetExtras { is_premultiplied: false, ..SheetExtras::clone(&self.extras) };
        Self { extras: extras.into(), ..self.clone() }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn is_svg(&self) -> bool {
        let kind = self.tag.get(Key::Type.spelled(self.format));
        kind.is_some_and(|kind| kind == "SVGImage")
            || self.imagefile.to_lowercase().ends_with(".svg")
    }
}

/// Cheap to clone, because history and background work hold copies.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub name: Arc<str>,
    pub rect: Rect,
    pub offset: Offset,
    /// What it overrides of the set's scaling.
    pub scaling: Scaling,
    /// Measured from the top-left corner of `rect`.
    pub oriented: Option<OrientedRect>,
    /// The picture that it was trimmed from.
    pub untrimmed: Option<Untrimmed>,
    /// How a packer has turned it. `offset` and `untrimmed` are for the upright picture.
    pub turn: Option<Turn>,
    /// The one channel of the texture that holds it.
    pub channel: Option<PackedChannel>,
    pub origin: Origin,
    /// On the heap, since few images have any.
    pub(super) extras: Option<Arc<ImageExtras>>,
    /// Its `texture` attribute names another than the set's.
    pub(super) is_on_other_texture: bool,
    /// As it was read, with the attributes that have no field here.
    pub(super) tag: Option<Tag>,
    /// Its place in the file's [`FileLayout`]; `None` for a new image.
    pub(super) slot: Option<u32>,
}

impl Image {
    pub fn new(name: &str, rect: Rect) -> Self {
        Self {
            name: name.into(),
            rect,
            offset: Offset::default(),
            scaling: Scaling::default(),
            oriented: None,
            untrimmed: None,
            turn: None,
            channel: None,
            extras: None,
            origin: Origin::Hand,
            is_on_other_texture: false,
            tag: None,
            slot: None,
        }
    }

    pub fn detected(name: &str, found: Detected) -> Self {
        Self { origin: Origin::of(found), ..Self::new(name, found.rect) }
    }

    /// A copy that is a new image, with no place in the file yet.
    pub fn duplicate(&self, name: &str) -> Self {
        Self { name: name.into(), origin: Origin::Hand, slot: None, ..self.clone() }
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Moved by hand, with its oriented box.
    pub fn moved(&self, dx: i32, dy: i32) -> Self {
        Self { rect: storable(self.rect.moved(dx, dy)), origin: Origin::Hand, ..self.clone() }
    }

    /// With its edges set by hand. Its oriented box stays on the art.
    pub fn reshaped(&self, rect: Rect) -> Self {
        let rect = storable(rect);
        if rect == self.rect {
            return self.clone();
        }
        let (dx, dy) = (f64::from(self.rect.x - rect.x), f64::from(self.rect.y - rect.y));
        let oriented = self.oriented.map(|oriented| oriented.moved(dx, dy));
        let untrimmed = self.untrimmed.filter(|_| self.turn.is_none());
        let untrimmed = untrimmed.and_then(|it| it.after_reshaping(self.rect, rect));
        Self { rect, oriented, untrimmed, origin: Origin::Hand, ..self.clone() }
    }

    /// The same, with an offset that draws its art where it was drawn.
    pub fn reshaped_in_place(&self, rect: Rect) -> Self {
        let mut image = self.reshaped(rect);
        image.offset.x = (self.offset.x + image.rect.x - self.rect.x).min(COORDINATE);
        image.offset.y = (self.offset.y + image.rect.y - self.rect.y).min(COORDINATE);
        image
    }

    pub fn upright_size(&self) -> [i32; 2] {
        let size = [self.rect.width, self.rect.height];
        self.turn.map_or(size, |turn| turn.size_of(size))
    }

    pub fn extras(&self) -> ImageExtras {
        self.extras.as_deref().copied().unwrap_or_default()
    }

    pub fn set_extras(&mut self, extras: ImageExtras) {
        self.extras = (!extras.is_empty()).then(|| extras.into());
    }

    /// `None` too once the image has another size than it was measured on.
    pub fn nine_patch(&self) -> Option<NinePatch> {
        self.extras().nine_patch.filter(|it| it.size == self.upright_size())
    }

    /// Takes all that the side file would hold for `other`.
    pub fn copy_side_entry(&mut self, other: &Self) {
        (self.oriented, self.untrimmed) = (other.oriented, other.untrimmed);
        (self.turn, self.channel, self.extras) = (other.turn, other.channel, other.extras.clone());
    }

    pub fn is_on_other_texture(&self) -> bool {
        self.is_on_other_texture
    }

    /// The name of the set whose texture it is on, if that is another.
    pub fn other_texture(&self) -> Option<std::borrow::Cow<'_, str>> {
        self.tag.as_ref().filter(|_| self.is_on_other_texture)?.get("texture")
    }
}

fn storable(rect: Rect) -> Rect {
    let [x, y, width, height] = rect.to_array().map(|n| n.clamp(-COORDINATE, COORDINATE));
    Rect { x, y, width, height }
}

/// Who last decided a box's edges. It is not saved: a box from a file counts as made by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Hand,
    Detected,
    /// Detected, on a close call.
    Unsure {
        /// The chance that it is right, in percent.
        confidence: u8,
    },
}

impl Origin {
    pub fn of(found: Detected) -> Self {
        if found.unsure { Self::Unsure { confidence: found.confidence } } else { Self::Detected }
    }

    pub fn is_unsure(self) -> bool {
        matches!(self, Self::Unsure { .. })
    }
}

/// Added to the position at which the image is drawn. A cursor's hot spot is its negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offset {
    pub x: i32,
    pub y: i32,
}

/// `None` is an attribute that the file leaves out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scaling {
    pub mode: Option<AutoScale>,
    pub native_width: Option<i32>,
    pub native_height: Option<i32>,
}

impl Scaling {
    /// With what it leaves out taken from the `set`'s, and then from CEGUI's defaults.
    pub fn over(self, set: Self) -> Self {
        let [width, height] = Self::DEFAULT_NATIVE;
        Self {
            mode: Some(self.mode.or(set.mode).unwrap_or_default()),
            native_width: self.native_width.or(set.native_width).or(Some(width)),
            native_height: self.native_height.or(set.native_height).or(Some(height)),
        }
    }

    /// What CEGUI assumes for a set that names no native resolution.
    pub const DEFAULT_NATIVE: [i32; 2] = [640, 480];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AutoScale {
    #[default]
    Off,
    Both,
    Vertical,
    Horizontal,
    Min,
    Max,
}

impl AutoScale {
    pub fn all_in(format: Format) -> &'static [Self] {
        match format {
            Format::V07 => &[Self::Off, Self::Both],
            Format::V08 => {
                &[Self::Off, Self::Both, Self::Vertical, Self::Horizontal, Self::Min, Self::Max]
            }
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Off => "false",
            Self::Both => "true",
            Self::Vertical => "vertical",
            Self::Horizontal => "horizontal",
            Self::Min => "min",
            Self::Max => "max",
        }
    }

    /// `None` for a word which that CEGUI doesn't know.
    pub(super) fn read(word: &str, format: Format) -> Option<Self> {
        match (word, format) {
            ("1", Format::V07) | ("True", Format::V08) => Some(Self::Both),
            ("0", Format::V07) => Some(Self::Off),
            _ => Self::all_in(format).iter().copied().find(|mode| mode.word() == word),
        }
    }

    /// The mode of `format` that is nearest to what the author of `word` meant.
    pub(crate) fn meant_by(word: &str, format: Format) -> Self {
        let word = word.trim().to_lowercase();
        let mode = Self::read(&word, Format::V07).or(Self::read(&word, Format::V08));
        match mode.unwrap_or_default() {
            mode if Self::all_in(format).contains(&mode) => mode,
            _ => Self::Both,
        }
    }
}
