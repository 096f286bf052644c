//! Making sure that work is safe before it is closed: what to ask, and saving one tab after another.

use super::tabs::Tabs;
use crate::session::id::SessionId;
use crate::session::notices::{Goal, Question};
use crate::session::save::SaveAction;
use crate::session::state::Session;
use std::collections::VecDeque;

fn concerned(tabs: &Tabs, goal: Goal) -> impl Iterator<Item = &Session> {
    tabs.all.iter().filter(move |session| match goal {
        Goal::Close(id) | Goal::Reload(id) | Goal::Reopen(id, _) => session.id() == id,
        Goal::Quit => true,
    })
}

/// The sessions whose changes `goal` would lose.
pub fn at_risk(tabs: &Tabs, goal: Goal) -> impl Iterator<Item = &Session> {
    concerned(tabs, goal).filter(|session| session.document().is_modified())
}

/// The first thing to ask before `goal`. Boxes that were only detected can be found again.
pub fn about_reviews(tabs: &Tabs, goal: Goal) -> Option<Question> {
    let has_work = |it: &&Session| it.document().has_file() || it.document().is_modified();
    let waiting =
        concerned(tabs, goal).filter(|it| it.texture().review().is_some()).filter(has_work);
    let tabs: Vec<_> = waiting.map(|it| (it.id(), it.document().path().to_owned())).collect();
    (!tabs.is_empty()).then_some(Question::Unreviewed { tabs, goal })
}

/// The second thing to ask.
pub fn about_changes(tabs: &Tabs, goal: Goal) -> Option<Question> {
    let files: Vec<_> = at_risk(tabs, goal).map(|it| it.document().path().to_owned()).collect();
    let first = files.first()?.clone();
    Some(match goal {
        Goal::Reload(id) => Question::Revert(id, first),
        Goal::Close(_) | Goal::Reopen(..) | Goal::Quit => Question::Unsaved { files, goal },
    })
}

/// Saves several tabs, one after another.
pub struct SaveQueue {
    waiting: VecDeque<SessionId>,
    saving: Option<SessionId>,
    /// `None` for Save All.
    goal: Option<Goal>,
    /// The tab to come back to.
    front: Option<SessionId>,
}

pub enum QueueState {
    Going(SaveQueue),
    Done(Option<Goal>),
    /// A save failed or was cancelled. Its tab is in front, and nothing more happens.
    Stopped,
}

impl SaveQueue {
    pub fn new<'a>(
        sessions: impl Iterator<Item = &'a Session>,
        goal: Option<Goal>,
        tabs: &Tabs,
    ) -> Self {
        let front = tabs.front().map(Session::id);
        Self { waiting: sessions.map(Session::id).collect(), saving: None, goal, front }
    }

    pub fn advance(mut self, tabs: &mut Tabs) -> QueueState {
        if let Some(session) = self.saving.and_then(|id| tabs.get(id)) {
            if session.job().is_some() || session.notices().question().is_some() {
                return QueueState::Going(self);
            } else if session.is_unsaved() {
                return QueueState::Stopped;
            }
        }
        let Some(id) = self.waiting.pop_front() else {
            self.front.and_then(|id| tabs.show(id));
            return QueueState::Done(self.goal);
        };
        // In front, since it may have questions to ask.
        if let Some(session) = tabs.show(id) {
            session.act(SaveAction::Save);
        }
        QueueState::Going(Self { saving: Some(id), ..self })
    }
}
