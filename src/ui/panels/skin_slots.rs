//! The slots of a new skin. A click on one names the selected boxes for it.

use super::drawer;
use super::live_widget::LiveWidget;
use crate::base::language::{t, tr};
use crate::cegui::skin::{KINDS, Slot, SlotState, WidgetKind};
use crate::session::{SkinAction, Slots};
use crate::ui::commands::{Command, Outbox, Tab};
use crate::ui::look::widgets;
use egui::{
    Align2, Color32, FontId, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

const TITLE_HEIGHT: f32 = 20.0;
const CAPTION_WIDTH: f32 = 82.0;
const SLOT: Vec2 = vec2(50.0, 32.0);
const GAP: f32 = 3.0;

pub fn show(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let slots = tab.session.skins().slots();
    let mut write = None;
    drawer::head(ui, t("Select boxes, then click their slot"), Command::SkinSlots, out, |ui| {
        let has_widgets =
            slots.and_then(|it| it.skin.as_ref()).is_some_and(|it| !it.types().is_empty());
        write = Some(ui.add_enabled(has_widgets, widgets::main_button(t("Write Skin"))));
    });
    write.into_iter().for_each(|button| out.bind(button, Command::WriteSkin));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let Some(slots) = slots else { return };
        for kind in &KINDS {
            card(ui, kind, slots, tab, out);
        }
    });
}

/// A widget's title, its slots, and beside those the widget itself. Its height depends on the
/// slots alone, so that filling one moves none of the others.
fn card(ui: &mut Ui, kind: &'static WidgetKind, slots: &Slots, tab: Tab<'_>, out: &mut Outbox) {
    let rows = if kind.name == "Listbox" { 2 } else { kind.slots.len() };
    let (_, place) =
        ui.allocate_space(vec2(ui.available_width(), TITLE_HEIGHT + rows as f32 * (SLOT.y + GAP)));
    let (title, body) = place.split_top_bottom_at_y(place.top() + TITLE_HEIGHT);
    widgets::paint_name(ui, title, t(kind.title), ui.visuals().strong_text_color());
    for (row, slot) in kind.slots.iter().enumerate() {
        let start = body.min + vec2(0.0, row as f32 * (SLOT.y + GAP));
        if kind.slots.len() > 1 {
            let caption = Rect::from_min_size(start, vec2(CAPTION_WIDTH, SLOT.y));
            widgets::paint_name(ui, caption, t(slot.title), ui.visuals().weak_text_color());
        }
        for (at, &state) in slot.states.iter().enumerate() {
            let corner = start + vec2(CAPTION_WIDTH + at as f32 * (SLOT.x + GAP), 0.0);
            button(ui, Rect::from_min_size(corner, SLOT), (slot, state), slots, tab, out);
        }
    }
    let name = format!("{}/{}", tab.session.content().header().name, kind.name);
    let widget = slots.skin.as_ref().filter(|_| kind.name != "Root").and_then(|skin| {
        let shown = skin.types().iter().find(|it| it.widget_type.name == name)?;
        Some(LiveWidget { skin, shown, sample: shown.samples.first()? })
    });
    let (_, stage) =
        place.split_left_right_at_x(place.left() + CAPTION_WIDTH + 4.0 * (SLOT.x + GAP));
    if let Some(widget) = widget.filter(|_| ui.is_rect_visible(stage)) {
        let window = slots.pieces.ground().map(|it| (it * 255.0) as u8);
        ui.painter().rect_filled(stage, 3.0, Color32::from_rgb(window[0], window[1], window[2]));
        let room = stage.size() - Vec2::splat(2.0 * GAP);
        let size = widget.size(ui, room).min(room);
        widget.show(ui, Rect::from_center_size(stage.center(), size), tab, out);
    }
}

fn button(
    ui: &mut Ui,
    place: Rect,
    (slot, state): (&'static Slot, SlotState),
    slots: &Slots,
    tab: Tab<'_>,
    out: &mut Outbox,
) {
    let name = slot.name(state);
    let response = ui.interact(place, ui.scope_id().with(&name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!("Slot {name}", name)));
    if !ui.is_rect_visible(place) {
        return;
    }
    let look = *ui.style().interact(&response);
    match slots.pieces.get(slot, state).zip(tab.thumbnails()) {
        Some((piece, thumbnails)) => thumbnails.paint_tile(ui.painter(), piece.bounds(), place),
        None => {
            let text = if slot.states.len() > 1 { t(state.word()) } else { "+" };
            ui.painter().rect_filled(place, 3.0, look.weak_bg_fill);
            ui.painter().text(
                place.center(),
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(11.5),
                look.text_color(),
            );
        }
    }
    ui.painter().rect_stroke(place, 3.0, look.bg_stroke, StrokeKind::Inside);
    let help = tr!(
        "Name the selected box {name}. Several boxes fill the next states too. To keep its corners sharp, slice it first with F.",
        name
    );
    if response.on_hover_text(help).clicked() {
        out.act(SkinAction::Fill(slot, state));
    }
}
