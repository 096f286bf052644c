//! What a part of a session wants to happen. The part returns it, and the session carries it out.

use super::action::Action;
use super::edit::Snapshot;
use super::event::Event;
use super::notices::{Answer, Banner, Purpose, Question};
use crate::base::Progress;
use crate::base::language::mark;
use crate::geometry::Rect;
use std::path::PathBuf;

pub const CHANGED_MEANWHILE: &str = mark("The set was changed meanwhile, so that was not done.");

#[must_use]
#[derive(Default)]
pub enum Effect {
    #[default]
    None,
    /// One after the other.
    Sequence(Box<[Effect; 2]>),
    Act(Box<Action>),
    /// A message for the status line.
    Tell(String),
    ClearMessage,
    Ask(Box<Question>, OnAnswer),
    ShowBanner(Banner),
    HideBanners(fn(&Banner) -> bool),
    View(ViewRequest),
    /// Work on another thread, which the user waits for. It returns what happens next.
    Job {
        title: &'static str,
        can_cancel: bool,
        work: Work,
    },
    /// Work that is done at once, or as a job if the set is large.
    Compute(Box<dyn FnOnce(&Snapshot) -> Effect + Send>),
    /// Dropped, with a message, if the document is no longer at this revision.
    AtRevision(u64, Box<Effect>),
    Workspace(Event),
}

pub type OnAnswer = Box<dyn FnOnce(Answer) -> Effect + Send>;
type Work = Box<dyn FnOnce(&Snapshot, &Progress) -> Effect + Send>;

/// What the canvas should show next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewRequest {
    Whole,
    Reveal(Rect),
    /// Close enough to judge it.
    Examine(Rect),
}

impl<A: Into<Action>> From<A> for Effect {
    fn from(action: A) -> Self {
        Self::Act(Box::new(action.into()))
    }
}

impl Effect {
    pub fn and(self, next: impl Into<Self>) -> Self {
        Self::Sequence(Box::new([self, next.into()]))
    }

    pub fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::None }
    }

    pub fn at_revision(self, revision: u64) -> Self {
        Self::AtRevision(revision, self.into())
    }

    pub fn tell(message: impl ToString) -> Self {
        Self::Tell(message.to_string())
    }

    pub fn ask(question: Question, then: impl FnOnce(Answer) -> Self + Send + 'static) -> Self {
        Self::Ask(question.into(), Box::new(then))
    }

    /// Asks, and goes on with `if_yes` only after a yes.
    pub fn confirm(question: Question, if_yes: impl Into<Self>) -> Self {
        let if_yes = if_yes.into();
        Self::ask(question, |answer| if_yes.only_if(answer == Answer::Yes))
    }

    /// A dialog that only informs.
    pub fn alert(title: impl ToString, text: impl ToString) -> Self {
        Self::ask(Question::message(title, text), |_| Self::None)
    }

    /// Asks for one path. `then` also learns whether the user has agreed to replace that file.
    pub fn ask_path(
        purpose: Purpose,
        suggestion: PathBuf,
        then: impl FnOnce(PathBuf, bool) -> Self + Send + 'static,
    ) -> Self {
        Self::ask(Question::Path { purpose, suggestion }, |answer| {
            let Answer::Paths { mut paths, may_replace } = answer else { return Self::None };
            paths.pop().map_or(Self::None, |path| then(path, may_replace))
        })
    }

    /// A job whose result holds whatever is edited meanwhile.
    pub fn job(title: &'static str, work: impl FnOnce(&Progress) -> Self + Send + 'static) -> Self {
        Self::Job { title, can_cancel: true, work: Box::new(|_, progress| work(progress)) }
    }

    /// A job that can't be cancelled, because the session has to learn how it ended.
    pub fn uncancellable_job(
        title: &'static str,
        work: impl FnOnce() -> Self + Send + 'static,
    ) -> Self {
        Self::Job { title, can_cancel: false, work: Box::new(|_, _| work()) }
    }

    /// A job that reads the document, and whose result is dropped if that changes meanwhile.
    pub fn document_job(
        title: &'static str,
        work: impl FnOnce(&Snapshot, &Progress) -> Self + Send + 'static,
    ) -> Self {
        let work: Work = Box::new(|now, progress| work(now, progress).at_revision(now.revision));
        Self::Job { title, can_cancel: true, work }
    }

    pub fn compute(work: impl FnOnce(&Snapshot) -> Self + Send + 'static) -> Self {
        Self::Compute(Box::new(work))
    }
}
