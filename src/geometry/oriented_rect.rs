//! Rotated rectangles, and the smallest one round some points.

use glam::DVec2;

/// A rectangle at any angle, such as a hit box along a sword's blade.
///
/// ```
/// use atlasbox::OrientedRect;
///
/// let diamond = [[1.0, 0.0], [2.0, 1.0], [1.0, 2.0], [0.0, 1.0]];
/// let fitted = OrientedRect::around(&diamond).unwrap();
/// assert!((fitted.area() - 2.0).abs() < 1e-9);
/// assert!((fitted.degrees.abs() - 45.0).abs() < 1e-9);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrientedRect {
    /// Its middle, as `[x, y]`.
    pub center: [f64; 2],
    /// Half its size along its own two axes.
    pub half_extents: [f64; 2],
    /// The turn from the x axis to its first axis, towards the y axis: clockwise on a texture.
    pub degrees: f64,
}

impl OrientedRect {
    /// The rectangle of least area round the points, turned by at most 45° either way.
    /// `None` if there are no points, or one is not finite.
    pub fn around(points: &[[f64; 2]]) -> Option<Self> {
        let points: Vec<_> = points.iter().map(|&point| DVec2::from(point)).collect();
        if points.is_empty() || !points.iter().all(|point| point.is_finite()) {
            return None;
        }
        let hull = convex_outline(points);
        let (axis, _) = least_area_axis(&hull);
        let turns = [axis, axis.perp(), -axis, -axis.perp()];
        let axis = turns.into_iter().max_by(|a, b| a.x.total_cmp(&b.x))?;
        let local = hull.iter().map(|point| DVec2::new(point.dot(axis), point.dot(axis.perp())));
        let (low, high) = (local.clone().reduce(DVec2::min)?, local.reduce(DVec2::max)?);
        Some(Self {
            center: axis.rotate((low + high) / 2.0).into(),
            half_extents: ((high - low) / 2.0).into(),
            // Adding 0 turns -0 into 0.
            degrees: axis.to_angle().to_degrees() + 0.0,
        })
    }

    /// Its width times its height.
    pub fn area(&self) -> f64 {
        4.0 * self.half_extents[0] * self.half_extents[1]
    }

    /// Its corners, in order round it.
    pub fn corners(&self) -> [[f64; 2]; 4] {
        let [x, y] = self.half_extents;
        [[-x, -y], [x, -y], [x, y], [-x, y]].map(|local| self.world_from_local(local.into()).into())
    }

    pub(crate) fn axis(&self) -> DVec2 {
        DVec2::from_angle(self.degrees.to_radians())
    }

    pub(crate) fn world_from_local(&self, local: DVec2) -> DVec2 {
        DVec2::from(self.center) + self.axis().rotate(local)
    }

    pub(crate) fn moved(self, dx: f64, dy: f64) -> Self {
        Self { center: [self.center[0] + dx, self.center[1] + dy], ..self }
    }
}

/// The corners of the convex hull in order, turning from x towards y. Points on a line give two.
pub(super) fn convex_outline(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_unstable_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut outline: Vec<DVec2> = Vec::new();
    for _side in 0..2 {
        let start = outline.len();
        for &point in &points {
            while let [.., a, b] = outline[start..]
                && (b - a).perp_dot(point - a) <= 0.0
            {
                outline.pop();
            }
            outline.push(point);
        }
        outline.pop();
        points.reverse();
    }
    // An edge that is only rounding has no true direction, and would lead the calipers astray.
    let rounding =
        1e-10 * outline.iter().map(|corner| corner.distance(outline[0])).fold(0.0, f64::max);
    outline.dedup_by(|a, b| a.distance(*b) <= rounding);
    let first = outline[0];
    outline.pop_if(|last| last.distance(first) <= rounding);
    outline
}

/// Rotating calipers: the least rectangle has a side along an edge of the outline.
/// Gives that edge's direction, and the area.
pub(super) fn least_area_axis(outline: &[DVec2]) -> (DVec2, f64) {
    let corner = |index: usize| outline[index % outline.len()];
    let mut best = (DVec2::X, f64::INFINITY);
    let mut calipers = [0; 3];
    for edge in 0..outline.len() {
        let Some(axis) = (corner(edge + 1) - corner(edge)).try_normalize() else { continue };
        let mut previous = edge + 1;
        let mut reach = [0.0; 3];
        for (side, direction) in [axis, axis.perp(), -axis].into_iter().enumerate() {
            let mut at = calipers[side].max(previous);
            while at < edge + outline.len() && (corner(at + 1) - corner(at)).dot(direction) > 0.0 {
                at += 1;
            }
            (calipers[side], previous) = (at, at);
            reach[side] = (corner(at) - corner(edge)).dot(direction);
        }
        let area = (reach[0] + reach[2]) * reach[1];
        if area < best.1 {
            best = (axis, area);
        }
    }
    (best.0, if best.1.is_finite() { best.1 } else { 0.0 })
}
