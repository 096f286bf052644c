//! The undo steps, under the canvas.

use super::drawer;
use crate::base::language::t;
use crate::session::{EditAction, NamingAction, PreviewAction, Session};
use crate::ui::commands::{Command, Outbox};
use crate::ui::look::{widgets, words};
use egui::{Button, Id, RichText, ScrollArea, Ui, vec2};

const ROW_HEIGHT: f32 = 22.0;

pub fn show(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    drawer::head(ui, t("Undo History"), Command::History, out, |_| {});
    let (kinds, position) = session.document().steps();
    let labels = Vec::from_iter([t("Initial state")].into_iter().chain(kinds.map(words::edit)));
    let id = Id::unique(("history", session.id()));
    let reveal = widgets::has_changed(ui, id.with("followed"), position).then_some(position);
    widgets::long_list(
        ui,
        (id, ScrollArea::vertical()),
        (labels.len(), ROW_HEIGHT),
        reveal,
        |ui, at| {
            let text = RichText::new(if at == 0 {
                labels[0].into()
            } else {
                format!("{at}. {}", labels[at])
            });
            let text = if at > position { text.weak() } else { text };
            if ui
                .add(
                    Button::selectable(at == position, text)
                        .min_size(vec2(ui.available_width(), ROW_HEIGHT)),
                )
                .clicked()
            {
                out.act(PreviewAction::Close);
                out.act(NamingAction::AbandonRun);
                out.act(EditAction::GoToStep(at));
            }
        },
    );
}
