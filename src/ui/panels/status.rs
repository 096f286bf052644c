//! The status line: a hint, the pointer's pixel, counts and the zoom.

use crate::base::language::{t, tr};
use crate::base::words::grouped;
use crate::ui::canvas::pixel_at;
use crate::ui::commands::{Command, Outbox, Tab};
use crate::ui::look::widgets::excerpt;
use egui::{Button, Color32, Label, RichText, Sense, Separator, Sides, StrokeKind, Ui, vec2};

pub fn show(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let (session, is_idle) = (tab.session, tab.shown.toolbox.is_idle());
    let words = |ui: &mut Ui| {
        let offer = session.offer().filter(|_| is_idle && !session.has_task());
        let button =
            offer.map(|it| ui.add(Button::new(format!("{}…", it.summary)).shortcut_text("A")));
        let text = match session.notices().message().filter(|_| is_idle) {
            Some(message) => RichText::new(excerpt(message)).strong(),
            None => RichText::new(hint(tab)).weak(),
        };
        ui.add(Label::new(text).truncate());
        button
    };
    let sides = Sides::new().shrink_left().truncate();
    if let (Some(offer), ()) = sides.show(ui, words, |ui| figures(ui, tab, out)) {
        out.bind(offer, Command::ApplyToSimilar);
    }
}

fn hint<'a>(tab: Tab<'a>) -> &'a str {
    let (session, toolbox) = (tab.session, &tab.shown.toolbox);
    if toolbox.is_in_gesture() || session.operation().is_some() {
        &toolbox.feedback().hint
    } else if session.naming().run().is_some() {
        t("Type a name and press Enter. Up goes back, Esc ends.")
    } else if session.review().is_some() {
        t("Enter accepts the ticked changes. Click one to see it.")
    } else if tab.shown.hides_boxes {
        t("The boxes are hidden. H shows them.")
    } else {
        &toolbox.feedback().hint
    }
}

/// The zoom, the counts and the pointer's pixel, laid out from the right.
fn figures(ui: &mut Ui, tab: Tab<'_>, out: &mut Outbox) {
    let (session, zoom) = (tab.session, tab.shown.view.zoom());
    let mut link = |ui: &mut Ui, text: RichText, command| {
        out.bind(ui.add(Button::new(text).frame_when_inactive(false)), command);
        divider(ui);
    };
    ui.spacing_mut().button_padding.x = 2.0;
    let other_zoom = if zoom == 1.0 { Command::Fit } else { Command::ActualSize };
    link(ui, tr!("Zoom {}%", (100.0 * zoom).round()).into(), other_zoom);
    let images = session.content().len();
    ui.label(match session.selection().len() {
        0 => tr!("{n} image" | "{n} images" % images),
        selected => tr!("{} of {n} image" | "{} of {n} images" % images, grouped(selected)),
    });
    divider(ui);
    let (error, warning) = (ui.visuals().error_fg_color, ui.visuals().warn_fg_color);
    let (errors, warnings) = session.problems();
    if errors + warnings > 0 {
        let text = RichText::new(tr!("{n} problem" | "{n} problems" % errors + warnings));
        link(ui, text.color(if errors > 0 { error } else { warning }), Command::Problems);
    }
    if let Some(unsure) =
        session.analyses().problems().map(|it| it.unsure).filter(|&unsure| unsure > 0)
    {
        link(
            ui,
            RichText::new(tr!("{} unsure", grouped(unsure))).color(warning),
            Command::NextUnsure,
        );
    }
    let (point, true) = tab.shown.toolbox.pointer() else { return };
    let [x, y] = pixel_at(point);
    if let Some(art) = session.art().filter(|art| art.bounds().contains(x, y)) {
        let [r, g, b, alpha] = art.texture.pixel(x, y);
        ui.label(format!("#{r:02x}{g:02x}{b:02x}{alpha:02x}"));
        let (swatch, _) = ui.allocate_exact_size(vec2(11.0, 11.0), Sense::hover());
        let colour = Color32::from_rgba_unmultiplied(r, g, b, alpha);
        ui.painter().rect(swatch, 2.0, colour, (1.0, Color32::GRAY), StrokeKind::Outside);
        divider(ui);
    }
    ui.label(format!("x {x}, y {y}"));
    divider(ui);
}

fn divider(ui: &mut Ui) {
    ui.add(Separator::default().spacing(6.0).shrink(3.0));
}
