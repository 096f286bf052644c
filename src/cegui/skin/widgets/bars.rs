//! The looks of progress bars, sliders and scrollbars.

use super::colours::text_on;
use super::{About, Writer};
use crate::cegui::skin::area::{ALL, Length, NOTHING, Span, WHOLE, oriented, pixels, size_of};
use crate::cegui::skin::look::Look;
use crate::cegui::skin::slots::*;

/// Of a scrollbar, and of its thumb, where no art says.
const USUAL_THICKNESS: i32 = 16;
const USUAL_THUMB: i32 = 24;

struct Scrollbar {
    track: Slot,
    thumb: Slot,
    arrows: [Slot; 2],
}

/// By axis.
const SCROLLBARS: [Scrollbar; 2] = [
    Scrollbar {
        track: HORIZONTAL_TRACK,
        thumb: HORIZONTAL_THUMB,
        arrows: [ARROW_LEFT, ARROW_RIGHT],
    },
    Scrollbar { track: VERTICAL_TRACK, thumb: VERTICAL_THUMB, arrows: [ARROW_UP, ARROW_DOWN] },
];

impl Writer<'_> {
    pub(super) fn bars(&mut self) {
        if self.has_both([&PROGRESS, &PROGRESS_FILL]) {
            self.progress_bar();
        }
        if self.has_both([&SLIDER, &SLIDER_THUMB]) {
            self.slider();
        }
        for (axis, bar) in SCROLLBARS.iter().enumerate() {
            let has_art = self.has_both([&bar.track, &bar.thumb]);
            // A list box can't be created without both scrollbars.
            if has_art || self.pieces.normal(&LISTBOX).is_some() {
                self.scrollbar(axis, !has_art);
            }
        }
    }

    pub(super) fn scrollbar_thickness(&self, axis: usize) -> Length {
        let track = self.pieces.normal(&SCROLLBARS[axis].track);
        // One picture may serve both scrollbars.
        pixels(
            track.map_or(USUAL_THICKNESS, |it| {
                it.length(0).min(it.length(1)).max(USUAL_THICKNESS / 2)
            }),
        )
    }

    fn progress_bar(&mut self) {
        let Some((track, fill)) =
            self.pieces.normal(&PROGRESS).zip(self.pieces.normal(&PROGRESS_FILL))
        else {
            return;
        };
        let mut look = Look::new(self.set);
        // A fill that is lower than its track was drawn to lie inside it.
        let margin = pixels(((track.length(1) - fill.length(1)) / 2).clamp(0, 6));
        look.area("ProgressArea", &[0, 1].map(|_| Span::Inset(margin.clone(), margin.clone())));
        self.enabled_and_disabled(&mut look, &PROGRESS, &WHOLE);
        let fill = look.stretched("Fill", fill, &WHOLE);
        look.state("EnabledProgress", [&fill]);
        look.state("DisabledProgress", [&fill.greyed()]);
        let comment =
            "A progress bar. The fill covers the ProgressArea, and is cut to CurrentProgress.";
        self.add(About { name: "ProgressBar", base: ["ProgressBar"; 2], comment }, look, false);
    }

    fn slider(&mut self) {
        let Some((track, thumb)) =
            self.pieces.normal(&SLIDER).zip(self.pieces.normal(&SLIDER_THUMB))
        else {
            return;
        };
        let (mut look, axis) =
            (Look::new(self.set), usize::from(track.length(1) > 2 * track.length(0)));
        self.part(&SLIDER_THUMB, "Thumb");
        look.property("VerticalSlider", ["false", "true"][axis]);
        let line = |piece| oriented(axis, ALL, Span::Centred(size_of(piece, 1 - axis)));
        look.area("ThumbTrackArea", &line(thumb));
        let free = [[("HorzFree", "true")], [("VertFree", "true")]][axis];
        look.child(
            "SliderThumb",
            "thumb",
            &[0, 1].map(|axis| Span::Sized(NOTHING, size_of(thumb, axis))),
            &free,
        );
        self.enabled_and_disabled(&mut look, &SLIDER, &line(track));
        let comment = "A slider. Its thumb moves in the ThumbTrackArea.";
        self.add(About { name: "Slider", base: ["Slider"; 2], comment }, look, false);
    }

    fn scrollbar(&mut self, axis: usize, is_stand_in: bool) {
        let (bar, mut look) = (&SCROLLBARS[axis], Look::new(self.set));
        let size = |slot, or_else| self.pieces.normal(slot).map_or(or_else, |it| size_of(it, axis));
        let [before, after] = bar.arrows.each_ref().map(|arrow| size(arrow, NOTHING));
        let thumb = size(&bar.thumb, pixels(USUAL_THUMB));
        look.property("VerticalScrollbar", ["false", "true"][axis]);
        look.area(
            "ThumbTrackArea",
            &oriented(axis, Span::Inset(before.clone(), after.clone()), ALL),
        );
        look.child(
            bar.arrows[0].stem,
            "decbtn",
            &oriented(axis, Span::Sized(NOTHING, before), ALL),
            &[],
        );
        look.child(bar.arrows[1].stem, "incbtn", &oriented(axis, Span::AtEnd(after), ALL), &[]);
        let free = [[("HorzFree", "true")], [("VertFree", "true")]][axis];
        look.child(
            bar.thumb.stem,
            "thumb",
            &oriented(axis, Span::Sized(NOTHING, thumb), ALL),
            &free,
        );
        self.enabled_and_disabled(&mut look, &bar.track, &WHOLE);
        bar.arrows.iter().for_each(|arrow| self.part(arrow, "PushButton"));
        self.part(&bar.thumb, "Thumb");
        let comment = "A scrollbar. CEGUI needs both arrows, so one with no art has no size.";
        self.add(
            About { name: bar.track.stem, base: ["Scrollbar"; 2], comment },
            look,
            is_stand_in,
        );
    }

    /// A thumb or an arrow.
    fn part(&mut self, slot: &Slot, class: &str) {
        let (mut look, is_stand_in) = (Look::new(self.set), self.pieces.normal(slot).is_none());
        if is_stand_in {
            let ground =
                self.pieces.normal(&LISTBOX).map_or(self.ground, |it| it.colour_over(self.ground));
            look.text_colour("Normal", text_on(ground));
            let grip = look.character("Grip", '=', &WHOLE, "Normal");
            look.state("Normal", [&grip]);
        }
        self.plain_button(&mut look, slot, "Stretched");
        self.add(
            About {
                name: slot.stem,
                base: [class, "Button"],
                comment: "A part of a slider or a scrollbar.",
            },
            look,
            is_stand_in,
        );
    }
}
