//! The preview of an animation: its frames' order, names and offsets.

use super::result::{Preview, PreviewResult};
use crate::base::files::file_name;
use crate::base::language::tr;
use crate::base::words::first_few;
use crate::cegui::Definition;
use crate::cegui::animation_file::{AnimationDefinition, Flipbook};
use crate::cegui::nine_slice::NineSlices;
use crate::document::edits::align::{self, Alignment};
use crate::document::edits::rename;
use crate::document::{Content, Document, Edit, EditKind, ImageId};
use crate::imageset::names;
use crate::session::edit::Snapshot;
use crate::session::export::AnimationChanges;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// In the order in which they play.
    pub ids: Arc<[ImageId]>,
    /// What their names start with. Empty keeps their names.
    pub name: String,
    /// Frames a second.
    pub rate: u8,
    pub has_onion_skin: bool,
    /// `None` keeps the offsets.
    pub alignment: Option<Alignment>,
    /// The file's own, if it was opened from one.
    pub saved: Option<Arc<SavedAnimation>>,
}

/// An animation as its file has it. It may show an image twice, and each for another time.
#[derive(Debug, PartialEq)]
pub struct SavedAnimation {
    read: AnimationDefinition,
    /// For each key frame, its image if this set has it.
    images: Vec<Option<ImageId>>,
    timeline: Vec<(usize, f64)>,
    /// The nearest whole number to its mean rate.
    rate: u8,
}

impl Animation {
    /// The frames play in the order of their numbers if their names differ in nothing else.
    pub(super) fn of(content: &Content, mut ids: Vec<ImageId>) -> Self {
        let key =
            |id: &_| content.get(*id).map(|image| names::sort_key(&image.name)).unwrap_or_default();
        if ids.windows(2).all(|pair| key(&pair[0]).0 == key(&pair[1]).0) {
            ids.sort_by_cached_key(key);
        }
        Self {
            rate: rate_of(content, &ids).unwrap_or(10),
            ids: ids.into(),
            name: String::new(),
            has_onion_skin: false,
            alignment: None,
            saved: None,
        }
    }

    /// With a message if the set lacks some of its images.
    pub(super) fn opened(read: AnimationDefinition, document: &Document) -> (Self, Option<String>) {
        let (content, names) = (document.content(), document.saved_names());
        let known: HashMap<_, _> = names.iter().flat_map(|it| it.referable(content)).collect();
        let mut missing = Vec::new();
        let images = Vec::from_iter(read.key_frames.iter().map(|key| {
            let (set, image) = key.image.as_ref()?;
            let id = known.get(&**image).filter(|_| names.is_some_and(|it| it.set == *set));
            missing.extend(id.is_none().then(|| format!("{set}/{image}")));
            id.copied()
        }));
        missing.dedup();
        let notice = (!missing.is_empty()).then(|| {
            tr!(
                "{file} names images that the set lacks, and keeps them: {names}",
                file = file_name(&read.definition.file),
                names = first_few(&missing, ", ")
            )
        });
        let (timeline, mut seen) = (read.timeline(), HashSet::new());
        let ids = timeline.iter().filter_map(|(key, _)| images[*key]).filter(|id| seen.insert(*id));
        let rate = whole_rate(timeline.len(), read.duration);
        let animation = Self { ids: ids.collect(), rate, ..Self::of(content, Vec::new()) };
        let saved = Some(SavedAnimation { read, images, timeline, rate }.into());
        (Self { saved, ..animation }, notice)
    }

    pub fn definition(&self) -> Option<&Definition> {
        Some(&self.saved.as_ref()?.read.definition)
    }

    /// The seconds of one run.
    pub fn duration(&self) -> f64 {
        let frames = match self.saved.as_deref() {
            Some(saved) if saved.rate == self.rate => return saved.read.duration,
            Some(saved) => saved.timeline.len(),
            None => self.ids.len(),
        };
        frames as f64 / f64::from(self.rate.max(1))
    }

    /// What is seen in one loop: each step's image if it has one, and the time at which it ends.
    pub fn steps(&self) -> Vec<(Option<ImageId>, f64)> {
        let Some(saved) = &self.saved else {
            let end = |number: u32| f64::from(number) / f64::from(self.rate.max(1));
            return self.ids.iter().zip(1..).map(|(id, number)| (Some(*id), end(number))).collect();
        };
        let duration = self.duration();
        let step =
            |&(key, end): &(usize, f64)| (saved.images[key], end / saved.read.duration * duration);
        let mut steps = Vec::from_iter(saved.timeline.iter().map(step));
        if saved.read.bounces {
            let start = |at: usize| at.checked_sub(1).map_or(0.0, |before| steps[before].1);
            let back = (0..steps.len()).rev().map(|at| (steps[at].0, 2.0 * duration - start(at)));
            steps.extend(Vec::from_iter(back));
        }
        steps
    }

    pub(super) fn flipbook(&self, content: &Content) -> Flipbook {
        let images = self.named(content).into_iter().map(|(_, name)| name).collect();
        Flipbook { images, rate: self.rate }
    }

    /// What is to change in the file that it was opened from.
    pub(super) fn changes(&self, content: &Content) -> Option<AnimationChanges> {
        let saved = self.saved.as_deref()?;
        let names: HashMap<_, _> = self.named(content).into_iter().collect();
        let keys = saved.read.key_frames.iter().zip(&saved.images).enumerate();
        let renamed = keys.filter_map(|(place, (key, id))| {
            let (old, new) = (&key.image.as_ref()?.1, names.get(&(*id)?)?);
            (old != new).then(|| (place, new.clone()))
        });
        Some(AnimationChanges {
            old: saved.read.clone(),
            duration: (self.rate != saved.rate).then(|| self.duration()),
            renamed: renamed.collect(),
        })
    }

    pub(super) fn preview(&self, now: &Snapshot) -> PreviewResult {
        let (content, named) = (&now.content, self.named(&now.content));
        rename::each(content, &NineSlices::default(), &named)
            .map_err(|(name, fault)| format!("{name}: {fault}"))?;
        let mut edit = match self.alignment.zip(now.art.as_ref()) {
            Some((alignment, art)) => align::align(content, &self.ids, alignment, art),
            None => Edit::of_each(EditKind::Rename, content, &self.ids, Clone::clone),
        };
        for ((_, image), (_, name)) in edit.changes.iter_mut().zip(named) {
            *image = image.take().map(|image| image.named(&name));
        }
        Ok(Preview::new(tr!("{n} frame" | "{n} frames" % self.ids.len()), edit))
    }

    /// Each frame with the name that it will have.
    fn named(&self, content: &Content) -> Vec<(ImageId, String)> {
        let digits = self.ids.len().to_string().len().max(2);
        let name = |old: &str, number: usize| {
            if self.name.is_empty() {
                old.into()
            } else {
                format!("{}{number:0digits$}", self.name)
            }
        };
        content
            .some(&self.ids)
            .zip(1..)
            .map(|((id, image), number)| (id, name(&image.name, number)))
            .collect()
    }
}

/// The mean rate of the frames that came with a duration.
fn rate_of(content: &Content, ids: &[ImageId]) -> Option<u8> {
    let durations = Vec::from_iter(content.some(ids).filter_map(|(_, it)| it.extras().duration));
    let seconds = durations.iter().map(|&it| f64::from(it)).sum::<f64>() / 1000.0;
    (seconds > 0.0).then(|| whole_rate(durations.len(), seconds))
}

fn whole_rate(frames: usize, seconds: f64) -> u8 {
    (frames as f64 / seconds).round().clamp(1.0, 60.0) as u8
}
