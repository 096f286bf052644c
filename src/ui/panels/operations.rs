//! The settings of the simplest edits that are previewed: dividing and growing.

use crate::base::language::t;
use crate::document::edits::cut::Division;
use crate::session::{Operation, PreviewAction};
use crate::ui::commands::{Focus, Outbox, Tab};
use crate::ui::look::widgets::{self, choice, number, row};
use egui::Ui;

pub const MOST: i32 = 4096;

pub fn divide(ui: &mut Ui, mut division: Division, tab: Tab<'_>, out: &mut Outbox) {
    ui.strong(t("Divide"));
    let mut is_by_size = division.cell.is_some();
    if choice(ui, &mut is_by_size, &[(false, t("By count")), (true, t("By cell size"))]) {
        let whole = tab
            .session
            .document()
            .primary()
            .map_or([1; 2], |(_, it)| [it.rect.width, it.rect.height]);
        division.cell = is_by_size
            .then(|| [0, 1].map(|axis| (whole[axis] / division.counts[axis].max(1)).max(1)));
    }
    let (captions, [across, down]) = match &mut division.cell {
        Some(cell) => ([t("Cell width"), t("Cell height")], cell),
        None => ([t("Columns"), t("Rows")], &mut division.counts),
    };
    row(ui, captions[0], |ui| first_number(ui, captions[0], across, 1, tab));
    row(ui, captions[1], |ui| number(ui, captions[1], down, 1..=MOST));
    row(ui, t("Spacing"), |ui| number(ui, t("Spacing"), &mut division.spacing, 0..=MOST));
    row(ui, t("Margin"), |ui| number(ui, t("Margin"), &mut division.margin, 0..=MOST));
    ui.checkbox(&mut division.skips_empty, t("Skip empty cells"));
    send_if_changed(Operation::Divide(division), tab, out);
}

pub fn grow(ui: &mut Ui, mut margin: i32, tab: Tab<'_>, out: &mut Outbox) {
    ui.strong(t("Grow or Shrink"));
    row(ui, t("Each edge"), |ui| first_number(ui, t("Pixels to grow by"), &mut margin, -MOST, tab));
    ui.weak(t("A negative number shrinks."));
    send_if_changed(Operation::Grow(margin), tab, out);
}

pub fn send_if_changed(operation: Operation, tab: Tab<'_>, out: &mut Outbox) {
    if tab.session.operation() != Some(&operation) {
        out.act(PreviewAction::Show(operation));
    }
}

fn first_number(ui: &mut Ui, label: &str, value: &mut i32, least: i32, tab: Tab<'_>) {
    let response = widgets::number_field(ui, label, value, least..=MOST);
    if tab.shown.focus == Some(Focus::Operation) {
        widgets::focus_and_select(ui.ctx(), response.id, &value.to_string());
    }
}
