//! Edits whose result is shown live while their settings are chosen.

use super::editor::Editor;
use super::mending::NOTHING_ALIKE;
use super::workspace::{Mode, Workspace};
use crate::base::Progress;
use crate::base::words::count;
use crate::detect::{Grid, Settings};
use crate::document::edits::cut::{self, Division};
use crate::document::edits::frame::{self, Borders, Suffixes};
use crate::document::edits::redetect::{Scope, redetect};
use crate::document::edits::shape::{self, EdgeMoves};
use crate::document::{Art, Axis, Edit, ImageId};
use crate::geometry::Rect;
use std::collections::HashSet;

#[derive(Clone, Debug, PartialEq)]
pub enum Recipe {
    Detect(Detection),
    Divide(Division),
    Grow(i32),
    Frame(Framing),
    /// This many steps coarser, or finer if it is negative.
    Readings(i32),
    /// The last example, wherever it fits.
    Alike,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Detection {
    pub settings: Settings,
    pub scope: Scope,
    pub replaces_hand_work: bool,
    /// The next click on the canvas picks the background colour.
    pub is_picking: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Framing {
    pub borders: Borders,
    /// Which of the two axes have borders.
    pub stretches: [bool; 2],
    /// What the parts' names start with. Empty means each image's own name.
    pub stem: String,
    pub suffixes: Suffixes,
    pub keeps_whole: bool,
}

impl Detection {
    pub fn with(settings: Settings) -> Self {
        Self { settings, scope: Scope::Sheet, replaces_hand_work: false, is_picking: false }
    }
}

impl Framing {
    /// Each guide in `rect`: its axis, whether it is the far one, and its column or row.
    pub fn guides(&self, rect: Rect) -> impl Iterator<Item = (Axis, bool, i32)> {
        Axis::BOTH.into_iter().filter(|&axis| self.stretches[axis as usize]).flat_map(move |axis| {
            let [_, middle, _] = self.borders.spans(rect, axis);
            [(axis, false, middle.start), (axis, true, middle.end)]
        })
    }

    pub fn move_guide(&mut self, rect: Rect, axis: Axis, is_end: bool, to: i32) {
        let ([_, middle, _], span) = (self.borders.spans(rect, axis), axis.span(rect));
        if is_end {
            self.borders.end[axis as usize] = (span.end - to.max(middle.start + 1)).max(0);
        } else {
            self.borders.start[axis as usize] = (to.min(middle.end - 1) - span.start).max(0);
        }
    }

    /// Makes the opposite border as wide as this one, with a pixel left between them.
    pub fn mirror_guide(&mut self, rect: Rect, axis: Axis, is_end: bool) {
        let (start, end) =
            (&mut self.borders.start[axis as usize], &mut self.borders.end[axis as usize]);
        let width = if is_end { *end } else { *start }.min((axis.length(rect) - 1) / 2);
        (*start, *end) = (width, width);
    }

    pub fn borders_in_force(&self) -> Borders {
        let kept =
            |borders: [i32; 2]| [0, 1].map(|axis| borders[axis] * i32::from(self.stretches[axis]));
        Borders { start: kept(self.borders.start), end: kept(self.borders.end) }
    }
}

/// The recipe, and the revisions of the document, the art and the selection.
pub type PreviewKey = (Recipe, (u64, u64), u64);

#[derive(Clone)]
pub struct Preview {
    pub edit: Edit,
    pub replaced: HashSet<ImageId>,
    pub summary: String,
    /// What counts as art under a detection's settings.
    pub art: Option<Art>,
    /// The grid that a detection used.
    pub grid: Option<Grid>,
    /// How far it got through the readings.
    pub steps: i32,
}

impl Workspace {
    fn preview_key(&self) -> Option<PreviewKey> {
        let Mode::Previewing(recipe) = &self.mode else { return None };
        Some((recipe.clone(), self.revisions(), self.document.selection.revision()))
    }

    /// The preview, unless it is still that of an earlier recipe.
    pub fn current_preview(&self) -> Option<&Preview> {
        self.preview.get_for(&self.preview_key()?)?.as_ref().ok()
    }

    /// The work of following `recipe`, ready for another thread.
    fn cook(
        &self,
        recipe: Recipe,
    ) -> impl FnOnce(&Progress) -> Result<Preview, String> + Send + use<> {
        let (content, ids) = (self.document.content().clone(), self.selected_ids().to_vec());
        let (art, room): (_, Rect) = (self.art().cloned(), self.room());
        let (readings, example) = (self.mending.readings.clone(), self.example().cloned());
        move |progress| {
            let (mut steps, mut offered) = (0, String::new());
            let (mut new_art, mut grid) = (None, None);
            let edit = match &recipe {
                Recipe::Detect(Detection { settings, scope, replaces_hand_work, .. }) => {
                    let texture = art.ok_or("There is no texture.")?.texture;
                    let found = redetect(
                        &content,
                        &texture,
                        settings,
                        scope,
                        *replaces_hand_work,
                        progress,
                    );
                    let (edit, used) = found.map_err(|cause| format!("No boxes: {cause}."))?;
                    (new_art, grid) = (Some(settings.art(texture)), used);
                    edit
                }
                Recipe::Readings(asked) => {
                    let stepped =
                        readings.ok_or("There is no texture.")?.step(&content, &ids, *asked);
                    steps = stepped.steps;
                    stepped.edit
                }
                Recipe::Alike => {
                    let offer = example
                        .zip(art)
                        .and_then(|(example, art)| example.offer(&content, &art, progress));
                    let offer = offer.ok_or(NOTHING_ALIKE)?;
                    offered = offer.summary;
                    offer.edit
                }
                Recipe::Divide(division) => cut::into_grid(&content, &ids, *division, art.as_ref()),
                Recipe::Grow(margin) => {
                    shape::resize(&content, &ids, EdgeMoves::outwards(*margin), room)
                }
                Recipe::Frame(framing) => {
                    let stem = Some(framing.stem.as_str()).filter(|stem| !stem.is_empty());
                    let format = content.header().format();
                    if let Some(fault) =
                        stem.and_then(|stem| crate::imageset::names::fault(stem, format))
                    {
                        return Err(fault.to_string());
                    }
                    frame::split(
                        &content,
                        &ids,
                        framing.borders_in_force(),
                        stem,
                        framing.suffixes,
                        framing.keeps_whole,
                    )
                }
            };
            let summary = match recipe {
                Recipe::Detect(_) => {
                    let after = content.len() + edit.added.len() - edit.removals();
                    format!(
                        "{}, from {}",
                        count(after, "box"),
                        crate::base::words::grouped(content.len())
                    )
                }
                Recipe::Readings(asked) => readings_summary(&edit, asked, steps),
                Recipe::Alike => offered,
                Recipe::Frame(_) => count(edit.added.len(), "part"),
                _ => count(edit.results().count(), "box"),
            };
            let replaced = edit.changes.iter().map(|(id, _)| *id).collect();
            Ok(Preview { edit, replaced, summary, art: new_art, grid, steps })
        }
    }

    pub fn start_recipe(&mut self, recipe: Recipe) {
        (self.mode, self.is_recipe_new) = (Mode::Previewing(recipe), true);
    }

    pub fn update_preview(&mut self, ctx: &egui::Context) {
        let mut preview = std::mem::take(&mut self.preview);
        if let Some(key) = self.preview_key() {
            preview.update(ctx, key.clone(), || self.cook(key.0));
            self.preview = preview;
        }
    }

    /// The detection that is being previewed, which starts if there is none.
    pub fn detection(&mut self) -> &mut Detection {
        if !matches!(self.mode, Mode::Previewing(Recipe::Detect(_))) {
            self.mode = Mode::Previewing(Recipe::Detect(Detection::with(self.settings.clone())));
        }
        match &mut self.mode {
            Mode::Previewing(Recipe::Detect(detection)) => detection,
            _ => unreachable!("the mode was set above"),
        }
    }
}

fn readings_summary(edit: &Edit, asked: i32, steps: i32) -> String {
    let way = if asked > 0 { "coarser" } else { "finer" };
    let (new, old) = (count(edit.results().count(), "box"), edit.changes.len());
    match steps.unsigned_abs() as usize {
        0 if asked == 0 => "The boxes as they are".into(),
        0 => format!("There is no {way} reading"),
        _ if steps != asked => format!("No {way} than this: {new} in place of {old}"),
        steps => format!("{} {way}: {new} in place of {old}", count(steps, "step")),
    }
}

impl Editor {
    pub(super) fn apply_preview(&mut self) {
        let Some((work, key)) =
            self.work.as_ref().and_then(|work| Some((work, work.preview_key()?)))
        else {
            return;
        };
        match work.preview.get_for(&key).cloned() {
            Some(preview) => self.finish_preview(key.0, preview),
            None => {
                let cook = work.cook(key.0.clone());
                self.start("Working", cook, |editor, preview| {
                    editor.finish_preview(key.0, preview)
                });
            }
        }
    }

    fn finish_preview(&mut self, recipe: Recipe, preview: Result<Preview, String>) {
        // The preview's bar shows why it can't be applied.
        let (Some(work), Ok(preview)) = (&mut self.work, preview) else { return };
        let prefs = &mut self.shared.prefs.current;
        match recipe {
            Recipe::Detect(Detection { settings, .. }) => {
                prefs.remember_settings(&settings);
                work.settings = settings;
            }
            Recipe::Frame(framing) => prefs.suffixes = framing.suffixes,
            _ => {}
        }
        if let (Some(sheet), Some(art)) = (&mut work.sheet, preview.art) {
            sheet.art.interest = art.interest;
            work.art_revision += 1;
        }
        work.mode = Mode::Editing;
        work.apply(preview.edit);
    }
}
