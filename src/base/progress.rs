use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// Shared between long work and whoever watches it or wants it to stop.
#[derive(Debug, Default)]
pub struct Progress {
    fraction_bits: AtomicU32,
    cancelled: AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl Progress {
    /// Records how far the work is, from 0 to 1, and tells it whether to go on.
    pub fn reach(&self, fraction: f32) -> Result<(), Cancelled> {
        self.fraction_bits.store(fraction.to_bits(), Relaxed);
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
