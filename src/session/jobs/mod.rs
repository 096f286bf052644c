//! Background work. A job is what the user waits for, with a title and a progress bar. A [`Cached`]
//! value is kept up to date unnoticed. Both run on a [`Worker`].

mod cached;
mod worker;

pub use cached::Cached;
pub use worker::{Poll, Worker};

use crate::base::Progress;
use std::collections::VecDeque;
use std::task::Waker;
use std::time::{Duration, Instant};

/// The running jobs, whose results are taken in the order in which they were started.
pub struct Jobs<T> {
    waker: Waker,
    running: VecDeque<Job<T>>,
}

struct Job<T> {
    title: String,
    worker: Worker<T>,
    started: Instant,
    can_cancel: bool,
}

pub struct JobStatus<'a> {
    pub title: &'a str,
    pub fraction: f32,
    pub age: Duration,
    pub can_cancel: bool,
}

/// The job with this title panicked.
pub struct JobPanicked(pub String);

impl<T: Send + 'static> Jobs<T> {
    pub fn new(waker: Waker) -> Self {
        Self { waker, running: VecDeque::new() }
    }

    pub fn start(
        &mut self,
        title: &str,
        can_cancel: bool,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) {
        let (title, worker) = (title.to_owned(), Worker::start(&self.waker, work));
        self.running.push_back(Job { title, worker, started: Instant::now(), can_cancel });
    }

    /// The result of the oldest job, once that has ended.
    pub fn take_finished(&mut self) -> Option<Result<T, JobPanicked>> {
        let result = match self.running.front()?.worker.poll() {
            Poll::Running => return None,
            Poll::Done(result) => Some(result),
            Poll::Panicked => None,
        };
        Some(result.ok_or(JobPanicked(self.running.pop_front()?.title)))
    }

    /// Cancels those that can be cancelled.
    pub fn cancel(&mut self) {
        self.running.retain(|job| !job.can_cancel);
    }

    /// The status of the oldest job, or `None` if none is running.
    pub fn status(&self) -> Option<JobStatus<'_>> {
        self.running.front().map(|job| JobStatus {
            title: &job.title,
            fraction: job.worker.progress.fraction(),
            age: job.started.elapsed(),
            can_cancel: job.can_cancel,
        })
    }
}
