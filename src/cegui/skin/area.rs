//! Areas and their dimensions, written as the XML of either CEGUI version. Axis 0 is x.

use super::pieces::Piece;
use crate::cegui::snippets::image_attributes;
use crate::imageset::{Format, Header};

const SIZES: [&str; 2] = ["Width", "Height"];
const STARTS: [&str; 2] = ["LeftEdge", "TopEdge"];
const ENDS: [&str; 2] = ["RightEdge", "BottomEdge"];

/// A length in pixels, as CEGUI computes it when it draws.
#[derive(Clone, PartialEq)]
pub enum Length {
    Pixels(f32),
    /// A share of the widget's size along an axis, and some pixels more.
    OfWidget {
        axis: usize,
        share: f32,
        more: f32,
    },
    OfImage(String, usize),
    /// `LineSpacing` or `HorzExtent`, and some pixels more.
    OfFont(&'static str, i32),
    /// The first operand is no operation itself, since 0.7 can't write that.
    Operation(&'static str, Box<[Length; 2]>),
}

/// Where an area lies along one axis.
#[derive(Clone, PartialEq)]
pub enum Span {
    /// How far it is from the start and from the end.
    Inset(Length, Length),
    /// Its start and its size.
    Sized(Length, Length),
    AtEnd(Length),
    Centred(Length),
}

pub type Area = [Span; 2];

pub const NOTHING: Length = Length::Pixels(0.0);
pub const ALL: Span = Span::Inset(NOTHING, NOTHING);
pub const WHOLE: Area = [ALL, ALL];

pub fn pixels(count: i32) -> Length {
    Length::Pixels(count as f32)
}

/// An area from its spans along and across `axis`.
pub fn oriented(axis: usize, along: Span, across: Span) -> Area {
    if axis == 0 { [along, across] } else { [across, along] }
}

/// A piece's own width or height. That of a lone image follows its box.
pub fn size_of(piece: &Piece, axis: usize) -> Length {
    piece.only_image().map_or(pixels(piece.length(axis)), |name| Length::OfImage(name.into(), axis))
}

/// A piece's two borders along an axis, each at least `least` pixels.
pub fn borders(piece: &Piece, axis: usize, least: i32) -> [Length; 2] {
    [0, 2].map(|cell| match piece.part_in(axis, cell) {
        Some((name, length)) if length >= least => Length::OfImage(name.into(), axis),
        _ => pixels(least),
    })
}

/// What lies between those borders.
pub fn inside(piece: &Piece, axis: usize, least: i32) -> Span {
    let [start, end] = borders(piece, axis, least);
    Span::Inset(start, end)
}

impl Length {
    pub fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Pixels(a), Self::Pixels(b)) => Self::Pixels(a + b),
            (a, b) => Self::Operation("Add", [a, b].into()),
        }
    }

    fn half(self) -> Self {
        match self {
            Self::Pixels(count) => Self::Pixels((count / 2.0).floor()),
            other => Self::Operation("Multiply", [Self::Pixels(0.5), other].into()),
        }
    }

    /// The place that is this far before a share of the widget.
    fn before(self, axis: usize, share: f32) -> Self {
        match self {
            Self::Pixels(count) => Self::OfWidget { axis, share, more: 0.0 - count },
            other => Self::Operation(
                "Subtract",
                [Self::OfWidget { axis, share, more: 0.0 }, other].into(),
            ),
        }
    }

    fn to_xml(&self, set: &Header) -> String {
        let (name, attributes) = match self {
            Self::Pixels(count) => ("AbsoluteDim", format!(r#"value="{count}""#)),
            Self::OfWidget { axis, share, more } => {
                let offset =
                    if *more == 0.0 { String::new() } else { format!(r#" offset="{more}""#) };
                ("UnifiedDim", format!(r#"scale="{share}"{offset} type="{}""#, SIZES[*axis]))
            }
            Self::OfImage(image, axis) => (
                "ImageDim",
                format!(r#"{} dimension="{}""#, image_attributes(set, image), SIZES[*axis]),
            ),
            Self::OfFont(metric, more) => {
                ("FontDim", format!(r#"type="{metric}" padding="{more}""#))
            }
            Self::Operation(operator, operands) => {
                let [first, second] = operands.each_ref().map(|it| it.to_xml(set));
                if set.format() == Format::V08 {
                    return format!(
                        r#"<OperatorDim op="{operator}">{first}{second}</OperatorDim>"#
                    );
                }
                // 0.7 puts the operator and the second operand inside the first.
                let start = first.trim_end_matches(" />");
                let name = start[1..].split(' ').next().unwrap_or_default();
                return format!(
                    r#"{start}><DimOperator op="{operator}">{second}</DimOperator></{name}>"#
                );
            }
        };
        format!("<{name} {attributes} />")
    }
}

/// The lines of an `Area` element.
pub fn to_xml(area: &Area, set: &Header) -> Vec<String> {
    let edges = [0, 1].map(|axis| match area[axis].clone() {
        Span::Inset(start, end) => [(STARTS[axis], start), (ENDS[axis], end.before(axis, 1.0))],
        Span::Sized(start, size) => [(STARTS[axis], start), (SIZES[axis], size)],
        Span::AtEnd(size) => [(STARTS[axis], size.clone().before(axis, 1.0)), (SIZES[axis], size)],
        Span::Centred(size) => {
            [(STARTS[axis], size.clone().half().before(axis, 0.5)), (SIZES[axis], size)]
        }
    });
    let [[left, right], [top, bottom]] = edges;
    let lines = [left, top, right, bottom]
        .map(|(edge, length)| format!(r#"    <Dim type="{edge}">{}</Dim>"#, length.to_xml(set)));
    [&["<Area>".into()], &lines[..], &["</Area>".into()]].concat()
}
