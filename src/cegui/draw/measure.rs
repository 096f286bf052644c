//! Computing dimensions and areas for one widget, in pixels from its top left corner.

use super::tree::Tree;
use crate::base::FileError;
use crate::base::language::tr;
use crate::cegui::bounds::Bounds;
use crate::cegui::element::Location;
use crate::cegui::falagard::values::{UDim, boolean, number};
use crate::cegui::falagard::{Area, Dimension, Edge, FontMetric, Operator};

impl Tree<'_> {
    /// The whole widget.
    pub fn whole(&self, id: usize) -> Bounds {
        Bounds::at([0.0; 2], self.widgets[id].size)
    }

    /// `base` is the whole widget, or the part of it that a renderer draws a state into.
    pub fn area(&self, id: usize, area: &Area, base: Bounds) -> Result<Bounds, FileError> {
        let mut bounds = Bounds::default();
        match area {
            Area::Edges { start, end, is_size } => {
                for axis in 0..2 {
                    bounds.min[axis] = self.dimension(id, &start[axis], base)?;
                    bounds.max[axis] = self.dimension(id, &end[axis], base)?;
                    bounds.max[axis] += if is_size[axis] { bounds.min[axis] } else { 0.0 };
                }
                Ok(bounds.moved(base.min))
            }
            Area::Property(name, location) => {
                let [left, top, right, bottom] = UDim::read(self.required(id, name, location)?);
                let [width, height] = self.widgets[id].size;
                Ok(Bounds {
                    min: [left.of(width), top.of(height)],
                    max: [right.of(width), bottom.of(height)],
                })
            }
            Area::Named { look, name, location } => {
                let looks = self.skin.library.look_and_bases(look, location)?;
                let area = looks.iter().find_map(|look| look.areas.get(name));
                let area = area.ok_or_else(|| {
                    location.error(tr!("the look {look} has no area {name}", look, name))
                })?;
                self.follow(name, location, || self.area(id, area, base))?
            }
        }
    }

    /// The area of this name in the widget's look. A fault in it becomes a warning.
    pub fn named_area(&self, id: usize, name: &str) -> Option<Bounds> {
        let area = self.widgets[id].find(|look| look.areas.get(name))?;
        self.area(id, area, self.whole(id)).map_err(|fault| self.warn(fault)).ok()
    }

    /// The widget that a look names at `location`, or with no name, this one.
    pub fn named_widget(
        &self,
        id: usize,
        name: Option<&String>,
        location: &Location,
    ) -> Result<usize, FileError> {
        let Some(name) = name else { return Ok(id) };
        self.relative(id, name)
            .ok_or_else(|| location.error(tr!("the widget has no child {name}", name)))
    }

    fn dimension(&self, id: usize, dimension: &Dimension, base: Bounds) -> Result<f32, FileError> {
        Ok(match dimension {
            Dimension::Absolute(value) => *value,
            Dimension::Unified(value, axis) => value.of(base.size()[*axis]),
            Dimension::Image(source, edge, axis) => {
                self.image(id, source)?.map_or(0.0, |sprite| match edge {
                    Edge::Size => sprite.size[*axis],
                    Edge::Offset => sprite.offset[*axis],
                    Edge::Start => sprite.texels.min[*axis],
                    Edge::End => sprite.texels.max[*axis],
                })
            }
            Dimension::Widget { widget, edge, axis, location } => {
                let widget = &self.widgets[self.named_widget(id, widget.as_ref(), location)?];
                match edge {
                    Edge::Size => widget.size[*axis],
                    Edge::Start => widget.area.min[*axis].round(),
                    Edge::End => widget.area.max[*axis].round(),
                    Edge::Offset => 0.0,
                }
            }
            Dimension::Font { widget, font, metric, padding, location } => {
                let id = self.named_widget(id, widget.as_ref(), location)?;
                let font = self.font(id, font.as_deref());
                padding
                    + match metric {
                        FontMetric::LineSpacing => font.line_spacing,
                        FontMetric::Baseline => font.baseline,
                        FontMetric::Extent(text) => font
                            .width_of(text.as_deref().or(self.get(id, "Text")).unwrap_or_default()),
                    }
            }
            Dimension::Property { widget, name, axis, location } => {
                let id = self.named_widget(id, widget.as_ref(), location)?;
                let value = self.required(id, name, location)?;
                match axis {
                    Some(axis) => UDim::read::<1>(value)[0].of(self.widgets[id].size[*axis]),
                    None => number(value).unwrap_or(f32::from(boolean(value))),
                }
            }
            Dimension::Operation(operator, operands) => {
                let (a, b) = (
                    self.dimension(id, &operands[0], base)?,
                    self.dimension(id, &operands[1], base)?,
                );
                match operator {
                    Operator::Add => a + b,
                    Operator::Subtract => a - b,
                    Operator::Multiply => a * b,
                    Operator::Divide if b == 0.0 => 0.0,
                    Operator::Divide => a / b,
                }
            }
        })
    }
}
