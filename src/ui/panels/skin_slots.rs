//! The slots of a new skin. A click on one names the selected boxes for it.

use super::drawer;
use super::live_widget::LiveWidget;
use crate::base::language::{t, tr};
use crate::cegui::skin::{KINDS, Slot, SlotState, WidgetKind};
use crate::session::{SkinAction, Slots};
use crate::ui::commands::{Command, Outbox, Tab};
use crate::ui::look::{theme, widgets};
use egui::{Align2, FontId, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

const TITLE_HEIGHT: f32 = 22.0;
const CAPTION_WIDTH: f32 = 84.0;
const SLOT: Vec2 = vec2(54.0, 30.0);
const GAP: f32 = 4.0;
const STAGE_WIDTH: f32 = 170.0;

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
        let narrowest = CAPTION_WIDTH + 4.0 * (SLOT.x + GAP) + STAGE_WIDTH + 4.0 * GAP;
        let columns = (ui.available_width() / narrowest).floor().max(1.0);
        let (corner, width) = (ui.cursor().min, ui.available_width() / columns);
        // Each card goes into the column that is shortest so far.
        let mut heights = vec![0.0_f32; columns as usize];
        for kind in &KINDS {
            let column =
                (0..heights.len()).min_by(|&a, &b| heights[a].total_cmp(&heights[b])).unwrap_or(0);
            let place = Rect::from_min_size(
                corner + vec2(column as f32 * width, heights[column]),
                vec2(width - 4.0 * GAP, 0.0),
            );
            heights[column] += card(ui, place, kind, slots, tab, out) + GAP;
        }
        ui.allocate_space(vec2(width * columns, heights.into_iter().fold(0.0, f32::max)));
    });
}

/// A widget's title, its slots and the widget itself, from the top of `place`. Gives its height.
fn card(
    ui: &mut Ui,
    place: Rect,
    kind: &'static WidgetKind,
    slots: &Slots,
    tab: Tab<'_>,
    out: &mut Outbox,
) -> f32 {
    let title = Rect::from_min_size(place.min, vec2(place.width(), TITLE_HEIGHT));
    widgets::paint_name(ui, title, t(kind.title), ui.visuals().strong_text_color());
    let mut row = title.left_bottom();
    for slot in kind.slots {
        widgets::paint_name(
            ui,
            Rect::from_min_size(row, vec2(CAPTION_WIDTH, SLOT.y)),
            t(slot.title),
            ui.visuals().text_color(),
        );
        for (at, &state) in slot.states.iter().enumerate() {
            let corner = row + vec2(CAPTION_WIDTH + at as f32 * (SLOT.x + GAP), 0.0);
            button(ui, Rect::from_min_size(corner, SLOT), (slot, state), slots, tab, out);
        }
        row.y += SLOT.y + GAP;
    }
    let name = format!("{}/{}", tab.session.content().header().name, kind.name);
    let widget = slots.skin.as_ref().filter(|_| kind.name != "Root").and_then(|skin| {
        let shown = skin.types().iter().find(|it| it.widget_type.name == name)?;
        Some(LiveWidget { skin, shown, sample: shown.samples.first()? })
    });
    // The height is that of the slots alone, so that filling one moves none of the others.
    let height = (row.y - title.bottom() - GAP)
        .max(SLOT.y + 2.0 * GAP)
        .max(if kind.name == "Listbox" { 70.0 } else { 0.0 });
    let stage = Rect::from_x_y_ranges(
        place.left() + CAPTION_WIDTH + 4.0 * (SLOT.x + GAP)..=place.right(),
        title.bottom()..=title.bottom() + height,
    );
    if let Some(widget) = widget.filter(|_| ui.is_rect_visible(stage)) {
        theme::paint_backdrop(ui.painter(), ui.visuals(), tab.prefs.backdrop, stage);
        let size = widget.size(ui).min(stage.size() - Vec2::splat(GAP)).round();
        widget.show(ui, Rect::from_min_size(stage.min + Vec2::splat(GAP / 2.0), size), tab, out);
    }
    TITLE_HEIGHT + height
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
