//! Work on other threads.

use crate::base::Progress;
use std::any::Any;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::task::Waker;

/// Dropping it cancels the work.
pub struct Task<T> {
    pub progress: Arc<Progress>,
    result: Receiver<AnyResult>,
    result_type: PhantomData<fn() -> T>,
}

/// Without its type, so that threads and channels are compiled once, and not for every kind of work.
type AnyResult = Box<dyn Any + Send>;

pub enum Poll<T> {
    Running,
    Done(T),
    /// Its thread panicked.
    Broken,
}

impl<T: Send + 'static> Task<T> {
    /// `waker` is woken when the work has ended.
    pub fn start(waker: &Waker, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let watched = progress.clone();
        let result = spawn(waker.clone(), Box::new(move || Box::new(work(&watched))));
        Self { progress, result, result_type: PhantomData }
    }

    pub fn poll(&self) -> Poll<T> {
        match self.result.try_recv() {
            Ok(result) => result.downcast().map_or(Poll::Broken, |result| Poll::Done(*result)),
            Err(TryRecvError::Empty) => Poll::Running,
            Err(TryRecvError::Disconnected) => Poll::Broken,
        }
    }
}

fn spawn(waker: Waker, work: Box<dyn FnOnce() -> AnyResult + Send>) -> Receiver<AnyResult> {
    let (report, result) = channel();
    std::thread::spawn(move || {
        if let Ok(value) = catch_unwind(AssertUnwindSafe(work)) {
            _ = report.send(value);
        }
        // Whoever is woken after a panic must find the channel closed.
        drop(report);
        waker.wake();
    });
    result
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// A value that is worked out in the background from inputs that `K` stands for.
/// One computation runs at a time, so a dragged slider can't pile them up.
pub struct Latest<K, T> {
    /// With no value if the work panicked.
    done: Option<(K, Option<T>)>,
    running: Option<(K, Task<T>)>,
    /// `done` is to be worked out again, though its key still holds.
    is_outdated: bool,
}

impl<K, T> Default for Latest<K, T> {
    fn default() -> Self {
        Self { done: None, running: None, is_outdated: false }
    }
}

impl<K: PartialEq, T: Send + 'static> Latest<K, T> {
    /// Call in every frame. `prepare` runs only when work starts. True if a new value has come.
    pub fn update<W>(&mut self, waker: &Waker, key: K, prepare: impl FnOnce() -> W) -> bool
    where
        W: FnOnce(&Progress) -> T + Send + 'static,
    {
        let mut is_new = false;
        if let Some((started_for, task)) = self.running.take() {
            if started_for != key {
                task.progress.cancel();
            }
            match task.poll() {
                Poll::Running => self.running = Some((started_for, task)),
                Poll::Done(_) if task.progress.is_cancelled() => {}
                Poll::Done(value) => (self.done, is_new) = (Some((started_for, Some(value))), true),
                Poll::Broken => self.done = Some((started_for, None)),
            }
        }
        let is_due = self.done.as_ref().is_none_or(|(done_for, _)| *done_for != key);
        if self.running.is_none() && (std::mem::take(&mut self.is_outdated) || is_due) {
            self.running = Some((key, Task::start(waker, prepare())));
        }
        is_new
    }

    /// The same, but work that `is_quick` is done at once.
    pub fn update_or_do<W>(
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
    pub fn redo(&mut self) {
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
        self.running.as_ref().map(|(_, task)| task.progress.fraction())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc::Sender;
    use std::task::Wake;
    use std::time::Duration;

    struct Bell(Sender<()>);

    impl Wake for Bell {
        fn wake(self: Arc<Self>) {
            _ = self.0.send(());
        }
    }

    /// Updates, sleeps until it is woken as a window would, and updates again.
    fn work_out(latest: &mut Latest<u8, u8>, key: u8, work: fn(&Progress) -> u8) {
        let (bell, rung) = channel();
        let waker = Waker::from(Arc::new(Bell(bell)));
        latest.update(&waker, key, || work);
        rung.recv_timeout(Duration::from_secs(60)).unwrap();
        latest.update(&waker, key, || work);
    }

    #[test]
    fn a_panic_wakes_the_owner_and_is_a_failure_until_other_work_succeeds() {
        let mut latest = Latest::default();
        work_out(&mut latest, 1, |_| panic!("on purpose"));
        assert!(latest.has_failed() && latest.progress().is_none());
        work_out(&mut latest, 2, |_| 7);
        assert!(!latest.has_failed() && latest.get() == Some(&7));
    }

    #[test]
    fn work_is_redone_for_the_same_key_and_the_last_value_stays_meanwhile() {
        let mut latest = Latest::default();
        work_out(&mut latest, 1, |_| 7);
        latest.redo();
        assert_eq!(latest.get(), Some(&7));
        work_out(&mut latest, 1, |_| 8);
        assert_eq!((latest.get(), latest.progress()), (Some(&8), None));
    }
}
