//! `pack`, and `extract` as its way back.

use crate::support::painting::{BLUE, Painting};
use crate::support::{Folder, imageset, rect};
use atlasbox::base::Progress;
use atlasbox::pack::{Sides, arrange};
use atlasbox::{Rect, Texture};

fn with_art(count: u64) -> (Folder, Vec<Texture>) {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(count));
    let mut picture =
        |n| folder.noise(&format!("art/icon{n}.png"), [random.i32(1..40), random.i32(1..40)], n);
    let pictures = (0..count).map(&mut picture).collect();
    (folder, pictures)
}

#[test]
fn rectangles_keep_their_padding_and_leave_no_spare_edge() {
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let count = if seed == 0 { 1200 } else { random.usize(1..9) };
        let sizes = Vec::from_iter((0..count).map(|_| [random.i32(1..60), random.i32(1..60)]));
        let (padding, are_powers_of_two) = (random.i32(0..4), random.bool());
        let sides = Sides { longest: 4096, are_powers_of_two };
        let arranged = arrange(&sizes, padding, sides, &Progress::default()).unwrap();
        let rects = Vec::from_iter(
            arranged.corners.iter().zip(sizes).map(|(&[x, y], [w, h])| Rect::new(x, y, w, h)),
        );
        for (at, a) in rects.iter().enumerate() {
            let padded = Rect::new(
                a.x - padding,
                a.y - padding,
                a.width + 2 * padding,
                a.height + 2 * padding,
            );
            assert!(rects[..at].iter().all(|b| padded.intersection(*b).is_none()), "seed {seed}");
        }
        let used = rects.into_iter().reduce(Rect::union).unwrap();
        assert_eq!([used.x, used.y], [0, 0]);
        assert_eq!(arranged.size, [used.width, used.height].map(|side| sides.round_up(side)));
    }
}

#[test]
fn each_picture_is_there_in_counting_order_and_the_bytes_never_vary() {
    let (folder, pictures) = with_art(12);
    folder.write("art/notes.txt", "");
    let run = folder.run("pack art -o Icons.imageset").succeeds();
    assert!(run.err.contains("notes.txt"), "{}", run.err);
    for (n, image) in folder.set("Icons.imageset").images.iter().enumerate() {
        assert_eq!(*image.name, format!("icon{n}"));
        assert_eq!(folder.pixels_of("Icons.imageset", &image.name), pictures[n]);
    }
    assert_eq!(folder.list(""), ["Icons.imageset", "Icons.png", "art"]);
    let first = ["Icons.imageset", "Icons.png"].map(|file| folder.bytes(file));
    folder.run("pack art -o Icons.imageset").fails_saying(&["--force"]);
    crate::support::Run::of(
        folder.command("pack art -o Icons.imageset --force").env("RAYON_NUM_THREADS", "1"),
    )
    .succeeds();
    assert_eq!(["Icons.imageset", "Icons.png"].map(|file| folder.bytes(file)), first);
}

#[test]
fn padding_has_its_neighbours_colour_and_extrusion_repeats_the_edge() {
    let (folder, _) = with_art(5);
    folder.run("pack art --extrude 2 -o a.imageset").succeeds();
    let sheet = Painting::of_file(&folder.path("a.png"));
    let pixel = |x: i32, y: i32| sheet.0.get_pixel_checked(x as u32, y as u32).map(|it| it.0);
    for Rect { x, y, width, .. } in folder.set("a.imageset").images.iter().map(|it| it.rect) {
        let (right, [r, g, b, _]) = (x + width - 1, pixel(x + width - 1, y).unwrap());
        assert_eq!([pixel(x - 2, y - 2), pixel(right + 2, y)], [pixel(x, y), pixel(right, y)]);
        assert!(pixel(right + 3, y).is_none_or(|padding| padding == [r, g, b, 0]));
    }
}

#[test]
fn trimming_sets_offsets_and_extract_brings_the_margins_back() {
    let folder = Folder::new();
    let blocks = [("a", rect([3, 5, 4, 2])), ("twin", rect([9, 1, 4, 2])), ("clear", rect([0; 4]))];
    for (name, block) in blocks {
        Painting::of_blocks(16, 12, &[block]).save(folder.path(&format!("art/{name}.png")));
    }
    let run = folder.run("pack art --trim --padding 0 -o a.imageset").succeeds();
    assert!(run.err.contains("\"clear\" is wholly clear"), "{}", run.err);
    let [a, clear, twin] = &folder.set("a.imageset").images[..] else { panic!() };
    assert_eq!(
        [a.offset.x, a.offset.y, twin.offset.x, a.rect.width, clear.rect.width],
        [3, 5, 9, 4, 1]
    );
    assert_eq!(a.rect, twin.rect);
    let frame = &folder.run("convert a.imageset --format texturepacker").json()["frames"]["a"];
    assert_eq!(frame["sourceSize"], serde_json::json!({"w": 16, "h": 12}));
    folder.run("extract a.imageset --untrim -o back").succeeds();
    for (name, _) in blocks {
        assert_eq!(
            folder.picture(&format!("back/{name}.png")),
            folder.picture(&format!("art/{name}.png"))
        );
    }
}

#[test]
fn frames_with_only_offsets_come_out_on_one_canvas_without_their_key_colour() {
    let folder = Folder::new();
    let mut sheet = Painting::new(30, 10, [255, 0, 255, 255]);
    [rect([1, 1, 2, 2]), rect([10, 0, 6, 3])].into_iter().for_each(|it| sheet.fill(it, BLUE));
    sheet.save(folder.path("sheet.png"));
    let text = imageset(&[("Walk1", rect([0, 0, 4, 4])), ("Walk2", rect([10, 0, 6, 3]))]);
    folder.write(
        "a.imageset",
        text.replace("width=\"6\"", "width=\"6\" xOffset=\"-2\" yOffset=\"3\""),
    );
    folder.run("extract a.imageset --untrim --key-colour auto -o out").succeeds();
    let [one, two] =
        ["out/Walk1.png", "out/Walk2.png"].map(|it| Painting::of_file(&folder.path(it)));
    assert_eq!(two.0, Painting::of_blocks(6, 6, &[rect([0, 3, 6, 3])]).0);
    assert_eq!(one.0.dimensions(), (6, 6));
    assert_eq!(one.part(rect([2, 1, 2, 1])), [[40, 90, 200, 0], BLUE]);
}

#[test]
fn what_cannot_be_packed_is_an_error_and_writes_nothing() {
    let folder = Folder::new();
    folder.noise("art/wide.png", [70, 4], 1);
    folder.run("pack art --max-size 64 -o a.imageset").fails_saying(&["6 px over", "64"]);
    folder
        .run("pack art --max-size 100 --power-of-two -o a.imageset")
        .fails_saying(&["over", "64"]);
    folder.run("pack art --max-size 10 -o a.imageset").fails_saying(&["180 (180%) over"]);
    folder.run("pack art -o art/wide.imageset --force").fails_saying(&["wide.png", "a source"]);
    folder.run("pack art -o a.png").fails_saying(&["a.png", "the texture"]);
    folder.noise("art/wide.tga", [4, 4], 2);
    folder.run("pack art -o a.imageset").fails_saying(&["wide.png", "wide.tga"]);
    folder.write("broken.png", "no picture");
    folder.run("pack broken.png -o a.imageset").fails_saying(&["broken.png"]);
    assert_eq!(folder.list(""), ["art", "broken.png"]);
}

#[test]
fn an_earlier_result_in_the_source_folder_is_no_source() {
    let (folder, _) = with_art(3);
    for _ in 0..2 {
        folder.run("pack art -o art/All.imageset --force --cegui 0.7").succeeds();
        assert_eq!(folder.set("art/All.imageset").images.len(), 3);
    }
}

#[test]
fn overlapping_boxes_and_a_frames_parts_stay_together() {
    let folder = Folder::new();
    folder.noise("sheet.png", [100, 60], 1);
    let boxes = [
        ("Whole", rect([50, 30, 20, 20])),
        ("Detail", rect([65, 45, 10, 10])),
        ("ButtonLeftNormal", rect([5, 5, 4, 10])),
        ("ButtonMiddleNormal", rect([11, 5, 2, 10])),
        ("ButtonRightNormal", rect([13, 5, 4, 10])),
    ];
    folder.write("old.imageset", imageset(&boxes));
    folder.run("pack old.imageset -o new.imageset").succeeds();
    let new = folder.set("new.imageset").images;
    let shifts = Vec::from_iter(
        new.iter().zip(boxes).map(|(new, (_, old))| [new.rect.x - old.x, new.rect.y - old.y]),
    );
    assert_eq!([shifts[1], shifts[3], shifts[4]], [shifts[0], shifts[2], shifts[2]]);
    for (name, _) in boxes {
        assert_eq!(folder.pixels_of("new.imageset", name), folder.pixels_of("old.imageset", name));
    }
}

#[test]
fn images_that_touch_get_one_warning_if_the_set_is_scaled() {
    let (folder, _) = with_art(6);
    let warnings = |flags: &str, mode: &str| {
        folder.run(&format!("pack art -o a.imageset --force {flags}")).succeeds();
        folder.write("a.imageset", folder.read("a.imageset").replace("false", mode));
        folder.run("check a.imageset").succeeds().out.matches("touch").count()
    };
    assert_eq!(
        [warnings("--padding 0", "true"), warnings("--padding 0", "false"), warnings("", "true")],
        [1, 0, 0]
    );
}
