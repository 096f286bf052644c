use crate::support::{Folder, shared};
use atlasbox::{FitError, OrientedBox, OrientedRect};
use fastrand::Rng;
use glam::{DMat3, DQuat, DVec2, DVec3};

type Point = [f64; 3];

const TETRAHEDRON: [Point; 4] = [[1., 1., 1.], [1., -1., -1.], [-1., 1., -1.], [-1., -1., 1.]];

fn point(random: &mut Rng) -> DVec3 {
    DVec3::from([(); 3].map(|()| 2.0 * random.f64() - 1.0))
}

fn turned(points: &[Point], random: &mut Rng) -> Vec<Point> {
    let rotation = DQuat::from_scaled_axis(4.0 * point(random));
    points.iter().map(|&point| (rotation * DVec3::from(point)).into()).collect()
}

#[track_caller]
fn assert_sound(points: &[Point]) {
    let [pca, tight] = [OrientedBox::pca, OrientedBox::tight].map(|fit| fit(points).unwrap());
    for fitted in [pca, tight] {
        let axes = DMat3::from_cols_array_2d(&fitted.axes);
        assert!((axes.transpose() * axes).abs_diff_eq(DMat3::IDENTITY, 1e-9), "{fitted:?}");
        assert!(axes.determinant() > 0.0);
        assert!(points.iter().all(|&point| fitted.contains(point)), "{fitted:?} {points:?}");
    }
    assert!(tight.volume() <= pca.volume());
}

#[test]
fn every_point_is_inside_and_the_axes_are_orthonormal_and_right_handed() {
    let mut random = Rng::with_seed(4);
    for _ in 0..400 {
        // A side of 0 makes planes, lines and repeated points.
        let sides = DVec3::from([(); 3].map(|()| [0.0, 1e-7, 1.0, 1.0, 50.0][random.usize(..5)]));
        let snaps = random.bool();
        let points = Vec::from_iter((0..random.usize(1..40)).map(|_| {
            let point = point(&mut random);
            Point::from(sides * if snaps { point.round() } else { point })
        }));
        assert_sound(&points);
        let origin = [0.0, 1e6][random.usize(..2)];
        let moved =
            turned(&points, &mut random).into_iter().map(|point| point.map(|at| at + origin));
        assert_sound(&Vec::from_iter(moved));
    }
}

#[test]
fn the_three_points_that_break_a_widely_copied_version_get_a_true_box() {
    let points = [[-1., 0., 0.], [0., 1., 0.], [0., 0., 1.]];
    assert_sound(&points);
    let [long, wide, thick] = OrientedBox::pca(&points).unwrap().half_extents;
    assert!(thick < 1e-12 && (0.6..0.71).contains(&long) && (0.6..0.71).contains(&wide));
}

#[test]
fn a_tetrahedron_gets_its_cube_under_any_rotation() {
    let mut random = Rng::with_seed(5);
    for _ in 0..100 {
        let volume = OrientedBox::tight(&turned(&TETRAHEDRON, &mut random)).unwrap().volume();
        assert!((7.999..8.08).contains(&volume), "{volume}");
    }
}

#[test]
fn a_box_whose_corners_hide_one_another_is_found_under_any_rotation() {
    let mut random = Rng::with_seed(12);
    let axes = DMat3::IDENTITY.to_cols_array_2d();
    let mut points =
        OrientedBox { center: [0.0; 3], axes, half_extents: [3.0, 2.0, 1.0] }.corners().to_vec();
    points.extend([0.2, 0.4, 0.6].map(|along| [3.0 * along, 2.0 * along, along]));
    for _ in 0..500 {
        let volume = OrientedBox::tight(&turned(&points, &mut random)).unwrap().volume();
        assert!((volume - 48.0).abs() < 1e-3, "{volume}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn tight_is_within_one_percent_of_the_least_known_volume_under_any_rotation() {
    let table = std::fs::read_to_string(shared("cases/obb/volumes.tsv")).unwrap();
    let mut random = Rng::with_seed(6);
    for row in table.lines().skip(1) {
        let (cloud, volumes) = row.split_once('\t').unwrap();
        let numbers =
            |text: &str| Vec::from_iter(text.split_whitespace().map(|n| n.parse().unwrap()));
        let least = numbers(volumes).into_iter().fold(f64::INFINITY, f64::min);
        let text = std::fs::read_to_string(shared(&format!("cases/obb/{cloud}.xyz"))).unwrap();
        let mut points = numbers(&text).as_chunks().0.to_vec();
        for _ in 0..60 {
            let volume = OrientedBox::tight(&points).unwrap().volume();
            assert!((volume / least - 1.0).abs() <= 0.01, "{cloud}: {volume}, not {least}");
            points = turned(&points, &mut random);
        }
    }
}

#[test]
fn no_points_and_a_nan_are_errors() {
    for fit in [OrientedBox::pca, OrientedBox::tight] {
        assert_eq!(fit(&[]), Err(FitError::NoPoints));
        assert_eq!(fit(&[[0.0; 3], [1.0, f64::NAN, 0.0]]), Err(FitError::NotFinite(1)));
    }
}

#[test]
fn boxes_that_only_two_edges_keep_apart_do_not_meet() {
    let axes = DMat3::IDENTITY.to_cols_array_2d();
    let cube = OrientedBox { center: [0.0; 3], axes, half_extents: [1.0; 3] };
    let [below, above] = [[1., 0., 0.], [0., 1., 0.]].map(|axis| cube.rotated(axis, 45.0));
    let touching = 2.0 * 2.0_f64.sqrt();
    assert!(below.meets(&above.moved([0.0, 0.0, touching - 0.01])));
    assert!(!below.meets(&above.moved([0.0, 0.0, touching + 0.01])));
    assert!(
        below
            .corners()
            .iter()
            .all(|&corner| below.contains(corner) && !below.scaled(0.99).contains(corner))
    );
}

#[test]
fn no_angle_gives_a_smaller_rectangle_than_the_calipers() {
    let mut random = Rng::with_seed(7);
    for _ in 0..200 {
        let mut point = || [(); 2].map(|()| f64::from(random.i8(-9..9)));
        let points = Vec::from_iter((0..12).map(|_| point()));
        let fitted = OrientedRect::around(&points).unwrap();
        let extent = |degrees: f64| {
            let axis = DVec2::from_angle(degrees.to_radians());
            let along = points.iter().map(|&point| axis.dot(point.into()));
            along.clone().fold(f64::MIN, f64::max) - along.fold(f64::MAX, f64::min)
        };
        let area = |degrees| extent(degrees) * extent(degrees + 90.0);
        assert!((area(fitted.degrees) - fitted.area()).abs() < 1e-9);
        assert!((0..360).all(|step| area(f64::from(step) / 4.0) > fitted.area() - 1e-9));
    }
}

#[test]
fn obb_reads_every_kind_of_file_and_prints_a_mesh_that_it_reads_again() {
    let folder = Folder::new();
    let lines =
        |start: &str| TETRAHEDRON.map(|[x, y, z]| format!("{start}{x} {y} {z}\r\n")).concat();
    folder.write("a.xyz", format!("\u{feff}{}", lines("")));
    folder.write("a.obj", format!("# made by hand\no rock\n{}vn 9 9 9\nf 1 2 3\n", lines("v ")));
    folder.write(
        "a.stl",
        format!(
            "solid a\nfacet normal 9 9 9\nouter loop\n{}endloop\nendsolid\n",
            lines("  vertex ")
        ),
    );
    let vertices = TETRAHEDRON.map(|point| stl_io::Vertex::new(point.map(|at| at as f32)));
    let triangles = vertices.windows(3).map(|three| stl_io::Triangle {
        normal: stl_io::Normal::new([0.0; 3]),
        vertices: three.try_into().unwrap(),
    });
    let mut binary = Vec::new();
    stl_io::write_stl(&mut binary, triangles).unwrap();
    binary[..6].copy_from_slice(b"solid ");
    folder.write("b.stl", &binary);
    folder.run("obb a.xyz --format obj -o box.obj").succeeds();
    for file in ["a.xyz", "a.obj", "a.stl", "b.stl", "box.obj"] {
        let fitted = folder.run(&format!("obb {file}")).json();
        assert!((fitted["volume"].as_f64().unwrap() - 8.0).abs() < 0.08, "{file}: {fitted}");
    }

    folder.write("cut.stl", &binary[..120]);
    folder.run("obb cut.stl").fails_saying(&["cut.stl", "cut off"]);
    folder.write("bad.xyz", "1 2 3\n\n4 nan 6\n");
    folder.run("obb bad.xyz").fails_saying(&["bad.xyz", "line 3", "nan"]);
    folder.write("none.xyz", "");
    folder.run("obb none.xyz").fails_saying(&["none.xyz", "no points"]);
}

#[test]
fn a_finely_divided_cylinder_or_cone_gets_its_box() {
    fn ring(vertices: u32, z: f64) -> impl Iterator<Item = Point> {
        let angle = move |n| std::f64::consts::TAU * f64::from(n) / f64::from(vertices);
        (0..vertices).map(angle).map(move |angle| [angle.cos(), angle.sin(), z])
    }
    // SciPy's minimum over all rotations, for the exact cone. Its upright box has 12.
    const ROUND_THE_CONE: f64 = 11.2698;
    let mut random = Rng::with_seed(13);
    for vertices in [1_000, 1_700, 20_000] {
        let cylinder = Vec::from_iter(ring(vertices / 2, 0.0).chain(ring(vertices / 2, 3.0)));
        let cone = Vec::from_iter(ring(vertices - 1, 0.0).chain([[0.0, 0.0, 3.0]]));
        for (upright, least) in [(cylinder, 2.0 * 2.0 * 3.0), (cone, ROUND_THE_CONE)] {
            for points in [turned(&upright, &mut random), upright] {
                let fitted = OrientedBox::tight(&points).unwrap();
                assert!(points.iter().all(|&point| fitted.contains(point)));
                assert!((fitted.volume() / least - 1.0).abs() < 0.01, "{vertices}: {fitted:?}");
            }
        }
    }
}
