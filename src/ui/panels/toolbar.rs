//! The row of tools.

use crate::base::language::{mark, t};
use crate::ui::commands::{Command, Outbox, Tab};
use crate::ui::look::icons::{self, Icon};
use crate::ui::tools;
use egui::{Align, FontId, Layout, Response, Role, Sense, Ui, WidgetInfo, vec2};

/// In a narrower window, only the icons show.
const WIDTH_FOR_CAPTIONS: f32 = 980.0;

const ACTIONS: [(Command, Icon, &str); 5] = [
    (Command::Trim, icons::TRIM, mark("Trim")),
    (Command::Join, icons::JOIN, mark("Join")),
    (Command::Divide, icons::DIVIDE, mark("Divide")),
    (Command::Frame, icons::FRAME, mark("Frame")),
    (Command::NamingRun, icons::NAME, mark("Name")),
];
/// From the right.
const GENERAL: [(Command, Icon, &str); 4] = [
    (Command::Save, icons::SAVE, mark("Save")),
    (Command::Fit, icons::FIT, ""),
    (Command::Redo, icons::REDO, ""),
    (Command::Undo, icons::UNDO, ""),
];

pub fn show(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let has_captions = ui.available_width() >= WIDTH_FOR_CAPTIONS;
    let mut group = |ui: &mut Ui, buttons: &[(Command, Icon, &'static str)]| {
        for &(command, icon, caption) in buttons {
            let is_on = command.is_on(Some(tab), tab.prefs) == Some(true);
            let caption = if has_captions && !caption.is_empty() { t(caption) } else { "" };
            ui.add_enabled_ui(command.is_possible(Some(tab.session)), |ui| {
                out.bind(button(ui, command, icon, caption, is_on), command)
            });
        }
    };
    ui.horizontal(|ui| {
        ui.set_height(28.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        let tools = tools::ALL.iter().map(|tool| (Command::Use(tool), tool.icon, tool.caption));
        group(ui, &Vec::from_iter(tools));
        ui.add(egui::Separator::default().spacing(14.0).shrink(4.0));
        group(ui, &ACTIONS);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| group(ui, &GENERAL));
    });
}

fn button(ui: &mut Ui, command: Command, icon: Icon, caption: &str, is_on: bool) -> Response {
    const PADDING: f32 = 7.0;
    let text = ui.painter().layout_no_wrap(
        caption.into(),
        FontId::proportional(13.0),
        egui::Color32::PLACEHOLDER,
    );
    let text_width = if caption.is_empty() { 0.0 } else { text.size().x + PADDING };
    let (rect, response) = ui
        .allocate_exact_size(vec2(icons::SIDE + 2.0 * PADDING + text_width, 26.0), Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, command.spec().label)
    });
    let look = ui.style().interact_selectable(&response, is_on);
    if is_on || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 4.0, look.weak_bg_fill);
    }
    icons::paint(
        ui.painter(),
        icon,
        rect.left_center() + vec2(PADDING, -icons::SIDE / 2.0),
        look.text_color(),
    );
    ui.painter().galley(
        rect.right_center() - vec2(text_width, text.size().y / 2.0),
        text,
        look.text_color(),
    );
    response
}
