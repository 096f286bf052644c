//! After any run of edits of the pixels, each image shows its own.

use crate::support::painting::Painting;
use atlasbox::base::Progress;
use atlasbox::document::painting::place::{Targets, place};
use atlasbox::document::painting::relocate::relocate;
use atlasbox::document::painting::repack::repack;
use atlasbox::document::painting::{LooseArt, Surface};
use atlasbox::document::{Art, Document, Edit};
use atlasbox::imageset::{Image, Imageset};
use atlasbox::pack::Packing;
use atlasbox::{Rect, Texture};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::sync::Arc;

type Pictures = BTreeMap<String, Texture>;

fn shown(document: &Document, texture: &Texture) -> Pictures {
    document
        .content()
        .images()
        .map(|it| (it.name.to_string(), texture.cropped(it.rect).unwrap()))
        .collect()
}

/// It notes in `expected` what it puts in. `None` is a move that was refused.
fn random_edit(
    document: &Document,
    art: &Art,
    expected: &mut Pictures,
    random: &mut Rng,
) -> Option<Edit> {
    let (content, progress) = (document.content(), Progress::default());
    let surface = Surface::new(art, content.images(), &[]);
    let (id, image) = content.iter().nth(random.usize(..content.len()))?;
    // Few seeds, so that some pictures are identical and come to share a rectangle.
    let seed = random.u64(..6);
    let picture = Painting::of_noise([3 + 5 * seed as i32, 20 - 3 * seed as i32], seed).texture();
    let (name, targets) = match random.u8(..4) {
        0 => {
            return relocate(content, &surface, &[id], [random.i32(-30..30), random.i32(-30..30)])
                .ok();
        }
        1 => {
            let (padding, extrusion) = (random.u8(..3), random.u8(..2));
            let packing = Packing {
                padding,
                extrusion,
                is_power_of_two: random.bool(),
                ..Packing::default()
            };
            return Some(repack(content, &surface, packing, &progress).unwrap());
        }
        2 => (image.name.to_string(), Targets::from([(0, id)])),
        _ => (format!("new{}", random.u64(..)), Targets::new()),
    };
    expected.insert(name.clone(), picture.clone());
    Some(
        place(content, &surface, LooseArt::of_picture(&name, picture), &targets, &progress)
            .unwrap()
            .edit,
    )
}

#[test]
fn each_image_keeps_its_pixels_and_undo_brings_back_every_byte() {
    for seed in 0..40 {
        let (mut random, mut set) = (Rng::with_seed(seed), Imageset::new("Set", "sheet.png"));
        let mut sheet =
            Painting::new(64, 50, if seed % 4 == 0 { [255, 0, 255, 255] } else { [5, 6, 7, 0] });
        for n in 0..4 {
            let rect = Rect::new(
                random.i32(1..45),
                random.i32(1..30),
                random.i32(1..16),
                random.i32(1..16),
            );
            sheet.picture(rect, n);
            set.images.extend((n > 0).then(|| Image::new(&format!("old{n}"), rect)));
        }
        let (original, mut document) =
            (Arc::new(sheet.texture()), Document::new(set, "a.imageset".into(), None));
        let texture = |document: &Document| {
            document.pixels().map_or(original.clone(), |it| it.texture.clone())
        };
        let (mut states, mut position) = (vec![(shown(&document, &original), original.clone())], 0);
        for _ in 0..16 {
            match random.u8(..6) {
                0 if position > 0 => {
                    document.undo();
                    position -= 1;
                }
                1 if position + 1 < states.len() => {
                    document.redo();
                    position += 1;
                }
                _ => {
                    let art = Art { texture: texture(&document), rule: Default::default() };
                    let mut expected = states[position].0.clone();
                    let edit = random_edit(&document, &art, &mut expected, &mut random);
                    if edit.is_some_and(|edit| document.apply(edit).unwrap()) {
                        position += 1;
                        states.splice(position.., [(expected, texture(&document))]);
                    }
                }
            }
            assert_eq!(shown(&document, &texture(&document)), states[position].0, "seed {seed}");
            assert_eq!(texture(&document), states[position].1, "seed {seed}");
        }
        (0..position).for_each(|_| document.undo());
        assert_eq!((texture(&document), document.is_modified()), (original.clone(), false));
    }
}

#[test]
fn a_step_stores_only_the_pixels_that_changed() {
    let art = Art {
        texture: Painting::of_blocks(512, 512, &[]).texture().into(),
        rule: Default::default(),
    };
    let mut document = Document::new(Imageset::new("Set", "sheet.png"), "a.imageset".into(), None);
    let surface = Surface::new(&art, [].into_iter(), &[]);
    let picture = LooseArt::of_picture("Wide", Painting::of_noise([600, 2], 1).texture());
    let placed =
        place(document.content(), &surface, picture, &Targets::new(), &Progress::default());
    document.apply(placed.unwrap().edit).unwrap();
    assert_eq!(document.pixels().unwrap().texture.width(), 1024);
    assert!((4800..6000).contains(&document.history_bytes()), "{}", document.history_bytes());
}
