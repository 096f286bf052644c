//! Questions and messages that must be answered before work goes on.

pub mod batch_rename;
pub mod encoding;
pub mod path;
mod questions;
mod shortcuts;

use super::editor::Editor;
use super::exporting::Export;
use super::files::Then;
use super::widgets::main_button;
use crate::document::Edit;
use crate::document::recovery::Abandoned;
use crate::imageset::Format;
use batch_rename::BatchRename;
use egui::{Align, Context, Frame, Id, Key, Layout, Modal, Modifiers, ProgressBar, Ui};
use path::PathPrompt;
use std::path::PathBuf;

const USUAL_WIDTH: f32 = 420.0;

pub enum Dialog {
    Message {
        title: String,
        text: String,
    },
    Unsaved(Then),
    /// Saving `imageset` would replace `file`, which is that or its side file. `was_ours` says that
    /// it is the one that was opened, and has changed since.
    Replace {
        file: PathBuf,
        was_ours: bool,
        imageset: PathBuf,
        then: Then,
    },
    ReplaceExport {
        export: Export,
        path: PathBuf,
        files: Vec<PathBuf>,
    },
    Convert {
        format: Format,
        edit: Edit,
        notes: Vec<String>,
    },
    Recover(Box<Abandoned>),
    Encoding(encoding::EncodingPrompt),
    Path(PathPrompt),
    Rename(Box<BatchRename>),
    Shortcuts,
}

impl Dialog {
    /// Whether it has a field that is still to be given the keys.
    pub fn is_opening(&self) -> bool {
        match self {
            Self::Path(prompt) => prompt.is_opening,
            Self::Rename(rename) => rename.is_opening,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    /// The first button.
    Main,
    /// The button between the first and the last.
    Other,
    /// The last button, or Escape.
    Cancel,
}

pub fn show(editor: &mut Editor) {
    let Some(dialog) = editor.dialog.take() else { return };
    match dialog {
        Dialog::Path(prompt) => prompt.show(editor),
        Dialog::Encoding(prompt) => prompt.show(editor),
        Dialog::Rename(rename) => rename.show(editor),
        Dialog::Shortcuts => shortcuts::show(editor),
        question => questions::show(editor, question),
    }
}

fn window<R>(ctx: &Context, title: &str, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::popup(&ctx.global_style()).inner_margin(16.0);
    let shown = Modal::new(Id::unique(("dialog", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 60.0));
        ui.heading(title);
        ui.add_space(6.0);
        content(ui)
    });
    shown.inner
}

/// Enter stands for the first button unless `is_risky`: what destroys work takes a click.
fn buttons(ui: &mut Ui, labels: &[&str], is_allowed: bool, is_risky: bool) -> Option<Answer> {
    ui.add_space(10.0);
    let last = labels.len() - 1;
    let mut answer = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (index, &label) in labels.iter().enumerate().rev() {
                let button = if index == 0 && !is_risky {
                    main_button(label)
                } else {
                    egui::Button::new(label)
                };
                if ui
                    .add_enabled(is_allowed || index > 0, button.min_size(egui::vec2(76.0, 26.0)))
                    .clicked()
                {
                    answer = Some(if index == last {
                        Answer::Cancel
                    } else if index == 0 {
                        Answer::Main
                    } else {
                        Answer::Other
                    });
                }
            }
        });
    });
    let is_pressed =
        |key| !ui.is_sizing_pass() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    answer.or_else(|| is_pressed(Key::Escape).then_some(Answer::Cancel)).or_else(|| {
        (is_allowed && !is_risky && is_pressed(Key::Enter)).then_some(if last == 0 {
            Answer::Cancel
        } else {
            Answer::Main
        })
    })
}

/// True if the user cancels.
pub fn progress(ctx: &Context, title: &str, fraction: f32, can_cancel: bool) -> bool {
    window(ctx, title, 320.0, |ui| {
        ui.add(ProgressBar::new(fraction).desired_height(10.0)).accessible_name("Progress");
        can_cancel && buttons(ui, &["Cancel"], true, true).is_some()
    })
}

/// True if the user would rather type the path.
pub fn waiting_for_picker(ctx: &Context) -> bool {
    window(ctx, "Choose in the file dialog", 320.0, |ui| {
        ui.label("It may be behind this window.");
        buttons(ui, &["Type a Path Instead"], true, true).is_some()
    })
}
