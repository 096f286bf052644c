//! The text that will be saved, with the selection's lines marked.

use super::drawer;
use crate::base::files::file_name;
use crate::session::{SelectAction, Session};
use crate::ui::commands::{Command, Outbox};
use crate::ui::look::widgets::{self, excerpt};
use egui::{Button, Id, RichText, ScrollArea, TextWrapMode, Ui};

const LINE_HEIGHT: f32 = 18.0;

pub fn show(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    drawer::head(ui, &file_name(session.document().path()), Command::Xml, out, |_| {});
    let Some(analysis) = session.analyses().problems() else { return };
    let (id, selection) = (Id::unique(("xml", session.id())), session.selection());
    let lines = analysis.owners.len();
    let follows = widgets::has_changed(ui, id.with("followed"), (selection.revision(), lines));
    let line_of = |id| analysis.owners.iter().position(|&owner| owner == Some(id));
    let reveal = selection.primary().filter(|_| follows).and_then(line_of);
    let spacing = ui.spacing_mut();
    (spacing.button_padding.y, spacing.interact_size.y) = (0.0, LINE_HEIGHT);
    let digits = lines.to_string().len();
    widgets::long_list(ui, (id, ScrollArea::both()), (lines, LINE_HEIGHT), reveal, |ui, index| {
        let (owner, line) = (analysis.owners[index], excerpt(analysis.line(index)));
        let text = RichText::new(format!("{:digits$}  {line}", index + 1)).monospace();
        let is_marked = owner.is_some_and(|id| selection.contains(id));
        if ui.add(Button::selectable(is_marked, text).wrap_mode(TextWrapMode::Extend)).clicked()
            && let Some(id) = owner
        {
            out.act(SelectAction::GoTo(vec![id]));
        }
    });
}
