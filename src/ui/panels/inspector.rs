//! The panel on the right: the selection, the set and the detection settings.

use super::{
    animation, detection, font, frame, image, naming, operations, picture, review, set, skin_slots,
    suggestions, texture_edits, widget_sheet,
};
use crate::base::language::{mark, t};
use crate::session::Operation;
use crate::ui::commands::{Outbox, SkinPanel, Tab};
use egui::{CollapsingHeader, RichText, ScrollArea, Ui};

/// A task that is under way has the whole panel to itself.
pub fn show(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    ui.add_space(4.0);
    let session = tab.session;
    if let Some(review) = session.review().filter(|_| !session.has_task()) {
        return review::show(ui, review, tab, out);
    }
    match tab.shown.skin_panel.filter(|_| !session.has_task()) {
        Some(SkinPanel::Slots) => return skin_slots::show(ui, tab, out),
        Some(SkinPanel::AllWidgets) => return widget_sheet::all(ui, tab, out),
        None => {}
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        match (session.naming().run(), session.operation()) {
            (Some(run), _) => naming::show(ui, run, tab, out),
            (None, Some(operation)) => settings(ui, operation, tab, out),
            (None, None) => sections(ui, tab, out),
        }
    });
}

/// The settings of the operation that is being previewed.
fn settings(ui: &mut Ui, operation: &Operation, tab: Tab<'_>, out: &mut Outbox) {
    match operation {
        Operation::Detect(_) => sections(ui, tab, out),
        Operation::Divide(division) => operations::divide(ui, *division, tab, out),
        Operation::Grow(margin) => operations::grow(ui, *margin, tab, out),
        Operation::Slice(slicing) => frame::cutting(ui, slicing, tab, out),
        Operation::Regroup(_) => suggestions::alternatives(ui, tab.session, out),
        Operation::RepeatExample => suggestions::similar(ui),
        Operation::Repack(packing) => texture_edits::repack(ui, *packing, tab, out),
        Operation::KeyOut(key) => texture_edits::key_out(ui, key.clone(), tab, out),
        Operation::Animate(animation) => animation::show(ui, animation, tab, out),
        Operation::Font(draft) => font::show(ui, draft, tab, out),
    }
}

fn sections(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let (session, is_detecting) = (tab.session, tab.session.operation().is_some());
    // Whether it is open is kept under its English title, and so outlasts a change of language.
    let section = |title| CollapsingHeader::new(RichText::new(t(title)).strong()).id_salt(title);
    image::show(ui, tab, out);
    ui.separator();
    section(mark("Imageset"))
        .default_open(true)
        .show_unindented(ui, |ui| set::show(ui, session, out));
    if session.art().is_some() {
        ui.separator();
        section(mark("Detection"))
            .default_open(session.document().is_bare_texture() || picture::spare_height(ui) > 0.0)
            .open(is_detecting.then_some(true))
            .show_unindented(ui, |ui| detection::show(ui, session, out));
    }
}
