//! The looks of the frame window and its parts, and of panels, labels and tooltips.

use super::colours::{disabled_text_on, text_on};
use super::{About, Writer};
use crate::cegui::skin::area::{
    ALL, Length, NOTHING, Span, WHOLE, borders, inside, pixels, size_of,
};
use crate::cegui::skin::look::Look;
use crate::cegui::skin::pieces::Piece;
use crate::cegui::skin::slots::*;

/// A title bar whose art is lower than this takes its height from the font.
const LOWEST_TITLE: i32 = 20;
const TITLE_PADDING: i32 = 8;
/// The least room between an edge and what is inside it.
const MARGIN: i32 = 4;
const PLAIN: [&str; 2] = ["DefaultWindow", "Default"];

impl Writer<'_> {
    pub(super) fn windows(&mut self) {
        match self.pieces.normal(&WINDOW) {
            Some(window) => self.frame_window(window),
            None if self.pieces.normal(&TITLEBAR).is_some() => self.draft.missing.push(WINDOW.stem),
            None => {}
        }
        if self.pieces.normal(&PANEL).is_some() {
            let mut look = Look::new(self.set);
            self.enabled_and_disabled(&mut look, &PANEL, &WHOLE);
            self.add(
                About { name: "Panel", base: PLAIN, comment: "A background for other widgets." },
                look,
                false,
            );
        }
        if let Some(tooltip) = self.pieces.normal(&TOOLTIP) {
            self.tooltip(tooltip);
        }
    }

    fn frame_window(&mut self, window: &Piece) {
        let title = self.pieces.normal(&TITLEBAR);
        let own_height =
            title.filter(|it| it.length(1) >= LOWEST_TITLE && it.part_in(1, 0).is_none());
        let height =
            own_height.map_or(Length::OfFont("LineSpacing", TITLE_PADDING), |it| size_of(it, 1));
        let ground = title.map_or(self.ground, |it| it.colour_over(self.ground));
        self.titlebar(title, ground);
        self.close_button(
            own_height.map_or(LOWEST_TITLE + TITLE_PADDING, |it| it.length(1)),
            ground,
        );

        let mut look = Look::new(self.set);
        let bar = Span::Sized(NOTHING, height.clone());
        look.child(
            "Titlebar",
            "titlebar",
            &[ALL, bar.clone()],
            &[("NonClient", "true"), ("AlwaysOnTop", "false")],
        );
        look.child(
            "CloseButton",
            "closebutton",
            &[Span::AtEnd(height.clone()), bar],
            &[("NonClient", "true"), ("AlwaysOnTop", "true")],
        );
        let whole = look.stretched("Window", window, &WHOLE);
        let [top, bottom] = borders(window, 1, MARGIN);
        // With no art of its own, the title stands on the window's.
        let (with_title, top_with_title) = match title {
            Some(_) => {
                let under = [ALL, Span::Inset(height.clone(), NOTHING)];
                (look.stretched("WindowUnderTitle", window, &under), height.plus(top.clone()))
            }
            None if window
                .part_in(1, 0)
                .is_some_and(|(_, it)| it > LOWEST_TITLE + TITLE_PADDING) =>
            {
                (whole.clone(), top.clone())
            }
            None => (whole.clone(), height),
        };
        for (title, art, top) in
            [("WithTitle", with_title, top_with_title), ("NoTitle", whole, top)]
        {
            for frame in ["WithFrame", "NoFrame"] {
                look.area(
                    &format!("Client{title}{frame}"),
                    &[inside(window, 0, MARGIN), Span::Inset(top.clone(), bottom.clone())],
                );
                look.state(&format!("Active{title}{frame}"), [&art]);
                look.state(&format!("Inactive{title}{frame}"), [&art]);
                look.state(&format!("Disabled{title}{frame}"), [&art.greyed()]);
            }
        }
        let comment =
            "A window. Its content goes in the Client area. CEGUI asks for all twelve states.";
        self.add(About { name: "FrameWindow", base: ["FrameWindow"; 2], comment }, look, false);
    }

    fn titlebar(&mut self, title: Option<&Piece>, ground: [f32; 3]) {
        let mut look = Look::new(self.set);
        let active = title.map(|it| look.stretched("Titlebar", it, &WHOLE));
        let own_inactive = self.pieces.get(&TITLEBAR, SlotState::Inactive);
        let inactive = own_inactive
            .map(|it| look.stretched("TitlebarInactive", it, &WHOLE))
            .or(active.clone());
        let inactive_ground = own_inactive.map_or(ground, |it| it.colour_over(self.ground));
        let sides =
            title.map_or(Span::Inset(pixels(3 * MARGIN), NOTHING), |it| inside(it, 0, 2 * MARGIN));
        look.text(&[sides, ALL], "LeftAligned");
        let states = [
            ("Active", active, text_on(ground)),
            ("Inactive", inactive.clone(), text_on(inactive_ground)),
            ("Disabled", inactive.map(|it| it.greyed()), disabled_text_on(inactive_ground)),
        ];
        for (state, art, colour) in states {
            let text = look.text_colour(state, colour);
            look.state(state, art.iter().chain([&text]));
        }
        self.add(
            About { name: "Titlebar", base: ["Titlebar"; 2], comment: "A window's title bar." },
            look,
            title.is_none(),
        );
    }

    fn close_button(&mut self, title_height: i32, ground: [f32; 3]) {
        let (mut look, art) = (Look::new(self.set), self.pieces.normal(&CLOSE));
        match art {
            Some(art) if art.length(1) > title_height => {
                self.plain_button(&mut look, &CLOSE, "Stretched")
            }
            Some(_) => self.plain_button(&mut look, &CLOSE, "CentreAligned"),
            None => {
                look.text_colour("Normal", text_on(ground));
                let cross = look.character("Cross", 'x', &WHOLE, "Normal");
                look.state("Normal", [&cross]);
            }
        }
        let comment = "A window's close button, in a square at the end of the title bar.";
        self.add(
            About { name: "CloseButton", base: ["PushButton", "Button"], comment },
            look,
            art.is_none(),
        );
    }

    fn tooltip(&mut self, piece: &Piece) {
        let (mut look, area) =
            (Look::new(self.set), [0, 1].map(|axis| inside(piece, axis, MARGIN)));
        look.area("TextArea", &area);
        let art = look.stretched("Tooltip", piece, &WHOLE);
        look.text(&area, "CentreAligned");
        let text = look.text_colour("Normal", text_on(piece.colour_over(self.ground)));
        look.state("Enabled", [&art, &text]);
        look.state("Disabled", [&art, &text]);
        let comment =
            "A tooltip, which grows round its text. Name this type in setDefaultTooltipType.";
        self.add(About { name: "Tooltip", base: ["Tooltip"; 2], comment }, look, false);
    }

    pub(super) fn label(&mut self, is_stand_in: bool) {
        let mut look = Look::new(self.set);
        look.text(&WHOLE, "WordWrapLeftAligned");
        let enabled = look.text_colour("Normal", text_on(self.ground));
        let disabled = look.text_colour("Disabled", disabled_text_on(self.ground));
        look.state("Enabled", [&enabled]);
        look.state("Disabled", [&disabled]);
        self.add(
            About { name: "Label", base: PLAIN, comment: "A text on a window or a panel." },
            look,
            is_stand_in,
        );
    }

    pub(super) fn root(&mut self) {
        if self.pieces.normal(&CURSOR).is_some() {
            let mut look = Look::new(self.set);
            look.state("Enabled", []);
            look.state("Disabled", []);
            let comment =
                "A layout's root. It is invisible, and shows the cursor where no widget is.";
            self.add(About { name: "Root", base: PLAIN, comment }, look, false);
        }
    }
}
