//! The edits Fewer Boxes and More Boxes, which join or split boxes step by step.

use super::replace::{existing_boxes, replace};
use crate::detect::Settings;
use crate::detect::refine::regroup::Alternatives;
use crate::document::{Content, Edit, EditKind, ImageId};
use crate::imageset::Origin;
use crate::texture::Texture;
use std::sync::{Arc, OnceLock};

/// Makes the steps for one texture and its settings. It caches detection's alternatives at the first.
pub struct Regrouper {
    texture: Arc<Texture>,
    settings: Settings,
    alternatives: OnceLock<Alternatives>,
}

/// The edit that some steps make.
pub struct Stepped {
    pub edit: Edit,
    /// Fewer than were asked for, if the alternatives ran out.
    pub steps: i32,
}

impl Regrouper {
    pub fn new(texture: Arc<Texture>, settings: Settings) -> Self {
        Self { texture, settings, alternatives: OnceLock::new() }
    }

    pub fn are_of(&self, texture: &Arc<Texture>, settings: &Settings) -> bool {
        Arc::ptr_eq(&self.texture, texture) && self.settings == *settings
    }

    /// Positive steps join boxes, and negative ones split. With nothing selected, they change
    /// all the boxes that were not made by hand.
    pub fn step(&self, content: &Content, selected: &[ImageId], steps: i32) -> Stepped {
        let detect = || Alternatives::detect(&self.texture, &self.settings);
        let boxes = existing_boxes(content);
        let (replacements, taken) =
            self.alternatives.get_or_init(detect).step(&boxes, selected, steps);
        let kind = if steps > 0 { EditKind::FewerBoxes } else { EditKind::MoreBoxes };
        // Boxes that nobody singled out stay open to the next step, and to detection.
        let origin = if selected.is_empty() { Origin::Detected } else { Origin::Hand };
        let edit = replace(content, kind, replacements, origin);
        Stepped { edit: Edit { selects_added: !selected.is_empty(), ..edit }, steps: taken }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::Detected;
    use crate::document::Document;
    use crate::geometry::Rect;
    use crate::imageset::{Image, Imageset};
    use crate::texture::Mask;

    /// Round the blocks from `first` to `last`, of six in a row.
    fn blocks(first: i32, last: i32) -> Rect {
        Rect::from_edges(12 * first + 1, 1, 12 * last + 11, 11)
    }

    /// Three pairs, of which the middle one is the closest call, and a four. Only the boxes that
    /// `is_kept` passes are alternatives.
    fn regrouper(is_kept: fn(&Detected) -> bool) -> Regrouper {
        let mut art = Mask::new(72, 12);
        (0..6).for_each(|n| art.set(blocks(n, n)));
        let singles = (0..6).map(|n| (n, n, [80, 55, 95][n as usize / 2]));
        let alternatives = singles.chain([(0, 1, 20), (2, 3, 45), (4, 5, 5), (0, 3, 2)]);
        let alternative = |(first, last, confidence)| Detected {
            confidence,
            ..Detected::sure(blocks(first, last))
        };
        let alternatives =
            Alternatives::new(alternatives.map(alternative).filter(is_kept).collect(), art);
        let texture = Texture::from_rgba(1, 1, vec![0; 4]).unwrap().into();
        Regrouper { texture, settings: Settings::default(), alternatives: alternatives.into() }
    }

    fn document(rects: impl IntoIterator<Item = Rect>, names: &[(usize, &str)]) -> Document {
        let mut set = Imageset::new("set", "set.png");
        for (n, rect) in rects.into_iter().enumerate() {
            let chosen = names.iter().find(|(place, _)| *place == n);
            let name = chosen.map_or(format!("image_00{n}"), |(_, name)| (*name).into());
            set.images.push(Image::detected(&name, Detected::sure(rect)));
        }
        Document::new(set, "set.imageset".into(), None)
    }

    fn singles(names: &[(usize, &str)]) -> Document {
        document((0..6).map(|n| blocks(n, n)), names)
    }

    fn step(document: &Document, selected: &[usize], steps: i32) -> Stepped {
        let ids = document.content().ids().filter(|id| selected.contains(&id.index()));
        regrouper(|_| true).step(document.content(), &Vec::from_iter(ids), steps)
    }

    fn rects(stepped: Stepped) -> Vec<Rect> {
        stepped.edit.results().map(|image| image.rect).collect()
    }

    #[test]
    fn on_the_whole_sheet_the_closest_calls_change_first() {
        assert_eq!(rects(step(&singles(&[]), &[], 1)), [blocks(2, 3)]);
        assert_eq!(rects(step(&singles(&[]), &[], 2)), [blocks(0, 1), blocks(2, 3)]);
        let pairs = document([blocks(0, 1), blocks(2, 3), blocks(4, 5)], &[]);
        assert_eq!(rects(step(&pairs, &[], -1)), [0, 4, 1, 5].map(|n| blocks(n, n)));
    }

    #[test]
    fn a_selected_box_takes_in_its_neighbours_until_the_alternatives_run_out() {
        assert_eq!(rects(step(&singles(&[]), &[1], 1)), [blocks(0, 1)]);
        let last = step(&singles(&[]), &[1], 9);
        assert_eq!((last.steps, last.edit.removals()), (2, 3));
        assert_eq!(rects(last), [blocks(0, 3)]);
    }

    #[test]
    fn whole_cells_are_joined_by_their_art() {
        let cells = document((0..6).map(|n| blocks(n, n).grown(1)), &[]);
        assert_eq!(rects(step(&cells, &[4], 1)), [blocks(4, 5).grown(1)]);
    }

    #[test]
    fn a_split_never_drops_art() {
        let (regrouper, four) =
            (regrouper(|it| !it.rect.contains(40, 5)), document([blocks(0, 3)], &[]));
        assert_eq!(
            rects(regrouper.step(four.content(), &[], -1)),
            [0, 1, 2, 3].map(|n| blocks(n, n))
        );
    }

    #[test]
    fn a_chosen_name_survives_and_two_are_joined_only_if_both_are_selected() {
        let joined = step(&singles(&[(5, "Key")]), &[4], 1).edit;
        assert_eq!(Vec::from_iter(joined.results().map(|image| &*image.name)), ["Key"]);
        let both = singles(&[(4, "Lock"), (5, "Key")]);
        assert_eq!(step(&both, &[4], 1).steps, 0);
        assert_eq!(rects(step(&both, &[], 9)), [blocks(0, 3)]);
        assert_eq!(rects(step(&both, &[4, 5], 1)), [blocks(4, 5)]);
    }
}
