//! Chooses the candidates that agree with one another and promise the most right boxes.

use super::Candidate;
use super::evidence::Survey;
use crate::geometry::RectIndex;

/// A box adds to the expected score from this chance on.
const WORTHWHILE: f32 = 0.3;

struct Choice<'a> {
    survey: &'a Survey<'a>,
    /// The likeliest first.
    candidates: &'a [Candidate],
    index: &'a RectIndex,
    is_chosen: Vec<bool>,
    /// The chosen ones, and those that were.
    tried: RectIndex,
}

/// Art that no likely box covers gets its best one, down to a chance of `least`.
pub fn choose(
    survey: &Survey<'_>,
    candidates: &[Candidate],
    index: &RectIndex,
    least: f32,
) -> Vec<bool> {
    let is_chosen = vec![false; candidates.len()];
    let mut choice = Choice { survey, candidates, index, is_chosen, tried: RectIndex::default() };
    let down_to = |least: f32| 0..candidates.partition_point(|it| it.chance >= least);
    down_to(WORTHWHILE).for_each(|number| _ = choice.take_if_free(number));
    down_to(WORTHWHILE).for_each(|number| choice.try_its_parts(number));
    down_to(least).for_each(|number| _ = choice.take_if_free(number));
    choice.is_chosen
}

/// Whether two boxes claim the same art.
pub fn clash(survey: &Survey<'_>, a: &Candidate, b: &Candidate) -> bool {
    let Some(shared) = a.rect.intersection(b.rect) else { return false };
    let smaller = if a.rect.area() < b.rect.area() { a.rect } else { b.rect };
    let of_smaller = shared.area() as f32 / smaller.area() as f32;
    let is_island = |it: &Candidate| survey.sources.get(&it.rect).is_some_and(|it| it.is_island);
    // The boxes of slanted islands overlap while their pixels don't.
    of_smaller > 0.9
        || !(is_island(a) && is_island(b))
            && survey.lines.art_in(shared) > 0.08 * survey.lines.art_in(smaller)
}

impl Choice<'_> {
    fn take_if_free(&mut self, number: usize) -> bool {
        let own = &self.candidates[number];
        let is_in_the_way = |other: usize| {
            self.is_chosen[other] && clash(self.survey, own, &self.candidates[other])
        };
        let is_free =
            !self.is_chosen[number] && !self.tried.overlapping(own.rect).any(is_in_the_way);
        if is_free {
            self.is_chosen[number] = true;
            self.tried.insert(own.rect, number);
        }
        is_free
    }

    /// Gives a chosen box up if the boxes that it keeps out promise more together.
    fn try_its_parts(&mut self, number: usize) {
        let worth = |number: usize| self.candidates[number].chance - WORTHWHILE;
        if !self.is_chosen[number] {
            return;
        }
        let rect = self.candidates[number].rect;
        let is_part = |&other: &usize| {
            other != number
                && worth(other) > 0.0
                && self.candidates[other].rect.area() < rect.area()
        };
        let mut parts: Vec<_> = self.index.overlapping(rect).filter(is_part).collect();
        if parts.iter().map(|&part| worth(part)).sum::<f32>() <= worth(number) {
            return;
        }
        parts.sort_unstable();
        self.is_chosen[number] = false;
        parts.retain(|&part| self.take_if_free(part));
        if parts.iter().map(|&part| worth(part)).sum::<f32>() <= worth(number) {
            parts.iter().for_each(|&part| self.is_chosen[part] = false);
            self.is_chosen[number] = true;
        }
    }
}
