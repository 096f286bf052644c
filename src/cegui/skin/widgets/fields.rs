//! The looks of edit boxes and list boxes, in which text can be selected.

use super::colours::{accent_on, disabled_text_on, text_on};
use super::{About, Writer};
use crate::cegui::skin::area::{ALL, Length, NOTHING, Span, WHOLE, inside, oriented, pixels};
use crate::cegui::skin::look::{Drawn, Look};
use crate::cegui::skin::slots::{EDITBOX, LISTBOX, SELECTION};
use crate::imageset::Format;

/// The least room between an edge and the text.
const MARGIN: i32 = 5;

impl Writer<'_> {
    pub(super) fn fields(&mut self) {
        self.editbox();
        self.listbox();
    }

    fn editbox(&mut self) {
        let Some(piece) = self.pieces.normal(&EDITBOX) else { return };
        let (mut look, ground) = (Look::new(self.set), piece.colour_over(self.ground));
        look.text_colour("Normal", text_on(ground));
        look.area(
            "TextArea",
            &[inside(piece, 0, MARGIN), Span::Centred(Length::OfFont("LineSpacing", 2))],
        );
        let art = self.states(&mut look, &EDITBOX, &WHOLE, "Stretched");
        look.state("Enabled", art.first());
        look.state("ReadOnly", art.first());
        look.state("Disabled", art.last());
        let (selection, _) = self.selection(&mut look, ground);
        look.state("ActiveSelection", &selection);
        look.state("InactiveSelection", &selection.as_ref().map(Drawn::greyed));
        let caret = if self.set.format() == Format::V07 { "Carat" } else { "Caret" };
        look.character(caret, '|', &[Span::Sized(pixels(-2), pixels(6)), ALL], "Normal");
        let comment =
            "An edit box. CEGUI draws the text in the TextArea. The caret is a character.";
        self.add(About { name: "Editbox", base: ["Editbox"; 2], comment }, look, false);
    }

    fn listbox(&mut self) {
        let Some(piece) = self.pieces.normal(&LISTBOX) else { return };
        let (mut look, inner) =
            (Look::new(self.set), [0, 1].map(|axis| inside(piece, axis, MARGIN)));
        look.area("ItemRenderingArea", &inner);
        look.area("ItemRenderArea", &inner);
        for (axis, kind, name) in
            [(0, "HorizontalScrollbar", "hscrollbar"), (1, "VerticalScrollbar", "vscrollbar")]
        {
            // The horizontal one leaves the corner to the vertical one.
            let along =
                if axis == 0 { Span::Inset(NOTHING, self.scrollbar_thickness(1)) } else { ALL };
            look.child(
                kind,
                name,
                &oriented(axis, along, Span::AtEnd(self.scrollbar_thickness(axis))),
                &[],
            );
        }
        self.enabled_and_disabled(&mut look, &LISTBOX, &WHOLE);
        let comment = "Two list boxes. A Listbox gets its items and their colours from code. An ItemListbox holds ListboxItem widgets.";
        self.add(About { name: "Listbox", base: ["Listbox"; 2], comment }, look, false);
        self.map("ItemListbox", ["ItemListbox"; 2], &format!("{}/Listbox", self.set.name));
        self.listbox_item(piece.colour_over(self.ground));
    }

    fn listbox_item(&mut self, ground: [f32; 3]) {
        let mut look = Look::new(self.set);
        look.property("Selectable", "true");
        let size = [Length::OfFont("HorzExtent", 2 * MARGIN), Length::OfFont("LineSpacing", 2)];
        look.area("ContentSize", &size.map(|length| Span::Sized(NOTHING, length)));
        let enabled = look.text_colour("Normal", text_on(ground));
        let disabled = look.text_colour("Disabled", disabled_text_on(ground));
        let (selection, selected) = self.selection(&mut look, ground);
        look.text(&[Span::Inset(pixels(2), NOTHING), ALL], "LeftAligned");
        look.state("Enabled", [&enabled]);
        look.state("Disabled", [&disabled]);
        look.state("SelectedEnabled", selection.iter().chain([&selected]));
        look.state(
            "SelectedDisabled",
            selection.as_ref().map(Drawn::greyed).iter().chain([&disabled]),
        );
        self.add(
            About {
                name: "ListboxItem",
                base: ["ItemEntry"; 2],
                comment: "A row of an ItemListbox.",
            },
            look,
            false,
        );
    }

    /// The art behind selected text, if there is any, and that text.
    fn selection(&self, look: &mut Look, ground: [f32; 3]) -> (Option<Drawn>, Drawn) {
        let piece = self.pieces.normal(&SELECTION);
        let colour = piece.map_or(accent_on(ground), |it| text_on(it.colour_over(ground)));
        (
            piece.map(|it| look.stretched("Selection", it, &WHOLE)),
            look.text_colour("Selected", colour),
        )
    }
}
