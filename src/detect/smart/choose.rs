//! Chooses the candidates that agree with one another and promise the most right boxes.

use super::Candidate;
use super::evidence::Survey;
use crate::base::{Cancelled, Progress};
use crate::geometry::RectIndex;

/// A box adds to the expected score from this chance on.
pub const WORTHWHILE: f32 = 0.3;
/// Taken off each box's chance when a whole is held against its parts, since each needs a look.
const COST_OF_A_SCRAP: f32 = 0.1;
/// A part that is this much likelier than a whole is never given up for it.
const DECISIVE_LEAD: f32 = 0.6;

type Pass = fn(&mut Choice<'_>, usize);

struct Choice<'a> {
    survey: &'a Survey<'a>,
    /// The likeliest first.
    candidates: &'a [Candidate],
    index: &'a RectIndex,
    is_chosen: Vec<bool>,
    chosen: RectIndex,
}

/// Art that no likely box covers gets its best one, down to a chance of `least`.
pub fn choose(
    survey: &Survey<'_>,
    candidates: &[Candidate],
    index: &RectIndex,
    least: f32,
    progress: &Progress,
) -> Result<Vec<bool>, Cancelled> {
    let is_chosen = vec![false; candidates.len()];
    let mut choice = Choice { survey, candidates, index, is_chosen, chosen: RectIndex::default() };
    let down_to = |least: f32| 0..candidates.partition_point(|it| it.chance >= least);
    let mut by_size: Vec<_> = (0..candidates.len()).collect();
    by_size.sort_by_key(|&number| candidates[number].rect.area());
    let passes: [(Vec<usize>, Pass); 4] = [
        (down_to(WORTHWHILE).collect(), |choice, number| _ = choice.take_if_free(number)),
        (down_to(WORTHWHILE).collect(), |choice, number| choice.try_its_parts(number)),
        (down_to(least).collect(), |choice, number| _ = choice.take_if_free(number)),
        (by_size, |choice, number| choice.try_as_whole(number)),
    ];
    for (numbers, step) in passes {
        for number in numbers {
            progress.check()?;
            step(&mut choice, number);
        }
    }
    Ok(choice.is_chosen)
}

/// Whether two boxes claim the same art.
pub fn clash(survey: &Survey<'_>, a: &Candidate, b: &Candidate) -> bool {
    let Some(shared) = a.rect.intersection(b.rect) else { return false };
    let smaller = if a.rect.area() < b.rect.area() { a.rect } else { b.rect };
    let of_smaller = shared.area() as f32 / smaller.area() as f32;
    // The boxes of slanted islands overlap while their pixels don't.
    of_smaller > 0.9
        || !(survey.is_island(a.rect) && survey.is_island(b.rect))
            && survey.lines.art_in(shared) > 0.08 * survey.lines.art_in(smaller)
}

impl Choice<'_> {
    fn take(&mut self, number: usize) {
        self.is_chosen[number] = true;
        self.chosen.insert(self.candidates[number].rect, number);
    }

    fn give_up(&mut self, number: usize) {
        self.is_chosen[number] = false;
        self.chosen.remove(self.candidates[number].rect, number);
    }

    fn take_if_free(&mut self, number: usize) -> bool {
        let own = &self.candidates[number];
        let is_in_the_way = |other: usize| clash(self.survey, own, &self.candidates[other]);
        let is_free =
            !self.is_chosen[number] && !self.chosen.overlapping(own.rect).any(is_in_the_way);
        if is_free {
            self.take(number);
        }
        is_free
    }

    /// One doubtful box is less to mend than many doubtful scraps.
    fn try_as_whole(&mut self, number: usize) {
        if self.is_chosen[number] {
            return;
        }
        let own = &self.candidates[number];
        let worth = |it: &Candidate| it.chance - COST_OF_A_SCRAP;
        let (mut parts, mut promised) = (Vec::new(), 0.0);
        for other in self.chosen.overlapping(own.rect) {
            let part = &self.candidates[other];
            if own.rect.encloses(part.rect) && part.chance < own.chance + DECISIVE_LEAD {
                parts.push(other);
                promised += worth(part);
            } else if clash(self.survey, own, part) {
                return;
            }
        }
        if parts.len() > 1 && worth(own) > promised {
            parts.into_iter().for_each(|part| self.give_up(part));
            self.take(number);
        }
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
        self.give_up(number);
        parts.retain(|&part| self.take_if_free(part));
        if parts.iter().map(|&part| worth(part)).sum::<f32>() <= worth(number) {
            parts.iter().for_each(|&part| self.give_up(part));
            self.take(number);
        }
    }
}
