use crate::support::painting::Painting;
use crate::support::{Folder, rect};
use atlasbox::{Cuboid, Rect, merge_boxes, merge_voxels};
use serde_json::json;

fn literal(size: [i32; 3], is_solid: impl Fn(i32, i32, i32) -> bool) -> Vec<Cuboid> {
    let mut list: Vec<[[i32; 3]; 2]> = Vec::new();
    let rows = (0..size[2]).flat_map(|z| (0..size[1]).map(move |y| (y, z)));
    let cells = rows.flat_map(|(y, z)| (0..size[0]).map(move |x| [x, y, z]));
    for cell in cells.filter(|&[x, y, z]| is_solid(x, y, z)) {
        let (mut low, mut high) = (cell, cell.map(|at| at + 1));
        list.retain(|[from, to]| {
            let touches = (0..3).all(|n| from[n] <= high[n] && low[n] <= to[n]);
            if touches {
                low = [0, 1, 2].map(|n| low[n].min(from[n]));
                high = [0, 1, 2].map(|n| high[n].max(to[n]));
            }
            !touches
        });
        list.push([low, high]);
    }
    list.iter().map(|&[low, high]| Cuboid::new(low, [0, 1, 2].map(|n| high[n] - low[n]))).collect()
}

#[test]
fn volumes_give_the_literal_algorithms_boxes() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..1500 {
        let size @ [width, height, depth] =
            [random.i32(1..80), random.i32(1..12), random.i32(1..8)];
        let (density, stickiness) = (random.f32().powi(2) * 0.15, random.f32());
        let mut last = false;
        let cells = Vec::from_iter((0..width * height * depth).map(|_| {
            last = random.f32() < if last { stickiness } else { density * (1.0 - stickiness) };
            last
        }));
        let is_solid = |x, y, z| cells[((z * height + y) * width + x) as usize];
        assert_eq!(merge_voxels(Cuboid::new([0; 3], size), is_solid), literal(size, is_solid));

        let layer = merge_voxels(Cuboid::new([0; 3], [width, height, 1]), is_solid);
        let layer =
            layer.iter().map(|found| Rect::new(found.x, found.y, found.width, found.height));
        let flat = merge_boxes(Rect::new(0, 0, width, height), |x, y| is_solid(x, y, 0));
        assert_eq!(Vec::from_iter(layer), flat);
    }
}

#[test]
fn a_stack_of_pictures_is_a_volume() {
    let folder = Folder::new();
    Painting::of_blocks(8, 8, &[rect([0, 0, 2, 2])]).save(folder.path("0.png"));
    Painting::of_blocks(8, 8, &[rect([2, 2, 1, 1]), rect([6, 6, 2, 1])]).save(folder.path("1.png"));
    let expected = json!({"boxes": [
        {"x": 0, "y": 0, "z": 0, "width": 3, "height": 3, "depth": 2},
        {"x": 6, "y": 6, "z": 1, "width": 2, "height": 1, "depth": 1},
    ]});
    assert_eq!(folder.run("voxels 0.png 1.png").json(), expected);

    Painting::of_blocks(9, 8, &[]).save(folder.path("2.png"));
    folder.run("voxels 0.png 2.png").fails_saying(&["2.png", "9×8", "8×8"]);
}
