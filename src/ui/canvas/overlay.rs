//! Painting the boxes. There may be 250,000, so they all go into one mesh.

use super::gesture::{Gesture, Span};
use super::target::Target;
use super::view::Placement;
use crate::geometry::Rect;
use crate::imageset::Origin;
use crate::ui::preferences::Preferences;
use crate::ui::recipe::Recipe;
use crate::ui::theme;
use crate::ui::widgets::excerpt;
use crate::ui::workspace::{Mode, Workspace};
use egui::emath::GuiRounding;
use egui::epaint::{Vertex, WHITE_UV};
use egui::{Align2, Color32, FontId, Mesh, Painter, vec2};

/// Beyond this many, labels would hide the art and slow the frame.
const MOST_LABELS: usize = 300;
const LABEL_HEIGHT: f32 = 14.0;
/// Below this many points a side, a box is a plain dot.
const LEAST_OUTLINED: f32 = 4.0;
/// Beyond this many, a selected box has one ring instead of three.
const MOST_RINGED: usize = 2000;

/// Each differs from the others in its outline's weight, not only in colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Plain,
    Hovered,
    Selected,
    /// One of a few changes among many boxes that stay.
    Proposed,
}

struct Overlay<'a> {
    placement: Placement,
    pixels_per_point: f32,
    visible: Rect,
    mesh: Mesh,
    /// The width of a thin line: a whole number of screen pixels.
    hair: f32,
    fill: Color32,
    is_crowded: bool,
    names: Vec<(egui::Rect, &'a str)>,
    badges: Vec<(egui::Rect, &'static str)>,
}

pub fn paint(painter: &Painter, work: &Workspace, prefs: &Preferences) {
    let pixels_per_point = painter.pixels_per_point();
    let mut overlay = Overlay {
        placement: work.view.placement(),
        pixels_per_point,
        visible: work.view.visible().grown(1),
        mesh: Mesh::default(),
        hair: pixels_per_point.round().max(1.0) / pixels_per_point,
        fill: theme::BOX.gamma_multiply(f32::from(prefs.opacity) / 100.0),
        is_crowded: work.selected_ids().len() > MOST_RINGED,
        names: Vec::new(),
        badges: Vec::new(),
    };
    overlay.mesh.reserve_vertices(4 * work.document.content().len());
    overlay.mesh.reserve_triangles(2 * work.document.content().len());
    overlay.add_images(work);
    if let Gesture::Spanning { rect, purpose: Span::Draw } = work.gesture {
        overlay.add_box(rect, Look::Selected);
    }
    for &patch in work
        .uncovered
        .get()
        .into_iter()
        .flatten()
        .filter(|patch| patch.overlaps(work.view.visible()))
    {
        let shown = work.view.screen_rect(patch);
        overlay.add_quad(shown, theme::ATTENTION.gamma_multiply(0.45));
        overlay.add_ring(shown.expand(3.0 * overlay.hair), overlay.hair, theme::ATTENTION);
    }
    painter.add(overlay.mesh);
    if prefs.shows_names && overlay.names.len() <= MOST_LABELS {
        overlay.names.iter().for_each(|&(shown, name)| paint_name(painter, shown, name));
    }
    overlay.badges.iter().for_each(|&(shown, sign)| paint_badge(painter, shown, sign));
}

impl<'a> Overlay<'a> {
    fn add_images(&mut self, work: &'a Workspace) {
        let (content, selection, room) =
            (work.document.content(), &work.document.selection, work.room());
        let preview = work.preview.get().and_then(|preview| preview.as_ref().ok());
        let faulty = work
            .analysis
            .get()
            .map(|analysis| &analysis.faulty)
            .filter(|faulty| !faulty.is_empty());
        let band = match work.gesture {
            Gesture::Spanning { rect, purpose: Span::Select } => rect,
            _ => Rect::default(),
        };
        // Selected boxes come last, to lie on top.
        let unselected = content.iter().filter(|(id, _)| !selection.contains(*id));
        for (id, image) in unselected.chain(work.document.selected()) {
            if preview.is_some_and(|preview| preview.replaced.contains(&id)) {
                continue;
            }
            let (rect, look) = match selection.contains(id) {
                true => (work.gesture.place_of(image.rect, room), Look::Selected),
                false
                    if work.target == Target::Box(id)
                        || image.rect.overlaps(band) && !image.rect.encloses(band) =>
                {
                    (image.rect, Look::Hovered)
                }
                false => (image.rect, Look::Plain),
            };
            if let Some(shown) = self.add_box(rect, look) {
                self.add_labels(
                    shown,
                    &image.name,
                    image.origin,
                    faulty.is_some_and(|faulty| faulty.contains(&id)),
                );
            }
        }
        let look = match work.mode {
            Mode::Previewing(Recipe::Readings(_) | Recipe::Alike) => Look::Proposed,
            _ => Look::Plain,
        };
        for image in preview.into_iter().flat_map(|preview| preview.edit.results()) {
            if let Some(shown) = self.add_box(image.rect, look) {
                self.add_labels(shown, "", image.origin, false);
            }
        }
    }

    /// Gives its place on the screen, if it is large enough to carry anything more.
    fn add_box(&mut self, rect: Rect, look: Look) -> Option<egui::Rect> {
        let seen = self.visible;
        if rect.x > seen.right()
            || rect.y > seen.bottom()
            || rect.right() < seen.x
            || rect.bottom() < seen.y
        {
            return None;
        }
        let hair = self.hair;
        let at_least_a_hair = |shown: egui::Rect| {
            egui::Rect::from_min_size(shown.min, shown.size().max(vec2(hair, hair)))
        };
        let exact = self.placement.screen_rect(rect);
        // A dot has no outline to keep sharp, and rounding would be most of its cost.
        if exact.size().max_elem() < LEAST_OUTLINED {
            match look {
                Look::Plain => {
                    self.add_quad(at_least_a_hair(exact), theme::BOX.gamma_multiply(0.7))
                }
                Look::Proposed => self.add_quad(exact.expand(hair), theme::GUIDE),
                _ => self.add_quad(exact.expand(hair), Color32::WHITE),
            }
            return None;
        }
        let shown = at_least_a_hair(exact.round_to_pixels(self.pixels_per_point));
        if look == Look::Selected && self.is_crowded {
            self.add_ring(shown.expand(hair), 2.0 * hair, Color32::WHITE);
            return Some(shown);
        }
        if matches!(look, Look::Plain | Look::Hovered) {
            self.add_quad(shown, self.fill);
        }
        match look {
            Look::Plain => {}
            Look::Proposed => {
                self.add_ring(shown.expand(2.0 * hair), hair, Color32::BLACK);
                self.add_ring(shown.expand(hair), 2.0 * hair, theme::GUIDE);
                return Some(shown);
            }
            Look::Hovered => self.add_ring(shown.expand(hair), hair, theme::BOX),
            Look::Selected => {
                self.add_quad(shown, self.fill.gamma_multiply(0.4));
                self.add_ring(shown.expand(2.0 * hair), 2.0 * hair, Color32::BLACK);
                self.add_ring(shown.expand(hair), hair, Color32::WHITE);
            }
        }
        self.add_ring(shown, hair, theme::BOX);
        Some(shown)
    }

    fn add_labels(&mut self, shown: egui::Rect, name: &'a str, origin: Origin, is_faulty: bool) {
        let has_room = shown.height() >= 2.5 * LABEL_HEIGHT && shown.width() >= 2.0 * LABEL_HEIGHT;
        if has_room && !name.is_empty() && self.names.len() <= MOST_LABELS {
            self.names.push((shown, name));
        }
        if (is_faulty || origin.is_unsure()) && self.badges.len() < MOST_LABELS {
            self.badges.push((shown, if is_faulty { "!" } else { "?" }));
        }
    }

    fn add_quad(&mut self, rect: egui::Rect, color: Color32) {
        self.add_corners(rect, color);
        let first = self.mesh.vertices.len() as u32 - 4;
        self.mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    /// A line along the inside of `outer`.
    fn add_ring(&mut self, outer: egui::Rect, width: f32, color: Color32) {
        const TRIANGLES: [u32; 24] =
            [0, 1, 4, 1, 5, 4, 1, 2, 5, 2, 6, 5, 2, 3, 6, 3, 7, 6, 3, 0, 7, 0, 4, 7];
        self.add_corners(outer, color);
        self.add_corners(outer.shrink2((outer.size() / 2.0).min(vec2(width, width))), color);
        let first = self.mesh.vertices.len() as u32 - 8;
        self.mesh.indices.extend(TRIANGLES.map(|corner| first + corner));
    }

    fn add_corners(&mut self, rect: egui::Rect, color: Color32) {
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
        self.mesh.vertices.extend(corners.map(|pos| Vertex { pos, uv: WHITE_UV, color }));
    }
}

fn paint_name(painter: &Painter, shown: egui::Rect, name: &str) {
    let text = painter.layout_no_wrap(excerpt(name), FontId::proportional(11.0), Color32::WHITE);
    let (size, room) =
        (vec2(text.size().x + 5.0, LABEL_HEIGHT), shown.intersect(painter.clip_rect()).shrink(1.0));
    if size.x <= room.width() {
        let label = Align2::LEFT_BOTTOM.align_size_within_rect(size, room);
        painter.rect_filled(label, 0.0, Color32::from_black_alpha(150));
        painter.galley(label.center() - text.size() / 2.0, text, Color32::WHITE);
    }
}

/// A square with "!" for a fault, and a disc with "?" for a doubt.
fn paint_badge(painter: &Painter, shown: egui::Rect, sign: &str) {
    let badge = egui::Rect::from_center_size(shown.right_top(), vec2(12.0, 12.0));
    painter.rect(
        badge,
        if sign == "?" { 6.0 } else { 0.0 },
        theme::ATTENTION,
        (1.0, Color32::BLACK),
        egui::StrokeKind::Outside,
    );
    painter.text(
        badge.center(),
        Align2::CENTER_CENTER,
        sign,
        FontId::monospace(11.0),
        Color32::BLACK,
    );
}
