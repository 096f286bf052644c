//! The search for the box of least volume.
//!
//! Given one axis, rotating calipers find the best other two exactly. O'Rourke (1985) showed that
//! the least box has a face flush with an edge of the convex hull, so that axis lies on the arc
//! between the normals of the edge's two faces. The arcs are sampled, and the best few refined.

use super::{extents, quickhull};
use crate::geometry::oriented_rect::{convex_outline, least_area_axis};
use glam::{DMat3, DVec2, DVec3};

/// The angle between samples on an arc, in radians.
const ARC_STEP: f64 = 0.2;
/// How often the step is halved round a promising sample.
const HALVINGS: usize = 9;
/// A large cloud is thinned to one point for each cell of a grid with this many cells a side:
/// coarsely to search, and finely to polish.
const SEARCH_CELLS: usize = 7;
const POLISH_CELLS: usize = 24;
/// Thinner than this share of its length, a cloud is a plane or a line.
const FLAT: f64 = 1e-9;

pub(super) fn axes(points: &[DVec3], principal: [DVec3; 3]) -> [DVec3; 3] {
    let frame = UnitCubeMap::around(points, principal);
    let thinnest = principal[frame.size.min_position()];
    let in_plane = || Fit::around_axis(points, thinnest).axes;
    if frame.size.min_element() <= FLAT * frame.size.max_element() {
        return in_plane();
    }
    let fine = frame.thinned(points, POLISH_CELLS);
    let Some(hull) = frame.hull(fine.as_deref().unwrap_or(points)) else { return in_plane() };
    let coarse = frame.thinned(&hull.corners, SEARCH_CELLS).and_then(|few| frame.hull(&few));
    let starts = search(coarse.as_ref().unwrap_or(&hull)).into_iter().chain([thinnest]);
    let polished = starts.map(|axis| polish(&hull.corners, axis));
    let best = polished.min_by(|a, b| a.volume.total_cmp(&b.volume));
    match best.map_or(principal, |fit| fit.axes) {
        axes if fine.is_some() => allowing_for_all(points, hull.corners, axes, &frame),
        axes => axes,
    }
}

/// Polishes again with the points that thinning dropped and that stick out of the box.
fn allowing_for_all(
    points: &[DVec3],
    mut kept: Vec<DVec3>,
    mut axes: [DVec3; 3],
    frame: &UnitCubeMap,
) -> [DVec3; 3] {
    for _ in 0..2 {
        let [low, high] = extents(&kept, axes);
        let sticks_out = |point: &DVec3| {
            let local = DVec3::from(axes.map(|axis| axis.dot(*point)));
            local != local.clamp(low, high)
        };
        let outside: Vec<_> = points.iter().copied().filter(sticks_out).collect();
        kept.extend(frame.thinned(&outside, POLISH_CELLS).unwrap_or(outside));
        axes = polish(&kept, axes[0]).axes;
    }
    axes
}

/// The most promising first axes.
fn search(hull: &Hull) -> Vec<DVec3> {
    let volume = |axis: DVec3| Fit::around_axis(&hull.corners, axis).volume;
    let normals = hull.normals();
    let at_faces: Vec<_> = normals.iter().map(|&normal| volume(normal)).collect();
    let mut samples = Vec::new();
    for [a, b] in hull.neighbouring_faces() {
        let arc = Arc::between(normals[a], normals[b]);
        let steps = (arc.angle / ARC_STEP).ceil().max(1.0);
        let inner = (1..steps as usize).map(|step| arc.angle * step as f64 / steps);
        let ends = [(at_faces[a], 0.0), (at_faces[b], arc.angle)];
        let all = inner.map(|at| (volume(arc.at(at)), at)).chain(ends);
        samples.extend(all.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(least, at)| (least, at, arc)));
    }
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    samples.truncate((hull.corners.len() / 2).clamp(3, 16));
    let refine = |(mut least, mut at, arc): (f64, f64, Arc)| {
        let mut step = ARC_STEP;
        for _ in 0..HALVINGS {
            step /= 2.0;
            for tried in [at - step, at + step] {
                let volume = volume(arc.at(tried));
                if volume < least {
                    (least, at) = (volume, tried);
                }
            }
        }
        arc.at(at)
    };
    samples.into_iter().map(refine).collect()
}

/// Turns the box about each of its own axes in turn, for as long as that helps.
fn polish(points: &[DVec3], axis: DVec3) -> Fit {
    let mut best = Fit::around_axis(points, axis);
    for _ in 0..8 {
        let [a, b] = [1, 2].map(|other| Fit::around_axis(points, best.axes[other]));
        let better = if a.volume < b.volume { a } else { b };
        if better.volume > best.volume * (1.0 - 1e-5) {
            break;
        }
        best = better;
    }
    best
}

struct Fit {
    axes: [DVec3; 3],
    volume: f64,
}

impl Fit {
    /// The least box that has this axis.
    fn around_axis(points: &[DVec3], axis: DVec3) -> Self {
        let axis = axis.normalize_or(DVec3::X);
        let (u, v) = axis.any_orthonormal_pair();
        let shadow = points.iter().map(|point| DVec2::new(point.dot(u), point.dot(v)));
        let (side, area) = least_area_axis(&convex_outline(shadow.collect()));
        let heights = points.iter().map(|point| point.dot(axis));
        let height = heights.clone().fold(f64::MIN, f64::max) - heights.fold(f64::MAX, f64::min);
        let second = u * side.x + v * side.y;
        Self { axes: [axis, second, axis.cross(second)], volume: area * height }
    }
}

#[derive(Clone, Copy)]
struct Arc {
    start: DVec3,
    onward: DVec3,
    angle: f64,
}

impl Arc {
    fn between(start: DVec3, end: DVec3) -> Self {
        let onward = end.reject_from_normalized(start).normalize_or_zero();
        Self { start, onward, angle: end.dot(onward).atan2(end.dot(start)) }
    }

    fn at(self, angle: f64) -> DVec3 {
        self.start * angle.cos() + self.onward * angle.sin()
    }
}

struct Hull {
    corners: Vec<DVec3>,
    faces: Vec<[usize; 3]>,
}

impl Hull {
    fn normals(&self) -> Vec<DVec3> {
        let corners = self.faces.iter().map(|face| face.map(|index| self.corners[index]));
        corners.map(|[a, b, c]| (b - a).cross(c - a).normalize_or(DVec3::X)).collect()
    }

    fn neighbouring_faces(&self) -> Vec<[usize; 2]> {
        let sides = self.faces.iter().enumerate().flat_map(|(face, &[a, b, c])| {
            [(a, b), (b, c), (c, a)].map(|(from, to)| ((from.min(to), from.max(to)), face))
        });
        let mut sides: Vec<_> = sides.collect();
        sides.sort_unstable();
        let shared = sides.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        shared.map(|pair| [pair[0].1, pair[1].1]).collect()
    }
}

/// The affine map of the principal box onto the unit cube, where a needle is as easy as a ball.
struct UnitCubeMap {
    world_from_local: DMat3,
    low: DVec3,
    size: DVec3,
}

impl UnitCubeMap {
    fn around(points: &[DVec3], axes: [DVec3; 3]) -> Self {
        let [low, high] = extents(points, axes);
        Self {
            world_from_local: DMat3::from_cols(axes[0], axes[1], axes[2]),
            low,
            size: high - low,
        }
    }

    fn cube_from_world(&self, point: DVec3) -> DVec3 {
        (self.world_from_local.transpose() * point - self.low) / self.size
    }

    fn hull(&self, points: &[DVec3]) -> Option<Hull> {
        let in_cube: Vec<_> = points.iter().map(|&point| self.cube_from_world(point)).collect();
        let triangles = quickhull::triangles(&in_cube)?;
        let mut used = triangles.concat();
        used.sort_unstable();
        used.dedup();
        let place = |point: usize| used.partition_point(|&it| it < point);
        Some(Hull {
            corners: used.iter().map(|&it| points[it]).collect(),
            faces: triangles.iter().map(|triangle| triangle.map(place)).collect(),
        })
    }

    /// The outermost point in each cell, or `None` if there are few enough already.
    fn thinned(&self, corners: &[DVec3], cells: usize) -> Option<Vec<DVec3>> {
        if corners.len() <= 3 * cells * cells {
            return None;
        }
        let mut outermost = vec![None; cells.pow(3)];
        for &corner in corners {
            let in_cube = self.cube_from_world(corner);
            let [x, y, z] =
                in_cube.to_array().map(|at| ((at * cells as f64) as usize).min(cells - 1));
            let distance = (in_cube - 0.5).length_squared();
            let kept = outermost[(z * cells + y) * cells + x].get_or_insert((distance, corner));
            if distance > kept.0 {
                *kept = (distance, corner);
            }
        }
        Some(outermost.into_iter().flatten().map(|(_, corner)| corner).collect())
    }
}
