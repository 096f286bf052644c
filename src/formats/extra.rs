//! Which of a set's extras a target has no place for.

use super::nine_patch::parts_of;
use crate::base::language::{t, tr};
use crate::imageset::{Image, Imageset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extra {
    PremultipliedAlpha,
    Filters,
    Repeat,
    PixelFormat,
    Scale,
    Animations,
    Durations,
    Borders,
    Padding,
    Advances,
}

/// In words, the extras that `set` has apart from those that are `held`. `None` if there are none.
pub(super) fn unheld(set: &Imageset, held: &[Extra]) -> Option<String> {
    let sheet = &set.header.extras;
    let any = |has: fn(&Image) -> bool| set.images.iter().any(has);
    let has_padding = any(|it| it.nine_patch().is_some_and(|it| it.padding.is_some()));
    let all = [
        (Extra::PremultipliedAlpha, sheet.is_premultiplied, t("mark of premultiplied alpha")),
        (Extra::Filters, sheet.filters.is_some(), t("texture filters")),
        (Extra::Repeat, sheet.repeat.is_some(), t("texture repeat")),
        (Extra::PixelFormat, sheet.pixel_format.is_some(), t("pixel format")),
        (Extra::Scale, sheet.scale.is_some(), t("drawing scale")),
        (Extra::Animations, sheet.animations.values().any(|it| !it.is_empty()), t("animations")),
        (Extra::Durations, any(|it| it.extras().duration.is_some()), t("frame durations")),
        (Extra::Borders, any(|it| it.nine_patch().is_some()), t("nine-patch borders")),
        (Extra::Padding, has_padding, t("nine-patch padding")),
        (Extra::Advances, !sheet.glyphs.is_empty(), t("advances")),
    ];
    let unheld = all.into_iter().filter(|(extra, has_it, _)| *has_it && !held.contains(extra));
    let words = Vec::from_iter(unheld.map(|(_, _, words)| words));
    (!words.is_empty()).then(|| words.join(", "))
}

/// On an atlas's nine-patches, and on what it has brought along that only the side file holds.
pub fn notes_for_cegui(set: &Imageset) -> Vec<String> {
    let has_channels = set.images.iter().any(|image| image.channel.is_some());
    let channels = has_channels.then(|| t("packed channels").to_owned());
    let patches = || set.images.iter().filter(|image| image.nine_patch().is_some());
    let cut = patches().filter_map(parts_of).count();
    let held: &[_] = if cut == patches().count() { &[Extra::Borders] } else { &[] };
    let words = Vec::from_iter(channels.into_iter().chain(unheld(set, held)));
    let ignored = (!words.is_empty()).then(|| tr!("CEGUI ignores its {}", words.join(", ")));
    let framed = (cut > 0).then(|| {
        tr!("{n} nine-patch is also cut into the parts of a frame"
            | "{n} nine-patches are also cut into the parts of frames" % cut)
    });
    framed.into_iter().chain(ignored).collect()
}
