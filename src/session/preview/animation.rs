//! The preview of an animation: its frames' order, names and offsets.

use super::result::{Preview, PreviewResult};
use crate::base::language::tr;
use crate::cegui::nine_slice::NineSlices;
use crate::cegui::snippets;
use crate::document::edits::align::{self, Alignment};
use crate::document::edits::rename;
use crate::document::{Content, Edit, EditKind, ImageId};
use crate::imageset::names;
use crate::session::edit::Snapshot;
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
        }
    }

    pub(super) fn to_xml(&self, content: &Content) -> String {
        let names = Vec::from_iter(self.named(content).into_iter().map(|(_, name)| name));
        snippets::animation(content.header(), &names, self.rate)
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
    (seconds > 0.0).then(|| (durations.len() as f64 / seconds).round().clamp(1.0, 60.0) as u8)
}
