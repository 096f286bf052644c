//! Apply to Similar: remembering what the user did to one box, and offering it for the rest
//! of the sheet.

use super::replace::{existing_boxes, replace};
use crate::base::Progress;
use crate::base::language::tr;
use crate::detect::Tiling;
use crate::detect::refine::{by_example, grid_cells};
use crate::document::{Art, Content, Edit, EditKind};
use crate::geometry::Rect;
use crate::imageset::Origin;
use std::collections::HashSet;

/// The boxes at one place, before and after the user's work there.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// Empty for a box that was drawn.
    before: Vec<Rect>,
    after: Vec<Rect>,
}

/// An edit that repeats an example, for the user to preview.
#[derive(Clone)]
pub struct Offer {
    pub edit: Edit,
    /// What it would do, as a command.
    pub summary: String,
}

impl Example {
    /// The example that stands once `edit` is made to `content`. Work on the boxes of the `last`
    /// one adds to it, so that two cuts, or several presses of a key, are repeated together.
    pub fn after_edit(last: Option<&Self>, content: &Content, edit: &Edit) -> Option<Self> {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for (id, new) in &edit.changes {
            let (old, new) = (content.get(*id)?.rect, new.as_ref().map(|image| image.rect));
            if Some(old) != new {
                before.push(old);
                after.extend(new);
            }
        }
        after.extend(edit.added.iter().map(|image| image.rect));
        if before.is_empty() && after.is_empty() {
            return last.cloned();
        }
        let is_fix = edit.kind.can_start_an_example() && (before.len() == 1 || after.len() == 1);
        let own: HashSet<_> = last.iter().flat_map(|last| &last.after).collect();
        let reworked: HashSet<_> = before.iter().copied().filter(|it| own.contains(it)).collect();
        let is_all_own = before.iter().all(|rect| own.contains(rect));
        let example = match last {
            Some(last) if !reworked.is_empty() && (is_fix || is_all_own) => {
                before.retain(|rect| !own.contains(rect));
                before.extend(&last.before);
                after.extend(last.after.iter().filter(|rect| !reworked.contains(rect)));
                Self { before, after }
            }
            _ if is_fix => Self { before, after },
            _ => return None,
        };
        (!example.after.is_empty() && example.before != example.after).then_some(example)
    }

    /// The same work in all the other places, if there are any.
    pub fn offer(&self, content: &Content, art: &Art, progress: &Progress) -> Option<Offer> {
        self.whole_grid(content, art).or_else(|| self.similar_places(content, art, progress))
    }

    fn whole_grid(&self, content: &Content, art: &Art) -> Option<Offer> {
        let &[drawn] = &self.after[..] else { return None };
        // A box that was corrected is seldom meant as a cell, unless such cells fill the sheet.
        let tiling = Tiling::through(drawn, art)
            .filter(|tiling| self.before.is_empty() || tiling.spacing == [0; 2])?;
        let places = grid_cells::replacements(tiling, drawn, &existing_boxes(content), art);
        let is_other = |cell: &&Rect| **cell != tiling.cell;
        let more = places.iter().flat_map(|place| &place.new).filter(is_other).count();
        let Rect { width, height, .. } = tiling.cell;
        (more > 0).then(|| Offer {
            summary: tr!(
                "Box {n} more cell of this {width} × {height} grid"
                    | "Box {n} more cells of this {width} × {height} grid" % more,
                width,
                height
            ),
            edit: replace(content, EditKind::BoxTheGrid, places, Origin::Hand),
        })
    }

    fn similar_places(&self, content: &Content, art: &Art, progress: &Progress) -> Option<Offer> {
        let boxes = existing_boxes(content);
        let places = match self.before.is_empty() {
            true => by_example::on_unboxed_art(&self.after, &boxes, art),
            false => by_example::in_boxes(&self.before, &self.after, &boxes, art, progress),
        };
        (!places.is_empty()).then(|| Offer {
            summary: tr!(
                "Apply to {n} similar place" | "Apply to {n} similar places" % places.len()
            ),
            edit: replace(content, EditKind::ApplyToSimilar, places, Origin::Hand),
        })
    }
}
