//! Pages: sharing pictures out among several textures, with frames and animations kept together.

use super::loose_art::{LooseArt, Picture};
use crate::base::Progress;
use crate::base::files::file_stem;
use crate::geometry::Rect;
use crate::imageset::Image;
use crate::imageset::frame_names::PartName;
use crate::pack::{PackError, Packing, Space};
use crate::texture::Texture;
use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};

/// A new texture, and the images on it.
pub type Sheet = (Texture, Vec<Image>);

/// The file of the page with this index, which is 0 for `first`.
pub fn path_of(first: &Path, index: usize) -> PathBuf {
    match index {
        0 => first.to_owned(),
        _ => first.with_file_name(format!("{}.imageset", name_of(&file_stem(first), index))),
    }
}

pub fn name_of(first: &str, index: usize) -> String {
    if index == 0 { first.into() } else { format!("{first}_{}", index + 1) }
}

/// One sheet, or as many as it takes if `packing` has pages. The notes name what had to be parted.
pub fn pack(
    art: LooseArt,
    packing: Packing,
    progress: &Progress,
) -> Result<(Vec<Sheet>, Vec<String>), PackError> {
    match art.clone().pack(packing, [0; 4], progress) {
        Err(PackError::TooLarge { .. } | PackError::TooManyPixels { .. }) if packing.has_pages => {}
        outcome => return Ok((vec![outcome?], Vec::new())),
    }
    let (pictures, empty) = art.into_pictures();
    let (mut spaces, mut parted) = (Vec::<Space>::new(), Vec::new());
    let mut places = vec![(0, Rect::default()); pictures.len()];
    let all_sizes = Vec::from_iter(pictures.iter().map(|it| cell_of(it, packing)));
    let mut waiting =
        VecDeque::from(families(&Vec::from_iter(pictures.iter().map(|it| &*it.images[0].name))));
    waiting
        .make_contiguous()
        .sort_by_key(|(_, family)| Reverse(family.iter().map(|&at| all_sizes[at][1]).max()));
    while let Some((name, family)) = waiting.pop_front() {
        progress.check()?;
        let sizes = Vec::from_iter(family.iter().map(|&at| all_sizes[at]));
        let on_old_page = spaces
            .iter_mut()
            .enumerate()
            .find_map(|(page, it)| Some((page, it.take_all(&sizes).ok()?)));
        let on_new_page = || {
            let side = packing.sides().longest_allowed();
            let mut space =
                Space::new([side; 2], Vec::new(), packing.padding.into()).within(packing.sides());
            space.expect(&all_sizes);
            let cells = space.take_all(&sizes)?;
            spaces.push(space);
            Ok((spaces.len() - 1, cells))
        };
        match on_old_page.map_or_else(on_new_page, Ok) {
            Ok((page, cells)) => {
                family.into_iter().zip(cells).for_each(|(at, cell)| places[at] = (page, cell))
            }
            Err(cause) if family.len() == 1 => return Err(cause),
            Err(_) => {
                family
                    .into_iter()
                    .rev()
                    .for_each(|at| waiting.push_front((String::new(), vec![at])));
                parted.push(name);
            }
        }
    }
    let mut pages = vec![Vec::new(); spaces.len()];
    pictures
        .into_iter()
        .zip(places)
        .for_each(|(picture, (page, cell))| pages[page].push((picture, cell)));
    let mut sheets = pages
        .into_iter()
        .map(|page| sheet_of(page, packing, progress))
        .collect::<Result<Vec<_>, _>>()?;
    sheets[0].1.extend(empty);
    Ok((sheets, parted))
}

/// The room that a picture takes with the copies of its edge.
pub(super) fn cell_of(picture: &Picture, packing: Packing) -> [i32; 2] {
    picture.pixels.size().map(|side| side + 2 * i32::from(packing.extrusion))
}

/// Packs a page tightly. Where that finds no way, the cells that it was planned with stand.
fn sheet_of(
    page: Vec<(Picture, Rect)>,
    packing: Packing,
    progress: &Progress,
) -> Result<Sheet, PackError> {
    let mut art = LooseArt::default();
    page.iter().for_each(|(picture, _)| art.push(picture.clone()));
    let cause = match art.pack(packing, [0; 4], progress) {
        Err(cause) if cause != PackError::Cancelled => cause,
        outcome => return outcome,
    };
    let used = Rect::around(page.iter().map(|(_, cell)| *cell)).unwrap_or_default();
    let size = [used.right(), used.bottom()].map(|side| packing.sides().round_up(side));
    let (mut texture, mut images, rim) =
        (Texture::filled(size, [0; 4]).ok_or(cause)?, Vec::new(), packing.rim([0; 4]));
    for (picture, cell) in page {
        let place = cell.grown(-rim.extruded);
        texture.put(&picture.pixels, [place.x, place.y]);
        rim.paint(&mut texture, place);
        images.extend(picture.images.into_iter().map(|it| it.moved(place.x, place.y)));
    }
    Ok((texture, images))
}

/// The names that belong on one page, by their indices and with what they share: the parts of a
/// frame, and names that differ only in a last number. Any other is a family of its own.
pub(super) fn families(names: &[&str]) -> Vec<(String, Vec<usize>)> {
    let stems = |name| PartName::readings(name).into_iter().map(PartName::stem);
    let mut parts = HashMap::<_, usize>::new();
    names.iter().flat_map(|name| stems(name)).for_each(|stem| *parts.entry(stem).or_default() += 1);
    let (mut families, mut numbers) = (Vec::<(String, Vec<usize>)>::new(), HashMap::new());
    for (at, name) in names.iter().enumerate() {
        let frame = stems(name).filter(|stem| parts[stem] >= 3).max_by_key(|stem| parts[stem]);
        let shared = frame.map_or(
            name.trim_end_matches(|it: char| it.is_ascii_digit()).into(),
            |(before, after)| format!("{before}{after}"),
        );
        let number = *numbers.entry(shared.clone()).or_insert(families.len());
        if number == families.len() {
            families.push((format!("{shared}*"), Vec::new()));
        }
        families[number].1.push(at);
    }
    families
}
