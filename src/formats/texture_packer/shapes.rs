//! Rectangles and points as the JSON writes them.

use crate::formats::atlas_frame::whole;
use crate::geometry::Rect;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

#[derive(Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Area {
    pub fn rect(&self) -> Rect {
        Rect::new(whole(self.x), whole(self.y), whole(self.w), whole(self.h))
    }
}
