//! Which of a set's extras a target has no place for.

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
        (Extra::Animations, !sheet.animations.is_empty(), t("animations")),
        (Extra::Durations, any(|it| it.extras().duration.is_some()), t("frame durations")),
        (Extra::Borders, any(|it| it.nine_patch().is_some()), t("nine-patch borders")),
        (Extra::Padding, has_padding, t("nine-patch padding")),
    ];
    let unheld = all.into_iter().filter(|(extra, has_it, _)| *has_it && !held.contains(extra));
    let words = Vec::from_iter(unheld.map(|(_, _, words)| words));
    (!words.is_empty()).then(|| words.join(", "))
}

/// On what an atlas has brought along that only the side file holds.
pub fn note_for_cegui(set: &Imageset) -> Option<String> {
    let has_channels = set.images.iter().any(|image| image.channel.is_some());
    let channels = has_channels.then(|| t("packed channels").to_owned());
    let words = Vec::from_iter(channels.into_iter().chain(unheld(set, &[])));
    (!words.is_empty()).then(|| tr!("CEGUI ignores its {}", words.join(", ")))
}
