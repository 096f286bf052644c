//! The convex hull of points in the unit cube, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996).
//!
//! The points are rounded to a grid on which every test of a side is exact. So the many points
//! that share a plane in a mesh can't fold the hull or leave a hole in it.

use glam::{DVec3, I64Vec3};
use std::collections::HashMap;

/// Steps along a side of the cube. With these, a face's normal just fits 64 bits.
const GRID: f64 = (1 << 30) as f64;
/// A point at most this many steps above a face lies in it, as far as rounding can tell.
const MARGIN: f64 = 4.0;

/// Triangles of indices into `points`, counter-clockwise from outside. A flat cloud has none.
pub(super) fn triangles(points: &[DVec3]) -> Option<Vec<[usize; 3]>> {
    let on_grid = |point: &DVec3| (point.clamp(DVec3::ZERO, DVec3::ONE) * GRID).as_i64vec3();
    let points: Vec<_> = points.iter().map(on_grid).collect();
    let [a, b, c, d] = large_tetrahedron(&points)?;
    let mut hull = Hull { points: &points, faces: Vec::new(), face_at_edge: HashMap::new() };
    hull.add_faces([[a, b, c], [b, a, d], [c, b, d], [a, c, d]], 0..points.len());
    // New faces go to the end, so one pass meets them all.
    let mut index = 0;
    while let Some(face) = hull.faces.get(index) {
        if let Some(apex) = face.as_ref().and_then(|face| face.highest(&points)) {
            hull.reach(apex, index);
        }
        index += 1;
    }
    Some(hull.faces.into_iter().flatten().map(|face| face.corners).collect())
}

/// The last corner is below the face of the first three.
fn large_tetrahedron(points: &[I64Vec3]) -> Option<[usize; 4]> {
    let all = || 0..points.len();
    let a = all().min_by_key(|&it| points[it].to_array())?;
    let b = all().max_by_key(|&it| points[it].distance_squared(points[a]))?;
    let c = all().max_by_key(|&it| Face::new([a, b, it], points).normal.abs().max_element())?;
    let base = Face::new([a, b, c], points);
    let d = all().max_by_key(|&it| base.height(points[it]).abs())?;
    match base.height(points[d]) {
        0 => None,
        ..0 => Some([a, b, c, d]),
        1.. => Some([b, a, c, d]),
    }
}

struct Face {
    corners: [usize; 3],
    origin: I64Vec3,
    normal: I64Vec3,
    /// The points outside the hull that wait at this face.
    above: Vec<usize>,
}

impl Face {
    fn new(corners: [usize; 3], points: &[I64Vec3]) -> Self {
        let [a, b, c] = corners.map(|corner| points[corner]);
        Self { corners, origin: a, normal: (b - a).cross(c - a), above: Vec::new() }
    }

    fn edges(&self) -> [[usize; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    /// Times the length of the normal.
    fn height(&self, point: I64Vec3) -> i128 {
        let offset = point - self.origin;
        (0..3).map(|axis| i128::from(self.normal[axis]) * i128::from(offset[axis])).sum()
    }

    fn highest(&self, points: &[I64Vec3]) -> Option<usize> {
        self.above.iter().copied().max_by_key(|&it| self.height(points[it]))
    }
}

struct Hull<'a> {
    points: &'a [I64Vec3],
    /// A face that was covered leaves a gap, so that indices hold.
    faces: Vec<Option<Face>>,
    face_at_edge: HashMap<[usize; 2], usize>,
}

impl Hull<'_> {
    /// Each of the `waiting` points goes to the first new face that it is above, or is inside.
    fn add_faces(
        &mut self,
        triangles: impl IntoIterator<Item = [usize; 3]>,
        waiting: impl IntoIterator<Item = usize>,
    ) {
        let mut waiting = Vec::from_iter(waiting);
        for corners in triangles {
            let mut face = Face::new(corners, self.points);
            let margin = (MARGIN * face.normal.as_dvec3().length()) as i128;
            let is_above = |it: &mut usize| face.height(self.points[*it]) > margin;
            face.above = waiting.extract_if(.., is_above).collect();
            self.face_at_edge.extend(face.edges().map(|edge| (edge, self.faces.len())));
            self.faces.push(Some(face));
        }
    }

    /// Replaces the faces that `apex` sees, of which `first` is one, by a cone from their rim.
    fn reach(&mut self, apex: usize, first: usize) {
        let mut seen = Vec::from_iter(self.faces[first].take());
        let (mut cone, mut waiting) = (Vec::new(), Vec::new());
        while let Some(face) = seen.pop() {
            for [from, to] in face.edges() {
                self.face_at_edge.remove(&[from, to]);
                let Some(&beyond) = self.face_at_edge.get(&[to, from]) else { continue };
                let beyond = &mut self.faces[beyond];
                seen.extend(beyond.take_if(|it| it.height(self.points[apex]) > 0));
                if beyond.is_some() {
                    cone.push([from, to, apex]);
                }
            }
            waiting.extend(face.above);
        }
        self.add_faces(cone, waiting);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn the_hull_is_closed_and_holds_every_point_even_where_many_share_a_plane() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..300 {
            let shaped = |point: DVec3| match round % 4 {
                0 => point,
                1 => (point * 3.0).round() / 3.0,
                2 => (point - 0.5).normalize() / 2.0 + 0.5,
                // A cone, whose base is a slanted plane that the grid can't hold.
                _ if point.z > 0.9 => DVec3::new(0.5, 0.5, 1.0),
                _ => {
                    let rim = (point.truncate() - 0.5).normalize() / 2.0 + 0.5;
                    rim.extend(rim.x / 7.0 + rim.y / 11.0)
                }
            };
            let cloud = (0..60 + round).map(|_| shaped([(); 3].map(|()| random.f64()).into()));
            let cloud: Vec<_> = cloud.collect();
            let triangles = triangles(&cloud).unwrap();
            let edges = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
            let edges: HashSet<_> = edges.collect();
            assert_eq!(edges.len(), 3 * triangles.len());
            assert!(edges.iter().all(|&[from, to]| edges.contains(&[to, from])));
            for [a, b, c] in triangles.iter().map(|it| it.map(|corner| cloud[corner])) {
                let normal = (b - a).cross(c - a);
                assert!(cloud.iter().all(|&point| normal.dot(point - a) < 1e-8), "{round}");
            }
        }
    }

    #[test]
    fn a_flat_cloud_has_no_hull() {
        let square = [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::X + DVec3::Y];
        for count in 0..=4 {
            assert_eq!(triangles(&square[..count]), None);
        }
    }
}
