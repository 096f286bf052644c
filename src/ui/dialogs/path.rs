//! Typing a path, where the system has no file dialog or the user prefers to.

use super::completion::{common_start, entries_for};
use super::modal::{buttons, modal};
use crate::base::files::{file_name, folder_of};
use crate::base::language::{t, tr};
use crate::session::{Answer, Cached, Purpose};
use crate::ui::look::{repaint, widgets, words};
use egui::{Button, Context, Id, Key, Modifiers, TextEdit, Ui};
use std::path::{Path, PathBuf};

const MOST_OFFERED: usize = 6;

pub struct PathPrompt {
    purpose: Purpose,
    text: String,
    /// The folder that a relative path starts from.
    folder: PathBuf,
    /// For the text so far. A folder may be on a slow drive.
    offers: Cached<String, Vec<String>>,
    /// Tab was pressed, and the offers may still be to come.
    wants_completion: bool,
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
        Self {
            purpose,
            text,
            folder: folder.to_owned(),
            offers: Cached::default(),
            wants_completion: false,
            is_opening: true,
        }
    }

    /// Windows' "Copy as path" adds quotes.
    fn path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches('"');
        match (text.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(text),
        }
    }

    pub fn is_completing(&self) -> bool {
        self.wants_completion
    }

    fn offer(&mut self, ui: &mut Ui, field: Id) {
        let start = self.text.rfind(std::path::is_separator).map_or(0, |at| at + 1);
        let (path, typed) = (self.path(), self.text[start..].to_owned());
        self.offers.update(&repaint::waker(ui.ctx()), self.text.clone(), || {
            move |_: &_| {
                entries_for(if typed.is_empty() { &path } else { folder_of(&path) }, &typed)
            }
        });
        let current = self.offers.get_for(&self.text);
        let mut chosen = current
            .filter(|_| std::mem::take(&mut self.wants_completion))
            .and_then(|it| common_start(it));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.set_height((MOST_OFFERED + 1) as f32 * ui.spacing().interact_size.y);
            let offers = self.offers.get().map_or(&[][..], Vec::as_slice);
            for name in offers.iter().take(MOST_OFFERED) {
                if ui.add(Button::selectable(false, name).truncate()).clicked() {
                    chosen = Some(name.clone());
                }
            }
            match offers.len() {
                0 => {}
                1..=MOST_OFFERED => _ = ui.weak(t("Tab completes.")),
                all => _ = ui.weak(tr!("And {} more. Tab completes.", all - MOST_OFFERED)),
            }
        });
        if let Some(name) = chosen {
            self.text.replace_range(start.., &name);
            widgets::focus_at_end(ui.ctx(), field, &self.text);
        }
    }

    pub fn show(&mut self, ctx: &Context) -> Option<Answer> {
        let ((title, action), id) = (words::purpose(self.purpose), Id::unique("path"));
        let answer = modal(ctx, title, 520.0, |ui| {
            ui.weak(tr!("Type a full path, or one relative to {}", self.folder.display()));
            if self.is_opening && !ui.is_sizing_pass() {
                self.is_opening = false;
                widgets::focus_and_select(ui.ctx(), id, &self.text);
            }
            self.wants_completion |=
                ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab));
            ui.add(
                TextEdit::singleline(&mut self.text)
                    .id(id)
                    .return_key(None)
                    .lock_focus(true)
                    .desired_width(f32::INFINITY),
            )
            .accessible_name(t("Path"));
            self.offer(ui, id);
            buttons(ui, &[action, t("Cancel")], !self.text.trim().is_empty(), false)
        });
        Some(match answer? {
            Answer::Yes => Answer::Paths { paths: vec![self.path()], may_replace: false },
            other => other,
        })
    }
}
