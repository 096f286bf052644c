//! Axis-aligned boxes in three dimensions.

/// An upright box of whole cells: a [`Rect`](crate::Rect) with a depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cuboid {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The first slice.
    pub z: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
    /// The number of slices.
    pub depth: i32,
}

impl Cuboid {
    /// A box from its first cell and its size, each as `[x, y, z]`.
    pub const fn new([x, y, z]: [i32; 3], [width, height, depth]: [i32; 3]) -> Self {
        Self { x, y, z, width, height, depth }
    }
}
