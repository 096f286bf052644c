//! The previews of detection: detecting again with other settings, and coarser or finer boxes.

use super::result::{Preview, PreviewResult, required_art};
use crate::base::Progress;
use crate::base::language::{t, tr};
use crate::base::words::grouped;
use crate::detect::{Detector, Settings};
use crate::document::edits::redetect::{Scope, redetect};
use crate::document::edits::regroup::Regrouper;
use crate::session::edit::Snapshot;

#[derive(Clone, Debug, PartialEq)]
pub struct Detection {
    pub settings: Settings,
    pub scope: Scope,
    pub replaces_hand_work: bool,
    /// The next click on the canvas picks the background colour.
    pub is_picking: bool,
}

impl Detection {
    pub fn with(settings: Settings) -> Self {
        Self { settings, scope: Scope::Sheet, replaces_hand_work: false, is_picking: false }
    }

    pub(super) fn preview(&self, now: &Snapshot, progress: &Progress) -> PreviewResult {
        let detector = Detector::new(&required_art(now)?.texture, &self.settings);
        let (edit, grid) =
            redetect(&now.content, &detector, &self.scope, self.replaces_hand_work, progress)
                .map_err(|cause| tr!("No boxes: {cause}.", cause))?;
        let after = now.content.len() + edit.added.len() - edit.removals();
        let before = grouped(now.content.len());
        let summary = tr!("{n} box (was {before})" | "{n} boxes (was {before})" % after, before);
        Ok(Preview { rule: Some(detector.art_rule()), grid, ..Preview::new(summary, edit) })
    }
}

/// The selected boxes, `asked` steps towards fewer boxes, or towards more if that is negative.
pub fn regroup(now: &Snapshot, regrouper: Option<&Regrouper>, asked: i32) -> PreviewResult {
    let regrouper = regrouper.ok_or(t("There is no texture."))?;
    let stepped = regrouper.step(&now.content, &now.selected, asked);
    let (new, old) = (grouped(stepped.edit.results().count()), grouped(stepped.edit.changes.len()));
    let summary = match (stepped.steps, asked > 0) {
        (0, _) if asked == 0 => t("No change").into(),
        (0, true) => t("No suggestion has fewer boxes").into(),
        (0, false) => t("No suggestion has more boxes").into(),
        (steps, true) if steps != asked => tr!("The fewest boxes: {new} (was {old})", new, old),
        (steps, false) if steps != asked => tr!("The most boxes: {new} (was {old})", new, old),
        (_, true) => tr!("Fewer boxes: {new} (was {old})", new, old),
        (_, false) => tr!("More boxes: {new} (was {old})", new, old),
    };
    Ok(Preview { steps: stepped.steps, ..Preview::new(summary, stepped.edit) })
}
