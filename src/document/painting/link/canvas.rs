//! One page during a sync: freeing the room of old pictures, and painting new ones.

use super::file::Record;
use super::page::Page;
use super::plan::{Item, pixels_of};
use crate::document::painting::Picture;
use crate::document::{Edit, EditKind, ImageId, Repaint};
use crate::geometry::{Rect, RectIndex};
use crate::imageset::Image;
use crate::pack::{Packing, Space};
use crate::texture::Texture;
use std::collections::HashSet;

/// A picture that needs a place: the index of its item, its pixels, and its images with their ids.
pub struct Incoming<'a> {
    pub item: usize,
    pub picture: &'a Picture,
    pub images: Vec<(Option<ImageId>, Image)>,
    /// How many of those stand for it. The rest were drawn inside it by hand.
    pub own: usize,
    /// The page that it has to stay on.
    pub page: Option<usize>,
}

/// A page that is being changed.
pub struct Canvas<'a> {
    page: &'a Page,
    edit: Edit,
    pub space: Space,
    /// The areas to clear, and the pictures to paint.
    vacated: Vec<Rect>,
    painted: Vec<(&'a Picture, Rect)>,
}

impl Incoming<'_> {
    pub fn record(&self, page: usize, area: Rect) -> Record {
        let images = self.images[..self.own].iter().map(|(_, it)| it.name.to_string()).collect();
        Record {
            images,
            page,
            area: area.to_array(),
            pixels: pixels_of(self.picture),
            ..Record::default()
        }
    }
}

impl<'a> Canvas<'a> {
    /// Frees the room of the pictures that are `leaving` the page with this index, unless other
    /// boxes still show their pixels.
    pub fn new(
        page: &'a Page,
        index: usize,
        leaving: &[&Item],
        replaced: &[Incoming],
        packing: Packing,
    ) -> Self {
        let (surface, mut edit) =
            (&page.surface, Edit { selects_added: false, ..Edit::new(EditKind::Sync) });
        let refitted: HashSet<_> = replaced
            .iter()
            .filter(|it| it.page == Some(index))
            .flat_map(|it| &it.images)
            .filter_map(|(id, _)| *id)
            .collect();
        let olds = Vec::from_iter(
            leaving.iter().filter_map(|it| it.located.as_ref()).filter(|it| it.page == index),
        );
        let dropped = olds
            .iter()
            .flat_map(|it| &it.own)
            .filter(|id| !refitted.contains(id) && !page.used.contains(id));
        edit.changes.extend(dropped.map(|&id| (id, None)));
        let going: HashSet<_> = edit.changes.iter().map(|(id, _)| id).chain(&refitted).collect();
        let mut is_going = Vec::from_iter(page.content.ids().map(|id| going.contains(&id)));
        is_going.resize(surface.boxes.len(), false);
        let mut vacated = Vec::from_iter(olds.iter().map(|it| it.area));
        vacated.retain(|&area| surface.boxes_in(area).all(|number| is_going[number]));
        let mut taken = Vec::from_iter(
            surface
                .extents()
                .into_iter()
                .zip(&is_going)
                .filter(|(_, going)| !**going)
                .map(|(it, _)| it),
        );
        let freed = RectIndex::new(vacated.iter().copied());
        // What a trimmed box left out of its own picture is no sprite to keep.
        let is_kept = |patch: &Rect| {
            freed
                .overlapping(*patch)
                .all(|at| !vacated[at].grown(packing.extrusion.into()).encloses(*patch))
        };
        taken.extend(surface.unboxed_patches().into_iter().filter(is_kept));
        let space = Space::new(surface.texture.size(), taken, packing.padding.into())
            .within(packing.sides());
        Self { page, edit, space, vacated, painted: Vec::new() }
    }

    pub fn put(&mut self, new: Incoming<'a>, cell: Rect, page: usize, packing: Packing) -> Record {
        let area = cell.grown(-i32::from(packing.extrusion));
        let record = new.record(page, area);
        for (id, image) in new.images {
            let image = image.moved(area.x, area.y);
            match id {
                Some(id) => self.edit.changes.push((id, Some(image))),
                None => self.edit.added.push(image),
            }
        }
        self.painted.push((new.picture, area));
        record
    }

    pub fn finish(self, packing: Packing) -> Edit {
        let (surface, rim) = (&self.page.surface, packing.rim(self.page.surface.fill));
        if self.vacated.is_empty() && self.painted.is_empty() {
            return self.edit;
        }
        let mut texture =
            Texture::filled(self.space.size(), surface.fill).expect("a space keeps to the limit");
        texture.put(&surface.texture, [0, 0]);
        for area in self.vacated {
            // The rim stays where the user has put another box next to it.
            let is_alone = surface
                .boxes_in(area.grown(rim.width()))
                .all(|it| area.encloses(surface.boxes[it]));
            texture.fill(if is_alone { area.grown(rim.width()) } else { area }, surface.fill);
        }
        for (picture, area) in self.painted {
            texture.put(&picture.pixels, [area.x, area.y]);
            rim.paint(&mut texture, area);
        }
        Edit { repaint: Repaint::new(&surface.texture, texture), ..self.edit }
    }
}
