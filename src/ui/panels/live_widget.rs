//! One widget, drawn as CEGUI would. It answers the pointer, and is resized by its corner.

use crate::base::FileError;
use crate::base::language::t;
use crate::cegui::DISPLAY;
use crate::cegui::draw::{Drawing, Quad, Sample, State, sample_content};
use crate::document::ImageId;
use crate::session::{LiveSkin, SelectAction, ShownType};
use crate::texture::Texture;
use crate::ui::canvas::quads::on_screen;
use crate::ui::commands::{Outbox, Tab};
use crate::ui::look::theme;
use egui::emath::GuiRounding;
use egui::{
    Align2, CursorIcon, FontId, Id, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo,
    vec2,
};

const GRIP: f32 = 12.0;
const SMALLEST: f32 = 8.0;

#[derive(Clone, Copy)]
pub struct LiveWidget<'a> {
    pub skin: &'a LiveSkin,
    pub shown: &'a ShownType,
    pub sample: &'a Sample,
}

impl<'a> LiveWidget<'a> {
    /// Its type's name without the skin's.
    pub fn short_name(self) -> &'a str {
        let name = &self.shown.widget_type.name;
        name.split_once('/').map_or(name, |(_, rest)| rest)
    }

    /// All the states of a type have one size. Until the user resizes it, it fits into `room`.
    pub fn size(self, ui: &Ui, room: Vec2) -> Vec2 {
        ui.data(|data| data.get_temp(self.size_id()))
            .unwrap_or(room.min(self.shown.size.into()))
            .round()
    }

    fn size_id(self) -> Id {
        Id::unique(("widget size", &self.shown.widget_type.name))
    }

    pub fn show(self, ui: &mut Ui, place: Rect, tab: Tab<'_>, out: &mut Outbox) {
        let Some(art) = tab.session.art() else { return };
        let (place, name) =
            (place.round_to_pixels(ui.pixels_per_point()), &self.shown.widget_type.name);
        let response =
            ui.interact(place, ui.scope_id().with((name, self.sample.label)), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Image, true, format!("{name}: {}", t(self.sample.label)))
        });
        let pointer = response.hover_pos().map(|it| (it - place.min).into());
        let painter = ui.painter_at(place);
        let warnings =
            match self.draw(self.state(&response, pointer, place.size()), place.size(), tab) {
                Ok(Drawing { quads, warnings }) => {
                    let textured = quads
                        .iter()
                        .map(|quad| (quad, self.skin.texture(quad.texture, &art.texture)));
                    tab.pictures.widgets.paint(&painter, place.min, textured);
                    let is_selected = |quad: &&Quad| {
                        self.skin
                            .id_of(&quad.image)
                            .is_some_and(|id| tab.session.selection().contains(id))
                    };
                    for quad in quads.iter().filter(|_| tab.shown.marks_parts).filter(is_selected) {
                        painter.rect_filled(
                            on_screen(quad.place, place.min),
                            0.0,
                            theme::ACCENT.gamma_multiply(0.6),
                        );
                    }
                    let clicked = pointer
                        .filter(|_| response.clicked())
                        .and_then(|it| self.image_at(&quads, it, &art.texture));
                    clicked.into_iter().for_each(|id| out.act(SelectAction::GoTo(vec![id])));
                    warnings
                }
                Err(error) => vec![error],
            };
        if !warnings.is_empty() {
            let colour = ui.visuals().warn_fg_color;
            painter.rect_stroke(place, 0.0, (1.0, colour), StrokeKind::Inside);
            painter.text(
                place.right_top() - vec2(4.0, 0.0),
                Align2::RIGHT_TOP,
                "!",
                FontId::proportional(14.0),
                colour,
            );
            response
                .clone()
                .on_hover_text(Vec::from_iter(warnings.iter().map(|it| it.brief())).join("\n"));
        }
        self.grip(ui, &response);
    }

    fn state(self, response: &Response, pointer: Option<[f32; 2]>, size: Vec2) -> State {
        let centre = self.sample.is_hovered.then_some((size / 2.0).into());
        let is_pressed = self.sample.is_pressed || response.is_pointer_button_down_on();
        State { pointer: pointer.or(centre), is_pressed, is_disabled: false }
    }

    fn draw(self, state: State, size: Vec2, tab: Tab<'_>) -> Result<Drawing, FileError> {
        let (session, marks) = (tab.session, &tab.shown.toolbox.feedback().marks);
        let as_shown = |id| {
            let mut image = session.content().get(id)?.clone();
            if session.selection().contains(id) {
                image.rect = marks.displacement.of(image.rect, session.room());
                image.offset = marks.offset.unwrap_or(image.offset);
            }
            Some(image)
        };
        let mut properties = sample_content(&self.shown.widget_type, "Text");
        properties.extend(self.sample.properties);
        self.skin.draw((self.shown, size.into(), state), &properties, session.content(), &as_shown)
    }

    /// The topmost of the set's images that is visible at `point`, or else that is there at all.
    fn image_at(self, quads: &[Quad], point: [f32; 2], texture: &Texture) -> Option<ImageId> {
        let there = quads.iter().filter(|quad| quad.place.contains(point));
        let own = there.filter_map(|quad| {
            Some((quad.is_visible_at(point, texture), self.skin.id_of(&quad.image)?))
        });
        own.max_by_key(|(is_visible, _)| *is_visible).map(|(_, id)| id)
    }

    fn grip(self, ui: &mut Ui, widget: &Response) {
        let place = Rect::from_center_size(widget.rect.max, Vec2::splat(GRIP));
        let grip = ui
            .interact(place, widget.id.with("grip"), Sense::DRAG)
            .on_hover_cursor(CursorIcon::ResizeNwSe);
        grip.widget_info(|| WidgetInfo::labeled(Role::Button, true, t("Resize the widget")));
        if widget.hovered() || grip.hovered() || grip.dragged() {
            ui.painter().rect_filled(place.shrink(2.0), 2.0, theme::ACCENT);
        }
        if let Some(pointer) = grip.interact_pointer_pos().filter(|_| grip.dragged()) {
            // The widget itself may move to another line meanwhile.
            let start = ui
                .data(|data| data.get_temp(grip.id))
                .filter(|_| !grip.drag_started())
                .unwrap_or(widget.rect.min);
            ui.data_mut(|data| data.insert_temp(grip.id, start));
            let size = (pointer - start).clamp(Vec2::splat(SMALLEST), DISPLAY.into());
            ui.data_mut(|data| data.insert_temp(self.size_id(), size));
            ui.ctx().request_repaint();
        }
    }
}
