//! What an operation would do.

use super::framing::Framing;
use super::mending::NOTHING_ALIKE;
use super::operation::{Animation, Detection, FontDraft, KeyColour, Operation};
use super::snapshot::Snapshot;
use super::texture::PreparedTexture;
use crate::base::Progress;
use crate::base::language::{mark, t, tr};
use crate::base::words::{count, grouped};
use crate::detect::{Detector, Grid};
use crate::document::edits::readings::Readings;
use crate::document::edits::redetect::redetect;
use crate::document::edits::shape::{self, EdgeMoves};
use crate::document::edits::{align, cut, frame, rename};
use crate::document::font::PixmapFont;
use crate::document::frames::Frames;
use crate::document::painting::{Surface, repack};
use crate::document::{Edit, EditKind, ImageId, Selection};
use crate::imageset::names;
use crate::pack::Packing;
use crate::texture::ArtRule;
use std::sync::Arc;

const NO_TEXTURE: &str = mark("There is no texture.");

/// The operation, and the revisions of the document, the art and the selection.
pub type PreviewKey = (Operation, (u64, u64), u64);

pub struct Preview {
    pub edit: Edit,
    /// As flags, because drawing asks about every image in every frame.
    replaced: Selection,
    pub summary: String,
    /// What counts as art under a detection's settings.
    pub rule: Option<ArtRule>,
    /// The grid that a detection used.
    pub grid: Option<Grid>,
    /// How far it got through the readings.
    pub steps: i32,
    /// The texture that it would give.
    pub decoded: Option<PreparedTexture>,
    /// The pieces of art that it would leave out.
    pub lost_art: usize,
    pub font: Option<PixmapFont>,
}

/// All that it takes to work out a preview on another thread.
pub struct PreviewRequest {
    pub operation: Operation,
    pub now: Snapshot,
    pub readings: Option<Arc<Readings>>,
}

impl PreviewRequest {
    /// The error says why the operation can't be applied.
    pub fn run(self, progress: &Progress) -> Result<Preview, String> {
        let Snapshot { content, selected, art, room, example, .. } = &self.now;
        let of_boxes = |edit: Edit| Preview::new(count(edit.results().count(), "box"), edit);
        Ok(match &self.operation {
            Operation::Detect(detection) => detected(&self.now, detection, progress)?,
            Operation::Frame(framing) => framed(&self.now, framing)?,
            Operation::Divide(division) => {
                of_boxes(cut::into_grid(content, selected, *division, art.as_ref()))
            }
            Operation::Grow(margin) => {
                of_boxes(shape::resize(content, selected, EdgeMoves::outwards(*margin), *room))
            }
            Operation::Readings(asked) => {
                let stepped = self.readings.ok_or(t(NO_TEXTURE))?.step(content, selected, *asked);
                let summary = readings_summary(&stepped.edit, *asked, stepped.steps);
                Preview { steps: stepped.steps, ..Preview::new(summary, stepped.edit) }
            }
            Operation::Repack(packing) => repacked(&self.now, *packing, progress)?,
            &Operation::KeyOut(KeyColour { colour, tolerance }) => {
                let edit = repack::key_out(art.as_ref().ok_or(t(NO_TEXTURE))?, colour, tolerance);
                let decoded =
                    self.now.texture_after(&edit).ok_or(t("No pixel has this colour."))?;
                Preview {
                    decoded: Some(decoded),
                    ..Preview::new(t("Make it transparent").into(), edit)
                }
            }
            Operation::Animate(animation) => animated(&self.now, animation)?,
            Operation::Font(FontDraft { lettering, .. }) => {
                let (edit, font) =
                    lettering.apply_to(content, art.as_ref().ok_or(t(NO_TEXTURE))?)?;
                let summary = tr!(
                    "{} for {}",
                    count(edit.changes.len(), "character"),
                    count(lettering.boxes(), "box")
                );
                Preview { font: Some(font), ..Preview::new(summary, edit) }
            }
            Operation::Alike => {
                let (example, art) = example.as_ref().zip(art.as_ref()).ok_or(t(NOTHING_ALIKE))?;
                let offer = example.offer(content, art, progress).ok_or(t(NOTHING_ALIKE))?;
                Preview::new(offer.summary, offer.edit)
            }
        })
    }
}

impl Preview {
    pub fn replaces(&self, id: ImageId) -> bool {
        self.replaced.contains(id)
    }

    fn new(summary: String, edit: Edit) -> Self {
        let mut replaced = Selection::default();
        replaced.add(edit.changes.iter().map(|(id, _)| *id));
        Self {
            edit,
            replaced,
            summary,
            rule: None,
            grid: None,
            steps: 0,
            decoded: None,
            lost_art: 0,
            font: None,
        }
    }
}

fn detected(now: &Snapshot, detection: &Detection, progress: &Progress) -> Result<Preview, String> {
    let Detection { settings, scope, replaces_hand_work, .. } = detection;
    let (content, texture) = (&now.content, &now.art.as_ref().ok_or(t(NO_TEXTURE))?.texture);
    let detector = Detector::new(texture, settings);
    let (edit, grid) = redetect(content, &detector, scope, *replaces_hand_work, progress)
        .map_err(|cause| tr!("No boxes: {cause}.", cause))?;
    let after = content.len() + edit.added.len() - edit.removals();
    let summary = tr!("{}, from {}", count(after, "box"), grouped(content.len()));
    Ok(Preview { rule: Some(detector.art_rule()), grid, ..Preview::new(summary, edit) })
}

fn repacked(now: &Snapshot, packing: Packing, progress: &Progress) -> Result<Preview, String> {
    let art = now.art.as_ref().ok_or(t(NO_TEXTURE))?;
    let surface = Surface::new(art, now.content.images(), &[]);
    let edit = repack::repack(&now.content, &surface, packing, progress)
        .map_err(|cause| tr!("They don't fit: {cause}.", cause))?;
    let decoded = now.texture_after(&edit);
    let [old, new] = [art, decoded.as_ref().map_or(art, |it| &it.art)].map(|art| art.bounds());
    let summary = tr!("{} × {}, from {} × {}", new.width, new.height, old.width, old.height);
    Ok(Preview {
        decoded,
        lost_art: surface.unboxed_patches().len(),
        ..Preview::new(summary, edit)
    })
}

fn animated(now: &Snapshot, animation: &Animation) -> Result<Preview, String> {
    let (content, ids, named) = (&now.content, &animation.ids, animation.named(&now.content));
    rename::each(content, &Frames::default(), &named)
        .map_err(|(name, fault)| format!("{name}: {fault}"))?;
    let mut edit = match animation.alignment.zip(now.art.as_ref()) {
        Some((alignment, art)) => align::align(content, ids, alignment, art),
        None => Edit::of_each(EditKind::Rename, content, ids, Clone::clone),
    };
    for ((_, image), (_, name)) in edit.changes.iter_mut().zip(named) {
        *image = image.take().map(|image| image.named(&name));
    }
    Ok(Preview::new(count(ids.len(), "frame"), edit))
}

fn framed(now: &Snapshot, framing: &Framing) -> Result<Preview, String> {
    let stem = Some(framing.stem.as_str()).filter(|stem| !stem.is_empty());
    if let Some(fault) = stem.and_then(|stem| names::fault(stem, now.content.header().format())) {
        return Err(fault.to_string());
    }
    let Framing { suffixes, keeps_whole, .. } = *framing;
    let borders = framing.borders_in_force();
    let edit =
        frame::cut(&now.content, &framing.named(&now.content), borders, suffixes, keeps_whole);
    Ok(Preview::new(count(edit.results().count(), "part"), edit))
}

fn readings_summary(edit: &Edit, asked: i32, steps: i32) -> String {
    let way = if asked > 0 { t("coarser") } else { t("finer") };
    let (new, old) = (count(edit.results().count(), "box"), edit.changes.len());
    match steps.unsigned_abs() as usize {
        0 if asked == 0 => t("The boxes as they are").into(),
        0 => tr!("There is no {way} reading", way),
        _ if steps != asked => tr!("No {way} than this: {new} in place of {old}", way, new, old),
        steps => tr!("{} {way}: {new} in place of {old}", count(steps, "step"), way, new, old),
    }
}
