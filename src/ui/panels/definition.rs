//! Which of a file's fonts or animations is shown.

use crate::base::files::file_name;
use crate::base::language::t;
use crate::cegui::Definition;
use crate::session::PreviewAction;
use crate::ui::commands::Outbox;
use crate::ui::look::widgets::{drop_down, row};
use egui::{Label, Ui};

pub fn show(ui: &mut Ui, Definition { file, name, choices }: &Definition, out: &mut Outbox) {
    row(ui, t("File"), |ui| {
        ui.add(Label::new(file_name(file)).truncate()).on_hover_text(file.display().to_string())
    });
    if choices.len() > 1 {
        let options = Vec::from_iter(choices.iter().map(|it| (it, it.as_str())));
        let mut chosen = name;
        let has_changed = row(ui, t("Definition"), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            drop_down(ui, t("Definition to show"), &mut chosen, &options)
        });
        if has_changed {
            out.act(PreviewAction::Choose(file.clone(), chosen.clone()));
        }
    }
}
