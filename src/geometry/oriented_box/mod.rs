//! Boxes at any angle in three dimensions.

mod principal_axes;
mod quickhull;
mod tight;

use glam::{DMat3, DQuat, DVec3};
use std::fmt;

/// A box at any angle, such as a mesh's collision box.
///
/// The axes of a fitted box are orthonormal and right-handed, and the longest comes first.
///
/// ```
/// use atlasbox::OrientedBox;
///
/// let plank = OrientedBox {
///     center: [0.0; 3],
///     axes: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
///     half_extents: [4.0, 1.0, 0.5],
/// };
/// let upright = plank.rotated([0.0, 0.0, 1.0], 90.0).moved([10.0, 0.0, 0.0]).scaled(2.0);
/// assert_eq!(upright.volume(), 8.0 * plank.volume());
/// assert!(upright.contains([10.0, 7.5, 0.0]));
/// assert!(!upright.meets(&plank));
/// let [least, greatest] = upright.upright_bounds();
/// assert!((greatest[1] - least[1] - 16.0).abs() < 1e-9);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrientedBox {
    /// Its middle, as `[x, y, z]`.
    pub center: [f64; 3],
    /// Its own three directions, one to a row.
    pub axes: [[f64; 3]; 3],
    /// Half its size along each axis.
    pub half_extents: [f64; 3],
}

/// Why points have no box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FitError {
    /// There are none.
    NoPoints,
    /// The point with this index has a coordinate that is NaN, infinite or beyond ±1e100.
    NotFinite(usize),
}

impl fmt::Display for FitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPoints => f.write_str("there are no points to fit a box to"),
            Self::NotFinite(index) => {
                write!(f, "point {} has a coordinate that is NaN or beyond ±1e100", index + 1)
            }
        }
    }
}

impl std::error::Error for FitError {}

impl OrientedBox {
    /// Past this, a volume would overflow.
    pub(crate) const LARGEST_COORDINATE: f64 = 1e100;

    /// The box along the points' principal axes. It is quick, but can be several times too large.
    ///
    /// ```
    /// let points = [[-1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    /// let fitted = atlasbox::OrientedBox::pca(&points)?;
    /// assert!(points.iter().all(|&point| fitted.contains(point)));
    /// # Ok::<(), atlasbox::FitError>(())
    /// ```
    pub fn pca(points: &[[f64; 3]]) -> Result<Self, FitError> {
        let cloud = Cloud::new(points)?;
        Ok(cloud.box_along(principal_axes::of(&cloud.points)))
    }

    /// A box of nearly the least volume, and never larger than [`pca`](Self::pca)'s.
    ///
    /// ```
    /// let tetrahedron = [[1., 1., 1.], [1., -1., -1.], [-1., 1., -1.], [-1., -1., 1.]];
    /// let fitted = atlasbox::OrientedBox::tight(&tetrahedron)?;
    /// assert!(fitted.volume() < 8.01);
    /// # Ok::<(), atlasbox::FitError>(())
    /// ```
    pub fn tight(points: &[[f64; 3]]) -> Result<Self, FitError> {
        let cloud = Cloud::new(points)?;
        let principal = principal_axes::of(&cloud.points);
        let loose = cloud.box_along(principal);
        let tight = cloud.box_along(tight::axes(&cloud.points, principal));
        Ok(if loose.volume() < tight.volume() { loose } else { tight })
    }

    /// Turned about its centre, anticlockwise as seen from the tip of `axis`.
    /// An axis of no length turns nothing.
    #[must_use]
    pub fn rotated(self, axis: [f64; 3], degrees: f64) -> Self {
        let turn = DVec3::from(axis).normalize_or_zero() * degrees.to_radians();
        let rotation = DQuat::from_scaled_axis(turn);
        Self { axes: self.directions().map(|axis| (rotation * axis).into()), ..self }
    }

    /// With `by` added to its centre.
    #[must_use]
    pub fn moved(self, by: [f64; 3]) -> Self {
        Self { center: (DVec3::from(self.center) + DVec3::from(by)).into(), ..self }
    }

    /// Grown about its centre.
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        Self { half_extents: self.half_extents.map(|half| half * factor.abs()), ..self }
    }

    /// Its corners. Bits 0, 1 and 2 of a corner's index say whether it lies on the positive side
    /// of the first, second and third axis.
    pub fn corners(&self) -> [[f64; 3]; 8] {
        std::array::from_fn(|index| {
            let signs = DVec3::from([1, 2, 4].map(|bit| if index & bit == 0 { -1.0 } else { 1.0 }));
            let local = signs * DVec3::from(self.half_extents);
            (DVec3::from(self.center) + DMat3::from_cols_array_2d(&self.axes) * local).into()
        })
    }

    /// The product of its three sides.
    pub fn volume(&self) -> f64 {
        8.0 * DVec3::from(self.half_extents).element_product()
    }

    /// The least and the greatest corner of the upright box round it.
    pub fn upright_bounds(&self) -> [[f64; 3]; 2] {
        let reach = DVec3::from(DVec3::AXES.map(|direction| self.reach(direction)));
        [-reach, reach].map(|reach| (DVec3::from(self.center) + reach).into())
    }

    /// Whether the point is inside or on the surface, allowing for rounding.
    pub fn contains(&self, point: [f64; 3]) -> bool {
        let offset = DVec3::from(point) - DVec3::from(self.center);
        let mut sides = self.directions().into_iter().zip(self.half_extents);
        sides.all(|(axis, half)| offset.dot(axis).abs() <= half + self.rounding())
    }

    /// Whether the two overlap or touch, allowing for rounding.
    pub fn meets(&self, other: &Self) -> bool {
        let offset = DVec3::from(other.center) - DVec3::from(self.center);
        let (own, others) = (self.directions(), other.directions());
        // Two boxes that are apart are so along a face's normal, or across an edge of each.
        let across_edges = own.into_iter().flat_map(|a| others.map(|b| a.cross(b)));
        own.into_iter().chain(others).chain(across_edges).all(|direction| {
            let slack = self.rounding() + other.rounding();
            offset.dot(direction).abs() <= self.reach(direction) + other.reach(direction) + slack
        })
    }

    fn directions(&self) -> [DVec3; 3] {
        self.axes.map(DVec3::from)
    }

    fn reach(&self, direction: DVec3) -> f64 {
        let along = DVec3::from(self.directions().map(|axis| axis.dot(direction).abs()));
        along.dot(self.half_extents.into())
    }

    fn rounding(&self) -> f64 {
        let size = DVec3::from(self.center).abs() + DVec3::from(self.half_extents);
        1e-13 * size.max_element()
    }
}

/// Points moved and scaled to about the unit cube, so that sums of squares keep their digits.
struct Cloud {
    points: Vec<DVec3>,
    origin: DVec3,
    unit: f64,
}

impl Cloud {
    fn new(points: &[[f64; 3]]) -> Result<Self, FitError> {
        let origin = DVec3::from(*points.first().ok_or(FitError::NoPoints)?);
        let is_usable = |value: &f64| value.abs() <= OrientedBox::LARGEST_COORDINATE;
        if let Some(index) = points.iter().position(|point| !point.iter().all(is_usable)) {
            return Err(FitError::NotFinite(index));
        }
        let offsets = points.iter().map(|&point| DVec3::from(point) - origin);
        let reach = offsets.clone().fold(DVec3::ZERO, |reach, offset| reach.max(offset.abs()));
        // A power of two scales without rounding.
        let unit = reach.max_element().max(1e-300).log2().ceil().exp2();
        Ok(Self { points: offsets.map(|offset| offset * unit.recip()).collect(), origin, unit })
    }

    fn box_along(&self, axes: [DVec3; 3]) -> OrientedBox {
        let [low, high] = extents(&self.points, axes);
        let middle = DMat3::from_cols(axes[0], axes[1], axes[2]) * ((low + high) / 2.0);
        let mut sides = [0, 1, 2].map(|n| (axes[n], (high[n] - low[n]) / 2.0 * self.unit));
        sides.sort_by(|a, b| b.1.total_cmp(&a.1));
        let [first, second, _] = sides.map(|(axis, _)| axis);
        OrientedBox {
            center: (self.origin + middle * self.unit).into(),
            // Adding 0 turns -0 into 0.
            axes: [first, second, first.cross(second)].map(|axis| (axis + 0.0).into()),
            half_extents: sides.map(|(_, half)| half),
        }
    }
}

/// The least and the greatest projection of the points on each axis.
fn extents(points: &[DVec3], axes: [DVec3; 3]) -> [DVec3; 2] {
    let local = points.iter().map(|point| DVec3::from(axes.map(|axis| axis.dot(*point))));
    local.fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[low, high], point| {
        [low.min(point), high.max(point)]
    })
}
