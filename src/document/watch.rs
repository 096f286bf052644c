//! Noticing that a paint program has saved the texture, or that it has gone.

use crate::base::FileError;
use crate::base::files::Signature;
use crate::base::language::t;
use crate::imageset::locate::Located;
use crate::texture::Texture;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

/// Asking by path sees a save by rename as it sees any other, and works on network drives.
const POLL: Duration = Duration::from_millis(250);
/// A file that is being saved is missing or half written for a moment, which is no news.
const POLLS_BEFORE_LOSS: u32 = 4;

pub enum News {
    Repainted(Arc<Texture>),
    /// The file is gone, or is no texture any more.
    Lost(FileError),
    /// It is back after a loss, with the pixels that it had.
    Back,
}

/// Watches until it is dropped.
pub struct Watcher {
    news: Receiver<News>,
    _stop: Sender<()>,
}

impl Watcher {
    /// `known` is what was read from `file`. `wake` is called, on another thread, when there is news.
    pub fn new(file: Located, known: Arc<Texture>, wake: impl Fn() + Send + 'static) -> Self {
        let ((report, news), (stop, stopped)) = (channel(), channel());
        let mut watch =
            Watch { last_seen: file.signature, file, known, polls_at_rest: 0, is_lost: false };
        std::thread::spawn(move || {
            while stopped.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if let Some(news) = watch.poll() {
                    _ = report.send(news);
                    wake();
                }
            }
        });
        Self { news, _stop: stop }
    }

    /// What has happened since the last call, oldest first.
    pub fn take(&self) -> Vec<News> {
        self.news.try_iter().collect()
    }
}

struct Watch {
    /// With the signature of the last state that has been dealt with.
    file: Located,
    known: Arc<Texture>,
    last_seen: Option<Signature>,
    polls_at_rest: u32,
    is_lost: bool,
}

impl Watch {
    fn poll(&mut self) -> Option<News> {
        let path = &self.file.path;
        let seen = Signature::of(path);
        let is_at_rest = seen == std::mem::replace(&mut self.last_seen, seen);
        self.polls_at_rest = if is_at_rest { self.polls_at_rest.saturating_add(1) } else { 0 };
        // Windows refuses to open a file while its writer still holds it.
        let is_held = || seen.is_some() && std::fs::File::open(path).is_err();
        if !is_at_rest || seen == self.file.signature || is_held() {
            return None;
        }
        let news = match Texture::open(path) {
            Err(_) if self.polls_at_rest < POLLS_BEFORE_LOSS => return None,
            Err(_) if seen.is_none() => {
                Some(News::Lost(FileError::new(path, t("it has been deleted or moved"))))
            }
            Err(error) => Some(News::Lost(error)),
            Ok(texture) if texture == *self.known => self.is_lost.then_some(News::Back),
            Ok(texture) => {
                self.known = Arc::new(texture);
                Some(News::Repainted(self.known.clone()))
            }
        };
        self.file.signature = seen;
        self.is_lost = matches!(news, Some(News::Lost(_)));
        news
    }
}
