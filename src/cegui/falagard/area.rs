//! Areas, and the dimensions that their edges are computed from.

use super::image_source::ImageSource;
use super::values::UDim;
use crate::base::FileError;
use crate::base::language::tr;
use crate::cegui::element::{Element, Location};

#[derive(Clone, Debug)]
pub enum Area {
    /// Each pair is horizontal and vertical. An `end` is a size, or else the far edge.
    Edges {
        start: Box<[Dimension; 2]>,
        end: Box<[Dimension; 2]>,
        is_size: [bool; 2],
    },
    Property(String, Location),
    /// A named area of this look.
    Named {
        look: String,
        name: String,
        location: Location,
    },
}

/// A `widget` is the name of a child, or `None` for the widget itself.
#[derive(Clone, Debug)]
pub enum Dimension {
    Absolute(f32),
    /// Relative to the widget's size along this axis.
    Unified(UDim, usize),
    Image(ImageSource, Edge, usize),
    Widget {
        widget: Option<String>,
        edge: Edge,
        axis: usize,
        location: Location,
    },
    Font {
        widget: Option<String>,
        font: Option<String>,
        metric: FontMetric,
        padding: f32,
        location: Location,
    },
    /// With an axis, the property is a [`UDim`].
    Property {
        widget: Option<String>,
        name: String,
        axis: Option<usize>,
        location: Location,
    },
    Operation(Operator, Box<[Dimension; 2]>),
}

/// What is measured along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Start,
    End,
    Size,
    Offset,
}

#[derive(Clone, Debug)]
pub enum FontMetric {
    LineSpacing,
    Baseline,
    /// The width of this text, or of the widget's.
    Extent(Option<String>),
}

#[derive(Clone, Copy, Debug)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Area {
    /// The `Area` in `parent`, which is part of `look`. What is left out covers the whole widget.
    pub(super) fn read(parent: Element, look: &str) -> Result<Self, FileError> {
        let mut start = [0, 1].map(|_| Dimension::Absolute(0.0));
        let mut end = [0, 1].map(|axis| Dimension::Unified(UDim { scale: 1.0, offset: 0.0 }, axis));
        let mut is_size = [false; 2];
        for child in parent.all("Area").flat_map(Element::children) {
            match child.name() {
                "AreaProperty" => {
                    return Ok(Self::Property(child.required("name")?, child.location()));
                }
                "NamedAreaSource" => {
                    let look = child.get("look").unwrap_or(look).to_owned();
                    return Ok(Self::Named {
                        look,
                        name: child.required("name")?,
                        location: child.location(),
                    });
                }
                "Dim" => match (edge(child, "type")?, Dimension::first_in(child)?) {
                    ((Edge::Start | Edge::Offset, axis), value) => start[axis] = value,
                    ((edge, axis), value) => {
                        (end[axis], is_size[axis]) = (value, edge == Edge::Size)
                    }
                },
                _ => {}
            }
        }
        Ok(Self::Edges { start: start.into(), end: end.into(), is_size })
    }

    /// Its dimensions, and all their operands.
    pub fn dimensions(&self) -> Vec<&Dimension> {
        let Self::Edges { start, end, .. } = self else { return Vec::new() };
        let (mut found, mut next) = (Vec::from_iter(start.iter().chain(end.iter())), 0);
        while let Some(&dimension) = found.get(next) {
            if let Dimension::Operation(_, operands) = dimension {
                found.extend(operands.iter());
            }
            next += 1;
        }
        found
    }
}

impl Dimension {
    fn first_in(parent: Element) -> Result<Self, FileError> {
        parent.children().next().map_or(Ok(Self::Absolute(0.0)), Self::read)
    }

    fn read(element: Element) -> Result<Self, FileError> {
        let (widget, location) = (element.owned("widget"), element.location());
        let value = match element.name() {
            "AbsoluteDim" => Self::Absolute(element.number("value")?),
            "UnifiedDim" => {
                let value =
                    UDim { scale: element.number("scale")?, offset: element.number("offset")? };
                Self::Unified(value, edge(element, "type")?.1)
            }
            "ImageDim" | "ImagePropertyDim" => {
                let (edge, axis) = edge(element, "dimension")?;
                Self::Image(ImageSource::read(element), edge, axis)
            }
            "WidgetDim" => {
                let (edge, axis) = edge(element, "dimension")?;
                Self::Widget { widget, edge, axis, location }
            }
            "FontDim" => {
                let metric = match element.get("type") {
                    Some("Baseline") => FontMetric::Baseline,
                    Some("HorzExtent") => FontMetric::Extent(element.owned("string")),
                    _ => FontMetric::LineSpacing,
                };
                Self::Font {
                    widget,
                    font: element.owned("font"),
                    metric,
                    padding: element.number("padding")?,
                    location,
                }
            }
            "PropertyDim" => {
                let axis = element.get("type").map(|kind| usize::from(kind == "Height"));
                Self::Property { widget, name: element.required("name")?, axis, location }
            }
            "OperatorDim" => {
                let mut operands = element.children().map(Self::read);
                let mut next = || operands.next().unwrap_or(Ok(Self::Absolute(0.0)));
                let operands = [next()?, next()?].into();
                operator(element).map_or(Self::Absolute(0.0), |it| Self::Operation(it, operands))
            }
            other => return Err(location.error(tr!("<{other}> is no kind of dimension", other))),
        };
        // 0.7 puts the operator and the second operand inside the first.
        Ok(match element.first("DimOperator").and_then(|inner| Some((operator(inner)?, inner))) {
            Some((operator, inner)) => {
                Self::Operation(operator, [value, Self::first_in(inner)?].into())
            }
            None => value,
        })
    }
}

fn operator(element: Element) -> Option<Operator> {
    Some(match element.get("op")? {
        "Add" => Operator::Add,
        "Subtract" => Operator::Subtract,
        "Multiply" => Operator::Multiply,
        "Divide" => Operator::Divide,
        _ => return None,
    })
}

/// The edge and the axis that an attribute names.
fn edge(element: Element, key: &str) -> Result<(Edge, usize), FileError> {
    Ok(match element.required(key)?.as_str() {
        "LeftEdge" | "XPosition" => (Edge::Start, 0),
        "TopEdge" | "YPosition" => (Edge::Start, 1),
        "RightEdge" => (Edge::End, 0),
        "BottomEdge" => (Edge::End, 1),
        "Width" => (Edge::Size, 0),
        "Height" => (Edge::Size, 1),
        "XOffset" => (Edge::Offset, 0),
        "YOffset" => (Edge::Offset, 1),
        other => {
            return Err(element.location().error(tr!("\"{other}\" is no edge or size", other)));
        }
    })
}
