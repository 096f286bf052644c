//! Each limit from both sides. Refusals run under a cap on memory and processor time.
#![cfg(unix)]

use crate::support::painting::{BLUE, Painting};
use crate::support::{Folder, Run, rect};

fn capped(folder: &Folder, line: &str) -> Run {
    // Each thread reserves address space, which is what the cap counts.
    folder.run_after("ulimit -v 1048576; ulimit -t 120; export RAYON_NUM_THREADS=2", line)
}

/// A grey TGA of runs, clear but for its last.
fn tga(width: u16, height: u16) -> Vec<u8> {
    let size = [width, height].map(u16::to_le_bytes);
    let runs = (usize::from(width) * usize::from(height)).div_ceil(128).min(1 << 21);
    let header = [&[0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0], size.as_flattened(), &[8, 0x20]].concat();
    [header, [0xff, 0].repeat(runs - 1), vec![0xff, 200]].concat()
}

#[test]
fn a_texture_side() {
    let folder = Folder::new();
    folder.write("wide.tga", tga(16384, 2));
    assert_eq!(
        capped(&folder, "detect wide.tga --method merge --format json").rects(),
        [rect([16256, 1, 128, 1])]
    );
    for [width, height] in [[16385, 1], [1, 16385], [65535, 65535]] {
        folder.write("huge.tga", tga(width, height));
        capped(&folder, "detect huge.tga").fails_saying(&["huge.tga", "limit is 16384×16384"]);
    }
}

#[test]
#[ignore = "takes over a gigabyte"]
fn the_largest_texture_opens_or_says_that_memory_is_short() {
    let folder = Folder::new();
    folder.write("largest.tga", tga(16384, 16384));
    let line = "detect largest.tga --method merge --format json";
    assert_eq!(folder.run(line).rects(), [rect([16256, 16383, 128, 1])]);
    capped(&folder, line).fails_saying(&["largest.tga", "not enough memory"]);
}

#[test]
fn the_nesting_of_an_imageset() {
    let folder = Folder::new();
    let nested = |depth: usize| {
        format!("<Imageset>{}{}</Imageset>", "<a>".repeat(depth - 1), "</a>".repeat(depth - 1))
    };
    folder.write("a.imageset", nested(64));
    assert_eq!(capped(&folder, "convert a.imageset").succeeds().out, nested(64));
    folder.write("a.imageset", nested(65));
    capped(&folder, "convert a.imageset").fails_saying(&["a.imageset", "limit of 64"]);
}

#[test]
#[ignore = "takes most of a minute unoptimised"]
fn the_size_of_an_imageset_and_its_number_of_images() {
    let folder = Folder::new();
    let padded = |bytes: usize| format!("<Imageset/><!--{}-->", "x".repeat(bytes - 18));
    let images = |count| format!("<Imageset>{}</Imageset>", "<Image name='a'/>\n".repeat(count));
    for (most, over, limit) in [
        (padded(64 << 20), padded((64 << 20) + 1), "64 MiB"),
        (images(250_000), images(250_001), "250,000"),
    ] {
        folder.write("a.imageset", &most);
        assert!(capped(&folder, "convert a.imageset").succeeds().out == most);
        folder.write("a.imageset", over);
        capped(&folder, "convert a.imageset").fails_saying(&["a.imageset", limit]);
    }
}

#[test]
#[ignore = "takes most of a minute unoptimised"]
fn the_number_of_boxes_that_detection_gives() {
    let folder = Folder::new();
    let mut dots = Painting::of_blocks(1002, 1000, &[]);
    dots.paint(rect([0, 0, 1000, 1000]), |x, y| (x % 2 + y % 2 == 0).then_some(BLUE));
    dots.save(folder.path("most.png"));
    dots.fill(rect([1000, 0, 1, 1]), BLUE);
    dots.save(folder.path("over.png"));
    for method in ["smart", "merge", "islands"] {
        let run = |file| capped(&folder, &format!("detect {file} --method {method} --format json"));
        assert_eq!(run("most.png").rects().len(), 250_000);
        run("over.png").fails_saying(&["over.png", "250,000", "raise min-size"]);
    }
}

#[test]
#[ignore = "takes most of a minute unoptimised"]
fn the_vertices_of_a_mesh() {
    let folder = Folder::new();
    let most = "0 0 0\n".repeat(9_999_999) + "4 0 0\n";
    folder.write("a.xyz", &most);
    assert_eq!(capped(&folder, "obb a.xyz --method pca").json()["half_extents"][0], 2.0);
    folder.write("a.xyz", most + "1 1 1\n");
    capped(&folder, "obb a.xyz").fails_saying(&["a.xyz", "10,000,000"]);
    folder.write("a.stl", [&[0; 80][..], &3_333_334_u32.to_le_bytes()].concat());
    capped(&folder, "obb a.stl").fails_saying(&["a.stl", "10,000,000"]);
}
