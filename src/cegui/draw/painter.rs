//! Painting the states, sections and components of each visible widget as quads.

use super::State;
use super::frame::frame_parts;
use super::layout::Placed;
use super::quad::Quad;
use super::text::{TextBlock, without_tags};
use super::tree::Tree;
use crate::base::FileError;
use crate::base::language::tr;
use crate::cegui::bounds::Bounds;
use crate::cegui::falagard::values::boolean;
use crate::cegui::falagard::{Colours, Component, Formatting, Imagery, SectionUse, Setting};
use crate::cegui::sprite::Sprite;

/// A tiny image that is tiled over a huge area would otherwise take all the memory.
const MOST_QUADS: usize = 1 << 20;

/// Paints one widget, in pixels from its top left corner.
pub struct Painter<'t, 'a> {
    pub tree: &'t Tree<'a>,
    pub id: usize,
    pub alpha: f32,
    pub is_disabled: bool,
    pub is_hovered: bool,
    pub is_pushed: bool,
    /// Whether its window has been clicked.
    pub is_active: bool,
    placed: &'t Placed,
    is_clipped: bool,
    quads: &'t mut Vec<Quad>,
}

impl<'t, 'a> Painter<'t, 'a> {
    pub fn paint_all(tree: &Tree, state: State) -> Vec<Quad> {
        let (visible, mut quads) = (tree.visible(), Vec::new());
        let is_hit = |it: &&Placed| {
            state.pointer.is_some_and(|pointer| it.clip.contains(pointer))
                && !tree.is_set(it.id, "MousePassThroughEnabled")
        };
        let hovered = visible.iter().rfind(is_hit).map(|it| it.id);
        for placed in &visible {
            let id = placed.id;
            let mut painter = Painter {
                tree,
                id,
                alpha: effective_alpha(tree, id),
                is_disabled: tree.lineage(id).any(|id| tree.is_set(id, "Disabled")),
                is_hovered: hovered == Some(id),
                is_pushed: hovered == Some(id) && state.is_pressed,
                is_active: hovered.is_some() && state.is_pressed,
                placed,
                is_clipped: true,
                quads: &mut quads,
            };
            painter.paint_widget();
        }
        quads
    }

    /// Paints the first of these states that the look has.
    pub fn first_state(&mut self, names: &[&str]) {
        self.state_in(names, self.tree.whole(self.id), None);
    }

    /// The same, into a part of the widget.
    pub fn state_in(&mut self, names: &[&str], base: Bounds, clip: Option<Bounds>) {
        let widget = &self.tree.widgets[self.id];
        let Some(state) = names.iter().find_map(|name| widget.find(|look| look.states.get(*name)))
        else {
            if let Some((look, name)) = widget.looks.first().zip(names.last()) {
                self.tree.warn(look.location.error(tr!(
                    "the look {} has no state {name}",
                    look.name,
                    name
                )));
            }
            return;
        };
        self.is_clipped = state.is_clipped;
        for section in &state.sections {
            // CEGUI too gives up a section at its first fault, and goes on with the next.
            if let Err(fault) = self.section(section, base, clip) {
                self.tree.warn(fault);
            }
        }
    }

    fn section(
        &mut self,
        used: &'a SectionUse,
        base: Bounds,
        clip: Option<Bounds>,
    ) -> Result<(), FileError> {
        let (tree, id, location) = (self.tree, self.id, &used.location);
        if let Some(property) = &used.control_property {
            let Some(control) =
                used.control_widget.as_ref().map_or(Some(id), |it| tree.relative(id, it))
            else {
                return Ok(());
            };
            let value = tree.required(control, property, location)?;
            if !used.control_value.as_ref().map_or(boolean(value), |wanted| wanted == value) {
                return Ok(());
            }
        }
        let looks = tree.skin.library.look_and_bases(&used.look, location)?;
        let section = looks.iter().find_map(|look| look.sections.get(&used.section));
        let section = section.ok_or_else(|| {
            location.error(tr!("the look {} has no section {}", used.look, used.section))
        })?;
        let tint = tree.colours(id, &used.colours, location)?.times(tree.colours(
            id,
            &section.colours,
            location,
        )?);
        section
            .components
            .iter()
            .try_for_each(|it| self.component(it, base, clip, tint.faded(self.alpha)))
    }

    fn component(
        &mut self,
        component: &'a Component,
        base: Bounds,
        clip: Option<Bounds>,
        tint: Colours,
    ) -> Result<(), FileError> {
        let (tree, id, location) = (self.tree, self.id, &component.location);
        let area = tree.area(id, &component.area, base)?;
        let clip = area.intersection(clip.unwrap_or(area));
        let colours = tree.colours(id, &component.colours, location)?.times(tint);
        let words = |[horizontal, vertical]: &'a [Setting; 2], default| {
            let word = |setting| {
                Ok::<_, FileError>(tree.setting(id, setting, location)?.unwrap_or(default))
            };
            Ok::<_, FileError>([word(horizontal)?, word(vertical)?])
        };
        match &component.imagery {
            Imagery::Image(None, _) => {}
            Imagery::Image(Some(source), formatting) => {
                if let Some(sprite) = tree.image(id, source)? {
                    self.image(
                        &sprite,
                        words(formatting, "")?.map(Formatting::read),
                        area,
                        clip,
                        colours,
                    );
                }
            }
            Imagery::Frame(sources) => {
                let (mut sprites, mut formatting) =
                    ([const { None }; 9], [[Formatting::Stretched; 2]; 9]);
                for (at, (source, settings)) in
                    sources.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?)))
                {
                    sprites[at] = tree.image(id, source)?;
                    formatting[at] = words(settings, "Stretched")?.map(Formatting::read);
                }
                for (sprite, formatting, place) in frame_parts(&sprites, formatting, area) {
                    // CEGUI measures a part's place in the gradient from the widget's corner.
                    let share = area.share_of(place.moved(sprite.offset).moved(area.min));
                    self.image(sprite, formatting, place, clip, colours.part(share.min, share.max));
                }
            }
            Imagery::Text(text) => {
                let shown = tree.setting(id, &text.text, location)?.or(tree.get(id, "Text"));
                let shown = without_tags(shown.unwrap_or_default());
                let font = tree.font(id, tree.setting(id, &text.font, location)?);
                self.text(
                    &TextBlock::formatted(&shown, font, words(&text.formatting, "")?),
                    area,
                    clip,
                    colours,
                );
            }
        }
        Ok(())
    }

    fn image(
        &mut self,
        sprite: &Sprite,
        formatting: [Formatting; 2],
        area: Bounds,
        clip: Bounds,
        colours: Colours,
    ) {
        let is_tiled = formatting.map(|it| it == Formatting::Tiled);
        let size = [0, 1].map(|axis| {
            if formatting[axis] == Formatting::Stretched {
                area.size()[axis]
            } else {
                sprite.size[axis]
            }
        });
        let start = [0, 1].map(|axis| {
            let before = formatting[axis].share() * (area.size()[axis] - size[axis]);
            area.min[axis]
                + if formatting[axis] == Formatting::Centre { before.round() } else { before }
        });
        if area.is_empty() || !size.iter().all(|&length| length > 0.0) {
            return;
        }
        let [columns, rows] = [0, 1].map(|axis| match is_tiled[axis] {
            true => ((area.size()[axis] + size[axis] - 1.0) / size[axis]) as usize,
            false => 1,
        });
        for index in
            0..columns.saturating_mul(rows).min(MOST_QUADS - self.quads.len().min(MOST_QUADS))
        {
            let (column, row) = (index % columns, index / columns);
            let is_last = is_tiled[0] && column + 1 == columns || is_tiled[1] && row + 1 == rows;
            let corner = [start[0] + column as f32 * size[0], start[1] + row as f32 * size[1]];
            self.add(
                sprite,
                Bounds::at(corner, size),
                if is_last { clip.intersection(area) } else { clip },
                colours,
            );
        }
    }

    pub fn text(&mut self, block: &TextBlock, area: Bounds, clip: Bounds, colours: Colours) {
        for (sprite, pen) in block.glyphs_in(area) {
            self.add(sprite, Bounds::at(pen, sprite.size), clip, colours);
        }
    }

    fn add(&mut self, sprite: &Sprite, area: Bounds, clip: Bounds, colours: Colours) {
        let Some(quad) = Quad::of(sprite, area, clip, colours) else { return };
        let quad = Quad { place: quad.place.moved(self.placed.bounds.min), ..quad };
        self.quads.extend(if self.is_clipped { quad.cut(self.placed.clip) } else { Some(quad) });
    }
}

fn effective_alpha(tree: &Tree, id: usize) -> f32 {
    let parent = tree.widgets[id].parent.filter(|_| tree.is_set(id, "InheritsAlpha"));
    tree.number(id, "Alpha").clamp(0.0, 1.0)
        * parent.map_or(1.0, |parent| effective_alpha(tree, parent))
}
