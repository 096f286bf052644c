//! Which boxes deserve a look.

use super::Detected;

/// A box is unsure below this share of the sheet's mean confidence. A fixed limit would mark every
/// box on a sheet of an unfamiliar style, and so point at none.
const SHARE_OF_MEAN: f32 = 0.7;
/// In percent. Below this it is unsure on any sheet.
const LEAST_CONFIDENCE: f32 = 20.0;

pub(super) fn mark(boxes: &mut [Detected]) {
    let sum: f32 = boxes.iter().map(|found| f32::from(found.confidence)).sum();
    let limit = LEAST_CONFIDENCE.max(SHARE_OF_MEAN * sum / boxes.len() as f32);
    boxes.iter_mut().for_each(|found| found.unsure = f32::from(found.confidence) < limit);
}
