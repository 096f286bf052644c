//! The selected images, played one after another.

use super::operations::send_if_changed;
use super::{definition, picture};
use crate::base::language::{t, tr};
use crate::document::edits::align::Alignment;
use crate::geometry::Rect;
use crate::imageset::Image;
use crate::session::{Animation, Operation, PreviewAction};
use crate::ui::commands::{Focus, Outbox, Tab};
use crate::ui::look::widgets::{choice, excerpt, focus_and_select, number, row, row_with_help};
use egui::{Id, Label, TextEdit, Ui};
use std::collections::HashMap;

/// More are still aligned and copied.
const MOST_PLAYED: usize = 1000;

pub fn show(ui: &mut Ui, animation: &Animation, tab: Tab<'_>, out: &mut Outbox) {
    let mut animation = animation.clone();
    ui.strong(t("Animation"));
    animation.definition().into_iter().for_each(|it| definition::show(ui, it, out));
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
    if animation.saved.is_some() {
        let seconds = (animation.duration() * 1000.0).round() / 1000.0;
        ui.weak(tr!("One run takes {seconds} s.", seconds));
    }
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
    let is_from_file = animation.saved.is_some();
    send_if_changed(Operation::Animate(animation), tab, out);
    if is_from_file {
        ui.weak(t("Apply saves the set, and then the animation."));
        return;
    }
    let save = ui.button(t("Apply and Save to .anims…"));
    if save.on_hover_text(t("Into a new file, or beside the animations that a file has")).clicked()
    {
        out.act(PreviewAction::SaveAnimation);
    }
    let copy = ui
        .button(t("Apply and Copy for CEGUI"))
        .on_hover_text(t("As an AnimationDefinition that loops through a window's Image property"));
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
    let changes = preview.iter().flat_map(|it| &it.edit.changes).take(MOST_PLAYED);
    let changed: HashMap<_, _> = changes.filter_map(|(id, it)| Some((*id, it.as_ref()?))).collect();
    let image = |id| changed.get(&id).copied().or_else(|| tab.session.content().get(id));
    let steps = animation.steps().into_iter().take(MOST_PLAYED);
    let (frames, ends): (Vec<_>, Vec<_>) = steps.map(|(id, end)| (id.and_then(image), end)).unzip();
    let drawn = |image: &Image| Rect { x: image.offset.x, y: image.offset.y, ..image.rect };
    let Some((thumbnails, all)) =
        tab.thumbnails().zip(Rect::around(frames.iter().flatten().map(|it| drawn(it))))
    else {
        return;
    };
    let (place, time) = (picture::placing(all, room), ui.ctx().time() % ends[ends.len() - 1]);
    let step = ends.partition_point(|end| *end <= time).min(ends.len() - 1);
    let at = |back: usize| frames[(step + 2 * frames.len() - back) % frames.len()];
    let skins = if animation.has_onion_skin { &[(2, 0.15), (1, 0.35)][..] } else { &[] };
    for &(back, opacity) in skins.iter().chain(&[(0, 1.0)]) {
        if let Some(image) = at(back) {
            thumbnails.paint_with_opacity(ui.painter(), image.rect, place(drawn(image)), opacity);
        }
    }
    ui.add(Label::new(at(0).map_or(t("No image").into(), |it| excerpt(&it.name))).truncate());
    ui.ctx().request_repaint_after_secs((ends[step] - time).min(1.0) as f32);
}
