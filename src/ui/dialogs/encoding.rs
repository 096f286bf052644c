//! Naming the encoding that an imageset is read in.

use super::{Answer, Dialog, USUAL_WIDTH, buttons, window};
use crate::ui::editor::Editor;
use crate::ui::files::Then;
use crate::xml::Encoding;
use std::path::{Path, PathBuf};

pub struct EncodingPrompt {
    path: PathBuf,
    reason: String,
    chosen: Option<Encoding>,
    /// Whether the question about unsaved work is still to be asked.
    is_open_now: bool,
}

impl EncodingPrompt {
    pub fn new(path: &Path, reason: String, is_open_now: bool) -> Self {
        Self { path: path.to_owned(), reason, chosen: None, is_open_now }
    }

    pub fn show(mut self, editor: &mut Editor) {
        let answer = window(&editor.ctx, "Which encoding is it in?", USUAL_WIDTH, |ui| {
            ui.label(&self.reason);
            ui.add_space(4.0);
            for (encoding, used_for) in Encoding::COMMON {
                ui.radio_value(
                    &mut self.chosen,
                    Some(encoding),
                    format!("{used_for} ({encoding})"),
                );
            }
            ui.weak("It will be saved in the encoding that you choose.");
            buttons(ui, &["Open", "Cancel"], self.chosen.is_some(), false)
        });
        match (answer, self.chosen) {
            (None, _) => editor.dialog = Some(Dialog::Encoding(self)),
            (Some(Answer::Main), Some(encoding)) if self.is_open_now => {
                editor.leave(Then::OpenAs(self.path, encoding));
            }
            (Some(Answer::Main), Some(encoding)) => editor.go_on(Then::OpenAs(self.path, encoding)),
            _ => {}
        }
    }
}
