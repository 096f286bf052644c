//! Oriented boxes beside Open3D and a convex hull, and voxels beside SciPy.
//! Needs `../shared` and `pip install open3d scipy`.

mod support;

use atlasbox::{Cuboid, OrientedBox, merge_voxels};
use fastrand::Rng;
use glam::{DQuat, DVec3};
use support::{at_least, at_most, best_of, peer};

fn beside_open3d() {
    for cloud in ["tetrahedron", "cube", "lopsided-box", "l-shape", "cone", "ellipsoid", "sparse"] {
        let path = format!("../shared/cases/obb/{cloud}.xyz");
        let text = std::fs::read_to_string(&path).expect("the shared cases");
        let numbers: Vec<f64> =
            text.split_whitespace().map(|word| word.parse().expect("a number")).collect();
        let ours = best_of(25, || OrientedBox::tight(numbers.as_chunks().0));
        let theirs = peer(&["open3d_box", &path])[0];
        println!("{cloud}: tight {ours:.3} ms, Open3D {theirs:.3} ms");
        at_least("Open3D / tight", theirs / ours, if cloud == "ellipsoid" { 10.0 } else { 1.0 });
    }
}

fn beside_the_hull(shape: &str, shaped: impl Fn(DVec3) -> Option<DVec3>) {
    let (mut random, turn) = (Rng::with_seed(1), DQuat::from_scaled_axis([0.3, 0.7, 0.2].into()));
    let in_cube =
        std::iter::repeat_with(|| DVec3::from([(); 3].map(|()| 2.0 * random.f64() - 1.0)));
    let points = in_cube.filter_map(shaped).map(|point| turn * (point * DVec3::new(3.0, 2.0, 1.0)));
    let points: Vec<_> = points.map(|point| point.to_array()).take(1_000_000).collect();
    let for_hull: Vec<_> = points.iter().map(|&point| point.into()).collect();
    let hull = best_of(3, || parry3d_f64::transformation::try_convex_hull(&for_hull));
    let tight = best_of(3, || OrientedBox::tight(&points));
    println!("A million points in {shape}: tight {tight:.0} ms, parry's hull {hull:.0} ms");
    at_most("tight / hull", tight / hull, 3.0);
}

fn beside_scipy() {
    const SIDE: i32 = 512;
    let index = |x: i32, y: i32, z: i32| ((z * SIDE + y) * SIDE + x) as usize;
    let (mut cells, mut random) = (vec![0_u8; index(0, 0, SIDE)], Rng::with_seed(1));
    for _ in 0..5000 {
        let radius = random.i32(2..8);
        let [x, y, z] = [(); 3].map(|()| random.i32(radius..SIDE - radius));
        let near = || -radius..=radius;
        let cube = near().flat_map(|a| near().flat_map(move |b| near().map(move |c| [a, b, c])));
        for [a, b, c] in cube.filter(|[a, b, c]| a * a + b * b + c * c <= radius * radius) {
            cells[index(x + a, y + b, z + c)] = 1;
        }
    }
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, &cells).expect("the cells are written");
    let merge =
        || merge_voxels(Cuboid::new([0; 3], [SIDE; 3]), |x, y, z| cells[index(x, y, z)] > 0);
    let ours = best_of(3, merge);
    let theirs = peer(&["scipy_voxels", &file.path().to_string_lossy(), &SIDE.to_string()])[0];
    println!("512³ cells, {} boxes: merge {ours:.0} ms, SciPy {theirs:.0} ms", merge().len());
    at_least("SciPy / merge", theirs / ours, 1.0);
}

fn main() {
    beside_open3d();
    beside_the_hull("a box", Some);
    beside_the_hull("an ellipsoid", |point| (point.length() < 1.0).then_some(point));
    beside_scipy();
}
