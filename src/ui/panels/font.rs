//! The settings of a pixmap font, and a line of text in it.

use super::operations::send_if_changed;
use super::{definition, picture};
use crate::base::language::t;
use crate::geometry::Rect;
use crate::session::{FontDraft, Operation};
use crate::ui::commands::{Focus, Outbox, Tab};
use crate::ui::look::theme;
use crate::ui::look::widgets::{self, number, row};
use egui::{Id, TextEdit, Ui};

/// Of the font's own characters, until a sample is typed.
const SAMPLE_LENGTH: usize = 8;

pub fn show(ui: &mut Ui, draft: &FontDraft, tab: Tab<'_>, out: &mut Outbox) {
    let FontDraft { mut settings, mut sample, .. } = draft.clone();
    ui.strong(t("Pixmap Font"));
    draft.definition.iter().for_each(|it| definition::show(ui, it, out));
    ui.weak(t("Type the characters in reading order. A space skips a box."));
    let id = Id::unique("characters");
    if tab.shown.focus == Some(Focus::Operation) {
        widgets::focus_and_select(ui.ctx(), id, &settings.characters);
    }
    egui::ScrollArea::vertical().id_salt(id).max_height(90.0).show(ui, |ui| {
        let field =
            TextEdit::multiline(&mut settings.characters).id(id).return_key(None).desired_rows(2);
        ui.add(field.desired_width(f32::INFINITY)).accessible_name(t("Characters"));
    });
    let own = String::from_iter(settings.characters.chars().take(SAMPLE_LENGTH));
    paint_sample(ui, if sample.is_empty() { &own } else { &sample }, tab, out);
    row(ui, t("Sample"), |ui| {
        let field =
            TextEdit::singleline(&mut sample).hint_text(own).desired_width(ui.available_width());
        ui.add(field).accessible_name(t("Sample text"))
    });
    row(ui, t("Space width"), |ui| {
        number(ui, t("Width of a space"), &mut settings.space, 0..=4096)
    });
    if settings.has_metrics {
        ui.weak(t("The offsets and advances come from the BMFont file."));
    } else {
        row(ui, t("Spacing"), |ui| {
            number(ui, t("Pixels between letters"), &mut settings.spacing, -4096..=4096)
        });
        ui.checkbox(&mut settings.is_monospaced, t("Monospace"));
    }
    ui.weak(t("Apply saves the set, and then the font."));
    send_if_changed(Operation::Font(FontDraft { settings, sample, ..draft.clone() }), tab, out);
}

fn paint_sample(ui: &mut Ui, text: &str, tab: Tab<'_>, out: &mut Outbox) {
    let room = picture::stage(ui, 80.0, tab, out);
    let font =
        tab.session.previews().result().and_then(|preview| preview.as_ref().ok()?.font.as_ref());
    let glyphs = font.map_or(Vec::new(), |font| font.lay_out(text));
    let Some((thumbnails, all)) =
        tab.thumbnails().zip(Rect::around(glyphs.iter().map(|(_, drawn)| *drawn)))
    else {
        return;
    };
    let place = picture::placing(all, room);
    ui.painter().hline(
        room.x_range(),
        place(Rect::default()).top().clamp(room.top(), room.bottom()),
        (1.0, theme::GUIDE),
    );
    glyphs.into_iter().for_each(|(area, drawn)| thumbnails.paint(ui.painter(), area, place(drawn)));
}
