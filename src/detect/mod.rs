//! Finding the boxes on a texture: one file or folder for each method.

mod backdrop;
mod doubt;
mod edges;
mod glows;
mod grid;
mod islands;
mod merge;
mod settings;
mod sheet;
mod smart;
#[doc(hidden)]
pub mod training;
mod voxels;

pub use grid::{Cells, Grid};
pub use merge::merge_boxes;
pub(crate) use merge::merge_mask;
pub use settings::{Fit, Method, Settings};
pub(crate) use voxels::VoxelSweep;
pub use voxels::merge_voxels;

use crate::base::{Cancelled, Progress, limits, words};
use crate::geometry::{Rect, sort_in_reading_order};
use crate::texture::Texture;
use sheet::Sheet;
use std::fmt;

/// A box that detection found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detected {
    /// Where it is on the texture.
    pub rect: Rect,
    /// Whether it rests on a close call, and so deserves a look.
    pub unsure: bool,
    /// In percent.
    pub(crate) confidence: u8,
}

impl Detected {
    fn new(rect: Rect, confidence: u8) -> Self {
        Self { rect, unsure: false, confidence }
    }

    pub(crate) fn sure(rect: Rect) -> Self {
        Self::new(rect, 100)
    }
}

/// Why detection gave no boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DetectError {
    /// There would be more than the 250,000 that an imageset may hold.
    TooManyBoxes,
    /// [`Settings::area`] holds no pixel of the texture.
    AreaOutside,
    /// The work was stopped from outside.
    Cancelled,
}

impl From<Cancelled> for DetectError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl fmt::Display for DetectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyBoxes => write!(
                f,
                "there are more boxes than the limit of {}; raise min-size, gap, alpha, \
                 tolerance or the cell size",
                words::grouped(limits::IMAGES)
            ),
            Self::AreaOutside => f.write_str("the area lies outside the texture"),
            Self::Cancelled => f.write_str("detection was cancelled"),
        }
    }
}

impl std::error::Error for DetectError {}

/// Boxes the art on a texture. The boxes come in reading order.
///
/// ```
/// use atlasbox::{Method, Rect, Settings, Texture, detect};
///
/// let (clear, red) = ([0, 0, 0, 0], [255, 0, 0, 255]);
/// let texture = Texture::from_rgba(4, 1, [red, red, clear, red].concat()).unwrap();
/// let mut settings = Settings::default();
/// settings.method = Method::Merge;
/// let boxes = detect(&texture, &settings)?;
/// assert_eq!(boxes[0].rect, Rect::new(0, 0, 2, 1));
/// assert_eq!(boxes[1].rect, Rect::new(3, 0, 1, 1));
/// # Ok::<(), atlasbox::DetectError>(())
/// ```
pub fn detect(texture: &Texture, settings: &Settings) -> Result<Vec<Detected>, DetectError> {
    detect_watched(texture, settings, &Progress::default())
}

/// As [`detect`], for whoever wants to watch the work or stop it.
#[doc(hidden)]
pub fn detect_watched(
    texture: &Texture,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Detected>, DetectError> {
    detect_with(texture, settings, &smart::TRAINED, progress)
}

/// Also gives the grid, if [`Method::Grid`] had to guess one.
pub(crate) fn detect_with_guess(
    texture: &Texture,
    settings: &Settings,
) -> Result<(Vec<Detected>, Option<Grid>), DetectError> {
    boxes_and_guess(texture, settings, &smart::TRAINED, &Progress::default())
}

fn detect_with(
    texture: &Texture,
    settings: &Settings,
    model: &smart::Model,
    progress: &Progress,
) -> Result<Vec<Detected>, DetectError> {
    boxes_and_guess(texture, settings, model, progress).map(|(boxes, _)| boxes)
}

fn boxes_and_guess(
    texture: &Texture,
    settings: &Settings,
    model: &smart::Model,
    progress: &Progress,
) -> Result<(Vec<Detected>, Option<Grid>), DetectError> {
    let area = settings.area.unwrap_or(texture.bounds());
    let area = area.intersection(texture.bounds()).ok_or(DetectError::AreaOutside)?;
    progress.reach(0.0)?;
    let sheet = || Sheet::new(texture, area, settings);
    let (mut boxes, guess) = match (settings.method, settings.grid) {
        (Method::Smart, _) => {
            let sheet = sheet();
            let (boxes, lattices) = smart::boxes(&sheet, settings, model, progress)?;
            progress.check()?;
            let (cells, mut loose) = grid::whole_cells(&sheet, boxes, &lattices, settings.fit);
            progress.check()?;
            edges::refine(&sheet, settings, &mut loose);
            progress.check()?;
            let mut boxes = [cells, loose].concat();
            grid::drop_blanks(&sheet, &mut boxes);
            doubt::mark(&mut boxes);
            (boxes, None)
        }
        (Method::Merge | Method::Islands, _) => {
            (plain_boxes(texture, area, settings, progress)?, None)
        }
        (Method::Grid, Some(given)) => {
            let sheet = sheet();
            (grid::cut(&sheet, &given.spans_on(&sheet), settings.fit), None)
        }
        (Method::Grid, None) => {
            let sheet = sheet();
            let (boxes, lattices) = smart::boxes(&sheet, settings, model, progress)?;
            let (guess, spans) = grid::guess(&sheet, &boxes, &lattices);
            (grid::cut(&sheet, &spans, settings.fit), Some(guess))
        }
    };
    if boxes.len() > limits::IMAGES {
        return Err(DetectError::TooManyBoxes);
    }
    boxes.iter_mut().for_each(|found| found.rect = found.rect.moved(area.x, area.y));
    sort_in_reading_order(&mut boxes, |found| found.rect);
    Ok((boxes, guess))
}

/// Every box that `smart` weighs seriously, chosen or not, tight round its art. They overlap, and
/// `confidence` is the chance that each is an image.
pub(crate) fn readings(
    texture: &Texture,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Detected>, Cancelled> {
    let sheet = Sheet::new(texture, texture.bounds(), settings);
    smart::readings(&sheet, settings, progress)
}

fn plain_boxes(
    texture: &Texture,
    area: Rect,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Detected>, Cancelled> {
    let interest = settings.interest(texture);
    let gap = i32::from(settings.gap.unwrap_or(0));
    let min_size = i32::from(settings.min_size.unwrap_or(0));
    let mask = || match interest.mask(texture, area) {
        mask if gap > 0 => mask.smeared(gap),
        mask => mask,
    };
    let mut boxes = Vec::new();
    let keep = |smeared: Rect| {
        let rect = Rect { width: smeared.width - gap, height: smeared.height - gap, ..smeared };
        // One box past the limit is enough to refuse; noise can give many millions.
        if rect.longer_side() >= min_size && boxes.len() <= limits::IMAGES {
            boxes.push(Detected::sure(rect));
        }
    };
    match settings.method {
        Method::Islands => islands::label_watched(&mask(), progress, keep)?,
        _ if gap > 0 => merge_mask(&mask(), keep),
        _ => merge::merge_texture(texture, area, interest, keep),
    }
    progress.check().map(|()| boxes)
}
