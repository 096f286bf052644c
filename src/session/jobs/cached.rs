//! A cached value that is recomputed in the background when its inputs change.

use super::worker::{Poll, Worker};
use crate::base::Progress;
use std::task::Waker;

/// A value of `T`, computed from the inputs that the key `K` stands for.
/// One computation runs at a time, so a dragged slider can't pile them up.
pub struct Cached<K, T> {
    /// With no value if the work panicked.
    done: Option<(K, Option<T>)>,
    running: Option<(K, Worker<T>)>,
    /// `done` is to be computed again, though its key still holds.
    is_outdated: bool,
}

impl<K, T> Default for Cached<K, T> {
    fn default() -> Self {
        Self { done: None, running: None, is_outdated: false }
    }
}

impl<K: PartialEq, T: Send + 'static> Cached<K, T> {
    /// Call in every frame. `prepare` runs only when work starts. True if a new value has come.
    pub fn update<W>(&mut self, waker: &Waker, key: K, prepare: impl FnOnce() -> W) -> bool
    where
        W: FnOnce(&Progress) -> T + Send + 'static,
    {
        let mut is_new = false;
        if let Some((started_for, worker)) = self.running.take() {
            if started_for != key {
                worker.progress.cancel();
            }
            match worker.poll() {
                Poll::Running => self.running = Some((started_for, worker)),
                Poll::Done(_) if worker.progress.is_cancelled() => {}
                Poll::Done(value) => (self.done, is_new) = (Some((started_for, Some(value))), true),
                Poll::Panicked => self.done = Some((started_for, None)),
            }
        }
        let is_due = self.done.as_ref().is_none_or(|(done_for, _)| *done_for != key);
        if self.running.is_none() && (std::mem::take(&mut self.is_outdated) || is_due) {
            self.running = Some((key, Worker::start(waker, prepare())));
        }
        is_new
    }

    /// The same, but work that `is_quick` is done at once.
    pub fn update_now_if<W>(
        &mut self,
        waker: &Waker,
        key: K,
        is_quick: bool,
        prepare: impl FnOnce() -> W,
    ) where
        W: FnOnce(&Progress) -> T + Send + 'static,
    {
        if !is_quick {
            self.update(waker, key, prepare);
        } else if self.running.take().is_some() || self.get_for(&key).is_none() {
            self.done = Some((key, Some(prepare()(&Progress::default()))));
        }
    }

    /// Has [`Self::update`] do the work again. The last value stays until then.
    pub fn invalidate(&mut self) {
        self.is_outdated = true;
    }

    /// Whether the last work panicked, and no other has started.
    pub fn has_failed(&self) -> bool {
        self.running.is_none() && matches!(self.done, Some((_, None)))
    }

    /// The last value, which may be out of date.
    pub fn get(&self) -> Option<&T> {
        self.done.as_ref()?.1.as_ref()
    }

    pub fn get_for(&self, key: &K) -> Option<&T> {
        self.done.as_ref().filter(|(done_for, _)| done_for == key)?.1.as_ref()
    }

    pub fn take_for(&mut self, key: &K) -> Option<T> {
        self.done.take_if(|(done_for, _)| done_for == key)?.1
    }

    /// How far the running computation is.
    pub fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|(_, worker)| worker.progress.fraction())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;
    use std::sync::mpsc::{Sender, channel};
    use std::task::Wake;
    use std::time::Duration;

    struct Signal(Sender<()>);

    impl Wake for Signal {
        fn wake(self: Arc<Self>) {
            _ = self.0.send(());
        }
    }

    /// Updates, sleeps until it is woken as a window would, and updates again.
    fn compute(cached: &mut Cached<u8, u8>, key: u8, work: fn(&Progress) -> u8) {
        let (signal, woken) = channel();
        let waker = Waker::from(Arc::new(Signal(signal)));
        cached.update(&waker, key, || work);
        woken.recv_timeout(Duration::from_secs(60)).unwrap();
        cached.update(&waker, key, || work);
    }

    #[test]
    fn a_panic_wakes_the_owner_and_is_a_failure_until_other_work_succeeds() {
        let mut cached = Cached::default();
        compute(&mut cached, 1, |_| panic!("on purpose"));
        assert!(cached.has_failed() && cached.progress().is_none());
        compute(&mut cached, 2, |_| 7);
        assert!(!cached.has_failed() && cached.get() == Some(&7));
    }

    #[test]
    fn work_is_redone_for_the_same_key_and_the_last_value_stays_meanwhile() {
        let mut cached = Cached::default();
        compute(&mut cached, 1, |_| 7);
        cached.invalidate();
        assert_eq!(cached.get(), Some(&7));
        compute(&mut cached, 1, |_| 8);
        assert_eq!((cached.get(), cached.progress()), (Some(&8), None));
    }
}
