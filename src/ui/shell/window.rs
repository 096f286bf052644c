//! The state that keys and commands work on: the workspace, and each tab's view.

use crate::session::{Action, SessionId, Workspace};
use crate::ui::canvas::{GpuTextures, Scene};
use crate::ui::commands::{Tab, TabView};
use crate::ui::dialogs::Dialog;
use egui::Context;
use std::collections::HashMap;

/// What keys and commands work on: the workspace, and how the window shows it.
pub struct Window {
    pub ctx: Context,
    pub workspace: Workspace,
    /// Of the tab in front.
    pub shown: TabView,
    pub pictures: GpuTextures,
    pub dialog: Option<Dialog>,
    front: Option<SessionId>,
    behind: HashMap<SessionId, TabView>,
}

impl Window {
    pub fn new(ctx: &Context, workspace: Workspace) -> Self {
        Self {
            ctx: ctx.clone(),
            workspace,
            shown: TabView::default(),
            pictures: GpuTextures::default(),
            dialog: None,
            front: None,
            behind: HashMap::new(),
        }
    }

    pub fn tab(&self) -> Option<Tab<'_>> {
        let Self { workspace, shown, pictures, .. } = self;
        Some(Tab { session: workspace.session()?, shown, pictures, prefs: workspace.prefs() })
    }

    pub fn scene(&self) -> Option<Scene<'_>> {
        Some(Scene { session: self.workspace.session()?, view: &self.shown.view })
    }

    /// Whether there is nothing to wait for or to answer.
    pub fn is_free(&self) -> bool {
        self.workspace.is_free() && self.dialog.is_none()
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        self.workspace.act(action);
    }

    pub fn cancel_gesture(&mut self) {
        let (Some(session), TabView { view, toolbox, .. }) =
            (self.workspace.session(), &mut self.shown)
        else {
            return;
        };
        if let Some(action) = toolbox.cancel(Scene { session, view }) {
            self.act(action);
        }
    }

    /// Takes up the view of whichever tab is in front now.
    pub fn sync_front_tab(&mut self) {
        let front = self.workspace.session().map(|session| session.id());
        if front != self.front {
            let next = front.and_then(|id| self.behind.remove(&id)).unwrap_or_default();
            let mut last = std::mem::replace(&mut self.shown, next);
            // Nothing that was under way may go on in the other tab.
            last.toolbox.reset();
            last.hides_boxes ^= last.peek.take().is_some();
            egui::Popup::close_all(&self.ctx);
            self.ctx.stop_dragging();
            self.behind.extend(std::mem::replace(&mut self.front, front).map(|id| (id, last)));
        }
        let sessions = self.workspace.sessions();
        self.behind.retain(|&id, _| sessions.iter().any(|session| session.id() == id));
    }
}
