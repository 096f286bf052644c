//! Coarser and finer: the other ways in which detection can read the art.

use super::redetect::is_plain;
use super::replace::{Replacement, replace};
use crate::base::Progress;
use crate::detect::{Detected, Detector, Method, Settings, merge_mask};
use crate::document::{Content, Edit, EditKind, ImageId};
use crate::geometry::{Rect, RectIndex, sort_in_reading_order};
use crate::imageset::Origin;
use crate::texture::{Mask, Texture};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

/// From this share a box is inside another, or the same as it, and pieces hold a box's art.
const NEARLY_ALL: f64 = 0.9;
/// Neighbours' boxes may overlap by this share of the smaller.
const CORNER: f64 = 0.25;
/// One step on the whole sheet takes the calls that are at least this likely beside the closest.
const AS_CLOSE: f64 = 2.0 / 3.0;
/// This many of the likeliest pieces are each tried as the start of a set.
const STARTS: usize = 8;

/// The readings of one texture under one set of settings. They are found at the first step.
pub struct Readings {
    texture: Arc<Texture>,
    settings: Settings,
    table: OnceLock<Table>,
}

pub struct Stepped {
    pub edit: Edit,
    /// Fewer than were asked for, if the readings ran out.
    pub steps: i32,
}

impl Readings {
    pub fn new(texture: Arc<Texture>, settings: Settings) -> Self {
        Self { texture, settings, table: OnceLock::new() }
    }

    pub fn are_of(&self, texture: &Arc<Texture>, settings: &Settings) -> bool {
        Arc::ptr_eq(&self.texture, texture) && self.settings == *settings
    }

    /// Positive steps are coarser, and negative ones finer. With nothing selected, they change
    /// all the boxes that were not made by hand.
    pub fn step(&self, content: &Content, selected: &[ImageId], steps: i32) -> Stepped {
        let table = self.table.get_or_init(|| {
            // A gap that the user set would rule out the very readings that are asked for.
            let settings = Settings { method: Method::Smart, gap: None, ..self.settings.clone() };
            // It is never cancelled, because the next step would only start it again.
            let detector = Detector::new(&self.texture, &settings);
            let found = detector.readings(&Progress::default());
            let mask = detector.art_rule().mask(&self.texture, self.texture.bounds());
            Table::new(found.unwrap_or_default(), mask)
        });
        table.step(content, selected, steps)
    }
}

struct Table {
    /// The likeliest first, and then the smallest.
    readings: Vec<Detected>,
    index: RectIndex,
    art: Mask,
}

/// A box between two steps.
struct InterimBox {
    rect: Rect,
    /// Round its art. Readings are tight, but a box may be a whole cell.
    core: Rect,
    from: Vec<ImageId>,
    role: Role,
    work: Work,
    is_changed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Stepping,
    /// It changes only by being joined to a box that steps.
    Bystander,
    Fixed,
}

/// Whether a box holds a name or a setting that the user chose.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    None,
    /// It does, but selecting it was asking to change it.
    Offered,
    Kept,
}

struct Change {
    /// Places among the pieces.
    old: Vec<usize>,
    new: Vec<Rect>,
    /// In percent.
    chance: f64,
}

fn share_inside(rect: Rect, outer: Rect) -> f64 {
    rect.shared_area(outer) as f64 / rect.area().max(1) as f64
}

fn clash(a: Rect, b: Rect) -> bool {
    share_inside(a, b).max(share_inside(b, a)) > CORNER
}

impl Table {
    fn new(mut readings: Vec<Detected>, art: Mask) -> Self {
        readings.sort_by_key(|reading| (Reverse(reading.confidence), reading.rect.area()));
        Self { index: RectIndex::new(readings.iter().map(|reading| reading.rect)), readings, art }
    }

    fn step(&self, content: &Content, selected: &[ImageId], steps: i32) -> Stepped {
        let is_whole_sheet = selected.is_empty();
        let mut pieces = self.pieces(content, selected);
        let mut taken = 0;
        while taken != steps {
            let mut changes = if steps > 0 { self.joins(&pieces) } else { self.splits(&pieces) };
            changes.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            let Some(closest) = changes.first().map(|change| change.chance) else { break };
            changes.retain(|change| !is_whole_sheet || change.chance >= AS_CLOSE * closest);
            pieces = self.changed(pieces, changes);
            taken += steps.signum();
        }
        pieces.retain(|piece| piece.is_changed);
        pieces.sort_by_key(|piece| piece.from[0]);
        let replacements = pieces.chunk_by(|a, b| a.from == b.from).map(|group| {
            let mut new: Vec<_> = group.iter().map(|piece| piece.rect).collect();
            sort_in_reading_order(&mut new, |&rect| rect);
            Replacement { old: group[0].from.clone(), new }
        });
        let kind = if steps > 0 { EditKind::Coarser } else { EditKind::Finer };
        // Boxes that nobody singled out stay open to the next step, and to detection.
        let origin = if is_whole_sheet { Origin::Detected } else { Origin::Hand };
        let edit = replace(content, kind, replacements, origin);
        Stepped { edit: Edit { selects_added: !is_whole_sheet, ..edit }, steps: taken }
    }

    fn pieces(&self, content: &Content, selected: &[ImageId]) -> Vec<InterimBox> {
        let selected: HashSet<_> = selected.iter().collect();
        let here = content.iter().filter(|(_, image)| !image.is_on_other_texture());
        here.filter_map(|(id, image)| {
            let role = match (selected.is_empty(), image.origin) {
                (true, Origin::Hand) => Role::Fixed,
                (false, _) if !selected.contains(&id) => Role::Bystander,
                _ => Role::Stepping,
            };
            Some(InterimBox {
                rect: image.rect,
                core: self.art.content(image.rect)?,
                from: vec![id],
                role,
                work: match (is_plain(image), selected.contains(&id)) {
                    (true, _) => Work::None,
                    (false, true) => Work::Offered,
                    (false, false) => Work::Kept,
                },
                is_changed: false,
            })
        })
        .collect()
    }

    /// The likeliest first.
    fn near(&self, place: Rect) -> impl Iterator<Item = Detected> {
        let mut numbers: Vec<_> = self.index.overlapping(place).collect();
        numbers.sort_unstable();
        numbers.into_iter().map(|number| self.readings[number])
    }

    fn art_in(&self, rect: Rect) -> f64 {
        let rect = rect.intersection(self.art.bounds()).unwrap_or_default();
        rect.rows().map(|y| f64::from(self.art.count(y, rect.columns()))).sum()
    }

    /// For each piece, the likeliest reading round it that slices no other.
    fn joins(&self, pieces: &[InterimBox]) -> Vec<Change> {
        let index = RectIndex::new(pieces.iter().map(|piece| piece.core));
        let join = |piece: &InterimBox, reading: Detected| {
            let mut old = Vec::new();
            for place in index.overlapping(reading.rect) {
                match share_inside(pieces[place].core, reading.rect) {
                    share if share <= CORNER => {}
                    share if share < NEARLY_ALL || pieces[place].role == Role::Fixed => {
                        return None;
                    }
                    _ => old.push(place),
                }
            }
            old.sort_unstable();
            let joined = || old.iter().map(|&place| &pieces[place]);
            let is_more = joined().any(|other| other.core != piece.core)
                || reading.rect.likeness(piece.core) < NEARLY_ALL;
            let loses_work = joined().any(|piece| piece.work == Work::Kept)
                && joined().filter(|piece| piece.work != Work::None).count() > 1;
            let rect = joined().fold(reading.rect, |rect, piece| rect.union(piece.rect));
            let chance = reading.confidence.into();
            (is_more && !loses_work).then(|| Change { old, new: vec![rect], chance })
        };
        let stepping = pieces.iter().filter(|piece| piece.role == Role::Stepping);
        stepping
            .filter_map(|piece| {
                self.near(piece.core)
                    .filter(|reading| share_inside(piece.core, reading.rect) >= NEARLY_ALL)
                    .find_map(|reading| join(piece, reading))
            })
            .collect()
    }

    /// Boxes for the art in `whole` that `parts` leave. `None` if one would lie over a part.
    fn rest(&self, whole: Rect, parts: &[Rect]) -> Option<Vec<Rect>> {
        let mut left = self.art.cropped(whole);
        parts.iter().for_each(|part| left.clear(part.moved(-whole.x, -whole.y)));
        let mut rest = Vec::new();
        merge_mask(&left, |patch| rest.push(patch.moved(whole.x, whole.y)));
        let index = RectIndex::new(parts.iter().copied());
        let is_clear = |&patch: &Rect| !index.overlapping(patch).any(|n| clash(parts[n], patch));
        rest.iter().all(is_clear).then_some(rest)
    }

    /// For each piece, the likeliest set of readings inside it, with boxes for any art they leave.
    fn splits(&self, pieces: &[InterimBox]) -> Vec<Change> {
        let split = |(place, piece): (usize, &InterimBox)| {
            let is_part = |reading: &Detected| {
                share_inside(reading.rect, piece.rect) >= NEARLY_ALL
                    && reading.rect.likeness(piece.core) < NEARLY_ALL
            };
            let mut parts: Vec<_> = self.near(piece.core).filter(is_part).collect();
            // Of equally likely parts the larger come first, so that no step is skipped.
            parts.sort_by_key(|part| Reverse((part.confidence, part.rect.area())));
            let sets = parts.iter().take(STARTS).filter_map(|start| {
                let set = without_clashes([start].into_iter().chain(&parts));
                let held: Vec<_> = set.iter().map(|part| self.art_in(part.rect)).collect();
                let weighed =
                    set.iter().zip(&held).map(|(part, art)| art * f64::from(part.confidence));
                let (held, whole) = (held.iter().sum::<f64>(), self.art_in(piece.core));
                let mut new: Vec<_> = set.iter().map(|part| part.rect).collect();
                if held < NEARLY_ALL * whole {
                    new.extend(self.rest(piece.core, &new)?);
                }
                let chance = weighed.sum::<f64>() / held.max(whole);
                (new.len() > 1).then(|| Change { old: vec![place], new, chance })
            });
            sets.min_by(|a, b| b.chance.total_cmp(&a.chance))
        };
        let stepping = pieces.iter().enumerate().filter(|(_, piece)| piece.role == Role::Stepping);
        stepping.filter_map(split).collect()
    }

    /// Where two changes want the same piece, the earlier has it.
    fn changed(&self, pieces: Vec<InterimBox>, changes: Vec<Change>) -> Vec<InterimBox> {
        let mut left: Vec<_> = pieces.into_iter().map(Some).collect();
        let mut made = Vec::new();
        for Change { old, new, .. } in changes {
            if old.iter().any(|&place| left[place].is_none()) {
                continue;
            }
            let old: Vec<_> = old.iter().filter_map(|&place| left[place].take()).collect();
            made.extend(new.into_iter().map(|rect| InterimBox {
                rect,
                core: self.art.content(rect).unwrap_or(rect),
                from: old.iter().flat_map(|piece| piece.from.clone()).collect(),
                role: Role::Stepping,
                work: old.iter().map(|piece| piece.work).max().unwrap_or(Work::None),
                is_changed: true,
            }));
        }
        left.into_iter().flatten().chain(made).collect()
    }
}

/// Each that doesn't clash with one taken before it.
fn without_clashes<'a>(readings: impl Iterator<Item = &'a Detected>) -> Vec<Detected> {
    let (mut set, mut index) = (Vec::<Detected>::new(), RectIndex::default());
    for &reading in readings {
        if !index.overlapping(reading.rect).any(|other| clash(set[other].rect, reading.rect)) {
            index.insert(reading.rect, set.len());
            set.push(reading);
        }
    }
    set
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Document;
    use crate::imageset::{Image, Imageset};

    /// Round the blocks from `first` to `last`, of six in a row.
    fn blocks(first: i32, last: i32) -> Rect {
        Rect::from_edges(12 * first + 1, 1, 12 * last + 11, 11)
    }

    /// Three pairs, of which the middle one is the closest call, and a four.
    fn table() -> Table {
        let mut art = Mask::new(72, 12);
        (0..6).for_each(|n| art.set(blocks(n, n)));
        let singles = (0..6).map(|n| (n, n, [80, 55, 95][n as usize / 2]));
        let readings = singles.chain([(0, 1, 20), (2, 3, 45), (4, 5, 5), (0, 3, 2)]);
        let reading = |(first, last, confidence)| Detected {
            confidence,
            ..Detected::sure(blocks(first, last))
        };
        Table::new(readings.map(reading).collect(), art)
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
        table().step(document.content(), &Vec::from_iter(ids), steps)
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
    fn a_selected_box_takes_in_its_neighbours_until_the_readings_run_out() {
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
        let mut table = table();
        table.readings.retain(|reading| !reading.rect.contains(40, 5));
        let (table, four) = (Table::new(table.readings, table.art), document([blocks(0, 3)], &[]));
        assert_eq!(rects(table.step(four.content(), &[], -1)), [0, 1, 2, 3].map(|n| blocks(n, n)));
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
