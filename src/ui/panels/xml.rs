//! The text that will be saved, with the selection's lines marked.

use crate::base::files::file_name;
use crate::ui::command::Command;
use crate::ui::editor::Shared;
use crate::ui::widgets::{self, drawer_head, excerpt};
use crate::ui::workspace::Workspace;
use egui::{Button, Id, RichText, ScrollArea, TextWrapMode, Ui};

const LINE_HEIGHT: f32 = 18.0;

pub fn show(ui: &mut Ui, work: &mut Workspace, shared: &mut Shared) {
    drawer_head(ui, &file_name(work.document.path()), Command::Xml, shared, |_| {});
    let Some(analysis) = work.analysis.get() else { return };
    let (selection, mut chosen) = (&work.document.selection, None);
    let mut scroll = ScrollArea::both().id_salt("xml").auto_shrink(false);
    let state = (selection.revision(), analysis.owners.len());
    if ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(Id::unique("xml followed")), state)
    }) != state
        && let Some(line) = selection
            .primary()
            .and_then(|id| analysis.owners.iter().position(|&owner| owner == Some(id)))
    {
        scroll = widgets::scrolled_to_row(ui, scroll, "xml", line, LINE_HEIGHT);
    }
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.y, spacing.button_padding.y, spacing.interact_size.y) =
        (0.0, 0.0, LINE_HEIGHT);
    let digits = analysis.owners.len().to_string().len();
    let shown = scroll.show_rows(ui, LINE_HEIGHT, analysis.owners.len(), |ui, lines| {
        for index in lines {
            let (owner, line) = (analysis.owners[index], excerpt(analysis.line(index)));
            let text = RichText::new(format!("{:digits$}  {line}", index + 1)).monospace();
            let is_marked = owner.is_some_and(|id| selection.contains(id));
            if ui.add(Button::selectable(is_marked, text).wrap_mode(TextWrapMode::Extend)).clicked()
            {
                chosen = owner;
            }
        }
    });
    widgets::remember_scroll(ui, "xml", shown.state.clamped_offset().y);
    chosen.into_iter().for_each(|id| work.go_to(id));
}
