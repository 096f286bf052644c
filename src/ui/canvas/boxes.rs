//! Painting the boxes. There may be 250,000, so it goes through them once.

use super::changes;
use super::labels::{Label, Labels};
use super::layer::Layer;
use super::marks::{self, Marks};
use super::scene::{Scene, is_in_band_selection};
use super::view::{Placement, View};
use crate::geometry::Rect;
use crate::imageset::Offset;
use crate::session::{Lock, Operation, Preferences};
use crate::texture::Mask;
use crate::ui::look::theme;
use egui::{Color32, Painter};

/// Below this many points a side, a box is a speck.
const LEAST_OUTLINED: f32 = 4.0;
/// A speck gets a ring of this many points round it, unless there are more than `MOST_RINGED`.
const SPECK_RING: f32 = 9.0;
const MOST_RINGED: usize = 300;
/// Beyond this many, a selected box has one ring instead of three.
const MANY_SELECTED: usize = 2000;
/// Of hot spots and oriented boxes, whose smooth lines cost far more than a box does.
const MOST_MARKED: usize = 2000;

/// Each differs from the others in its outline's weight, not only in colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Plain,
    Hovered,
    Selected,
    /// What an operation makes of a selected box.
    Part,
    /// One of a few changes among many boxes that stay.
    Proposed,
}

struct Boxes {
    placement: Placement,
    /// The width of a thin line.
    line_width: i32,
    /// In pixels of the texture.
    least_outlined: i32,
    is_crowded: bool,
    /// The fill is painted from this, so it is no stronger where boxes overlap.
    covered: Mask,
    outlines: Layer,
    /// Selected and proposed boxes, which lie on top and whose art stays clear.
    chosen: Layer,
    clear: Vec<Rect>,
    /// Until there are too many to ring.
    specks: Vec<(Rect, Look)>,
    /// The specks as red, white and green dots, whose cost the size of the screen bounds.
    dots: [Mask; 3],
}

pub fn paint(painter: &Painter, scene: Scene<'_>, marks: &Marks, prefs: &Preferences) {
    let (session, room) = (scene.session, scene.session.room());
    let mut boxes = Boxes::new(scene.view, session.selection().len() > MANY_SELECTED);
    let (mut labels, mut marked) = (Labels::new(scene, prefs.shows_names), Vec::new());
    let preview = session.previews().result().and_then(|preview| preview.as_ref().ok());
    let faulty =
        session.analyses().problems().map(|it| &it.faulty).filter(|faulty| !faulty.is_empty());
    session.content().rects().for_each(|(id, rect)| {
        if preview.is_some_and(|preview| preview.replaces(id))
            || session.locks().has(id, Lock::Hidden)
        {
            return;
        }
        let is_hovered = marks.hovered == Some(id);
        let is_in_band = || {
            marks.band.is_some_and(|band| {
                is_in_band_selection(band, rect) && session.locks().can_pick(id)
            })
        };
        let (rect, look) = match session.selection().contains(id) {
            true => (marks.displacement.of(rect, room), Look::Selected),
            false if is_hovered || is_in_band() => (rect, Look::Hovered),
            false => (rect, Look::Plain),
        };
        if !is_hovered && boxes.is_dot(rect) {
            boxes.add_dot(rect, look);
        } else if let Some(pixels) = boxes.add(rect, look)
            && let Some(image) = session.content().get(id)
        {
            let is_faulty = faulty.is_some_and(|faulty| faulty.contains(&id));
            labels.add_badge(pixels, is_faulty, image.origin.is_unsure());
            labels.add_name(Label { id, pixels, is_hovered, is_selected: look == Look::Selected });
            let has_marks = image.oriented.is_some() || image.offset != Offset::default();
            marked.extend((has_marks && marked.len() < MOST_MARKED).then_some((id, rect)));
        }
    });
    let look = match session.operation() {
        Some(Operation::Regroup(_) | Operation::RepeatExample) => Look::Proposed,
        Some(
            Operation::Divide(_)
            | Operation::Grow(_)
            | Operation::Slice(_)
            | Operation::Animate(_)
            | Operation::Font(_),
        ) => Look::Part,
        Some(Operation::Detect(_) | Operation::Repack(_) | Operation::KeyOut(_)) | None => {
            Look::Plain
        }
    };
    for image in preview.into_iter().flat_map(|preview| preview.edit.results()) {
        if let Some(pixels) = boxes.add(image.rect, look) {
            labels.add_badge(pixels, false, image.origin.is_unsure());
        }
    }
    marks.new_box.and_then(|rect| boxes.add(rect, Look::Selected));
    let uncovered =
        session.analyses().uncovered().filter(|_| preview.is_none_or(|it| it.texture.is_none()));
    uncovered.into_iter().flatten().for_each(|&patch| boxes.add_uncovered(patch));

    let taken = boxes.paint(painter, fill_colour(prefs.opacity, scene.view));
    for (id, rect) in marked {
        marks::paint_stored(painter, scene, marks, id, rect);
    }
    changes::paint(painter, scene);
    labels.paint(painter, taken);
}

/// Translucent red, with the opacity of `percent` in a distant view. It fades as the view zooms
/// in, where the outlines show the boxes well enough and the sprites' colours matter more.
fn fill_colour(percent: u8, view: &View) -> Color32 {
    const FADES_FROM_SCALE: f32 = 0.5;
    const FAINTEST: f32 = 0.2;
    let share = (FADES_FROM_SCALE / view.scale()).clamp(FAINTEST, 1.0);
    theme::BOX.gamma_multiply(share * f32::from(percent) / 100.0)
}

impl Boxes {
    fn new(view: &View, is_crowded: bool) -> Self {
        let placement = view.placement();
        let blank = || Mask::new(placement.canvas.width, placement.canvas.height);
        Self {
            placement,
            line_width: placement.pixels(1.0),
            least_outlined: (LEAST_OUTLINED / view.scale()).ceil() as i32,
            is_crowded,
            covered: blank(),
            outlines: Layer::new(placement),
            chosen: Layer::new(placement),
            clear: Vec::new(),
            specks: Vec::new(),
            dots: [blank(), blank(), blank()],
        }
    }

    /// Gives its pixels, if it is in sight.
    fn add(&mut self, rect: Rect, look: Look) -> Option<Rect> {
        let pixels = self.placement.pixels_from_texture(rect);
        let in_sight = pixels.intersection(self.placement.canvas)?;
        if rect.longer_side() < self.least_outlined {
            self.specks.extend((!self.is_dot(rect)).then_some((in_sight, look)));
            self.add_dot(rect, look);
        } else {
            self.fill(in_sight, look);
            self.outline(pixels, look);
        }
        Some(pixels)
    }

    /// Whether it is a speck, and there are too many of those to ring.
    #[inline]
    fn is_dot(&self, rect: Rect) -> bool {
        self.specks.len() > MOST_RINGED && rect.longer_side() < self.least_outlined
    }

    #[inline]
    fn add_dot(&mut self, rect: Rect, look: Look) {
        let colour = match look {
            Look::Plain | Look::Part => 0,
            Look::Hovered | Look::Selected => 1,
            Look::Proposed => 2,
        };
        if let Some(pixels) = self.placement.dot_from_texture(rect) {
            self.dots[colour].set(pixels);
        }
    }

    fn fill(&mut self, in_sight: Rect, look: Look) {
        match look {
            Look::Plain | Look::Hovered => self.covered.set(in_sight),
            Look::Selected | Look::Part | Look::Proposed => self.clear.push(in_sight),
        }
    }

    fn outline(&mut self, pixels: Rect, look: Look) {
        let line_width = self.line_width;
        match look {
            Look::Plain | Look::Part => self.outlines.add_ring(pixels, line_width, theme::BOX),
            Look::Hovered => {
                self.outlines.add_ring(pixels.grown(line_width), 2 * line_width, theme::BOX)
            }
            Look::Selected if self.is_crowded => {
                self.chosen.add_ring(pixels.grown(line_width), 2 * line_width, Color32::WHITE)
            }
            Look::Selected => {
                let rings = [(3, Color32::BLACK), (2, Color32::WHITE), (1, theme::BOX)];
                for (step, colour) in rings {
                    self.chosen.add_ring(pixels.grown(step * line_width), line_width, colour);
                }
            }
            Look::Proposed => {
                self.chosen.add_ring(pixels.grown(2 * line_width), line_width, Color32::BLACK);
                self.chosen.add_ring(pixels.grown(line_width), 2 * line_width, theme::GUIDE);
            }
        }
    }

    fn add_uncovered(&mut self, patch: Rect) {
        let pixels = self.placement.pixels_from_texture(patch);
        if pixels.overlaps(self.placement.canvas) {
            self.chosen.add_quad(pixels, theme::ATTENTION.gamma_multiply(0.45));
            self.chosen.add_ring(
                pixels.grown(3 * self.line_width),
                self.line_width,
                theme::ATTENTION,
            );
        }
    }

    /// A few are ringed, so that they can be seen, and a crowd is dots.
    fn finish_specks(&mut self) {
        if self.specks.len() > MOST_RINGED {
            let colours = [theme::BOX.gamma_multiply(0.7), Color32::WHITE, theme::GUIDE];
            self.dots.iter().zip(colours).for_each(|(dots, it)| self.outlines.add_mask(dots, it));
            return;
        }
        for (pixels, look) in std::mem::take(&mut self.specks) {
            let margin = (self.placement.pixels(SPECK_RING) - pixels.longer_side()) / 2;
            self.fill(pixels, look);
            self.outline(pixels.grown(margin), look);
        }
    }

    /// Gives the pixels that boxes take up.
    fn paint(mut self, painter: &Painter, fill: Color32) -> Mask {
        self.finish_specks();
        self.clear.iter().for_each(|&pixels| self.covered.clear(pixels));
        let mut filled = Layer::new(self.placement);
        filled.add_mask(&self.covered, fill);
        painter.extend([filled, self.outlines, self.chosen].map(|layer| layer.mesh.into()));
        self.clear.iter().for_each(|&pixels| self.covered.set(pixels));
        self.covered
    }
}
