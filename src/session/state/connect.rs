//! Connects the parts of a session: hands each action to its part, and carries out the effects.

use super::Session;
use crate::base::language::t;
use crate::document::Direction;
use crate::session::action::Action;
use crate::session::data_folder::{FolderAction, FolderWatches};
use crate::session::edit::{Checks, EditAction, LARGE_SET};
use crate::session::effect::{CHANGED_MEANWHILE, Effect, ViewRequest};
use crate::session::event::Event;
use crate::session::link::{LinkAction, OpenPage};
use crate::session::naming::NamingAction;
use crate::session::notices::{Answer, Banner};
use crate::session::preferences::Sort;
use crate::session::preview::PreviewAction;
use crate::session::{clipboard, export, naming, pictures, preview, save};
use crate::texture::Texture;
use std::path::PathBuf;
use std::sync::Arc;

impl Session {
    /// Carries out an action or an effect, and all that follows from it at once.
    pub(in crate::session) fn act(&mut self, effect: impl Into<Effect>) {
        self.carry_out(effect.into());
        self.carry_out(self.naming.follow_selection(self.selection(), &self.list));
    }

    fn dispatch(&mut self, action: Action) -> Effect {
        if action.needs_current_rows() || self.content().len() < LARGE_SET {
            self.list.catch_up(&self.document);
        }
        let (document, list, usage) = (&self.document, &self.list, self.folder.usage());
        let selection = &document.selection;
        match action {
            Action::Clipboard(action) => {
                clipboard::update(action, self.snapshot(), document, list, usage)
            }
            Action::Edit(EditAction::Undo)
                if self.folder.has_rewrite(Direction::Back, document) =>
            {
                FolderAction::Travel(Direction::Back).into()
            }
            Action::Edit(EditAction::Redo)
                if self.folder.has_rewrite(Direction::Forward, document) =>
            {
                FolderAction::Travel(Direction::Forward).into()
            }
            Action::Edit(action) => {
                let (art, is_reviewing) = (self.texture.art(), self.texture.review().is_some());
                let (revision, is_saved) =
                    (document.revision(), matches!(action, EditAction::MarkSaved(_)));
                let effect = self.editing.update(
                    action,
                    &mut self.document,
                    Checks { usage, art, is_reviewing },
                );
                let outdated = Effect::HideBanners(|banner| matches!(banner, Banner::Dropped(_)));
                outdated
                    .only_if(revision != self.document.revision())
                    .and(effect)
                    .and(Effect::from(LinkAction::Saved).only_if(is_saved))
            }
            Action::Export(action) => {
                export::update(action, document, self.texture.path(), self.folder.root())
            }
            Action::Folder(action) => self.folder.update(action, document, self.encoding),
            Action::Link(action) => self.link.update(action, document, &self.texture, &self.folder),
            Action::List(action) => self.list.update(action, document, self.editing.locks()),
            // A naming run and a preview each end the other.
            Action::Naming(action) => {
                let starts = matches!(action, NamingAction::StartRun { .. });
                let now = &self.snapshot();
                let effect =
                    self.naming.update(action, naming::Inputs { now, selection, list, usage });
                Effect::from(PreviewAction::Close).only_if(starts).and(effect)
            }
            Action::Preview(action) => {
                let (now, edited_endings) = (&self.snapshot(), self.naming.edited_endings());
                let inputs = preview::Inputs {
                    now,
                    document,
                    data_folder: self.folder.root(),
                    selection,
                    list,
                    usage,
                    edited_endings,
                    linked_packing: self.link.packing(),
                };
                let effect = self.previews.update(action, inputs);
                Effect::from(NamingAction::AbandonRun)
                    .only_if(self.operation().is_some())
                    .and(effect)
            }
            Action::Picture(action) => {
                pictures::update(action, document, &self.texture, &self.folder)
            }
            Action::Review(action) if self.texture.review().is_some() => {
                self.texture.update_review(action)
            }
            Action::Review(action) => {
                self.link.update_review(action, OpenPage::of(document, &self.texture, &self.folder))
            }
            Action::Save(action) => save::update(action, document, &self.texture, &self.folder),
            Action::Select(action) => {
                let content = document.content().clone();
                self.selecting.update(action, &mut self.document.selection, &content)
            }
            Action::Skin(action) => {
                self.skins.update(action, document, &self.folder, self.encoding)
            }
            Action::Texture(action) => self.texture.update(action, document),
            Action::ToggleUncovered => {
                self.analyses.toggle_uncovered();
                Effect::None
            }
            Action::DismissBanner => {
                self.notices.dismiss_banner();
                Effect::None
            }
            Action::Tell(message) => message.map_or(Effect::ClearMessage, Effect::Tell),
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        let mut pending = vec![effect];
        while let Some(effect) = pending.pop() {
            match effect {
                Effect::None => {}
                Effect::Sequence(both) => pending.extend(both.into_iter().rev()),
                Effect::Act(action) => pending.push(self.dispatch(*action)),
                Effect::Tell(message) => self.notices.set_message(Some(message)),
                Effect::ClearMessage => self.notices.set_message(None),
                Effect::Ask(question, then) => self.notices.ask(*question, then),
                Effect::ShowBanner(banner) => self.notices.show_banner(banner),
                Effect::HideBanners(is_outdated) => self.notices.hide_banners(is_outdated),
                Effect::View(request) => self.view_request = Some(request),
                Effect::Job { title, can_cancel, work } => {
                    let now = self.snapshot();
                    self.jobs.start(title, can_cancel, move |progress| work(&now, progress));
                }
                // Behind another job, such as a save, the result would come too late to hold.
                Effect::Compute(work)
                    if self.content().len() < LARGE_SET || self.job().is_some() =>
                {
                    pending.push(work(&self.snapshot()))
                }
                Effect::Compute(work) => {
                    pending.push(Effect::document_job(t("Working"), |now, _| work(now)))
                }
                Effect::AtRevision(revision, effect) if revision == self.document.revision() => {
                    pending.push(*effect)
                }
                Effect::AtRevision(..) => pending.push(Effect::tell(t(CHANGED_MEANWHILE))),
                Effect::Workspace(event) => self.events.push(event),
            }
        }
    }

    /// `open` lists the files of the other tabs.
    pub(in crate::session) fn answer(&mut self, answer: Answer, open: &[PathBuf]) {
        let effect = self.notices.answer(answer, open);
        self.carry_out(effect);
    }

    /// Takes in the results of jobs.
    pub(in crate::session) fn poll(&mut self, watches: &mut FolderWatches) {
        while let Some(result) = self.jobs.take_finished() {
            self.carry_out(
                result.unwrap_or_else(|panic| Effect::ask(panic.into(), |_| Effect::None)),
            );
        }
        self.folder.connect(watches, self.encoding);
    }

    /// Brings everything that is derived from the document up to date, or starts to.
    pub(in crate::session) fn refresh(&mut self, sort: Sort) {
        let (now, selection) = (self.snapshot(), &self.document.selection);
        // In the middle of a save, the folder is ahead of the document.
        if self.job().is_none() {
            self.folder.refresh(&self.waker, &self.document);
            self.skins.refresh(&self.waker, &now, &self.document, &self.folder);
        }
        self.list.refresh(&self.waker, &self.document, sort, self.folder.numbered_usage());
        self.analyses.refresh(&self.waker, &now, selection.revision(), self.texture.state());
        let mut effect = self.previews.refresh(&self.waker, &now, selection);
        if self.job().is_none() {
            let page = || OpenPage::of(&self.document, &self.texture, &self.folder);
            effect = effect.and(self.link.refresh(&self.waker, &now, &self.document, page));
        }
        self.carry_out(effect);
    }

    pub(in crate::session) fn refresh_review(&mut self) {
        let effect = self.texture.refresh_review();
        self.carry_out(effect);
    }

    pub(in crate::session) fn follow_texture(&mut self) {
        let effect = self.texture.follow_file(&self.document);
        self.carry_out(effect);
    }

    /// Another tab has saved these pixels to this session's texture.
    pub(in crate::session) fn expect_texture(&mut self, pixels: Arc<Texture>) {
        self.texture.expect(pixels);
    }

    /// Computes again whatever holds text in the old language.
    pub(in crate::session) fn follow_language(&mut self) {
        self.notices.set_message(None);
        self.analyses.invalidate();
        self.previews.invalidate();
        self.folder.invalidate();
        self.skins.invalidate();
    }

    pub(in crate::session) fn cancel_jobs(&mut self) {
        self.jobs.cancel();
    }

    pub(in crate::session) fn drop_questions(&mut self) {
        self.notices.drop_questions();
    }

    pub(in crate::session) fn take_view_request(&mut self) -> Option<ViewRequest> {
        self.view_request.take()
    }

    pub(in crate::session) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}
