//! Colour rectangles: a colour for each corner, which tints an image or a text.

use crate::cegui::element::Element;
use std::array::from_fn;

/// Top left, top right, bottom left and bottom right, each as red, green, blue and alpha up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colours(pub [[f32; 4]; 4]);

impl Colours {
    pub const WHITE: Self = Self([[1.0; 4]; 4]);

    /// Reads `AARRGGBB`, or `tl:AARRGGBB tr:… bl:… br:…`. Anything else is black.
    pub fn read(text: &str) -> Self {
        if !text.contains(':') {
            return Self([colour(text); 4]);
        }
        let mut corners = text.split(':').skip(1);
        Self(from_fn(|_| colour(corners.next().unwrap_or_default())))
    }

    pub fn times(self, other: Self) -> Self {
        Self(from_fn(|corner| {
            from_fn(|channel| self.0[corner][channel] * other.0[corner][channel])
        }))
    }

    pub fn faded(self, alpha: f32) -> Self {
        self.times(Self([[1.0, 1.0, 1.0, alpha]; 4]))
    }

    /// The colours of a part of the rectangle, whose corners are given from 0 to 1.
    pub fn part(self, min: [f32; 2], max: [f32; 2]) -> Self {
        let [top_left, top_right, bottom_left, bottom_right] = self.0;
        if self.0.iter().all(|corner| *corner == top_left) {
            return self;
        }
        let mix =
            |a: [f32; 4], b: [f32; 4], share: f32| from_fn(|at| a[at] + (b[at] - a[at]) * share);
        let at = |x, y| {
            mix(mix(top_left, top_right, x), mix(bottom_left, bottom_right, x), y)
                .map(|it| it.clamp(0.0, 1.0))
        };
        Self([at(min[0], min[1]), at(max[0], min[1]), at(min[0], max[1]), at(max[0], max[1])])
    }
}

fn colour(text: &str) -> [f32; 4] {
    let digits = text.split_whitespace().next().unwrap_or_default();
    let argb = u32::from_str_radix(digits.get(..8).unwrap_or(digits), 16).unwrap_or(0xFF00_0000);
    argb.rotate_left(8).to_be_bytes().map(|channel| f32::from(channel) / 255.0)
}

#[derive(Clone, Debug)]
pub enum ColourSource {
    Fixed(Colours),
    Property(String),
}

impl ColourSource {
    /// The colours that a child of `parent` gives. With none, they are white.
    pub(super) fn read(parent: Element) -> Self {
        let of_child = |child: Element| {
            let fixed = |key| colour(child.get(key).unwrap_or_default());
            Some(match child.name() {
                "Colour" => Self::Fixed(Colours([fixed("colour"); 4])),
                "Colours" => Self::Fixed(Colours(
                    ["topLeft", "topRight", "bottomLeft", "bottomRight"].map(fixed),
                )),
                "ColourProperty" | "ColourRectProperty" => Self::Property(child.owned("name")?),
                _ => return None,
            })
        };
        parent.children().filter_map(of_child).last().unwrap_or(Self::Fixed(Colours::WHITE))
    }
}
