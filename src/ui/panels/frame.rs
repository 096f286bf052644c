//! Nine-slice frames: the fields of the selected one, and the settings for slicing.

use super::operations::{MOST, send_if_changed};
use super::{picture, text_field};
use crate::base::language::{t, tr};
use crate::base::limits::COORDINATE;
use crate::base::words::first_few;
use crate::cegui::nine_slice::NineSlice;
use crate::cegui::nine_slice::Suffixes;
use crate::document::ImageId;
use crate::document::edits::panels::Panel;
use crate::document::edits::shape;
use crate::geometry::{Axis, Rect};
use crate::session::{EditAction, Field, Operation, PreviewAction, Slicing, Snippet};
use crate::ui::commands::{Command, Focus, Outbox, Tab};
use crate::ui::look::thumbnails::Thumbnails;
use crate::ui::look::widgets::{self, choice, number, row};
use egui::{Id, Painter, TextEdit, Ui, Vec2};

pub fn selected(ui: &mut Ui, frame: &NineSlice<ImageId>, tab: Tab<'_>, out: &mut Outbox) {
    let (session, content) = (tab.session, tab.session.content());
    let uses =
        session.folder().usage().map(|_| |ui: &mut Ui| out.bind(ui.link(t("Uses")), Command::Uses));
    let title = |ui: &mut Ui| {
        ui.strong(tr!("Frame of {n} part" | "Frame of {n} parts" % frame.parts().len()))
    };
    egui::Sides::new().height(16.0).show(ui, title, |ui| uses.map(|mut link| link(ui)));
    stretched(ui, &Vec::from_iter(frame.rects(content)), 110.0, tab, out);
    row(ui, t("Name"), |ui| {
        text_field::show(ui, session, Field::NameInPanel(frame.lead()), t("Frame name"), out)
    });
    let Rect { x, y, .. } = frame.bounds(content);
    row(ui, t("Position"), |ui| {
        let (mut new_x, mut new_y, range) = (x, y, -COORDINATE..=COORDINATE);
        if number(ui, "X", &mut new_x, range.clone()) | number(ui, "Y", &mut new_y, range) {
            out.act(EditAction::make(move |now| {
                shape::shift(&now.content, &now.selected, [new_x - x, new_y - y], now.room)
                    .continuing()
            }));
        }
    });
    ui.horizontal(|ui| {
        out.bind(ui.button(t("Edit Slices…")), Command::Frame);
        out.bind(ui.button(t("Copy as XML")), Command::CopyAs(Snippet::FrameComponent));
    });
    ui.weak(t("Click a part again to select it alone."));
}

pub fn cutting(ui: &mut Ui, before: &Slicing, tab: Tab<'_>, out: &mut Outbox) {
    let (content, mut slicing) = (tab.session.content(), before.clone());
    let model = &before.panels[before.model];
    framing_fields(
        ui,
        &mut slicing,
        &model.name(content),
        tab.shown.focus == Some(Focus::Operation),
    );
    if let Some(are_parts) = &mut slicing.are_parts {
        ui.checkbox(are_parts, t("Use the boxes as the parts"));
    }
    if !slicing.other_states.is_empty() {
        let label = tr!("Also slice {n} other state"
            | "Also slice {n} other states" % slicing.other_states.len());
        ui.checkbox(&mut slicing.includes_states, label);
    }
    stretched(ui, &model.parts(content, slicing.borders_in_force()), 150.0, tab, out);
    if (2..100).contains(&slicing.in_force().count()) {
        ui.weak(first_few(
            &Vec::from_iter(slicing.named(content).into_iter().map(|(_, name)| name)),
            ", ",
        ));
    }
    // These two decide what the panels are.
    if (slicing.are_parts, slicing.suffixes) != (before.are_parts, before.suffixes)
        && slicing.are_parts.is_some()
    {
        out.act(PreviewAction::Slice { suffixes: slicing.suffixes, are_parts: slicing.are_parts });
    } else {
        send_if_changed(Operation::Slice(slicing), tab, out);
    }
}

fn framing_fields(ui: &mut Ui, slicing: &mut Slicing, name: &str, is_new: bool) {
    ui.strong(t("Nine-Slice"));
    choice(
        ui,
        &mut slicing.stretches,
        &[
            ([true, true], t("9 parts")),
            ([true, false], t("3 across")),
            ([false, true], t("3 down")),
        ],
    );
    let id = Id::unique("frame name");
    if is_new {
        widgets::focus_and_select(ui.ctx(), id, &slicing.stem);
    }
    row(ui, t("Name"), |ui| {
        let field = TextEdit::singleline(&mut slicing.stem)
            .id(id)
            .hint_text(name)
            .desired_width(ui.available_width());
        ui.add(field).accessible_name(t("Frame name"))
    });
    if slicing.panels.len() > 1 {
        widgets::wrapping_field(ui, t("State suffixes"), &mut slicing.endings);
    }
    row(ui, t("All borders"), |ui| {
        let mut all = slicing.borders.start[usize::from(!slicing.stretches[0])];
        if number(ui, t("All borders"), &mut all, 0..=MOST) {
            (slicing.borders.start, slicing.borders.end) = ([all; 2], [all; 2]);
        }
    });
    let sides = [
        (t("Left, right"), [t("Left border"), t("Right border")]),
        (t("Top, bottom"), [t("Top border"), t("Bottom border")]),
    ];
    for (axis, (caption, [start, end])) in
        sides.into_iter().enumerate().filter(|(axis, _)| slicing.stretches[*axis])
    {
        row(ui, caption, |ui| {
            number(ui, start, &mut slicing.borders.start[axis], 0..=MOST);
            number(ui, end, &mut slicing.borders.end[axis], 0..=MOST);
        });
    }
    if slicing.panels.iter().all(|it| matches!(it, Panel::Cut(_))) && slicing.are_parts.is_none() {
        return;
    }
    row(ui, t("Part names"), |ui| {
        choice(
            ui,
            &mut slicing.suffixes,
            &[(Suffixes::Words, "TopLeft"), (Suffixes::Letters, "TL")],
        )
    });
    if slicing.are_parts != Some(true) {
        ui.checkbox(&mut slicing.keeps_whole, t("Keep the whole image too"));
    }
}

fn stretched(ui: &mut Ui, parts: &[([u8; 2], Rect)], height: f32, tab: Tab<'_>, out: &mut Outbox) {
    let room = picture::stage(ui, height, tab, out).shrink(6.0);
    tab.thumbnails().into_iter().for_each(|it| paint_stretched(ui.painter(), it, parts, room));
}

/// The frame as CEGUI would draw it over `stage`.
fn paint_stretched(
    painter: &Painter,
    thumbnails: &Thumbnails,
    parts: &[([u8; 2], Rect)],
    stage: egui::Rect,
) {
    let longest = |axis: Axis, line: u8| {
        let in_line = parts.iter().filter(|(place, _)| place[axis as usize] == line);
        in_line.map(|(_, rect)| axis.length(*rect)).max().unwrap_or(0) as f32
    };
    let lengths = Axis::BOTH.map(|axis| [0, 1, 2].map(|line| longest(axis, line)));
    let stretches = lengths.map(|[start, _, end]| start + end > 0.0);
    let fixed =
        Vec2::from(lengths.map(
            |[start, middle, end]| if start + end > 0.0 { 1.5 * (start + end) } else { middle },
        ));
    let scale = (stage.size() / fixed.max(Vec2::splat(1.0))).min_elem().min(2.0);
    let scale = if scale >= 1.0 { scale.floor() } else { scale };
    let edges = [0, 1].map(|axis| {
        let half = if stretches[axis] { stage.size()[axis] } else { fixed[axis] * scale } / 2.0;
        let (low, high) = (stage.center()[axis] - half, stage.center()[axis] + half);
        [low, low + lengths[axis][0] * scale, high - lengths[axis][2] * scale, high]
    });
    for &(place, part) in parts {
        // An edge may be thinner than its corners, and then keeps to the outside.
        let [across, down] = Axis::BOTH.map(|axis| {
            let (edges, length) = (edges[axis as usize], axis.length(part) as f32 * scale);
            match place[axis as usize] {
                0 => edges[0]..=edges[0] + length,
                1 => edges[1]..=edges[2],
                _ => edges[3] - length..=edges[3],
            }
        });
        thumbnails.paint(painter, part, egui::Rect::from_x_y_ranges(across, down));
    }
}
