//! Typing a path, where the system has no file dialog or the user prefers to.

use super::modal::{buttons, modal};
use crate::base::files::{file_name, folder_of};
use crate::session::{Answer, Purpose};
use crate::ui::look::{widgets, words};
use egui::{Context, Id, TextEdit};
use std::path::{Path, PathBuf};

pub struct PathPrompt {
    purpose: Purpose,
    text: String,
    /// The folder that a relative path starts from.
    folder: PathBuf,
    pub is_opening: bool,
}

impl PathPrompt {
    /// `suggestion` is a file, or a folder that ends in a separator.
    pub fn new(purpose: Purpose, suggestion: &Path) -> Self {
        let is_folder = suggestion.to_string_lossy().ends_with(std::path::is_separator);
        let (folder, text) = match is_folder {
            true => (suggestion, String::new()),
            false => (folder_of(suggestion), file_name(suggestion)),
        };
        Self { purpose, text, folder: folder.to_owned(), is_opening: true }
    }

    /// Windows' "Copy as path" adds quotes.
    fn path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches('"');
        match (text.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(text),
        }
    }

    pub fn show(&mut self, ctx: &Context) -> Option<Answer> {
        let ((title, action), id) = (words::purpose(self.purpose), Id::unique("path"));
        let answer = modal(ctx, title, 520.0, |ui| {
            ui.weak(format!("Type a whole path, or one from {}", self.folder.display()));
            if self.is_opening && !ui.is_sizing_pass() {
                self.is_opening = false;
                widgets::focus_and_select(ui.ctx(), id, &self.text);
            }
            ui.add(
                TextEdit::singleline(&mut self.text)
                    .id(id)
                    .return_key(None)
                    .desired_width(f32::INFINITY),
            )
            .accessible_name("Path");
            buttons(ui, &[action, "Cancel"], !self.text.trim().is_empty(), false)
        });
        Some(match answer? {
            Answer::Yes => Answer::Paths { paths: vec![self.path()], may_replace: false },
            other => other,
        })
    }
}
