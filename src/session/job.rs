//! Work that the user waits for.

use super::question::Question;
use super::task::{Poll, Task};
use crate::base::Progress;
use std::task::Waker;
use std::time::{Duration, Instant};

type Ending<Owner> = Box<dyn FnOnce(&mut Owner) + Send>;

/// Its result goes to the one that owns it, and to no other. Dropping it cancels the work.
pub struct Job<Owner> {
    title: String,
    task: Task<Ending<Owner>>,
    started: Instant,
    /// A save can't be given up half way: its owner has to learn how it ended.
    pub can_cancel: bool,
}

pub struct JobStatus<'a> {
    pub title: &'a str,
    pub fraction: f32,
    pub age: Duration,
    pub can_cancel: bool,
}

impl<Owner: 'static> Job<Owner> {
    /// Runs `work` on another thread. `finish` is for the thread that polls.
    pub fn start<T: Send + 'static>(
        waker: &Waker,
        title: &str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        finish: impl FnOnce(&mut Owner, T) + Send + 'static,
    ) -> Self {
        let task = Task::start(waker, |progress| {
            let result = work(progress);
            Box::new(|owner: &mut Owner| finish(owner, result)) as Ending<Owner>
        });
        Self { title: title.to_owned(), task, started: Instant::now(), can_cancel: true }
    }

    /// `None` while it runs.
    pub fn poll(&self) -> Option<Result<Ending<Owner>, Question>> {
        match self.task.poll() {
            Poll::Running => None,
            Poll::Done(finish) => Some(Ok(finish)),
            Poll::Broken => Some(Err(Question::message(
                format!("{} failed", self.title),
                "This is a fault in atlasbox. Your work is still open.",
            ))),
        }
    }

    pub fn status(&self) -> JobStatus<'_> {
        JobStatus {
            title: &self.title,
            fraction: self.task.progress.fraction(),
            age: self.started.elapsed(),
            can_cancel: self.can_cancel,
        }
    }
}
