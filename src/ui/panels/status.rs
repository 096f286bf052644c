//! The status line: a hint, the pointer's pixel, counts and the zoom.

use crate::base::words::{count, grouped};
use crate::geometry::Rect;
use crate::ui::canvas::{Gesture, Span, Target};
use crate::ui::command::Command;
use crate::ui::editor::Shared;
use crate::ui::recipe::Recipe;
use crate::ui::widgets::{excerpt, tooltip};
use crate::ui::workspace::{Mode, Tool, Workspace};
use egui::{Button, Color32, Label, RichText, Sense, Sides, Ui, vec2};

pub fn show(ui: &mut Ui, work: &Workspace, shared: &mut Shared) {
    let is_idle = matches!(work.mode, Mode::Editing) && work.gesture.is_ready();
    let mut is_offer_taken = false;
    let words = |ui: &mut Ui| {
        if let Some(offer) = work.offer().filter(|_| is_idle) {
            let button = Button::new(format!("{}…", offer.summary)).shortcut_text("A");
            is_offer_taken = tooltip(ui.add(button), Command::Alike).clicked();
        }
        let text = match &work.message {
            Some(message) if work.gesture.is_ready() => RichText::new(excerpt(message)).strong(),
            _ => RichText::new(hint(work)).weak(),
        };
        ui.add(Label::new(text).truncate());
    };
    Sides::new().shrink_left().truncate().show(ui, words, |ui| figures(ui, work, shared));
    if is_offer_taken {
        shared.run(Command::Alike);
    }
}

/// From the right.
fn figures(ui: &mut Ui, work: &Workspace, shared: &mut Shared) {
    let mut link = |ui: &mut Ui, text: RichText, command| {
        if tooltip(ui.add(Button::new(text).frame_when_inactive(false)), command).clicked() {
            shared.run(command);
        }
    };
    ui.spacing_mut().button_padding.x = 4.0;
    let zoom = work.view.zoom();
    link(
        ui,
        format!("{:.0}%", 100.0 * zoom).into(),
        if zoom == 1.0 { Command::Fit } else { Command::ActualSize },
    );
    let images = count(work.document.content().len(), "image");
    ui.label(match work.selected_ids().len() {
        0 => images,
        selected => format!("{} of {images}", grouped(selected)),
    });
    if let Some(analysis) = work.analysis.get() {
        if !analysis.findings.is_empty() {
            let colour = if analysis.errors > 0 {
                ui.visuals().error_fg_color
            } else {
                ui.visuals().warn_fg_color
            };
            link(
                ui,
                RichText::new(count(analysis.findings.len(), "problem")).color(colour),
                Command::Problems,
            );
        }
        if analysis.unsure > 0 {
            link(
                ui,
                RichText::new(format!("{} unsure", grouped(analysis.unsure)))
                    .color(ui.visuals().warn_fg_color),
                Command::NextUnsure,
            );
        }
    }
    let (point, true) = work.pointer else { return };
    let (x, y) = (point.x.floor() as i32, point.y.floor() as i32);
    if let Some(art) = work.art().filter(|art| art.bounds().contains(x, y)) {
        let [r, g, b, alpha] = art.texture.pixel(x, y);
        ui.monospace(format!("{r:02x}{g:02x}{b:02x}{alpha:02x}"));
        let (swatch, _) = ui.allocate_exact_size(vec2(11.0, 11.0), Sense::hover());
        ui.painter().rect(
            swatch,
            2.0,
            Color32::from_rgba_unmultiplied(r, g, b, alpha),
            (1.0, Color32::GRAY),
            egui::StrokeKind::Outside,
        );
    }
    ui.monospace(format!("{x}, {y}"));
}

fn hint(work: &Workspace) -> String {
    let numbers = |Rect { x, y, width, height }| format!("{width} × {height} at {x}, {y}.");
    let held_rect = |id| {
        work.document
            .content()
            .get(id)
            .map(|image| work.gesture.place_of(image.rect, work.room()))
            .unwrap_or_default()
    };
    let text = match (&work.gesture, &work.mode, work.tool, work.target) {
        (&Gesture::Moving { held, .. }, ..) => {
            return format!(
                "{}  Shift keeps it straight, Ctrl stops snapping, Esc cancels.",
                numbers(held_rect(held))
            );
        }
        (&Gesture::Resizing { held, .. }, ..) => {
            return format!("{}  Ctrl stops snapping, Esc cancels.", numbers(held_rect(held)));
        }
        (Gesture::Spanning { purpose: Span::Select, .. }, ..) => {
            "Let go to select. Shift adds to the selection."
        }
        (&Gesture::Spanning { rect, .. }, ..) => {
            return format!("{}  Ctrl stops snapping, Esc cancels.", numbers(rect));
        }
        (Gesture::Aiming { offset, .. }, ..) => {
            return format!("Offset {}, {}.  Esc cancels.", offset.x, offset.y);
        }
        (Gesture::Turning { oriented, .. }, ..) => {
            return format!("{:.1}°.  Shift turns in steps, Esc cancels.", oriented.degrees);
        }
        (Gesture::Cutting(cut), ..) => {
            return format!("Let go to cut {} at {}.", count(cut.ids.len(), "box"), cut.at);
        }
        (_, Mode::Naming(_), ..) => "Type a name and press Enter. Up goes back, Esc ends.",
        (_, Mode::Previewing(Recipe::Detect(detection)), ..) if detection.is_picking => {
            "Click the background colour on the texture."
        }
        (_, Mode::Previewing(Recipe::Detect(_)), ..) => {
            "Change the settings, or drag an area to detect in. Enter applies."
        }
        (_, Mode::Previewing(Recipe::Frame(_)), ..) => {
            "Drag the green guides, with Shift in pairs. Enter applies, Esc cancels."
        }
        (_, Mode::Previewing(Recipe::Readings(_)), ..) => {
            "C goes coarser and X finer. Enter applies, Esc cancels."
        }
        (_, Mode::Previewing(_), ..) => "Enter applies, Esc cancels.",
        _ if work.review.is_some() => "Enter accepts the ticked changes. Click one to see it.",
        _ if !work.shows_boxes => "The boxes are hidden. H shows them.",
        (_, _, Tool::Draw, _) => {
            "Drag to draw a box, or click bare art to box it. V goes back to selecting."
        }
        (_, _, Tool::Knife, _) => {
            "Click to cut a box, with Shift the other way, or drag a line across several."
        }
        (_, _, Tool::HotSpot, _) => "Select a box, then click where its hot spot is.",
        (_, _, Tool::Oriented, _)
            if work.document.selected().any(|(_, image)| image.oriented.is_some()) =>
        {
            "Drag the oriented box, its handles, or the knob that turns it."
        }
        (_, _, Tool::Oriented, _) => {
            "Select boxes and press Shift+R to fit oriented boxes to their art."
        }
        (.., Target::Handle(..)) => "Drag to resize. Shift+arrows resize by a pixel.",
        (.., Target::HotSpot(_)) => "Drag to move the hot spot.",
        (.., Target::Art) => "Click to box this art.",
        (.., Target::Box(id)) => {
            let name = work.document.content().get(id).map_or("", |image| &image.name);
            return format!(
                "{}: drag to move, double-click to rename, right-click for more.",
                excerpt(name)
            );
        }
        _ => "Drag to draw or select. The wheel zooms, Space+drag pans, F1 lists the keys.",
    };
    text.into()
}
