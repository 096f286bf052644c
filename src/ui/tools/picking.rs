//! Selecting with the pointer, as most tools do.

use super::tool::{Feedback, Pointer};
use crate::base::language::t;
use crate::document::ImageId;
use crate::geometry::Rect;
use crate::imageset::Image;
use crate::session::{Action, SelectAction};
use crate::ui::canvas::{Marks, Scene, Target, is_in_band_selection, pixel_at};
use egui::CursorIcon;

/// The selected images that have handles, latest first. Of very many, only the last one has.
pub fn editable_images<'a>(scene: Scene<'a>) -> impl Iterator<Item = (ImageId, &'a Image)> {
    const MOST: usize = 32;
    let ids = scene.session.selection().ids();
    let latest = ids.iter().rev().take(if ids.len() > MOST { 1 } else { MOST });
    latest.filter_map(move |&id| Some((id, scene.content().get(id)?)))
}

/// A press on a selected box keeps the selection, since it may be about to be dragged.
pub fn on_press(pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
    let Target::Box(id) = pointer.target else { return None };
    (!pointer.has_shift && !is_on_selection(pointer, scene))
        .then(|| SelectAction::Set(selection_for(id, scene)).into())
}

/// A part brings its whole frame, unless another of its parts is selected.
pub fn selection_for(id: ImageId, scene: Scene<'_>) -> Vec<ImageId> {
    let (whole, selection) = (scene.session.frames().whole(id), scene.session.selection());
    if whole.iter().any(|&part| selection.contains(part)) { vec![id] } else { whole }
}

pub fn for_menu(pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
    let id = *scene.boxes_at(pointer.from).first()?;
    (!is_on_selection(pointer, scene)).then(|| SelectAction::Set(selection_for(id, scene)).into())
}

/// Also on a selected box that lies under another.
fn is_on_selection(pointer: Pointer, scene: Scene<'_>) -> bool {
    let ([x, y], stack) = (pixel_at(pointer.from), scene.boxes_at(pointer.from));
    scene.content().some(&stack).enumerate().any(|(depth, (id, image))| {
        scene.session.selection().contains(id) && (depth == 0 || image.rect.contains(x, y))
    })
}

pub fn on_click(pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
    match (pointer.target, pointer.has_shift) {
        (Target::Box(id), true) if scene.session.selection().contains(id) => {
            Some(SelectAction::Toggle(id).into())
        }
        (Target::Box(id), true) => Some(SelectAction::Add(selection_for(id, scene)).into()),
        (Target::Box(id), false) => Some(SelectAction::Set(vec![id]).into()),
        (_, true) => None,
        (_, false) => Some(SelectAction::Set(Vec::new()).into()),
    }
}

pub fn boxes_in(band: Rect, scene: Scene<'_>) -> impl Iterator<Item = ImageId> {
    let taken = scene.content().rects().filter(move |&(_, rect)| is_in_band_selection(band, rect));
    taken.map(|(id, _)| id).filter(move |&id| scene.session.locks().can_pick(id))
}

pub fn on_band(pointer: Pointer, scene: Scene<'_>) -> Action {
    let taken = boxes_in(pointer.touched(), scene).collect();
    if pointer.has_shift {
        SelectAction::Add(taken).into()
    } else {
        SelectAction::Set(taken).into()
    }
}

pub fn band_feedback(band: Rect) -> Feedback {
    Feedback::new(t("Release to select. Shift adds to the selection."), CursorIcon::Default)
        .with(Marks { band: Some(band), ..Marks::default() })
}
