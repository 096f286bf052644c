//! Colours and spacing.

use crate::session::{Backdrop, Theme};
use egui::{Color32, Context, FontId, Stroke, Style, TextStyle, ThemePreference, Visuals, vec2};

pub const BOX: Color32 = Color32::from_rgb(255, 48, 48);
pub const ORIENTED: Color32 = Color32::from_rgb(0, 215, 235);
pub const ATTENTION: Color32 = Color32::from_rgb(255, 200, 30);
pub const GUIDE: Color32 = Color32::from_rgb(70, 235, 130);
pub const ACCENT: Color32 = Color32::from_rgb(52, 112, 214);

pub fn install(ctx: &Context, theme: Theme) {
    ctx.set_theme(match theme {
        Theme::System => ThemePreference::System,
        Theme::Light => ThemePreference::Light,
        Theme::Dark => ThemePreference::Dark,
    });
    // Those keys zoom the canvas.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(restyle);
}

fn restyle(style: &mut Style) {
    for (kind, size) in [
        (TextStyle::Body, 13.5),
        (TextStyle::Button, 13.5),
        (TextStyle::Small, 11.5),
        (TextStyle::Heading, 17.0),
    ] {
        style.text_styles.insert(kind, FontId::proportional(size));
    }
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size.y = 22.0;
    style.interaction.selectable_labels = false;
    let visuals = &mut style.visuals;
    // A blinking cursor would redraw an idle window.
    visuals.text_cursor.blink = false;
    visuals.indent_has_left_vline = false;
    let rgb = |hex: u32| Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8);
    let [panel, field, button, line, text, selected, on_selected] = match visuals.dark_mode {
        true => [0x25272c, 0x191a1e, 0x383b43, 0x3a3d45, 0xdcdee3, 0x2d4f86, 0xffffff].map(rgb),
        false => [0xf4f5f7, 0xffffff, 0xe1e3e8, 0xcfd2d9, 0x1d2026, 0xc4daff, 0x0b2550].map(rgb),
    };
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (panel, panel, field);
    (visuals.selection.bg_fill, visuals.selection.stroke.color) = (selected, on_selected);
    visuals.weak_text_alpha = 0.7;
    visuals.widgets.noninteractive.bg_stroke = Stroke::new(1.0, line);
    (visuals.widgets.inactive.bg_fill, visuals.widgets.inactive.weak_bg_fill) = (button, button);
    visuals.widgets.noninteractive.fg_stroke.color = text;
    visuals.widgets.inactive.fg_stroke.color = text;
    visuals.error_fg_color = rgb(if visuals.dark_mode { 0xff8078 } else { 0xc02020 });
    visuals.warn_fg_color = rgb(if visuals.dark_mode { 0xf0c050 } else { 0x8a5a00 });
}

/// The canvas colour outside the texture.
pub fn desk(visuals: &Visuals) -> Color32 {
    if visuals.dark_mode { Color32::from_rgb(20, 21, 24) } else { Color32::from_rgb(218, 220, 226) }
}

/// The checkerboard's two greys. Black and white sprites both show on them.
fn checkers(visuals: &Visuals) -> [Color32; 2] {
    if visuals.dark_mode { [66, 78] } else { [152, 166] }.map(Color32::from_gray)
}

pub fn paint_backdrop(
    painter: &egui::Painter,
    visuals: &Visuals,
    backdrop: Backdrop,
    area: egui::Rect,
) {
    const SQUARE: f32 = 8.0;
    let (shown, [dark, light]) = (area.intersect(painter.clip_rect()), checkers(visuals));
    let colour = match backdrop {
        Backdrop::Checkers => dark,
        Backdrop::Black => Color32::BLACK,
        Backdrop::White => Color32::WHITE,
        Backdrop::Magenta => Color32::MAGENTA,
    };
    if !shown.is_positive() {
        return;
    }
    if backdrop != Backdrop::Checkers {
        painter.rect_filled(shown, 0.0, colour);
        return;
    }
    let (ctx, id) = (painter.ctx(), egui::Id::unique(("checkers", visuals.dark_mode)));
    let pattern = ctx.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
        let image = egui::ColorImage::new([2, 2], vec![dark, light, light, dark]);
        let pattern = ctx.load_texture("checkers", image, egui::TextureOptions::NEAREST_REPEAT);
        ctx.data_mut(|data| data.insert_temp(id, pattern.clone()));
        pattern
    });
    let start = ((shown.min - area.min) / (2.0 * SQUARE)).to_pos2();
    let uv = egui::Rect::from_min_size(
        egui::pos2(start.x.fract(), start.y.fract()),
        shown.size() / (2.0 * SQUARE),
    );
    painter.image(pattern.id(), shown, uv, Color32::WHITE);
}
