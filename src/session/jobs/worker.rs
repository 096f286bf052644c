//! One computation on a thread of its own.

use crate::base::Progress;
use std::any::Any;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::task::Waker;

/// Dropping it cancels the work.
pub struct Worker<T> {
    pub progress: Arc<Progress>,
    result: Receiver<AnyResult>,
    result_type: PhantomData<fn() -> T>,
}

/// Without its type, so that threads and channels are compiled once, and not for every kind of work.
type AnyResult = Box<dyn Any + Send>;

pub enum Poll<T> {
    Running,
    Done(T),
    Panicked,
}

impl<T: Send + 'static> Worker<T> {
    /// `waker` is woken when the work has ended.
    pub fn start(waker: &Waker, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let watched = progress.clone();
        let result = spawn(waker.clone(), Box::new(move || Box::new(work(&watched))));
        Self { progress, result, result_type: PhantomData }
    }

    pub fn poll(&self) -> Poll<T> {
        match self.result.try_recv() {
            Ok(result) => result.downcast().map_or(Poll::Panicked, |result| Poll::Done(*result)),
            Err(TryRecvError::Empty) => Poll::Running,
            Err(TryRecvError::Disconnected) => Poll::Panicked,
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

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
