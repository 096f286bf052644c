//! The selected images, played one after another.

use super::operations::send_if_changed;
use super::picture;
use crate::base::language::t;
use crate::document::edits::align::Alignment;
use crate::geometry::Rect;
use crate::imageset::Image;
use crate::session::{Animation, Operation, PreviewAction};
use crate::ui::commands::{Focus, Outbox, Tab};
use crate::ui::look::widgets::{choice, excerpt, focus_and_select, number, row, row_with_help};
use egui::{Id, Label, TextEdit, Ui};

/// More are still aligned and copied.
const MOST_PLAYED: usize = 1000;

pub fn show(ui: &mut Ui, animation: &Animation, tab: Tab<'_>, out: &mut Outbox) {
    let mut animation = animation.clone();
    ui.strong(t("Animation"));
    play(ui, &animation, tab, out);
    let id = Id::unique("animation name");
    if tab.shown.focus == Some(Focus::Operation) {
        focus_and_select(ui.ctx(), id, &animation.name);
    }
    row_with_help(
        ui,
        t("Name"),
        t("With the name Walk, the frames become Walk01, Walk02 and so on"),
        |ui| {
            let field =
                TextEdit::singleline(&mut animation.name).id(id).hint_text(t("Keep current names"));
            ui.add(field.desired_width(ui.available_width())).accessible_name(t("Animation name"))
        },
    );
    row(ui, t("Speed"), |ui| {
        number(ui, t("Frames per second"), &mut animation.rate, 1..=60);
        ui.weak(t("fps"));
    });
    ui.checkbox(&mut animation.has_onion_skin, t("Onion skin"));
    ui.weak(t("Align the frames by:"));
    let alignments = [
        (None, t("Keep")),
        (Some(Alignment::Cell), t("Cell")),
        (Some(Alignment::Centre), t("Centre")),
        (Some(Alignment::Feet), t("Bottom")),
    ];
    choice(ui, &mut animation.alignment, &alignments);
    ui.add_space(6.0);
    let copy = ui
        .button(t("Apply and Copy for CEGUI"))
        .on_hover_text(t("As an AnimationDefinition that loops through a window's Image property"));
    send_if_changed(Operation::Animate(animation), tab, out);
    if copy.clicked() {
        out.act(PreviewAction::CopyAnimation);
    }
}

fn play(ui: &mut Ui, animation: &Animation, tab: Tab<'_>, out: &mut Outbox) {
    let room = picture::stage(ui, 200.0, tab, out);
    let preview = tab
        .session
        .previews()
        .result()
        .and_then(|it| it.as_ref().ok())
        .filter(|it| !it.edit.changes.is_empty());
    let frames: Vec<&Image> = match preview {
        Some(preview) => preview.edit.results().take(MOST_PLAYED).collect(),
        None => {
            tab.session.content().some(&animation.ids).map(|(_, it)| it).take(MOST_PLAYED).collect()
        }
    };
    let drawn = |image: &Image| Rect { x: image.offset.x, y: image.offset.y, ..image.rect };
    let Some((thumbnails, all)) =
        tab.thumbnails().zip(Rect::around(frames.iter().map(|it| drawn(it))))
    else {
        return;
    };
    let (place, rate) = (picture::placing(all, room), f64::from(animation.rate.max(1)));
    let tick = ui.ctx().time() * rate;
    let at = |back: usize| frames[(tick as usize + 2 * frames.len() - back) % frames.len()];
    let skins = if animation.has_onion_skin { &[(2, 0.15), (1, 0.35)][..] } else { &[] };
    for &(back, opacity) in skins.iter().chain(&[(0, 1.0)]) {
        thumbnails.paint_with_opacity(ui.painter(), at(back).rect, place(drawn(at(back))), opacity);
    }
    ui.add(Label::new(excerpt(&at(0).name)).truncate());
    ui.ctx().request_repaint_after_secs(((1.0 - tick.fract()) / rate) as f32);
}
