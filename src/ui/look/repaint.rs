//! Waking the window from another thread.

use std::sync::Arc;
use std::task::{Wake, Waker};

struct Repaint(egui::Context);

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}

/// A waker that requests a repaint, for other threads.
pub fn waker(ctx: &egui::Context) -> Waker {
    Arc::new(Repaint(ctx.clone())).into()
}
