//! One image in the gallery: its picture, name, set and uses.

use crate::base::language::{t, tr};
use crate::session::Blank;
use crate::session::gallery::{Preview, Uses};
use crate::ui::look::{thumbnails, widgets};
use egui::emath::GuiRounding;
use egui::{
    Align2, Color32, Context, Painter, Pos2, Rect, Response, Role, StrokeKind, TextStyle,
    TextureHandle, Ui, Vec2, WidgetInfo, pos2, vec2,
};

pub const SIZE: Vec2 = vec2(116.0, 128.0);
const PICTURE_HEIGHT: f32 = 72.0;

/// A preview on the graphics card.
pub struct Uploaded {
    handle: TextureHandle,
    size: [i32; 2],
    lightness: f32,
}

impl Uploaded {
    pub fn of(ctx: &Context, Preview { picture, size }: &Preview) -> Self {
        let handle = thumbnails::upload(ctx, "preview", picture);
        Self { handle, size: *size, lightness: thumbnails::lightness(picture) }
    }

    pub fn paint(&self, painter: &Painter, frame: Rect) {
        painter.rect_filled(frame, 3.0, thumbnails::ground(painter.ctx(), self.lightness));
        let size = vec2(self.size[0] as f32, self.size[1] as f32);
        let scale = (frame.shrink(2.0).size() / size).min_elem();
        let size = size * if scale >= 1.0 { scale.floor().min(4.0) } else { scale };
        let target = Rect::from_center_size(frame.center(), size.max(Vec2::splat(1.0)));
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(
            self.handle.id(),
            target.round_to_pixels(painter.pixels_per_point()),
            whole,
            Color32::WHITE,
        );
    }
}

pub struct Tile<'a> {
    pub name: &'a str,
    pub set: &'a str,
    pub uses: Uses,
    /// `None` while it is being made.
    pub picture: Option<Result<&'a Uploaded, Blank>>,
    pub is_chosen: bool,
}

impl Tile<'_> {
    pub fn paint(&self, ui: &Ui, response: &Response) {
        let (painter, visuals, rect) = (ui.painter(), ui.visuals(), response.rect.shrink(2.0));
        if self.is_chosen || response.hovered() {
            painter.rect_filled(rect, 4.0, visuals.widgets.inactive.weak_bg_fill);
        }
        if self.is_chosen {
            painter.rect_stroke(
                rect,
                4.0,
                (2.0, crate::ui::look::theme::ACCENT),
                StrokeKind::Inside,
            );
        }
        let inner = rect.shrink(4.0);
        let (frame, words) = inner.split_top_bottom_at_y(inner.top() + PICTURE_HEIGHT);
        let uses = match self.uses {
            Uses::None => t("No use found").into(),
            Uses::Possible => t("May be used").into(),
            Uses::Found(uses) => tr!("{n} use" | "{n} uses" % uses),
        };
        let detail = match self.picture {
            Some(Ok(picture)) => {
                picture.paint(painter, frame);
                format!("{}×{}", picture.size[0], picture.size[1])
            }
            Some(Err(blank)) => {
                painter.rect_filled(frame, 3.0, visuals.extreme_bg_color);
                let font = TextStyle::Small.resolve(ui.style());
                painter.text(
                    frame.center(),
                    Align2::CENTER_CENTER,
                    wording(blank),
                    font,
                    visuals.warn_fg_color,
                );
                wording(blank).into()
            }
            None => {
                painter.rect_filled(frame, 3.0, visuals.faint_bg_color);
                String::new()
            }
        };
        let line = |top, height| {
            Rect::from_min_size(words.min + vec2(0.0, top), vec2(words.width(), height))
        };
        widgets::paint_name(ui, line(1.0, 17.0), self.name, visuals.strong_text_color());
        for (top, text) in [(18.0, self.set), (31.0, &uses)] {
            widgets::paint_line_of_text(
                ui,
                line(top, 13.0),
                text,
                TextStyle::Small,
                visuals.weak_text_color(),
            );
        }
        let label = || format!("{}/{}, {uses}, {detail}", self.set, self.name);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label()));
        response
            .clone()
            .on_hover_ui(|ui| _ = ui.add(egui::Label::new(widgets::excerpt(&label())).extend()));
    }
}

pub fn wording(blank: Blank) -> &'static str {
    match blank {
        Blank::BrokenSet => t("Broken imageset"),
        Blank::MissingTexture => t("Missing texture"),
        Blank::BrokenTexture => t("Broken texture"),
        Blank::NoPixels => t("No pixels to show"),
    }
}
