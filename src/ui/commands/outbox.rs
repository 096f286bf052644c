//! The queue of actions and requests that panels send to the shell.

use super::command::Command;
use crate::document::Edit;
use crate::geometry::Rect;
use crate::session::{Action, EditAction, SessionId};
use crate::ui::look::words;
use egui::{ColorImage, Response, Ui};
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

/// What is done once nothing else is running, in the order in which it was asked for.
pub enum Request {
    Run(Command),
    Open(PathBuf),
    /// In the place of the tab in front, unless that has been edited.
    OpenInstead(PathBuf),
    Drop(Vec<PathBuf>),
    Paste(String),
    PastePicture(Arc<ColorImage>),
    ShowTab(SessionId),
    CloseTab(SessionId),
    ZoomTo(Rect),
    /// In percent.
    FillOpacity(u8),
}

/// What the panels send. They change nothing themselves.
#[derive(Default)]
pub struct Outbox {
    /// For the session in front, before this frame ends.
    pub actions: Vec<Action>,
    pub requests: VecDeque<Request>,
}

impl Outbox {
    pub fn act(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    pub fn apply(&mut self, edit: Edit) {
        self.act(EditAction::make(|_| edit));
    }

    pub fn ask(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    pub fn run(&mut self, command: Command) {
        self.ask(Request::Run(command));
    }

    /// Gives a control the command's tooltip, and runs the command when it is clicked.
    pub fn bind(&mut self, control: Response, command: Command) {
        let describe = |ui: &mut Ui| {
            let (spec, is_mac) = (command.spec(), ui.ctx().os().is_mac());
            let keys = spec.shortcuts.first().map(|keys| words::shortcut(keys, is_mac));
            ui.strong(keys.map_or(spec.label.clone(), |keys| format!("{}   ({keys})", spec.label)));
            if !spec.help.is_empty() {
                ui.label(spec.help);
            }
        };
        if control.on_hover_ui(describe).on_disabled_hover_ui(describe).clicked() {
            self.run(command);
        }
    }
}
