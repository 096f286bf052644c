//! Which boxes deserve a look.

use super::Detected;

/// A box is unsure below this share of the sheet's mean confidence. On a sheet that is plain, a
/// little doubt stands out.
const SHARE_OF_MEAN: f32 = 0.96;
/// In percent. Below this it is unsure on any sheet.
const LEAST_CONFIDENCE: f32 = 50.0;

pub(super) fn mark(boxes: &mut [Detected]) {
    let sum: f32 = boxes.iter().map(|found| f32::from(found.confidence)).sum();
    let limit = LEAST_CONFIDENCE.max(SHARE_OF_MEAN * sum / boxes.len() as f32);
    boxes.iter_mut().for_each(|found| found.unsure = f32::from(found.confidence) < limit);
}
