//! Waiting for the system's file dialog.

use super::modal::{buttons, modal};
use super::system_dialog::{self, QUICKEST_CANCEL, SystemAnswer};
use crate::base::language::t;
use crate::session::{Answer, Poll, Purpose, Worker};
use crate::ui::look::repaint;
use egui::Context;
use std::path::PathBuf;
use std::time::Instant;

pub struct Picker {
    choice: Worker<SystemAnswer>,
    started: Instant,
}

pub enum Picked {
    Answer(Answer),
    /// The system has no dialog, or the user can't find it.
    TypeInstead,
}

impl Picker {
    pub fn start(ctx: &Context, dialog: rfd::FileDialog, purpose: Purpose, start: PathBuf) -> Self {
        let choose = move |_: &_| system_dialog::choose(dialog, purpose, &start);
        Self { choice: Worker::start(&repaint::waker(ctx), choose), started: Instant::now() }
    }

    pub fn may_be_missing(&self) -> bool {
        self.started.elapsed() < QUICKEST_CANCEL
    }

    pub fn poll(&self, ctx: &Context) -> Option<Picked> {
        match self.choice.poll() {
            Poll::Done(SystemAnswer::Paths(paths)) => {
                Some(Picked::Answer(Answer::Paths { paths, may_replace: true }))
            }
            Poll::Done(SystemAnswer::Cancelled) => Some(Picked::Answer(Answer::Cancel)),
            Poll::Done(SystemAnswer::Failed) | Poll::Panicked => Some(Picked::TypeInstead),
            Poll::Running if self.may_be_missing() => {
                ctx.request_repaint_after(QUICKEST_CANCEL);
                None
            }
            Poll::Running => modal(ctx, t("Choose in the file dialog"), 320.0, |ui| {
                ui.label(t("It may be behind this window."));
                buttons(ui, &[t("Type a Path Instead")], true, true).map(|_| Picked::TypeInstead)
            }),
        }
    }
}
