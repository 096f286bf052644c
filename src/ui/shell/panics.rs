//! Telling the user of a panic on another thread, whose work would otherwise just be missing.

use crate::base::language::{t, tr};
use crate::ui::look::widgets::excerpt;
use egui::{Context, Label, Panel, RichText, Sides, Ui};
use std::sync::{Arc, Mutex, PoisonError};

/// The last one that has not been dismissed, with its place in the code.
#[derive(Default)]
pub struct Panics(Arc<Mutex<Option<String>>>);

impl Panics {
    /// For the whole process. Call it on the window's thread.
    pub fn listen(&self, ctx: &Context) {
        let (last, ctx, window_thread) = (self.0.clone(), ctx.clone(), std::thread::current().id());
        let print = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            print(panic);
            // That thread may hold the context's lock, and will draw nothing more.
            if std::thread::current().id() != window_thread {
                let details = panic.to_string().replace('\n', " ");
                *last.lock().unwrap_or_else(PoisonError::into_inner) = Some(details);
                ctx.request_repaint();
            }
        }));
    }

    pub fn show(&self, ui: &mut Ui) {
        let last = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(details) = last().clone() else { return };
        let text = tr!(
            "Work in the background failed, so what is shown may be incomplete. This is a fault in atlasbox. Your work is still open. ({})",
            excerpt(&details)
        );
        let text = Label::new(RichText::new(text).color(ui.visuals().error_fg_color)).wrap();
        Panel::top("panic").show(ui, |ui| {
            let dismiss = |ui: &mut Ui| {
                if ui.button(t("Dismiss")).clicked() {
                    *last() = None;
                }
            };
            Sides::new().shrink_left().wrap().show(ui, |ui| ui.add(text), dismiss);
        });
    }
}
