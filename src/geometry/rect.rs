//! Axis-aligned rectangles of whole pixels.

/// An upright rectangle of whole pixels or cells. `y` grows downwards.
///
/// The right and bottom edges are exclusive:
///
/// ```
/// use atlasbox::Rect;
///
/// let icon = Rect::new(2, 3, 10, 5);
/// assert_eq!((icon.right(), icon.bottom()), (12, 8));
/// assert!(icon.contains(11, 7) && !icon.contains(12, 7));
/// assert_eq!(icon.union(Rect::new(0, 0, 1, 1)), Rect::new(0, 0, 12, 8));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Rect {
    /// A rectangle from its top-left corner and its size.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// Its x, y, width and height.
    pub(crate) const fn to_array(self) -> [i32; 4] {
        [self.x, self.y, self.width, self.height]
    }

    /// The first column past the rectangle.
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    /// The first row below the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    /// Whether it holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Whether the pixel is inside.
    pub const fn contains(self, x: i32, y: i32) -> bool {
        self.x <= x && x < self.right() && self.y <= y && y < self.bottom()
    }

    /// The smallest rectangle round both.
    pub fn union(self, other: Self) -> Self {
        Self::from_edges(
            self.x.min(other.x),
            self.y.min(other.y),
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        )
    }

    /// The pixels in both, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self::from_edges(
            self.x.max(other.x),
            self.y.max(other.y),
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        );
        (!shared.is_empty()).then_some(shared)
    }

    pub(crate) const fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top))
    }

    pub(crate) fn around(rects: impl IntoIterator<Item = Self>) -> Option<Self> {
        rects.into_iter().reduce(Self::union)
    }

    pub(crate) fn area(self) -> i64 {
        i64::from(self.width.max(0)) * i64::from(self.height.max(0))
    }

    pub(crate) fn longer_side(self) -> i32 {
        self.width.max(self.height)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    pub(crate) fn shared_area(self, other: Self) -> i64 {
        self.intersection(other).map_or(0, Self::area)
    }

    /// Intersection over union: 1 for equal rectangles, 0 for those that don't overlap.
    pub(crate) fn likeness(self, other: Self) -> f64 {
        let shared = self.shared_area(other);
        shared as f64 / (self.area() + other.area() - shared).max(1) as f64
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.x <= other.x
            && self.y <= other.y
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }

    pub(crate) fn moved(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.width, self.height)
    }

    /// With every edge pushed out by `margin`.
    pub(crate) fn grown(self, margin: i32) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    /// Its pixels, row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = (i32, i32)> {
        self.rows().flat_map(move |y| self.columns().map(move |x| (x, y)))
    }

    /// The pixels along the inside of its four edges.
    pub(crate) fn outline(self) -> impl Iterator<Item = (i32, i32)> {
        let across = self.columns().flat_map(move |x| [(x, self.y), (x, self.bottom() - 1)]);
        across.chain(self.rows().flat_map(move |y| [(self.x, y), (self.right() - 1, y)]))
    }

    pub(crate) fn columns(self) -> std::ops::Range<i32> {
        self.x..self.right()
    }

    pub(crate) fn rows(self) -> std::ops::Range<i32> {
        self.y..self.bottom()
    }
}
