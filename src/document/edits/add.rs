//! Edits that add, remove or join images.

use super::shape::move_within;
use crate::base::Progress;
use crate::base::language::{t, tr};
use crate::detect::refine::uncovered;
use crate::detect::{Detector, Fit, Method, Settings};
use crate::document::{Art, Content, Edit, EditKind, ImageId};
use crate::geometry::{Axis, Rect};
use crate::imageset::names::{self, DefaultNames, FreeNames};
use crate::imageset::{Image, parse_fragment};
use crate::xml;

/// How far a duplicate is put from its original, so that both can be seen.
const DUPLICATE_STEP: i32 = 4;

pub fn new_box(content: &Content, rect: Rect) -> Edit {
    let name = DefaultNames::after(content.images(), 1).take();
    Edit { added: vec![Image::new(&name, rect)], ..Edit::new(EditKind::AddBox) }
}

/// Boxes the icon at a pixel of art, as detection would, but clear of the boxes that exist.
pub fn box_art_at(
    content: &Content,
    art: &Art,
    settings: &Settings,
    [x, y]: [i32; 2],
    progress: &Progress,
) -> Edit {
    let is_free = |rect: &Rect| {
        !content.images().any(|image| 2 * image.rect.shared_area(*rect) > image.rect.area().max(1))
    };
    // The user pointed at art, so only a grid that they chose makes it a cell.
    let fit = if settings.method == Method::Grid { settings.fit } else { Fit::Art };
    let settings = Settings { fit, ..settings.clone() };
    let detector = Detector::new(&art.texture, &settings);
    let icon_in = |area: Option<Rect>| {
        let (detected, _) = detector.run(area, progress).ok()?;
        let icons = detected.iter().map(|found| found.rect).filter(|rect| rect.contains(x, y));
        icons.min_by_key(|rect| rect.area())
    };
    let own_boxes = || content.images().filter(|it| !it.is_on_other_texture()).map(|it| it.rect);
    let found = icon_in(settings.area).filter(is_free).or_else(|| {
        let patch = uncovered::patch_at(content.rects().map(|(_, rect)| rect), art, [x, y])?;
        let part = uncovered::clear_part(own_boxes(), art, patch, [x, y])?;
        if part == patch {
            return Some(patch);
        }
        // A part of a patch may still hold several icons.
        let icon = icon_in(Some(part)).unwrap_or(part);
        // The largest part may be wide and low, and so cut off an icon that is taller.
        let in_line = |icon: Rect, axis: Axis| {
            let band = axis.with_span(icon, axis.span(patch));
            let room =
                uncovered::clear_part(own_boxes(), art, band, [x, y]).filter(|&it| it != icon);
            room.and_then(|room| icon_in(Some(room))).filter(|it| it.encloses(icon)).unwrap_or(icon)
        };
        Some(Axis::BOTH.into_iter().fold(icon, in_line))
    });
    found.map_or(Edit::new(EditKind::AddBox), |rect| new_box(content, rect))
}

pub fn delete(ids: &[ImageId]) -> Edit {
    Edit { changes: ids.iter().map(|&id| (id, None)).collect(), ..Edit::new(EditKind::Delete) }
}

pub fn duplicate(content: &Content, ids: &[ImageId], room: Rect) -> Edit {
    let bounds = content.bounds_of(ids).unwrap_or_default();
    let [dx, dy] = move_within(bounds, [DUPLICATE_STEP; 2], room);
    let moved: Vec<_> = content.some(ids).map(|(_, image)| image.moved(dx, dy)).collect();
    Edit { added: copies(content, &moved), ..Edit::new(EditKind::Duplicate) }
}

/// Adds the images in pasted XML. The error says what is wrong with the text.
pub fn paste(content: &Content, text: &str) -> Result<Edit, String> {
    let images = parse_fragment(text, content.header())
        .map_err(|cause| tr!("The clipboard can't be pasted: {cause}.", cause))?;
    if images.is_empty() {
        return Err(t("The clipboard holds no <Image> lines.").into());
    }
    Ok(Edit { added: copies(content, &images), ..Edit::new(EditKind::Paste) })
}

fn copies(content: &Content, images: &[Image]) -> Vec<Image> {
    let mut free = FreeNames::among(content.images());
    let mut fresh = DefaultNames::after(content.images(), images.len());
    let copy = |image: &Image| {
        let name = match xml::storable(&image.name) {
            name if name.is_empty() || names::is_default(&name) && !free.is_free(&name) => {
                fresh.take()
            }
            name => name,
        };
        image.duplicate(&free.take(&name))
    };
    images.iter().map(copy).collect()
}

/// One box round them all. The first with a chosen name lives on, or else the first.
pub fn join(content: &Content, ids: &[ImageId]) -> Edit {
    let survivor = content.some(ids).min_by_key(|(_, image)| names::is_default(&image.name));
    let mut edit = Edit { kind: EditKind::Join, ..delete(ids) };
    if let (Some((id, image)), Some(bounds)) = (survivor, content.bounds_of(ids)) {
        edit.changes.retain(|(other, _)| *other != id);
        edit.changes.push((id, Some(image.reshaped(bounds))));
    }
    edit
}
