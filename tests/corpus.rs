//! Real files, and the original program's results.

use crate::support::painting::{BLUE, Painting};
use crate::support::{Folder, Run, rect, shared, sorted};
use atlasbox::imageset::{open, render};
use atlasbox::{Background, Method, Rect, Settings, Texture, detect, merge_boxes};
use serde::Deserialize;
use std::path::PathBuf;

#[derive(Deserialize)]
struct Cases {
    masks: Vec<MaskCase>,
    textures: Vec<TextureCase>,
}

#[derive(Deserialize)]
struct MaskCase {
    name: String,
    rows: Vec<String>,
    boxes: Vec<[i32; 4]>,
}

#[derive(Deserialize)]
struct TextureCase {
    texture: String,
    background: String,
    boxes: Vec<[i32; 4]>,
}

fn merged(texture: &Texture, background: Background) -> Vec<Rect> {
    let mut settings = Settings::default();
    (settings.method, settings.background) = (Method::Merge, background);
    sorted(detect(texture, &settings).unwrap().iter().map(|found| found.rect))
}

fn imagesets() -> Vec<PathBuf> {
    let inside = |folder: PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = ["corpus/scored", "corpus/formats"]
        .map(shared)
        .into_iter()
        .flat_map(inside)
        .flat_map(inside);
    files.filter(|path| path.extension().is_some_and(|ending| ending == "imageset")).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn both_paths_of_merge_give_the_original_programs_boxes() {
    let cases: Cases =
        serde_json::from_slice(&std::fs::read(shared("cases/merge.json")).unwrap()).unwrap();
    assert!(!cases.masks.is_empty() && !cases.textures.is_empty());
    for MaskCase { name, rows, boxes } in cases.masks {
        let (area, expected) = (
            rect([0, 0, rows[0].len() as i32, rows.len() as i32]),
            sorted(boxes.into_iter().map(rect)),
        );
        let is_set = |x: i32, y: i32| rows[y as usize].as_bytes()[x as usize] == b'#';
        assert_eq!(sorted(merge_boxes(area, is_set)), expected, "{name}");
        let mut painting = Painting::of_blocks(area.width, area.height, &[]);
        painting.paint(area, |x, y| is_set(x, y).then_some(BLUE));
        assert_eq!(merged(&painting.texture(), Background::None), expected, "{name}");
    }
    for TextureCase { texture: name, background, boxes } in cases.textures {
        let (texture, expected) =
            (Texture::open(shared(&name)).unwrap(), sorted(boxes.into_iter().map(rect)));
        let key = u32::from_str_radix(&background, 16)
            .ok()
            .map(u32::to_be_bytes)
            .map(|[_, r, g, b]| [r, g, b]);
        assert_eq!(
            merged(&texture, key.map_or(Background::None, Background::Colour)),
            expected,
            "{name}"
        );
        let is_art = |x: i32, y: i32| {
            let [r, g, b, alpha] =
                texture.rgba().as_chunks().0[(y * texture.width() as i32 + x) as usize];
            alpha > 0 && Some([r, g, b]) != key
        };
        let area = rect([0, 0, texture.width() as i32, texture.height() as i32]);
        assert_eq!(sorted(merge_boxes(area, is_art)), expected, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_white_bitmap_gives_its_130_boxes_with_no_other_flag() {
    let folder = Folder::new();
    let run = Run::of(
        folder.command("detect --method merge --format json").arg(shared("cases/WindowsLook.bmp")),
    );
    assert_eq!(run.rects().len(), 130);
}

#[test]
#[ignore = "needs ../shared"]
fn every_imageset_saves_as_the_same_bytes_and_finds_its_texture() {
    assert!(imagesets().len() > 20);
    for path in imagesets() {
        assert!(
            render(&open(&path).unwrap().set).text.into_bytes() == std::fs::read(&path).unwrap(),
            "{path:?}"
        );
        let printed = Run::of(Folder::new().command("check").arg(&path)).out;
        assert!(
            !printed.contains("which is missing") && !printed.contains("doesn't open"),
            "{printed}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn check_finds_the_lost_hot_spots_of_three_games() {
    for name in
        ["formats/tsc/TSCLook256", "scored/ember/EmberLook", "formats/sumwars-0.8/SWBCursors"]
    {
        let run =
            Run::of(Folder::new().command("check").arg(shared(&format!("corpus/{name}.imageset"))));
        assert!(run.code == Some(1) && run.out.contains("hot spot is lost"), "{name}: {}", run.out);
    }
}
