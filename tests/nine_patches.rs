//! Other engines' nine-patches and slices become frames and images, and frames become borders.

use crate::support::painting::{BLUE, CLEAR, Painting};
use crate::support::{Folder, imageset, rect};
use serde_json::json;

/// 10×8 inside its line.
fn save_marked(folder: &Folder, marks: &[[i32; 4]]) {
    let mut painting = Painting::new(12, 10, CLEAR);
    painting.fill(rect([1, 1, 10, 8]), BLUE);
    marks.iter().for_each(|&mark| painting.fill(rect(mark), [0, 0, 0, 255]));
    painting.save(folder.path("panel.9.png"));
}

fn names(folder: &Folder) -> Vec<String> {
    folder.set("a.imageset").images.iter().map(|it| it.name.to_string()).collect()
}

#[test]
fn an_android_nine_patch_becomes_a_frame_and_is_exported_as_one_region() {
    let folder = Folder::new();
    save_marked(&folder, &[[3, 0, 5, 1], [0, 2, 1, 3], [2, 9, 8, 1]]);
    folder.run("pack panel.9.png --trim -o a.imageset").succeeds();
    assert_eq!((names(&folder).len(), &*names(&folder)[0]), (9, "panelTopLeft"));
    let atlas = folder.run("convert a.imageset --format libgdx").out;
    let region = "\npanel\n  rotate: false\n  xy: 0, 0\n  size: 10, 8\n  split: 2, 3, 1, 4\n  pad: 1, 1, -1, -1\n";
    assert!(atlas.contains(region) && !atlas.contains("TopLeft"), "{atlas}");
}

#[test]
fn a_nine_patch_that_gives_no_frame_stays_one_image() {
    let folder = Folder::new();
    save_marked(&folder, &[]);
    let run = folder.run("pack panel.9.png -o a.imageset").succeeds();
    assert!(
        run.err.contains("no nine-patch marks") && names(&folder) == ["panel.9"],
        "{}",
        run.err
    );

    save_marked(&folder, &[[1, 0, 5, 1], [0, 1, 1, 3]]);
    folder.run("pack panel.9.png -o a.imageset --force").succeeds();
    assert_eq!(names(&folder), ["panel"]);
    assert!(folder.run("convert a.imageset --format libgdx").out.contains("split: 0, 5, 0, 5"));
}

#[test]
fn a_split_becomes_a_frame_whose_parts_stay_together() {
    let folder = Folder::new();
    folder.noise("t.png", [32, 32], 1);
    folder.write("t.atlas", "t.png\nsize:32,32\npanel\nbounds:9,9,12,10\nsplit:1,2,3,4\n");
    folder.run("pack t.atlas -o a.imageset").succeeds();
    assert_eq!(folder.set("a.imageset").images[5].rect, rect([1, 3, 9, 3]));
    assert_eq!((names(&folder).len(), &*names(&folder)[5]), (10, "panelCentre"));
    let starling = folder.run("convert a.imageset --format starling");
    assert!(starling.err.contains("nine-patch borders") && !starling.out.contains("Centre"));
}

#[test]
fn a_frame_that_was_cut_by_hand_gets_borders_and_keeps_its_parts() {
    let folder = Folder::new();
    let parts = |gap: i32| {
        let rects = [[0, 0, 2, 6], [2 + gap, 0, 5, 6], [7 + gap, 0, 3, 6]].map(rect);
        Vec::from_iter(["BarLeft", "BarMiddle", "BarRight"].into_iter().zip(rects))
    };
    folder.write("a.imageset", imageset(&parts(0)));
    let frames = &folder.run("convert a.imageset --format texturepacker").json()["frames"];
    assert_eq!(frames["Bar"]["borders"], json!({"left": 2, "right": 3, "top": 0, "bottom": 0}));
    assert_eq!(frames.as_object().unwrap().len(), 4);

    folder.write("a.imageset", imageset(&parts(1)));
    let frames = &folder.run("convert a.imageset --format texturepacker").json()["frames"];
    assert!(frames["Bar"].is_null(), "the gap would be drawn");
}

#[test]
fn aseprite_json_gives_its_slices_and_tags() {
    let folder = Folder::new();
    let frame = |name: &str, x: i32| {
        json!({"filename": name, "frame": {"x": x, "y": 0, "w": 10, "h": 10}, "duration": 100,
            "spriteSourceSize": {"x": 2, "y": 2, "w": 10, "h": 10}, "sourceSize": {"w": 16, "h": 16}})
    };
    let area = |[x, y, w, h]: [i32; 4]| json!({"x": x, "y": y, "w": w, "h": h});
    let meta = json!({"image": "t.png",
        "frameTags": [{"name": "back", "from": 0, "to": 1, "direction": "reverse"}],
        "slices": [
            {"name": "knob", "keys": [{"frame": 1, "bounds": area([0, 3, 6, 4])}]},
            {"name": "box", "keys": [{"frame": 0, "bounds": area([2, 2, 9, 9]), "center": area([1, 2, 3, 4])}]}]});
    folder.write(
        "a.json",
        json!({"frames": [frame("a", 0), frame("b", 20)], "meta": meta}).to_string(),
    );
    folder.run("convert a.json -o a.imageset").succeeds();
    let images = folder.set("a.imageset").images;
    assert_eq!(
        (&*images[2].name, images[2].rect, images[2].offset.x),
        ("knob", rect([20, 1, 4, 4]), 2)
    );
    assert_eq!((&*images[8].name, images[8].rect), ("boxCentre", rect([1, 2, 3, 4])));
    let sheet = folder.run("convert a.imageset --format texturepacker").json();
    assert_eq!(sheet["animations"], json!({"back": ["b", "a"]}));
}
