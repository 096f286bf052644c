//! The progress of long work, and cancelling it.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// Shared between long work and whoever watches it or wants it to stop.
#[derive(Debug, Default)]
pub struct Progress {
    fraction_bits: AtomicU32,
    /// The shares of the whole work that come before and after the present stage.
    before_bits: AtomicU32,
    after_bits: AtomicU32,
    cancelled: AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl Progress {
    /// What is reached from now on lies in this part of the whole work.
    pub fn begin_stage(&self, part: Range<f32>) {
        self.before_bits.store(part.start.to_bits(), Relaxed);
        self.after_bits.store((1.0 - part.end).to_bits(), Relaxed);
    }

    /// Records how far the work or its stage is, from 0 to 1, and tells it whether to go on.
    pub fn reach(&self, fraction: f32) -> Result<(), Cancelled> {
        let [before, after] =
            [&self.before_bits, &self.after_bits].map(|bits| f32::from_bits(bits.load(Relaxed)));
        self.fraction_bits.store((before + fraction * (1.0 - before - after)).to_bits(), Relaxed);
        self.check()
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction_bits.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_stage_goes_on_from_where_the_last_ended() {
        let progress = Progress::default();
        let shown = |fraction| progress.reach(fraction).map(|()| progress.fraction()).unwrap();
        assert_eq!(shown(0.125), 0.125);
        progress.begin_stage(0.0..0.25);
        assert_eq!([0.5, 1.0].map(shown), [0.125, 0.25]);
        progress.begin_stage(0.25..1.0);
        assert_eq!([0.0, 0.5, 1.0].map(shown), [0.25, 0.625, 1.0]);
    }
}
