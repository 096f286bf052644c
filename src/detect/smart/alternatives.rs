//! The alternative boxes of a sheet, which Fewer Boxes and More Boxes step through.

use super::candidate::Candidate;
use super::summary::SheetSummary;
use crate::detect::Detected;
use crate::geometry::{Rect, RectIndex};

/// In percent. All glyphs and all their runs have the same, so that one step changes them all.
const TEXT_CONFIDENCE: u8 = 60;
/// From this chance a box is read as text.
const TEXT: f32 = 0.2;
/// Beside the chance of an image, that of a word counts this much.
const WORD: f32 = 0.3;

/// Every candidate, the runs of those `chosen` that are glyphs, and the islands in those that
/// are words.
pub fn of(summary: &SheetSummary<'_>, candidates: &[Candidate], chosen: &[usize]) -> Vec<Detected> {
    let reading = |it: &Candidate| {
        let chance = (100.0 * it.chances.image.max(WORD * it.chances.word)) as u8;
        let confidence = if it.chances.glyph > 0.5 && summary.sheet.stands_free(it.rect) {
            chance.max(TEXT_CONFIDENCE)
        } else if summary.is_island(it.rect) {
            chance
        } else {
            // A word less its last letter is nearly right, and must not come before the letters.
            chance.min(TEXT_CONFIDENCE - 1)
        };
        Detected::new(it.rect, confidence)
    };
    let chosen = || chosen.iter().map(|&at| &candidates[at]);
    let runs = runs(chosen().filter(|it| it.chances.glyph > TEXT).map(|it| it.rect).collect());
    let letters = chosen().filter(|it| it.chances.word > TEXT).flat_map(|word| {
        summary.islands_over(word.rect).map(|it| it.rect).filter(|&it| word.rect.encloses(it))
    });
    let words = chosen().filter(|it| it.chances.word > TEXT).map(|it| it.rect);
    let as_text = runs
        .into_iter()
        .chain(words)
        .chain(letters)
        .map(|rect| Detected::new(rect, TEXT_CONFIDENCE));
    candidates.iter().map(reading).chain(as_text).collect()
}

/// Glyphs in one row are joined across gaps of up to three quarters of the usual height.
fn runs(mut glyphs: Vec<Rect>) -> Vec<Rect> {
    glyphs.sort_by_key(|glyph| glyph.height);
    let reach = glyphs.get(glyphs.len() / 2).map_or(0, |usual| usual.height * 3 / 4);
    glyphs.sort_by_key(|glyph| glyph.x);
    let (mut runs, mut index) = (Vec::<Rect>::new(), RectIndex::default());
    for glyph in glyphs {
        let before = Rect::new(glyph.x - reach - 1, glyph.y + glyph.height / 2, reach + 2, 1);
        let number = index.overlapping(before).next().unwrap_or(runs.len());
        runs.resize(runs.len().max(number + 1), glyph);
        index.remove(runs[number], number);
        runs[number] = runs[number].union(glyph);
        index.insert(runs[number], number);
    }
    runs
}
