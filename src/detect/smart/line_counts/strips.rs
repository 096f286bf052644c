//! The lines of one axis as bits. They are stored in strips that are 64 pixels across, so that the
//! same part of neighbouring lines lies side by side in memory.

use crate::base::with_avx2;
use rayon::prelude::*;
use std::ops::Range;

/// 64 pixels of a line.
#[derive(Clone, Copy, Default)]
pub struct Word {
    pub art: u64,
    pub solid: u64,
    /// Where the colour changes from the line before, with art on both.
    pub steps: [u64; 3],
}

/// The fields of a [`Crossing`](super::Crossing) in their order, and a spare that fills a vector.
pub type Counts = [u16; 8];

#[inline(always)]
fn meeting((words, wanted): Part<'_>, at: usize) -> Counts {
    let (before, after) = (&words[at], &words[at + 1]);
    let count = |bits: u64| u64::from((bits & wanted).count_ones());
    // Four counts to a word get into a vector sooner than one by one.
    let four = |[a, b, c, d]: [u64; 4]| count(a) | count(b) << 16 | count(c) << 32 | count(d) << 48;
    let [faint, plain, sharp] = after.steps;
    let art = four([before.art, after.art, before.art & after.art, before.solid & after.solid]);
    let counts: Counts = bytemuck::cast([art.to_le(), four([faint, plain, sharp, 0]).to_le()]);
    counts.map(u16::from_le)
}

pub struct Strips {
    /// Each strip has a clear word before its first line, and at least one after its last.
    words: Vec<Word>,
    /// Beside each word, the counts in all earlier strips where its line meets the next.
    totals: Vec<Counts>,
    stride: usize,
}

impl Strips {
    pub fn clear(lines: i32, length: i32) -> Self {
        let stride = (lines as usize).next_multiple_of(64) + 2;
        let count = stride * (length as usize).div_ceil(64);
        let words = (0..count).into_par_iter().map(|_| Word::default()).collect();
        Self { words, totals: Vec::new(), stride }
    }

    /// For each strip, its blocks of 64 lines. Call [`Self::add_up`] once they are filled in.
    pub fn blocks(&mut self) -> impl Iterator<Item = std::slice::IterMut<'_, [Word; 64]>> {
        self.words.chunks_mut(self.stride).map(|strip| strip[1..].as_chunks_mut().0.iter_mut())
    }

    pub fn add_up(&mut self) {
        let Self { words, totals, stride } = self;
        *totals = vec![Counts::default(); words.len()];
        with_avx2(
            #[inline(always)]
            || {
                for index in 0..words.len() - *stride {
                    let counts = meeting((words, u64::MAX), index);
                    totals[index + *stride] = std::array::from_fn(|n| totals[index][n] + counts[n]);
                }
            },
        );
    }

    /// `at` is a line of a block.
    #[inline(always)]
    pub fn word(&self, strip: usize, at: i32) -> &Word {
        &self.words[strip * self.stride + at as usize + 1]
    }

    /// The same part of every line. It is not empty.
    #[inline(always)]
    pub fn stretch(&self, across: Range<i32>) -> Stretch<'_> {
        let (first, last) = (across.start as usize, across.end as usize - 1);
        let (from_first, up_to_last) = (u64::MAX << (first % 64), u64::MAX >> (63 - last % 64));
        let [head, tail] = [first / 64 * self.stride, last / 64 * self.stride];
        if head == tail {
            return Stretch::Short((&self.words[head..], from_first & up_to_last));
        }
        Stretch::Long {
            head: (&self.words[head..], from_first),
            tail: (&self.words[tail..], up_to_last),
            totals: [&self.totals[head + self.stride..], &self.totals[tail..]],
        }
    }
}

/// A strip, with the bits of it that are wanted.
type Part<'a> = (&'a [Word], u64);

pub enum Stretch<'a> {
    Short(Part<'a>),
    Long {
        head: Part<'a>,
        tail: Part<'a>,
        /// After the head, and before the tail.
        totals: [&'a [Counts]; 2],
    },
}

impl Stretch<'_> {
    /// Where line `at` meets the one before it. `at` may be one past the last line.
    #[inline(always)]
    pub fn counts(&self, at: usize) -> Counts {
        match *self {
            Self::Short(part) => meeting(part, at),
            Self::Long { head, tail, totals: [early, late] } => {
                let (head, tail) = (meeting(head, at), meeting(tail, at));
                std::array::from_fn(|n| head[n] + (late[at][n] - early[at][n]) + tail[n])
            }
        }
    }
}
