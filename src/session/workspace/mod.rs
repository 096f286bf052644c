//! All the open sessions, and what concerns more than one: opening, closing and recovery.

mod closing;
mod events;
mod game_file;
mod lock_store;
mod opener;
mod recovery;
mod tabs;

use super::action::Action;
use super::clipboard::{ClipboardAction, Copied};
use super::data_folder::FolderWatches;
use super::effect::ViewRequest;
use super::jobs::JobStatus;
use super::naming::NamingAction;
use super::notices::{Answer, Goal, Purpose, Question};
use super::preferences::{PreferenceStore, Preferences};
use super::select::SelectAction;
use crate::base::files::folder_of;
use crate::base::language::tr;
use crate::document::recovery::Abandoned;
use crate::session::id::SessionId;
use crate::session::state::Session;
use crate::xml::Encoding;
use closing::{QueueState, SaveQueue, at_risk};
use lock_store::LockStore;
use opener::{Destination, Opener, ToOpen};
use recovery::Recovery;
use std::path::{Path, PathBuf};
use std::task::Waker;
use tabs::Tabs;

pub struct Workspace {
    tabs: Tabs,
    prefs: PreferenceStore,
    locks: LockStore,
    storage: Option<PathBuf>,
    recovery: Option<Recovery>,
    opener: Opener,
    folders: FolderWatches,
    waker: Waker,
    /// To be selected in the set that is being opened.
    image_to_show: Option<String>,
    question: Option<Question>,
    save_queue: Option<SaveQueue>,
    copied: Option<Copied>,
    is_copied_new: bool,
    has_quit: bool,
}

impl Workspace {
    /// `storage` is the folder for settings and recovery files; `None` stores nothing. `waker` is
    /// woken whenever there is something for [`Self::poll`] or [`Self::refresh`] to do.
    pub fn new(storage: Option<PathBuf>, waker: Waker) -> Self {
        let folder = storage.as_ref().map(|storage| storage.join("recovery"));
        Self {
            tabs: Tabs::default(),
            prefs: PreferenceStore::open(storage.as_deref()),
            locks: LockStore::open(storage.as_deref()),
            storage,
            recovery: folder.clone().map(Recovery::new),
            opener: Opener::new(waker.clone(), folder),
            folders: FolderWatches::new(waker.clone()),
            waker,
            image_to_show: None,
            question: None,
            save_queue: None,
            copied: None,
            is_copied_new: false,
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
        self.question.as_ref().or_else(|| self.session()?.notices().question())
    }

    /// What the user is waiting for.
    pub fn job(&self) -> Option<JobStatus<'_>> {
        self.opener.status().or_else(|| self.session()?.job())
    }

    /// Whether there is nothing to wait for or to answer.
    pub fn is_free(&self) -> bool {
        self.is_idle() && self.save_queue.is_none() && self.opener.waiting.is_empty()
    }

    fn is_idle(&self) -> bool {
        self.job().is_none() && self.question().is_none()
    }

    /// Whether anything is being computed that needs no answer first.
    pub fn is_busy(&self) -> bool {
        let has_more_to_do = !self.is_free() && self.question().is_none();
        has_more_to_do || self.session().is_some_and(Session::is_busy)
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Takes in the results of jobs, and goes on with what was waiting for them.
    pub fn poll(&mut self) {
        if let Some(question) =
            self.opener.take_opened(&mut self.tabs, &mut self.recovery, &mut self.folders)
        {
            self.question = Some(question);
        }
        self.tabs.all.iter_mut().for_each(|session| session.poll(&mut self.folders));
        self.take_events();
        self.start_waiting_work();
        if self.is_free()
            && let Some(name) = self.image_to_show.take()
            && let Some(session) = self.tabs.front_mut()
        {
            let id = session.content().iter().find(|(_, it)| *it.name == name).map(|(id, _)| id);
            session.act(SelectAction::GoTo(Vec::from_iter(id)));
        }
        self.store();
    }

    /// Starts writing the settings, the locks and the recovery files, if they have changed.
    pub fn store(&mut self) {
        self.prefs.write_changes();
        self.locks.follow(&mut self.tabs.all);
        if let Some(recovery) = &mut self.recovery {
            recovery.follow(&mut self.tabs);
        }
    }

    /// Brings what is derived from the document in front up to date, or starts to.
    pub fn refresh(&mut self) {
        if let Some(session) = self.tabs.front_mut() {
            session.refresh(self.prefs.current.sort);
        }
        if let Some(Question::Folder(overview)) = &mut self.question {
            overview.refresh(&self.waker);
        }
        // A tab out of sight is marked only for as long as its repaint may have moved something.
        self.tabs.all.iter_mut().for_each(Session::refresh_review);
    }

    /// Loads textures that have changed. Call it when a job would interrupt nothing.
    pub fn follow_textures(&mut self) {
        let idle = self.tabs.all.iter_mut().filter(|session| session.job().is_none());
        idle.for_each(Session::follow_texture);
    }

    pub fn take_view_request(&mut self) -> Option<ViewRequest> {
        self.tabs.front_mut()?.take_view_request()
    }

    /// Text for the system's clipboard, once after each copy.
    pub fn take_copied(&mut self) -> Option<String> {
        std::mem::take(&mut self.is_copied_new).then(|| self.copied_text())?
    }

    /// The text that was copied last.
    pub fn copied_text(&self) -> Option<String> {
        Some(self.copied.as_ref()?.text.to_string())
    }

    /// What pasting this text means. Images that a tab has copied bring their pixels.
    pub fn paste_action(&self, text: String) -> ClipboardAction {
        let copied = self.copied.clone().filter(|copied| copied.has_text(&text));
        copied.map_or(ClipboardAction::PasteText(text), ClipboardAction::PasteCopied)
    }

    /// Gives the action to the session in front.
    pub fn act(&mut self, action: impl Into<Action>) {
        if let Some(session) = self.tabs.front_mut() {
            session.act(action.into());
            self.take_events();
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

    pub fn ask_what_to_open(&mut self, purpose: Purpose) {
        let recent = || Some(folder_of(Path::new(self.prefs().recent.first()?)).to_owned());
        let folder = self.session().map(|session| session.document().folder().to_owned());
        let folder = folder.or_else(recent).or_else(|| std::env::current_dir().ok());
        let suggestion = folder.unwrap_or_default().join("");
        self.question = Some(Question::Path { purpose, suggestion });
    }

    /// In a new tab, or in the one that it has. A folder gives a list of its sets.
    pub fn open(&mut self, path: PathBuf) {
        self.enqueue(ToOpen::File(path, None), Destination::NewTab);
    }

    /// In the place of the tab in front, unless that has been edited.
    pub fn open_instead(&mut self, path: PathBuf) {
        let front = self.session().map(Session::id);
        self.enqueue(
            ToOpen::File(path, None),
            front.map_or(Destination::NewTab, Destination::InsteadOf),
        );
    }

    pub fn open_sample(&mut self) {
        let folder = self.storage.clone().unwrap_or_else(|| std::env::temp_dir().join("atlasbox"));
        self.enqueue(ToOpen::Sample(folder), Destination::NewTab);
    }

    pub fn ask_for_encoding(&mut self) {
        self.question = self.session().map(|session| Question::Encoding {
            path: session.document().path().to_owned(),
            reason: tr!("It is read as {} now.", session.document().header().encoding()),
            open_in: Some(session.id()),
        });
    }

    pub fn follow_language(&mut self) {
        self.tabs.all.iter_mut().for_each(Session::follow_language);
    }

    pub fn save_all(&mut self) {
        self.finish_typing();
        let unsaved = self.tabs.all.iter().filter(|session| session.is_unsaved());
        self.save_queue = Some(SaveQueue::new(unsaved, None, &self.tabs));
        self.start_waiting_work();
    }

    /// Closes, reloads or quits. It asks first if anything would be lost.
    pub fn request(&mut self, goal: Goal) {
        self.finish_typing();
        self.question = closing::about_reviews(&self.tabs, goal);
        if self.question.is_none() {
            self.reach_if_saved(goal);
        }
    }

    /// Gives up the job that the user is waiting for, and the files that were to be opened next.
    pub fn cancel_job(&mut self) {
        if !self.opener.cancel()
            && let Some(session) = self.tabs.front_mut()
        {
            session.cancel_jobs();
        }
    }

    /// Drops every question, and every job that can be cancelled.
    pub fn interrupt(&mut self) {
        (self.question, self.save_queue) = (None, None);
        self.opener.cancel();
        for session in &mut self.tabs.all {
            session.cancel_jobs();
            session.drop_questions();
        }
    }

    pub fn answer(&mut self, answer: Answer) {
        match self.question.take() {
            Some(question) => self.answer_own(question, answer),
            None => self.answer_session(answer),
        }
        self.start_waiting_work();
    }

    fn answer_own(&mut self, question: Question, answer: Answer) {
        match (question, answer) {
            (
                Question::Path { purpose: Purpose::NewFromPictures, .. },
                Answer::Paths { paths, .. },
            ) => self.enqueue(ToOpen::Pictures(paths), Destination::NewTab),
            (Question::Path { .. }, Answer::Paths { paths, .. }) => {
                paths.into_iter().for_each(|path| self.open(path))
            }
            (Question::Encoding { open_in: Some(id), .. }, Answer::Encoding(encoding)) => {
                self.request(Goal::Reopen(id, encoding))
            }
            (Question::Encoding { path, .. }, Answer::Encoding(encoding)) => self
                .opener
                .waiting
                .push_front((ToOpen::File(path, Some(encoding)), Destination::NewTab)),
            (Question::Unsaved { goal, .. }, Answer::Yes) => {
                self.save_queue =
                    Some(SaveQueue::new(at_risk(&self.tabs, goal), Some(goal), &self.tabs))
            }
            (Question::Unsaved { goal, .. }, Answer::Other) => self.reach(goal),
            (Question::Folder(overview), Answer::Set(path, image)) => {
                let root = overview.watch.live.root();
                self.prefs.current.places.remember_data_folder(root, root);
                self.image_to_show = image;
                self.open(path);
            }
            (Question::Revert(id, _), Answer::Yes) => self.reach(Goal::Reload(id)),
            (Question::Unreviewed { tabs, .. }, Answer::Yes) => self.show_tab(tabs[0].0),
            (Question::Unreviewed { goal, .. }, Answer::Other) => self.reach_if_saved(goal),
            (Question::Recover(found), Answer::Yes) => {
                self.opener.restore(found, &self.prefs.current)
            }
            (Question::Recover(found), Answer::Other) => {
                found.into_iter().for_each(Abandoned::discard)
            }
            _ => {}
        }
    }

    fn answer_session(&mut self, answer: Answer) {
        let front = self.session().map(Session::id);
        let others = self.sessions().iter().filter(|it| Some(it.id()) != front);
        let open: Vec<_> = others.filter_map(|it| it.source().map(Path::to_owned)).collect();
        if let Some(session) = self.tabs.front_mut() {
            session.answer(answer, &open);
            self.take_events();
        }
    }

    fn finish_typing(&mut self) {
        self.act(NamingAction::Finish);
    }

    fn enqueue(&mut self, wanted: ToOpen, destination: Destination) {
        self.finish_typing();
        self.opener.waiting.push_back((wanted, destination));
        self.start_waiting_work();
    }

    fn start_waiting_work(&mut self) {
        match self.save_queue.take().map(|queue| queue.advance(&mut self.tabs)) {
            Some(QueueState::Going(queue)) => self.save_queue = Some(queue),
            // It asks again if something was edited while the files were written.
            Some(QueueState::Done(Some(goal))) => self.reach_if_saved(goal),
            Some(QueueState::Done(None) | QueueState::Stopped) | None => {}
        }
        if self.is_idle() && self.save_queue.is_none() {
            self.opener.start_next(&self.tabs, &self.prefs.current);
        }
    }

    fn reach_if_saved(&mut self, goal: Goal) {
        self.question = closing::about_changes(&self.tabs, goal);
        if self.question.is_none() {
            self.reach(goal);
        }
    }

    fn reach(&mut self, goal: Goal) {
        self.locks.follow(&mut self.tabs.all);
        match goal {
            Goal::Close(id) => self.tabs.remove(id),
            Goal::Reload(id) => self.reopen(id, None),
            Goal::Reopen(id, encoding) => self.reopen(id, Some(encoding)),
            Goal::Quit => (self.tabs, self.has_quit) = (Tabs::default(), true),
        }
        self.store();
    }

    fn reopen(&mut self, id: SessionId, encoding: Option<Encoding>) {
        if let Some(session) = self.tabs.get(id) {
            let document = session.document();
            let file = ToOpen::File(document.path().to_owned(), encoding.or(session.encoding()));
            self.opener.waiting.push_front((file, Destination::Tab(id, document.revision())));
            self.start_waiting_work();
        }
    }
}
