//! The row of tools.

use crate::base::language::{mark, t};
use crate::ui::commands::{Command, Outbox, Tab};
use crate::ui::look::icons::{self, Icon};
use crate::ui::tools;
use egui::{Align, Color32, FontId, Galley, Layout, Response, Role, Sense, Ui, WidgetInfo, vec2};
use std::sync::Arc;

const PADDING: f32 = 6.0;
const GAP: f32 = 1.0;
const SEPARATOR: f32 = 12.0;

/// A command, its icon, and its caption in English, which may be empty.
type Entry = (Command, Icon, &'static str);

const ACTIONS: [Entry; 5] = [
    (Command::Trim, icons::TRIM, mark("Trim")),
    (Command::Join, icons::JOIN, mark("Join")),
    (Command::Divide, icons::DIVIDE, mark("Divide")),
    (Command::Frame, icons::FRAME, mark("9-Slice")),
    (Command::NamingRun, icons::NAME, mark("Name")),
];
/// From the right.
const GENERAL: [Entry; 4] = [
    (Command::Save, icons::SAVE, mark("Save")),
    (Command::Fit, icons::FIT, ""),
    (Command::Redo, icons::REDO, ""),
    (Command::Undo, icons::UNDO, ""),
];

pub fn show(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let tools = tools::ALL.iter().map(|tool| (Command::Use(tool), tool.icon, tool.caption));
    let tools = Vec::from_iter(tools);
    // In a narrow window the other buttons lose their captions first, and then the tools.
    let others = [&ACTIONS[..], &GENERAL].concat();
    let room = ui.available_width() - SEPARATOR - width_of(ui, &tools, true);
    let tools_have_captions = width_of(ui, &others, false) <= room;
    let all_have_captions = width_of(ui, &others, true) <= room;
    let mut group = |ui: &mut Ui, buttons: &[Entry], has_captions: bool| {
        for &(command, icon, caption) in buttons {
            let is_on = command.is_on(Some(tab), tab.prefs) == Some(true);
            let caption = lay_out(ui, caption, has_captions);
            ui.add_enabled_ui(command.is_possible(Some(tab.session)), |ui| {
                out.bind(button(ui, command, icon, caption, is_on), command)
            });
        }
    };
    ui.horizontal(|ui| {
        ui.set_height(28.0);
        ui.spacing_mut().item_spacing.x = GAP;
        group(ui, &tools, tools_have_captions);
        ui.add(egui::Separator::default().spacing(SEPARATOR - GAP).shrink(4.0));
        group(ui, &ACTIONS, all_have_captions);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            group(ui, &GENERAL, all_have_captions)
        });
    });
}

fn lay_out(ui: &Ui, caption: &'static str, is_shown: bool) -> Arc<Galley> {
    let text = if is_shown && !caption.is_empty() { t(caption) } else { "" };
    ui.painter().layout_no_wrap(text.into(), FontId::proportional(13.0), Color32::PLACEHOLDER)
}

fn button_width(caption: &Galley) -> f32 {
    let text_width = if caption.is_empty() { 0.0 } else { caption.size().x + PADDING };
    icons::SIDE + 2.0 * PADDING + text_width
}

fn width_of(ui: &Ui, buttons: &[Entry], has_captions: bool) -> f32 {
    buttons
        .iter()
        .map(|(.., caption)| button_width(&lay_out(ui, caption, has_captions)) + GAP)
        .sum()
}

fn button(ui: &mut Ui, command: Command, icon: Icon, text: Arc<Galley>, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(button_width(&text), 26.0), Sense::click());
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
        rect.right_center() - vec2(text.size().x + PADDING, text.size().y / 2.0),
        text,
        look.text_color(),
    );
    response
}
