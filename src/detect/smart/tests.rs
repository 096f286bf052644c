//! Each stage alone, on a sheet that needs it and on a like one that doesn't.

use super::*;
use crate::texture::{Interest, Pixel, Texture};

const RED: Pixel = [200, 40, 40, 255];
const BLUE: Pixel = [40, 40, 200, 255];
const WHITE: Pixel = [255; 4];
const SHADOW: Pixel = [0, 0, 0, 60];

type Block = ([i32; 4], Pixel);

fn rect([x, y, width, height]: [i32; 4]) -> Rect {
    Rect::new(x, y, width, height)
}

/// Later blocks cover earlier ones.
fn on_sheet<T>(
    interest: Interest,
    blocks: &[Block],
    stage: impl FnOnce(&Sheet, Vec<Piece>) -> T,
) -> T {
    let colour = |(x, y)| {
        blocks
            .iter()
            .rfind(|(place, _)| rect(*place).contains(x, y))
            .map_or([0; 4], |block| block.1)
    };
    let texture =
        Texture::from_rgba(128, 128, rect([0, 0, 128, 128]).points().flat_map(colour).collect())
            .unwrap();
    let sheet = Sheet::new(&texture, texture.bounds(), interest);
    stage(&sheet, islands_of(&sheet, &Settings::default()).unwrap())
}

fn on_clear<T>(blocks: &[Block], stage: impl FnOnce(&Sheet, Vec<Piece>) -> T) -> T {
    on_sheet(Interest { alpha: 15, ..Interest::default() }, blocks, stage)
}

fn places(pieces: &[Piece]) -> Vec<[i32; 4]> {
    let mut places = Vec::from_iter(
        pieces.iter().map(|Piece { rect, .. }| [rect.x, rect.y, rect.width, rect.height]),
    );
    places.sort_unstable();
    places
}

/// The parts of the sheet's first island; none if the stage leaves it whole.
fn cut(
    blocks: &[Block],
    stage: impl FnOnce(&Sheet, &Piece) -> Option<Vec<Piece>>,
) -> Vec<[i32; 4]> {
    on_clear(blocks, |sheet, islands| places(&stage(sheet, &islands[0]).unwrap_or_default()))
}

#[test]
fn bridges_are_cut_unless_they_are_a_plate_that_the_marks_lie_on() {
    let icons = [([0, 0, 44, 20], SHADOW), ([0, 0, 20, 20], RED), ([24, 0, 20, 20], RED)];
    assert_eq!(cut(&icons, bridges::split), [[0, 0, 22, 20], [22, 0, 22, 20]]);
    assert!(cut(&[&[([0, 0, 44, 60], SHADOW)], &icons[1..]].concat(), bridges::split).is_empty());
}

#[test]
fn tiles_are_cut_at_even_seams_only() {
    let strip = |second| [([0, 0, 60, 20], RED), (second, BLUE)];
    assert_eq!(cut(&strip([20, 0, 20, 20]), tiles::split), [0, 20, 40].map(|x| [x, 0, 20, 20]));
    assert!(cut(&strip([14, 0, 11, 20]), tiles::split).is_empty());
}

#[test]
fn a_symmetric_icon_with_a_hole_is_no_pair_of_tiles() {
    assert!(cut(&[([0, 0, 40, 20], RED), ([18, 6, 4, 8], [0; 4])], tiles::split).is_empty());
}

#[test]
fn waists_part_blunt_blocks_but_not_a_dumbbell() {
    let split = |sheet: &Sheet, piece: &Piece| {
        waists::split(piece, Axis::X, &piece.contact(&sheet.mask, Axis::X))
    };
    let blocks = [[0, 0, 30, 30], [30, 26, 20, 24]];
    assert_eq!(cut(&blocks.map(|place| (place, RED)), split), blocks);
    assert!(
        cut(&[([0, 0, 20, 20], RED), ([20, 8, 20, 4], RED), ([40, 0, 20, 20], RED)], split)
            .is_empty()
    );
}

#[test]
fn steps_part_blocks_only_along_a_seam() {
    let split = |sheet: &Sheet, piece: &Piece| {
        steps::split(sheet, piece, Axis::Y, &piece.contact(&sheet.mask, Axis::Y))
    };
    let [panel, bar] = [[0, 0, 90, 40], [0, 40, 50, 16]];
    assert_eq!(cut(&[(panel, RED), (bar, BLUE)], split), [panel, bar]);
    assert!(cut(&[(panel, RED), (bar, RED)], split).is_empty());
}

#[test]
fn seams_part_packed_pictures_but_not_a_horizon() {
    let pictures = [[0, 0, 50, 40], [0, 40, 90, 88], [50, 0, 78, 40], [90, 40, 38, 88]];
    let blocks = Vec::from_iter(pictures.into_iter().zip([RED, WHITE, BLUE, RED]));
    assert_eq!(cut(&blocks, seams::split), pictures);
    assert!(cut(&[([0, 0, 128, 128], RED), ([0, 0, 128, 50], BLUE)], seams::split).is_empty());
}

#[test]
fn nesting_joins_what_a_piece_surrounds_but_not_what_lies_in_its_empty_corner() {
    let join = |_: &Sheet, islands| places(&nesting::join(islands));
    let (corner, inner) = ([([0, 0, 60, 4], RED), ([0, 0, 4, 60], RED)], [30, 30, 12, 12]);
    assert_eq!(on_clear(&[&corner[..], &[(inner, BLUE)]].concat(), join), [[0, 0, 60, 60], inner]);
    assert_eq!(
        on_clear(&[&corner[..], &[(inner, BLUE), ([56, 0, 4, 60], RED)]].concat(), join),
        [[0, 0, 60, 60]]
    );
}

#[test]
fn fragments_join_a_crosshair_but_not_the_edges_of_a_frame() {
    let joined = |parts: [[i32; 4]; 4]| {
        on_clear(&parts.map(|place| (place, RED)), |_, islands| fragments::join(islands, 30).len())
    };
    assert_eq!(joined([[0, 12, 8, 2], [18, 12, 8, 2], [12, 0, 2, 8], [12, 18, 2, 8]]), 1);
    assert_eq!(joined([[0, 9, 2, 8], [24, 9, 2, 8], [9, 0, 8, 2], [9, 24, 8, 2]]), 4);
}

#[test]
fn a_speck_is_small_only_beside_the_sheets_usual_icon() {
    let count = |sheet: &Sheet, islands: Vec<Piece>| {
        let usual = specks::usual_side(&islands);
        islands.iter().filter(|piece| specks::is_speck(sheet, piece, usual)).count()
    };
    let dots = [([50, 50, 2, 1], RED), ([60, 50, 1, 1], RED)];
    assert_eq!(on_clear(&dots, count), 0);
    assert_eq!(on_clear(&[dots[0], dots[1], ([0, 0, 30, 30], RED)], count), 2);
}

#[test]
fn soft_edges_take_in_a_fading_shadow_but_not_a_level_tint() {
    let icon = [20, 20, 10, 10];
    let boxed = |under| {
        on_clear(&[(under, [0, 0, 0, 5]), (icon, RED)], |sheet, _| {
            soft_edges::include(sheet, rect(icon))
        })
    };
    assert_eq!(boxed([18, 18, 15, 15]), rect([18, 18, 15, 15]));
    assert_eq!(boxed([0, 0, 128, 128]), rect(icon));
}

#[test]
fn ringing_is_trimmed_but_pale_art_is_not() {
    let interest = Interest { alpha: 15, background: Some([255; 3]), tolerance: 16 };
    let boxed = |pale: [i32; 4]| {
        let blocks =
            [([0, 0, 128, 128], WHITE), (pale, [230, 230, 230, 255]), ([20, 20, 30, 30], RED)];
        on_sheet(interest, &blocks, |sheet, islands| ringing::exclude(sheet, islands[0].rect))
    };
    assert_eq!(boxed([17, 20, 3, 30]), rect([20, 20, 30, 30]));
    assert_eq!(boxed([10, 20, 10, 30]), rect([10, 20, 40, 30]));
}

#[test]
fn cells_part_what_touches_and_gather_what_is_apart() {
    let lines = [4, 1].map(|cells| grid::Lines { first: 0, pitch: 32.0, cells });
    let blocks = [
        ([0, 0, 32, 32], RED),
        ([32, 0, 32, 32], BLUE),
        ([70, 2, 4, 28], RED),
        ([88, 2, 4, 28], RED),
    ];
    let gathered =
        on_clear(&blocks, |sheet, islands| places(&cells::gather(sheet, lines, islands)));
    assert_eq!(gathered, [[0, 0, 32, 32], [32, 0, 32, 32], [70, 2, 22, 28]]);
}
