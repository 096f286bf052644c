//! One recovery file for each tab with unsaved work, and none for any other.

use super::tabs::Tabs;
use crate::base::language::tr;
use crate::document::recovery::{Claim, RecoveryWriter};
use crate::session::effect::Effect;
use crate::session::id::SessionId;
use crate::session::state::Session;
use std::collections::HashMap;
use std::path::PathBuf;

pub struct Recovery {
    writer: RecoveryWriter,
    /// The revision that each tab's file holds.
    kept: HashMap<SessionId, u64>,
}

impl Recovery {
    pub fn new(folder: PathBuf) -> Self {
        Self { writer: RecoveryWriter::new(folder), kept: HashMap::new() }
    }

    /// `copy` holds the tab as it has just been restored.
    pub fn adopt(&mut self, session: &Session, copy: Claim) {
        self.writer.adopt(session.id().0, copy);
        self.kept.insert(session.id(), session.document().revision());
    }

    pub fn follow(&mut self, tabs: &mut Tabs) {
        let is_at_risk = |id| tabs.get(id).is_some_and(|session| session.document().is_modified());
        for (id, _) in self.kept.extract_if(|&id, _| !is_at_risk(id)) {
            self.writer.forget(id.0);
        }
        for session in tabs.all.iter().filter(|session| session.document().is_modified()) {
            let revision = session.document().revision();
            if self.kept.insert(session.id(), revision) != Some(revision) {
                self.writer.keep(session.id().0, session.document());
            }
        }
        if let (Some(error), Some(session)) = (self.writer.failure(), tabs.front_mut()) {
            let warning = tr!("No recovery copy is being kept, so save often. {error}", error);
            session.act(Effect::Tell(warning));
        }
    }
}
