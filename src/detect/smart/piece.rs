use crate::detect::islands::{self, Island};
use crate::geometry::{Axis, Rect};
use crate::texture::Mask;
use std::ops::Range;

/// Some pixels of art: an island, a part of one, or several joined.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub rect: Rect,
    pub pixels: i64,
    /// In no order, until `sort`.
    pub runs: Vec<Run>,
    /// Whether a stage has found it to be a whole icon, which needs no other piece.
    pub is_whole: bool,
    pub unsure: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Run {
    y: u16,
    start: u16,
    end: u16,
}

impl Run {
    pub fn y(self) -> i32 {
        self.y.into()
    }

    pub fn columns(self) -> Range<i32> {
        self.start.into()..self.end.into()
    }
}

impl Island for Piece {
    fn of_run(y: i32, columns: Range<i32>) -> Self {
        let mut piece = Self::default();
        piece.add_run(y, columns);
        piece
    }

    fn add_run(&mut self, y: i32, columns: Range<i32>) {
        let rect = Rect::of_run(y, columns.clone());
        self.rect = if self.runs.is_empty() { rect } else { self.rect.union(rect) };
        self.pixels += rect.area();
        self.runs.push(Run { y: y as u16, start: columns.start as u16, end: columns.end as u16 });
    }

    fn absorb(&mut self, mut other: Self) {
        if other.runs.len() > self.runs.len() {
            std::mem::swap(&mut self.runs, &mut other.runs);
        }
        self.runs.append(&mut other.runs);
        self.rect = self.rect.union(other.rect);
        self.pixels += other.pixels;
        self.unsure |= other.unsure;
    }
}

impl Piece {
    /// The share of its box that it covers.
    pub fn fill(&self) -> f32 {
        self.pixels as f32 / self.rect.area() as f32
    }

    /// Whether it is a block or a blob, as opposed to strokes.
    pub fn is_chunky(&self) -> bool {
        self.fill() >= 0.7
    }

    pub fn sort(&mut self) {
        self.runs.sort_by_key(|run| (run.y, run.start));
    }

    /// Whether any of its pixels is in `area`. Its runs must be sorted.
    pub fn reaches(&self, area: Rect) -> bool {
        let area = area.intersection(self.rect).unwrap_or_default();
        area.rows().any(|y| {
            let first =
                self.runs.partition_point(|run| (run.y(), run.columns().end) <= (y, area.x));
            self.runs
                .get(first)
                .is_some_and(|run| run.y() == y && run.columns().start < area.right())
        })
    }

    /// What a cut has left of it, as islands again.
    pub fn islands(&self) -> Vec<Self> {
        let mut mask = Mask::new(self.rect.width, self.rect.height);
        for run in &self.runs {
            mask.set(Rect::of_run(run.y(), run.columns()).moved(-self.rect.x, -self.rect.y));
        }
        let (x, y) = (self.rect.x as u16, self.rect.y as u16);
        let mut found = Vec::new();
        islands::label(&mask, |mut island: Self| {
            island.rect = island.rect.moved(self.rect.x, self.rect.y);
            island.runs.iter_mut().for_each(|run| {
                *run = Run { y: run.y + y, start: run.start + x, end: run.end + x }
            });
            found.push(island);
        });
        found
    }

    /// For each of its columns, or rows, how many pixels adjoin art in the one before.
    pub fn contact(&self, mask: &Mask, axis: Axis) -> Vec<i32> {
        let mut contact = vec![0; axis.length(self.rect) as usize + 1];
        for run in &self.runs {
            let (columns, row) = (run.columns(), (run.y() - self.rect.y) as usize);
            match axis {
                Axis::X => {
                    contact[(columns.start + 1 - self.rect.x) as usize] += 1;
                    contact[(columns.end - self.rect.x) as usize] -= 1;
                }
                Axis::Y if row > 0 => contact[row] += mask.count(run.y() - 1, columns),
                Axis::Y => {}
            }
        }
        contact.pop();
        if axis == Axis::X {
            (1..contact.len()).for_each(|n| contact[n] += contact[n - 1]);
        }
        contact
    }

    /// Its parts between the cuts, which ascend.
    pub fn cut(&self, axis: Axis, cuts: &[i32]) -> Vec<Self> {
        let mut parts = vec![Self { unsure: self.unsure, ..Self::default() }; cuts.len() + 1];
        for run in &self.runs {
            let mut rest = run.columns();
            let mut part = cuts.partition_point(|&cut| cut <= [rest.start, run.y()][axis as usize]);
            while axis == Axis::X && cuts.get(part).is_some_and(|&cut| cut < rest.end) {
                parts[part].add_run(run.y(), rest.start..cuts[part]);
                (rest.start, part) = (cuts[part], part + 1);
            }
            parts[part].add_run(run.y(), rest);
        }
        parts.retain(|part| part.pixels > 0);
        parts
    }
}
