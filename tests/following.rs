use crate::support::painting::{CLEAR, Painting};
use crate::support::{Folder, imageset, rect, set_of, shared};
use atlasbox::Rect;
use atlasbox::imageset::{Imageset, Offset};
use fastrand::Rng;

/// Runs `update`, and gives the new text and the summary.
fn update(text: &str, old: &Painting, new: &Painting) -> (String, String) {
    let folder = Folder::new();
    old.save(folder.path("old.png"));
    new.save(folder.path(&set_of(text).header.imagefile));
    folder.write("a.imageset", text);
    let run = folder.run("update a.imageset --previous old.png").succeeds();
    (run.out, run.err)
}

fn icons(places: &[([i32; 4], u64)]) -> Painting {
    let mut painting = Painting::new(160, 100, CLEAR);
    places.iter().for_each(|&(place, seed)| painting.icon(rect(place), seed));
    painting
}

fn named(images: &[(&str, [i32; 4])]) -> String {
    imageset(&Vec::from_iter(images.iter().map(|&(name, place)| (name, rect(place)))))
}

#[test]
fn icons_that_swap_places_keep_their_names_margins_and_offsets() {
    let text = |a, b| {
        named(&[("Padded", a), ("Plain", b), ("Alias", b)])
            .replace("\"Plain\"", "\"Plain\" xOffset=\"-5\"")
    };
    let old = icons(&[([10, 10, 20, 20], 1), ([50, 10, 20, 20], 2)]);
    let new = icons(&[([50, 10, 20, 20], 1), ([10, 10, 20, 20], 2)]);
    let (updated, summary) = update(&text([7, 8, 26, 25], [50, 10, 20, 20]), &old, &new);
    assert_eq!(updated, text([47, 8, 26, 25], [10, 10, 20, 20]));
    assert!(summary.contains("3 moved, 0 resized, 0 new, 0 gone"), "{summary}");
}

#[test]
fn identical_icons_keep_the_nearest_place_and_a_frames_parts_move_together() {
    let sheet = |shift: i32| {
        let mut painting = icons(&[([10 + shift, 10, 20, 20], 1), ([70 + shift, 10, 20, 20], 1)]);
        painting.fill(rect([10 + 9 * shift, 50, 40, 12]), [9, 9, 9, 255]);
        let (x, frame) = (10 + shift, 10 + 9 * shift);
        let parts = [
            ("Left", [frame, 50, 5, 12]),
            ("Centre", [frame + 5, 50, 30, 12]),
            ("Right", [frame + 35, 50, 5, 12]),
        ];
        (
            painting,
            named(&[&[("A", [x, 10, 20, 20]), ("B", [x + 60, 10, 20, 20])][..], &parts].concat()),
        )
    };
    let [(old, before), (new, after)] = [0, 7].map(sheet);
    assert_eq!(update(&before, &old, &new).0, after);
}

#[test]
fn identical_icons_that_a_packer_stored_once_share_their_place_in_doubt() {
    let old = icons(&[([10, 10, 20, 20], 1), ([50, 10, 20, 20], 1)]);
    let text = named(&[("A", [10, 10, 20, 20]), ("B", [50, 10, 20, 20])]);
    let (updated, summary) = update(&text, &old, &icons(&[([5, 60, 20, 20], 1)]));
    assert_eq!(updated, named(&[("A", [5, 60, 20, 20]), ("B", [5, 60, 20, 20])]));
    assert!(summary.contains("\"B\": the match is doubtful"), "{summary}");
}

#[test]
fn grown_art_is_resized_new_art_is_added_and_nothing_is_deleted() {
    let old = icons(&[([10, 10, 20, 20], 1), ([50, 10, 30, 12], 2)]);
    let new = icons(&[([8, 8, 24, 24], 1), ([100, 50, 14, 40], 3)]);
    let (updated, summary) =
        update(&named(&[("Grown", [9, 9, 22, 22]), ("Gone", [50, 10, 30, 12])]), &old, &new);
    let expected =
        [("Grown", [7, 7, 26, 26]), ("Gone", [50, 10, 30, 12]), ("image_001", [100, 50, 14, 40])];
    assert_eq!(updated, named(&expected));
    assert!(
        summary.contains("\"Gone\": its art is gone")
            && summary.contains("1 resized, 1 new, 1 gone"),
        "{summary}"
    );
}

#[test]
fn a_remake_at_twice_the_size_scales_the_boxes() {
    let old = icons(&[([10, 10, 20, 20], 1), ([50, 11, 31, 12], 2)]);
    let new = Painting(image::imageops::resize(&old.0, 320, 200, image::imageops::Triangle));
    let text = named(&[("A", [10, 10, 20, 20]), ("B", [50, 11, 31, 12])])
        .replace("\"B\"", "\"B\" yOffset=\"-3\"");
    let scaled = &set_of(&update(&text, &old, &new).0).images[1];
    assert_eq!((scaled.rect, scaled.offset), (rect([100, 22, 62, 24]), Offset { x: 0, y: -6 }));
}

#[test]
fn smoothing_loses_no_tiny_part_and_one_that_was_erased_is_still_gone() {
    use image::imageops::{CatmullRom, Lanczos3, Triangle, resize};
    let large = [0, 1, 2, 3].map(|n| [4 + 38 * n, 10, 34, 40]);
    let tiny = [[10, 70, 2, 2], [20, 70, 1, 6], [30, 70, 6, 1]];
    let mut old = icons(&Vec::from_iter(large.into_iter().zip(1..)));
    old.fill(rect(tiny[0]), [255; 4]);
    old.fill(rect(tiny[1]), [240, 200, 30, 255]);
    old.paint(rect(tiny[2]), |x, _| Some([[255; 4], [0, 0, 0, 255]][x as usize % 2]));
    let names = ["A", "B", "C", "D", "Dot", "Caret", "Dashes"].into_iter();
    let text = named(&Vec::from_iter(names.zip(large.into_iter().chain(tiny))));
    for filter in [Triangle, CatmullRom, Lanczos3] {
        for [width, height] in [[320, 200], [240, 150], [480, 300]] {
            let summary = update(&text, &old, &Painting(resize(&old.0, width, height, filter))).1;
            assert!(
                summary.contains("scaled by") && summary.contains("0 new, 0 gone"),
                "{summary}"
            );
        }
        let mut new = Painting(resize(&old.0, 320, 200, filter));
        new.fill(rect([12, 132, 20, 20]), CLEAR);
        let summary = update(&text, &old, &new).1;
        assert!(
            summary.contains("\"Dot\": its art is gone") && summary.contains(" 1 gone"),
            "{summary}"
        );
    }
}

#[test]
#[ignore = "needs the corpus in ../shared"]
fn real_skins_at_twice_the_size_with_smoothing_lose_and_gain_nothing() {
    use image::imageops::{CatmullRom, Lanczos3, Triangle, resize};
    for skin in ["WindowsLook", "TaharezLook", "Vanilla"] {
        let path = shared(&format!("corpus/scored/cegui/{skin}.imageset"));
        let text = std::fs::read_to_string(&path).unwrap();
        let old = Painting::of_file(&path.with_file_name(&set_of(&text).header.imagefile));
        for filter in [Triangle, CatmullRom, Lanczos3] {
            let new = Painting(resize(&old.0, 2 * old.0.width(), 2 * old.0.height(), filter));
            let summary = update(&text, &old, &new).1;
            assert!(summary.contains("scaled by 2, 0 new, 0 gone"), "{skin}: {summary}");
        }
    }
}

#[test]
fn with_no_previous_texture_the_boxes_stay_and_new_art_is_added() {
    let folder = Folder::new();
    icons(&[([10, 10, 20, 20], 1), ([50, 10, 20, 20], 2)]).save(folder.path("sheet.png"));
    folder.write("a.imageset", named(&[("A", [8, 8, 25, 25])]));
    for _ in 0..2 {
        folder.run("update a.imageset -o a.imageset --force").succeeds();
        assert_eq!(
            folder.read("a.imageset"),
            named(&[("A", [8, 8, 25, 25]), ("image_001", [50, 10, 20, 20])])
        );
    }
}

#[test]
fn a_clear_border_is_no_rescale_also_on_a_key_colour() {
    for background in [CLEAR, [255, 0, 255, 255]] {
        let mut old = Painting::new(90, 90, background);
        let places = [[4, 4, 40, 40], [46, 4, 40, 40], [4, 46, 80, 40]];
        (1..).zip(places).for_each(|(seed, place)| old.icon(rect(place), seed));
        let mut new = Painting::new(92, 92, CLEAR);
        new.copy(&old, rect([0, 0, 90, 90]), [1, 1]);
        let text = |by: i32| {
            let [a, b, c] = places.map(|[x, y, width, height]| [x + by, y + by, width, height]);
            named(&[("A", a), ("B", b), ("C", c)])
        };
        assert_eq!(update(&text(0), &old, &new).0, text(1));
    }
}

#[test]
fn after_a_true_rescale_new_art_gets_a_box_and_missing_art_is_reported() {
    let places = [[10, 10, 30, 30], [50, 10, 30, 30], [90, 10, 30, 30], [10, 50, 12, 12]];
    let old = icons(&Vec::from_iter(places.into_iter().zip(1..)));
    let mut new = Painting(image::imageops::resize(&old.0, 320, 200, image::imageops::Nearest));
    new.fill(rect([20, 100, 24, 24]), CLEAR);
    new.icon(rect([250, 150, 21, 33]), 9);
    let (updated, summary) =
        update(&named(&Vec::from_iter(["A", "B", "C", "D"].into_iter().zip(places))), &old, &new);
    assert_eq!(set_of(&updated).images[4].rect, rect([250, 150, 21, 33]));
    assert!(
        summary.contains("\"D\": its art is gone") && summary.contains("by 2, 1 new"),
        "{summary}"
    );
}

#[test]
fn new_art_on_a_grid_gets_a_cell_and_its_neighbours_keep_theirs() {
    let cells =
        [[0, 0, 24, 24], [24, 0, 24, 24], [48, 0, 24, 24], [0, 24, 24, 24], [24, 24, 24, 24]];
    let text = |count| {
        named(&Vec::from_iter(["A", "B", "C", "D", "image_001"].into_iter().zip(cells).take(count)))
    };
    let mut old = icons(&[]);
    (1..5).zip(cells).for_each(|(seed, cell)| old.picture(rect(cell), seed));
    for art in [cells[4], [30, 29, 11, 15]] {
        let mut new = old.clone();
        new.picture(rect(art), 9);
        assert_eq!(update(&text(4), &old, &new).0, text(5));
    }
}

#[test]
fn identical_icons_that_move_together_keep_their_order() {
    let sheet = |shift: i32| {
        let places = [0, 1, 2, 3].map(|index| [30 + 16 * index + shift, 10, 12, 12]);
        let text = named(&Vec::from_iter(["A", "B", "C", "D"].into_iter().zip(places)));
        (icons(&places.map(|place| (place, 1))), text)
    };
    for shift in [-16, 9, 12, 16, 32] {
        let [(old, before), (new, after)] = [0, shift].map(sheet);
        assert_eq!(update(&before, &old, &new).0, after, "{shift}");
    }
}

#[test]
fn art_that_a_packer_turned_is_followed_with_a_note() {
    let old = icons(&[([10, 20, 30, 12], 1)]);
    let text = named(&[("Fish", [8, 20, 32, 13])]);
    for (new, expected) in [
        (image::imageops::rotate90(&old.0), [67, 8, 13, 32]),
        (image::imageops::rotate270(&old.0), [20, 120, 13, 32]),
    ] {
        let (updated, summary) = update(&text, &old, &Painting(new));
        assert_eq!(updated, named(&[("Fish", expected)]));
        assert!(summary.contains("CEGUI will draw it turned"), "{summary}");
    }
}

#[test]
fn other_art_in_an_icons_place_is_reported_and_takes_nothing_from_a_neighbour() {
    let old = icons(&[([10, 10, 20, 20], 1), ([32, 10, 20, 20], 2), ([80, 40, 30, 9], 3)]);
    let mut new = old.clone();
    new.paint(rect([10, 10, 22, 20]), |x, y| Some([250, (x * y % 2 * 250) as u8, 0, 255]));
    let text = named(&[("A", [10, 10, 20, 20]), ("B", [32, 10, 20, 20]), ("C", [80, 40, 30, 9])]);
    let (updated, summary) = update(&text, &old, &new);
    assert_eq!(updated, text);
    assert!(summary.contains("\"A\": other art is in its place"), "{summary}");
}

#[test]
fn an_edge_cut_out_of_its_frame_is_not_lost_to_a_shorter_edge_that_fits_inside_it() {
    let bar = |painting: &mut Painting, place: [i32; 4], shade: u8| {
        painting.paint(rect(place), |x, _| Some([if x == 0 { 170 } else { shade }, 0, 0, 255]));
    };
    let (mut old, mut new) = (icons(&[]), icons(&[]));
    bar(&mut old, [10, 10, 20, 30], 0);
    bar(&mut old, [50, 10, 20, 30], 0);
    bar(&mut new, [100, 60, 8, 8], 0);
    bar(&mut new, [120, 60, 7, 6], 9);
    let text = |long, short| named(&[("Long", long), ("Short", short)]);
    let (updated, _) = update(&text([10, 20, 8, 8], [50, 20, 7, 6]), &old, &new);
    assert_eq!(updated, text([100, 60, 8, 8], [120, 60, 7, 6]));
}

#[test]
fn a_retouched_part_as_small_as_a_speck_keeps_its_name() {
    let (mut old, mut new) = (icons(&[([10, 10, 40, 40], 1)]), icons(&[([90, 40, 40, 40], 1)]));
    old.fill(rect([70, 10, 2, 2]), [200, 40, 90, 255]);
    new.fill(rect([20, 70, 2, 2]), [208, 40, 82, 255]);
    let text = |icon, edge| named(&[("Icon", icon), ("Edge", edge)]);
    let (updated, _) = update(&text([10, 10, 40, 40], [70, 10, 2, 2]), &old, &new);
    assert_eq!(updated, text([90, 40, 40, 40], [20, 70, 2, 2]));
}

/// The rectangles round the groups of boxes that touch, which a packer moves as one.
fn blocks(set: &Imageset, sheet: Rect) -> Vec<Rect> {
    let mut blocks: Vec<Rect> = Vec::new();
    for mut block in set.images.iter().filter_map(|image| image.rect.intersection(sheet)) {
        let is_frame = |a: Rect, b: Rect| {
            rect([a.x - 1, a.y - 1, a.width + 2, a.height + 2]).intersection(b).is_some()
        };
        let is_icon = |rect: Rect| rect.width == rect.height && rect.width >= 32;
        let belong = |a: Rect, b: Rect| {
            a.intersection(b).is_some() || is_frame(a, b) && !(is_icon(a) && is_icon(b))
        };
        while let Some(other) = blocks.iter().position(|&other| belong(block, other)) {
            block = block.union(blocks.swap_remove(other));
        }
        blocks.push(block);
    }
    blocks
}

/// Shuffles and pads the blocks on a wider sheet, and adds an icon. Gives each block's shift.
fn repacked(old: &Painting, blocks: &mut [Rect], random: &mut Rng) -> (Painting, Vec<[i32; 2]>) {
    random.shuffle(blocks);
    let width = old.0.width() as i32 + 90;
    let (mut x, mut y, mut bottom) = (3, 60, 0);
    let places = Vec::from_iter(blocks.iter().map(|block| {
        if x + block.width > width {
            (x, y) = (3, bottom + 4);
        }
        let place = [x, y];
        (x, bottom) = (x + block.width + random.i32(2..7), bottom.max(y + block.height));
        place
    }));
    let mut new = Painting::new(width, bottom + 3, CLEAR);
    new.icon(rect([5, 5, 47, 41]), 77);
    blocks.iter().zip(&places).for_each(|(&block, &place)| new.copy(old, block, place));
    (new, blocks.iter().zip(places).map(|(block, [x, y])| [x - block.x, y - block.y]).collect())
}

/// Shifts the colours a little, and paints a small mark on the art.
fn retouch(painting: &mut Painting, block: Rect, random: &mut Rng) {
    let (mut pixels, tint) = (painting.part(block).into_iter(), random.u8(4..14));
    let mark = rect([
        random.i32(0..block.width),
        random.i32(0..block.height),
        block.width / 6,
        block.height / 6,
    ]);
    painting.paint(block, |x, y| {
        let [r, g, b, alpha] = pixels.next()?;
        Some(if mark.contains(x, y) {
            [250, 240, 20, alpha]
        } else {
            [r.saturating_add(tint), g, b.saturating_sub(tint), alpha]
        })
    });
}

#[test]
#[ignore = "needs ../shared"]
fn on_repacked_corpus_atlases_moved_icons_keep_their_pixels_and_retouched_ones_their_names() {
    let (mut retouched, mut kept, mut random) = (0, 0, Rng::with_seed(10));
    for name in [
        "opendungeons/ODIcons",
        "ember/iconset_standard",
        "ember/EmberLook",
        "cegui/TaharezLook",
        "cegui/OgreTray",
        "cegui/WindowsLook",
        "cegui/FairChar",
        "cegui/Vanilla",
    ] {
        let path = shared(&format!("corpus/scored/{name}.imageset"));
        let written = std::fs::read_to_string(&path).unwrap();
        let imagefile = set_of(&written).header.imagefile;
        let old = Painting::of_file(&path.with_file_name(imagefile.rsplit('/').next().unwrap()));
        let text = written.replace(&imagefile, "sheet.png");
        let (before, sheet) =
            (set_of(&text), rect([0, 0, old.0.width() as i32, old.0.height() as i32]));
        let mut blocks = blocks(&before, sheet);
        let (mut new, shifts) = repacked(&old, &mut blocks, &mut random);
        let shifted = |rect: Rect, block: usize| Rect {
            x: rect.x + shifts[block][0],
            y: rect.y + shifts[block][1],
            ..rect
        };
        let visible = |painting: &Painting, rect| {
            Vec::from_iter(
                painting.part(rect).into_iter().map(|pixel| (pixel[3] > 15).then_some(pixel)),
            )
        };
        let is_retouched = |block: usize| block.is_multiple_of(3);
        for block in (0..blocks.len()).filter(|&block| is_retouched(block)) {
            retouch(&mut new, shifted(blocks[block], block), &mut random);
        }

        let after = set_of(&update(&text, &old, &new).0);
        assert!(
            after.images[before.images.len()..]
                .iter()
                .any(|image| image.rect == rect([5, 5, 47, 41])),
            "{name}"
        );
        for (was, now) in before.images.iter().zip(&after.images) {
            let is_inside = |block: &Rect| block.intersection(was.rect) == Some(was.rect);
            let Some(block) = blocks.iter().position(is_inside) else { continue };
            if visible(&old, was.rect).iter().all(Option::is_none) {
                continue;
            }
            let is_in_place = now.rect == shifted(was.rect, block);
            let has_same_pixels = || visible(&new, now.rect) == visible(&old, was.rect);
            if is_retouched(block) {
                (retouched, kept) =
                    (retouched + 1, kept + i32::from(is_in_place || has_same_pixels()));
            } else {
                assert!(is_in_place || has_same_pixels(), "{name}: {} at {:?}", was.name, now.rect);
            }
        }
    }
    println!("{kept} of {retouched} retouched images kept their names");
    assert!(retouched > 100 && 100 * kept >= 95 * retouched, "{kept} of {retouched}");
}
