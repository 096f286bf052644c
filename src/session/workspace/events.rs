//! What the workspace does about its sessions' events, most of which concern other tabs.

use super::Workspace;
use super::opener::{Destination, ToOpen};
use crate::base::files::{file_name, same_file};
use crate::base::language::{t, tr};
use crate::session::data_folder::FolderAction;
use crate::session::effect::Effect;
use crate::session::event::Event;
use crate::session::id::SessionId;
use crate::session::save::SaveAction;
use crate::session::state::Session;

impl Workspace {
    pub(super) fn take_events(&mut self) {
        let events = self.tabs.all.iter_mut().map(|session| (session.id(), session.take_events()));
        for (sender, events) in Vec::from_iter(events) {
            events.into_iter().for_each(|event| self.handle(sender, event));
        }
    }

    fn handle(&mut self, sender: SessionId, event: Event) {
        match event {
            Event::Copied(copied) => (self.copied, self.is_copied_new) = (Some(copied), true),
            Event::Remember(what) => self.prefs.current.remember(what),
            Event::Open(files) => {
                let files = files.into_iter().map(|file| ToOpen::File(file, None));
                self.opener.waiting.extend(files.map(|file| (file, Destination::NewTab)));
            }
            Event::OpenDefinition(file, name) => {
                let encoding = self.tabs.get(sender).and_then(Session::encoding);
                let wanted = ToOpen::Definition(file, name, encoding);
                self.opener.waiting.push_back((wanted, Destination::NewTab));
            }
            Event::MoveTo(path) => {
                let is_in_the_way = |it: &Session| {
                    it.id() != sender && it.is_unsaved() && it.document().is_at(&path)
                };
                let next = match self.tabs.all.iter().any(is_in_the_way) {
                    true => Effect::alert(
                        t("The images can't be moved"),
                        tr!("{} has changes that are not saved. Save it first.", file_name(&path)),
                    ),
                    false => SaveAction::SaveThen(FolderAction::MoveTo(path).into()).into(),
                };
                if let Some(session) = self.tabs.show(sender) {
                    session.act(next);
                }
            }
            Event::SetsChanged(paths) => {
                // A tab with work of its own is asked about when it is saved.
                let is_stale = |it: &&Session| {
                    !it.is_unsaved() && paths.iter().any(|path| it.document().is_at(path))
                };
                let mut stale = Vec::from_iter(self.tabs.all.iter().filter(is_stale));
                // The last one comes to the front.
                stale.sort_by_key(|it| it.id() == sender);
                self.opener.waiting.extend(stale.into_iter().map(|it| {
                    let (document, path) = (it.document(), it.document().path().to_owned());
                    (
                        ToOpen::File(path, it.encoding()),
                        Destination::Tab(it.id(), document.revision()),
                    )
                }));
            }
            Event::TextureSaved(path, pixels) => {
                for other in self.tabs.all.iter_mut().filter(|other| other.id() != sender) {
                    if other.texture().path().is_some_and(|shown| same_file(shown, &path)) {
                        other.expect_texture(pixels.clone());
                    }
                }
            }
        }
    }
}
