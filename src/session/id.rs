//! The identity of a tab.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Names a tab for as long as it is open, through Save As and Reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SessionId(pub(super) u64);

impl SessionId {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}
