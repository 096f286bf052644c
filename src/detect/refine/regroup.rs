//! Fewer Boxes and More Boxes: joining or splitting boxes along the alternatives from detection.

use super::{ExistingBox, Replacement};
use crate::base::Progress;
use crate::detect::{Detected, Detector, Method, Settings, merge_mask};
use crate::geometry::{Rect, RectIndex, sort_in_reading_order};
use crate::texture::{Mask, Texture};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::Hash;

/// From this share a box is inside another, or the same as it, and pieces hold a box's art.
const NEARLY_ALL: f64 = 0.9;
/// Neighbours' boxes may overlap by this share of the smaller.
const ALLOWED_OVERLAP: f64 = 0.25;
/// One step on the whole sheet takes the calls that are at least this likely beside the closest.
const AS_CLOSE: f64 = 2.0 / 3.0;
/// This many of the likeliest pieces are each tried as the start of a set.
const STARTS: usize = 8;

/// The boxes that detection considered, chosen or not, with their confidences.
pub(crate) struct Alternatives {
    /// The likeliest first, and then the smallest.
    alternatives: Vec<Detected>,
    index: RectIndex,
    art: Mask,
}

/// A box between two steps.
struct InterimBox<Id> {
    rect: Rect,
    /// Round its art. Alternatives are tight, but a box may be a whole cell.
    core: Rect,
    from: Vec<Id>,
    role: Role,
    work: UserWork,
    is_changed: bool,
}

/// Whether a step may change a box.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Stepping,
    /// It changes only by being joined to a box that steps.
    Bystander,
    Fixed,
}

/// Whether a box holds a name or a setting that the user chose.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum UserWork {
    None,
    /// It does, but selecting it was asking to change it.
    Offered,
    Kept,
}

/// One join or split.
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

fn conflict(a: Rect, b: Rect) -> bool {
    share_inside(a, b).max(share_inside(b, a)) > ALLOWED_OVERLAP
}

impl Alternatives {
    pub fn detect(texture: &Texture, settings: &Settings) -> Self {
        // A gap that the user set would rule out the very alternatives that are asked for.
        let settings = Settings { method: Method::Smart, gap: None, ..settings.clone() };
        // It is never cancelled, because the next step would only start it again.
        let detector = Detector::new(texture, &settings);
        let found = detector.alternatives(&Progress::default());
        Self::new(found.unwrap_or_default(), detector.art_rule().mask(texture, texture.bounds()))
    }

    pub fn new(mut alternatives: Vec<Detected>, art: Mask) -> Self {
        alternatives
            .sort_by_key(|alternative| (Reverse(alternative.confidence), alternative.rect.area()));
        Self {
            index: RectIndex::new(alternatives.iter().map(|alternative| alternative.rect)),
            alternatives,
            art,
        }
    }

    /// Joins boxes `steps` times, or splits them if that is negative. Also gives the steps taken.
    pub fn step<Id: Copy + Ord + Hash>(
        &self,
        boxes: &[ExistingBox<Id>],
        selected: &[Id],
        steps: i32,
    ) -> (Vec<Replacement<Id>>, i32) {
        let is_whole_sheet = selected.is_empty();
        let mut pieces = self.pieces(boxes, selected);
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
        (replacements.collect(), taken)
    }

    fn pieces<Id: Copy + Eq + Hash>(
        &self,
        boxes: &[ExistingBox<Id>],
        selected: &[Id],
    ) -> Vec<InterimBox<Id>> {
        let selected: HashSet<_> = selected.iter().collect();
        let pieces =
            boxes.iter().filter_map(|&ExistingBox { id, rect, is_hand_made, is_plain }| {
                let role = match selected.is_empty() {
                    true if is_hand_made => Role::Fixed,
                    false if !selected.contains(&id) => Role::Bystander,
                    _ => Role::Stepping,
                };
                let work = match (is_plain, selected.contains(&id)) {
                    (true, _) => UserWork::None,
                    (false, true) => UserWork::Offered,
                    (false, false) => UserWork::Kept,
                };
                let core = self.art.content(rect)?;
                Some(InterimBox { rect, core, from: vec![id], role, work, is_changed: false })
            });
        pieces.collect()
    }

    /// The likeliest first.
    fn near(&self, place: Rect) -> impl Iterator<Item = Detected> {
        let mut numbers: Vec<_> = self.index.overlapping(place).collect();
        numbers.sort_unstable();
        numbers.into_iter().map(|number| self.alternatives[number])
    }

    fn art_in(&self, rect: Rect) -> f64 {
        let rect = rect.intersection(self.art.bounds()).unwrap_or_default();
        rect.rows().map(|y| f64::from(self.art.count(y, rect.columns()))).sum()
    }

    /// For each piece, the likeliest alternative round it that slices no other.
    fn joins<Id>(&self, pieces: &[InterimBox<Id>]) -> Vec<Change> {
        let index = RectIndex::new(pieces.iter().map(|piece| piece.core));
        let join = |piece: &InterimBox<Id>, alternative: Detected| {
            let mut old = Vec::new();
            for place in index.overlapping(alternative.rect) {
                match share_inside(pieces[place].core, alternative.rect) {
                    share if share <= ALLOWED_OVERLAP => {}
                    share if share < NEARLY_ALL || pieces[place].role == Role::Fixed => {
                        return None;
                    }
                    _ => old.push(place),
                }
            }
            old.sort_unstable();
            let joined = || old.iter().map(|&place| &pieces[place]);
            let is_more = joined().any(|other| other.core != piece.core)
                || alternative.rect.likeness(piece.core) < NEARLY_ALL;
            let loses_work = joined().any(|piece| piece.work == UserWork::Kept)
                && joined().filter(|piece| piece.work != UserWork::None).count() > 1;
            let rect = joined().fold(alternative.rect, |rect, piece| rect.union(piece.rect));
            let chance = alternative.confidence.into();
            (is_more && !loses_work).then(|| Change { old, new: vec![rect], chance })
        };
        let stepping = pieces.iter().filter(|piece| piece.role == Role::Stepping);
        stepping
            .filter_map(|piece| {
                self.near(piece.core)
                    .filter(|alternative| share_inside(piece.core, alternative.rect) >= NEARLY_ALL)
                    .find_map(|alternative| join(piece, alternative))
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
        let is_clear = |&patch: &Rect| !index.overlapping(patch).any(|n| conflict(parts[n], patch));
        rest.iter().all(is_clear).then_some(rest)
    }

    /// For each piece, the likeliest set of alternatives inside it, with boxes for any art they leave.
    fn splits<Id>(&self, pieces: &[InterimBox<Id>]) -> Vec<Change> {
        let split = |(place, piece): (usize, &InterimBox<Id>)| {
            let is_part = |alternative: &Detected| {
                share_inside(alternative.rect, piece.rect) >= NEARLY_ALL
                    && alternative.rect.likeness(piece.core) < NEARLY_ALL
            };
            let mut parts: Vec<_> = self.near(piece.core).filter(is_part).collect();
            // Of equally likely parts the larger come first, so that no step is skipped.
            parts.sort_by_key(|part| Reverse((part.confidence, part.rect.area())));
            let sets = parts.iter().take(STARTS).filter_map(|start| {
                let set = without_conflicts([start].into_iter().chain(&parts));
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

    /// Applies the changes. Where two want the same piece, the earlier has it.
    fn changed<Id: Copy>(
        &self,
        pieces: Vec<InterimBox<Id>>,
        changes: Vec<Change>,
    ) -> Vec<InterimBox<Id>> {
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
                work: old.iter().map(|piece| piece.work).max().unwrap_or(UserWork::None),
                is_changed: true,
            }));
        }
        left.into_iter().flatten().chain(made).collect()
    }
}

/// Each that doesn't conflict with one taken before it.
fn without_conflicts<'a>(alternatives: impl Iterator<Item = &'a Detected>) -> Vec<Detected> {
    let (mut set, mut index) = (Vec::<Detected>::new(), RectIndex::default());
    for &alternative in alternatives {
        if !index
            .overlapping(alternative.rect)
            .any(|other| conflict(set[other].rect, alternative.rect))
        {
            index.insert(alternative.rect, set.len());
            set.push(alternative);
        }
    }
    set
}
