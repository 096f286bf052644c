//! A rectangle with fractional edges, as CEGUI lays widgets out. Axis 0 is x, and axis 1 is y.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

impl Bounds {
    pub fn at(min: [f32; 2], size: [f32; 2]) -> Self {
        Self { min, max: [min[0] + size[0], min[1] + size[1]] }
    }

    pub fn size(self) -> [f32; 2] {
        [self.max[0] - self.min[0], self.max[1] - self.min[1]]
    }

    pub fn is_empty(self) -> bool {
        !self.size().iter().all(|&length| length > 0.0)
    }

    pub fn moved(self, by: [f32; 2]) -> Self {
        let moved = |corner: [f32; 2]| [corner[0] + by[0], corner[1] + by[1]];
        Self { min: moved(self.min), max: moved(self.max) }
    }

    pub fn rounded(self) -> Self {
        Self { min: self.min.map(f32::round), max: self.max.map(f32::round) }
    }

    pub fn contains(self, point: [f32; 2]) -> bool {
        (0..2).all(|axis| (self.min[axis]..self.max[axis]).contains(&point[axis]))
    }

    /// All zero if they don't overlap.
    pub fn intersection(self, other: Self) -> Self {
        if !(0..2).all(|axis| self.max[axis] > other.min[axis] && self.min[axis] < other.max[axis])
        {
            return Self::default();
        }
        Self {
            min: [0, 1].map(|axis| self.min[axis].max(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].min(other.max[axis])),
        }
    }

    /// Where `part` lies in this rectangle, from 0 to 1.
    pub fn share_of(self, part: Self) -> Self {
        let share = |corner: [f32; 2]| {
            [0, 1].map(|axis| (corner[axis] - self.min[axis]) / self.size()[axis])
        };
        Self { min: share(part.min), max: share(part.max) }
    }

    /// The inverse of [`Self::share_of`].
    pub fn part(self, share: Self) -> Self {
        let point =
            |corner: [f32; 2]| [0, 1].map(|axis| self.min[axis] + corner[axis] * self.size()[axis]);
        Self { min: point(share.min), max: point(share.max) }
    }
}
