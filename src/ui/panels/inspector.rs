//! The panel on the right: the selection, the set and the detection settings.

use super::{
    animation, detection, font, frame, image, naming, operations, picture, review, set,
    suggestions, texture_edits,
};
use crate::base::language::{mark, t};
use crate::session::{Mode, Operation};
use crate::ui::commands::{Outbox, Tab};
use egui::{CollapsingHeader, RichText, ScrollArea, Ui};

/// A task that is under way has the whole panel to itself.
pub fn show(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    ui.add_space(4.0);
    let session = tab.session;
    if let (Some(review), Mode::Editing) = (session.review(), session.mode()) {
        return review::show(ui, review, tab, out);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match session.mode() {
        Mode::Naming(run) => naming::show(ui, run, tab, out),
        Mode::Previewing(Operation::Divide(division)) => {
            operations::divide(ui, *division, tab, out)
        }
        Mode::Previewing(Operation::Grow(margin)) => operations::grow(ui, *margin, tab, out),
        Mode::Previewing(Operation::Frame(framing)) => frame::cutting(ui, framing, tab, out),
        Mode::Previewing(Operation::Readings(_)) => suggestions::alternatives(ui, session, out),
        Mode::Previewing(Operation::Repack(packing)) => {
            texture_edits::repack(ui, *packing, tab, out)
        }
        Mode::Previewing(Operation::KeyOut(key)) => texture_edits::key_out(ui, *key, tab, out),
        Mode::Previewing(Operation::Animate(it)) => animation::show(ui, it, tab, out),
        Mode::Previewing(Operation::Font(draft)) => font::show(ui, draft, tab, out),
        Mode::Previewing(Operation::Alike) => suggestions::similar(ui),
        Mode::Editing | Mode::Previewing(Operation::Detect(_)) => sections(ui, tab, out),
    });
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
