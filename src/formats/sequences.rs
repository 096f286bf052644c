//! The animations that numbered names make, such as `walk_1` and `walk_2`.

use crate::imageset::{Image, names};
use crate::texture::{self, aseprite};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub(super) struct NumberedFrame<'a> {
    pub image: &'a Image,
    pub number: u32,
}

/// By name, each in the order of its numbers. Those count up by one, since `icon_16` and `icon_32`
/// are no animation, unless the frames have durations.
pub(super) fn find<'a>(images: &[&'a Image]) -> BTreeMap<&'a str, Vec<NumberedFrame<'a>>> {
    let mut sequences = BTreeMap::<_, Vec<_>>::new();
    for &image in images.iter().filter(|image| !names::is_default(&image.name)) {
        if let Some((name, number)) = name_and_number(&image.name) {
            sequences.entry(name).or_default().push(NumberedFrame { image, number });
        }
    }
    sequences.retain(|_, frames| {
        frames.sort_by_key(|frame| frame.number);
        let is_timed = frames.iter().all(|frame| frame.image.extras().duration.is_some());
        let mut steps = frames.windows(2).map(|pair| pair[1].number - pair[0].number);
        (is_timed || frames.len() > 1) && steps.all(|step| step == 1 || is_timed && step > 1)
    });
    sequences
}

/// Other packers leave a picture's ending in its name.
fn name_and_number(name: &str) -> Option<(&str, u32)> {
    let mut endings = texture::EXTENSIONS.iter().chain(&aseprite::EXTENSIONS);
    let name = match name.rsplit_once('.') {
        Some((stem, ending)) if endings.any(|it| it.eq_ignore_ascii_case(ending)) => stem,
        _ => name,
    };
    let start = name.trim_end_matches(|last: char| last.is_ascii_digit());
    let number: i32 = name[start.len()..].parse().ok()?;
    let start = start.strip_suffix(['_', '-', ' ', '.', '/']).unwrap_or(start);
    (!start.trim().is_empty()).then_some((start, number as u32))
}
