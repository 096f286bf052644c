//! All the open sessions, and what concerns more than one: opening, closing and recovery.

use super::action::Action;
use super::closing::{SaveRound, Stage, at_risk};
use super::id::SessionId;
use super::job::{Job, JobStatus};
use super::opening::{self, Found, Loaded, Source};
use super::preferences::{PreferenceStore, Preferences};
use super::question::{Answer, Goal, Purpose, Question};
use super::recovery::Recovery;
use super::state::{Session, Sight};
use super::tabs::Tabs;
use super::{answering, naming, reloading};
use crate::base::Progress;
use crate::base::files::{file_name, folder_of};
use crate::document::Opening;
use crate::document::recovery::Abandoned;
use crate::imageset::OpenError;
use crate::xml::Encoding;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::task::Waker;

pub struct Workspace {
    tabs: Tabs,
    prefs: PreferenceStore,
    storage: Option<PathBuf>,
    recovery: Option<Recovery>,
    waker: Waker,
    /// Each with the tab whose place it takes, if that has not been edited by then.
    to_open: VecDeque<(Source, Option<SessionId>)>,
    job: Option<Job<Self>>,
    question: Option<Question>,
    round: Option<SaveRound>,
    has_quit: bool,
}

impl Workspace {
    /// `storage` is the folder for settings and recovery files; `None` stores nothing. `waker` is
    /// woken whenever there is something for [`Self::tend`] or [`Self::refresh`] to do.
    pub fn new(storage: Option<PathBuf>, waker: Waker) -> Self {
        let folder = storage.as_ref().map(|storage| storage.join("recovery"));
        let offer = |workspace: &mut Self, found: Vec<Abandoned>| {
            workspace.question = (!found.is_empty()).then_some(Question::Recover(found));
        };
        Self {
            tabs: Tabs::default(),
            prefs: PreferenceStore::open(storage.as_deref()),
            storage,
            recovery: folder.clone().map(Recovery::new),
            to_open: VecDeque::new(),
            job: folder.map(|folder| {
                Job::start(
                    &waker,
                    "Looking for unsaved work",
                    move |_| Abandoned::find(&folder),
                    offer,
                )
            }),
            waker,
            question: None,
            round: None,
            has_quit: false,
        }
    }

    pub fn sessions(&self) -> &[Session] {
        &self.tabs.all
    }

    /// The one in front.
    pub fn session(&self) -> Option<&Session> {
        self.tabs.front()
    }

    pub fn prefs(&self) -> &Preferences {
        &self.prefs.current
    }

    pub fn prefs_mut(&mut self) -> &mut Preferences {
        &mut self.prefs.current
    }

    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref().or_else(|| self.session()?.questions.front())
    }

    /// What the user is waiting for.
    pub fn job(&self) -> Option<JobStatus<'_>> {
        let in_front = || self.session()?.jobs.first().map(Job::status);
        self.job.as_ref().map(Job::status).or_else(in_front)
    }

    /// Whether there is nothing to wait for or to answer.
    pub fn is_free(&self) -> bool {
        self.is_at_rest() && self.round.is_none() && self.to_open.is_empty()
    }

    fn is_at_rest(&self) -> bool {
        self.job().is_none() && self.question().is_none()
    }

    /// Whether anything is being worked out that needs no answer first.
    pub fn is_busy(&self) -> bool {
        let has_more_to_do = !self.is_free() && self.question().is_none();
        has_more_to_do || self.job.is_some() || self.session().is_some_and(Session::is_busy)
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Takes in the results of jobs, and goes on with what was waiting for them.
    pub fn tend(&mut self) {
        if let Some(ending) = self.job.as_ref().and_then(Job::poll) {
            self.job = None;
            match ending {
                Ok(finish) => finish(self),
                Err(message) => self.question = Some(message),
            }
        }
        for session in &mut self.tabs.all {
            session.finish_jobs();
            session.memos.drain(..).for_each(|memo| self.prefs.current.remember(memo));
        }
        self.go_on();
        self.store();
    }

    /// Starts writing the settings and the recovery files, if they have changed.
    pub fn store(&mut self) {
        self.prefs.write_changes();
        if let Some(recovery) = &mut self.recovery {
            recovery.follow(&mut self.tabs);
        }
    }

    /// Brings what is derived from the document in front up to date, or starts to.
    pub fn refresh(&mut self) {
        if let Some(session) = self.tabs.front_mut() {
            session.refresh(self.prefs.current.sort);
        }
    }

    /// Loads textures that have changed. Call it when a job would interrupt nothing.
    pub fn follow_textures(&mut self) {
        let idle = self.tabs.all.iter_mut().filter(|session| !session.has_jobs());
        idle.for_each(reloading::follow_texture);
    }

    pub fn take_sight(&mut self) -> Option<Sight> {
        self.tabs.front_mut()?.sight.take()
    }

    /// Text that a session has for the clipboard.
    pub fn take_copied(&mut self) -> Option<String> {
        self.tabs.all.iter_mut().find_map(|session| session.copied.take())
    }

    /// On the session in front.
    pub fn act(&mut self, action: Action) {
        if let Some(session) = self.tabs.front_mut() {
            action.perform(session);
        }
    }

    pub fn show_tab(&mut self, id: SessionId) {
        self.finish_typing();
        self.tabs.show(id);
    }

    pub fn step_through_tabs(&mut self, step: isize) {
        if let Some(id) = self.tabs.beside(step) {
            self.show_tab(id);
        }
    }

    pub fn ask_what_to_open(&mut self) {
        let recent = || Some(folder_of(Path::new(self.prefs().recent.first()?)).to_owned());
        let folder = self.session().map(|session| session.document.folder().to_owned());
        let folder = folder.or_else(recent).or_else(|| std::env::current_dir().ok());
        let suggestion = folder.unwrap_or_default().join("");
        self.question = Some(Question::Path { purpose: Purpose::Open, suggestion });
    }

    /// In a new tab, or in the one that it has.
    pub fn open(&mut self, path: PathBuf) {
        self.enqueue(Source::File(path, None), None);
    }

    /// In the place of the tab in front, unless that has been edited.
    pub fn open_instead(&mut self, path: PathBuf) {
        self.enqueue(Source::File(path, None), self.session().map(Session::id));
    }

    pub fn open_sample(&mut self) {
        let folder = self.storage.clone().unwrap_or_else(|| std::env::temp_dir().join("atlasbox"));
        self.enqueue(Source::Sample(folder), None);
    }

    /// Reads the file in front again, after asking if that loses changes.
    pub fn reload(&mut self) {
        self.finish_typing();
        let Some(Session { id, document, .. }) = self.tabs.front() else { return };
        match document.is_modified() {
            true => self.question = Some(Question::Revert(*id, document.path().to_owned())),
            false => self.reopen(*id, None),
        }
    }

    pub fn ask_for_encoding(&mut self) {
        self.question = self.session().map(|Session { id, document, .. }| Question::Encoding {
            path: document.path().to_owned(),
            reason: format!("It is read as {} now.", document.header().encoding()),
            open_in: Some(*id),
        });
    }

    pub fn save_all(&mut self) {
        self.finish_typing();
        let unsaved = self.tabs.all.iter().filter(|session| session.is_unsaved());
        self.round = Some(SaveRound::new(unsaved, None, &self.tabs));
        self.go_on();
    }

    /// Asks first if there is unsaved work.
    pub fn aim_for(&mut self, goal: Goal) {
        self.finish_typing();
        let files: Vec<_> = at_risk(&self.tabs, goal).map(|it| it.document.path().into()).collect();
        match files.is_empty() {
            true => self.reach(goal),
            false => self.question = Some(Question::Unsaved { files, goal }),
        }
    }

    /// Gives up the job that the user is waiting for, and the files that were to be opened next.
    pub fn cancel_job(&mut self) {
        self.to_open.clear();
        if self.job.take().is_none()
            && let Some(session) = self.tabs.front_mut()
        {
            session.jobs.retain(|job| !job.can_cancel);
        }
    }

    /// Drops every question, and every job that can be cancelled.
    pub fn interrupt(&mut self) {
        (self.job, self.question, self.round) = (None, None, None);
        self.to_open.clear();
        for session in &mut self.tabs.all {
            session.jobs.retain(|job| !job.can_cancel);
            session.questions.clear();
        }
    }

    pub fn answer(&mut self, answer: Answer) {
        match self.question.take() {
            Some(question) => self.answer_own(question, answer),
            None => self.answer_session(answer),
        }
        self.go_on();
    }

    fn answer_own(&mut self, question: Question, answer: Answer) {
        match (question, answer) {
            (Question::Path { .. }, Answer::Paths { paths, .. }) => {
                paths.into_iter().for_each(|path| self.open(path))
            }
            (Question::Encoding { open_in: Some(id), .. }, Answer::Encoding(encoding)) => {
                self.aim_for(Goal::Reopen(id, encoding))
            }
            (Question::Encoding { path, .. }, Answer::Encoding(encoding)) => {
                self.to_open.push_front((Source::File(path, Some(encoding)), None))
            }
            (Question::Unsaved { goal, .. }, Answer::Yes) => {
                self.round = Some(SaveRound::new(at_risk(&self.tabs, goal), Some(goal), &self.tabs))
            }
            (Question::Unsaved { goal, .. }, Answer::Other) => self.reach(goal),
            (Question::Revert(id, _), Answer::Yes) => self.reopen(id, None),
            (Question::Recover(found), Answer::Yes) => self.restore(found),
            (Question::Recover(found), Answer::Other) => {
                found.into_iter().for_each(Abandoned::discard)
            }
            _ => {}
        }
    }

    fn answer_session(&mut self, answer: Answer) {
        let front = self.session().map(Session::id);
        let others = self.sessions().iter().filter(|it| Some(it.id) != front);
        let open: Vec<_> = others.filter_map(|it| it.source().map(Path::to_owned)).collect();
        if let Some(session) = self.tabs.front_mut() {
            answering::answer(session, answer, &open);
        }
    }

    fn finish_typing(&mut self) {
        self.tabs.front_mut().into_iter().for_each(naming::finish_typing);
    }

    fn enqueue(&mut self, source: Source, instead_of: Option<SessionId>) {
        self.finish_typing();
        self.to_open.push_back((source, instead_of));
        self.go_on();
    }

    fn go_on(&mut self) {
        match self.round.take().map(|round| round.advance(&mut self.tabs)) {
            Some(Stage::Going(round)) => self.round = Some(round),
            // It asks again if something was edited while the files were written.
            Some(Stage::Done(Some(goal))) => self.aim_for(goal),
            Some(Stage::Done(None) | Stage::Stopped) | None => {}
        }
        if self.is_at_rest()
            && self.round.is_none()
            && let Some((source, instead_of)) = self.to_open.pop_front()
        {
            self.load(source, None, move |workspace, found| workspace.add(found, instead_of));
        }
    }

    fn reach(&mut self, goal: Goal) {
        match goal {
            Goal::Close(id) => self.tabs.remove(id),
            Goal::Reopen(id, encoding) => self.reopen(id, Some(encoding)),
            Goal::Quit => (self.tabs, self.has_quit) = (Tabs::default(), true),
        }
        self.store();
    }

    /// `again` is the tab that is being read anew, and so doesn't count as open.
    fn load(
        &mut self,
        source: Source,
        again: Option<SessionId>,
        finish: impl FnOnce(&mut Self, Found) + Send + 'static,
    ) {
        let title = match &source {
            Source::File(path, _) => format!("Opening {}", file_name(path)),
            Source::Sample(_) => "Opening the sample".into(),
        };
        let others = self.tabs.all.iter().filter(|_| again.is_none());
        let open: Vec<_> = others.filter_map(|it| Some((it.id, it.source()?.to_owned()))).collect();
        let settings = self.prefs().settings();
        let load = move |progress: &Progress| opening::load(source, &open, settings, progress);
        let finish = move |workspace: &mut Self, found| match found {
            Ok(found) => finish(workspace, found),
            Err(OpenError::Encoding(error)) => {
                let (path, reason) = (error.path().to_owned(), format!("{}.", error.brief()));
                workspace.question = Some(Question::Encoding { path, reason, open_in: again });
            }
            Err(error) => {
                workspace.question = Some(Question::message("The file can't be opened", error))
            }
        };
        self.job = Some(Job::start(&self.waker, &title, load, finish));
    }

    fn add(&mut self, found: Found, instead_of: Option<SessionId>) {
        match found {
            Found::OpenAlready(id) => _ = self.tabs.show(id),
            Found::Loaded(it) => self.tabs.put(Session::new(SessionId::fresh(), &self.waker, *it)),
        }
        if let Some(id) = instead_of.filter(|&id| at_risk(&self.tabs, Goal::Close(id)).count() == 0)
        {
            self.tabs.remove(id);
        }
    }

    /// The tab stays as it is until the new document is there, and for good if that fails.
    fn reopen(&mut self, id: SessionId, encoding: Option<Encoding>) {
        let Some(session) = self.tabs.get(id) else { return };
        let (path, revision) = (session.document.path().to_owned(), session.document.revision());
        let source = Source::File(path, encoding.or(session.encoding));
        self.load(source, Some(id), move |workspace, found| {
            if let Found::Loaded(loaded) = found
                && workspace.tabs.show(id).is_some_and(|old| old.is_still_at(revision))
            {
                workspace.tabs.put(Session::new(id, &workspace.waker, *loaded));
            }
        });
    }

    /// If this is cancelled, the copies stay where they are and are offered at the next start.
    fn restore(&mut self, found: Vec<Abandoned>) {
        let settings = self.prefs().settings();
        let load = move |progress: &Progress| {
            let load_one = |Abandoned { document, copy }| {
                (Loaded::of(Opening::of(document, progress), settings.clone(), None), copy)
            };
            found.into_iter().map(load_one).collect::<Vec<_>>()
        };
        self.job = Some(Job::start(&self.waker, "Restoring", load, |workspace: &mut Self, all| {
            for (loaded, copy) in all {
                let session = Session::new(SessionId::fresh(), &workspace.waker, loaded);
                if let Some(recovery) = &mut workspace.recovery {
                    recovery.adopt(session.id, session.document.revision(), copy);
                }
                workspace.tabs.put(session);
            }
        }));
    }
}
