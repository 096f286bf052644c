use std::sync::Arc;
use std::task::{Wake, Waker};

struct Repaint(egui::Context);

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}

/// For other threads, to ask for a frame.
pub fn waker(ctx: &egui::Context) -> Waker {
    Arc::new(Repaint(ctx.clone())).into()
}
