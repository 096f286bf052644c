//! Noticing that a paint program has saved the texture.

use crate::texture::Texture;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, SystemTime};

/// Asking by path sees a save by rename as it sees any other, and works on network drives.
const POLL: Duration = Duration::from_millis(250);

/// Watches until it is dropped.
pub struct Watcher {
    repaints: Receiver<Arc<Texture>>,
    _stop: Sender<()>,
}

impl Watcher {
    /// `wake` is called, on another thread, when there is something to take.
    pub fn new(path: PathBuf, mut known: Arc<Texture>, wake: impl Fn() + Send + 'static) -> Self {
        let ((report, repaints), (stop, stopped)) = (channel(), channel());
        let mut tried = signature(&path);
        let mut last_seen = tried;
        std::thread::spawn(move || {
            while stopped.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                let seen = signature(&path);
                let is_at_rest = seen == std::mem::replace(&mut last_seen, seen);
                // Windows refuses to open a file while its writer still holds it.
                if !is_at_rest || seen == tried || std::fs::File::open(&path).is_err() {
                    continue;
                }
                tried = seen;
                // Half a file fails to decode, and the rest of it changes the signature again.
                if let Ok(texture) = Texture::open(&path)
                    && texture != *known
                {
                    known = Arc::new(texture);
                    _ = report.send(known.clone());
                    wake();
                }
            }
        });
        Self { repaints, _stop: stop }
    }

    /// The newest pixels, if they have changed since the last call.
    pub fn take(&self) -> Option<Arc<Texture>> {
        self.repaints.try_iter().last()
    }
}

fn signature(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
