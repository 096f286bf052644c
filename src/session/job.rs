//! Work that the user waits for.

use super::question::Question;
use super::task::{Poll, Task};
use crate::base::Progress;
use crate::base::language::{t, tr};
use std::task::Waker;
use std::time::{Duration, Instant};

/// Dropping it cancels the work.
pub struct Job<T> {
    title: String,
    task: Task<T>,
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

impl<T: Send + 'static> Job<T> {
    pub fn start(
        waker: &Waker,
        title: &str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Self {
        let task = Task::start(waker, work);
        Self { title: title.to_owned(), task, started: Instant::now(), can_cancel: true }
    }

    /// `None` while it runs.
    pub fn poll(&self) -> Option<Result<T, Question>> {
        match self.task.poll() {
            Poll::Running => None,
            Poll::Done(result) => Some(Ok(result)),
            Poll::Broken => Some(Err(Question::message(
                tr!("{} failed", self.title),
                t("This is a fault in atlasbox. Your work is still open."),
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
