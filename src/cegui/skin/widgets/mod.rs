//! The looks and the mappings of all the widgets that a set has art for.

mod bars;
mod buttons;
mod colours;
mod fields;
mod windows;

use super::area::Area;
use super::look::{Drawn, Look};
use super::pieces::Pieces;
use super::slots::{ALL_STATES, CURSOR, Slot, SlotState};
use crate::cegui::snippets::reference;
use crate::imageset::{Format, Header};
use crate::xml::escape;

/// Ends the name of a look that stands in until its widget has art. Its type is then mapped anew.
pub const STAND_IN: &str = "StandIn";

/// A skin before it is written.
#[derive(Default)]
pub struct Draft {
    pub(super) looks: Vec<DraftLook>,
    pub(super) mappings: Vec<Mapping>,
    /// The names that some widget's other art is waiting for.
    pub missing: Vec<&'static str>,
}

pub struct DraftLook {
    pub name: String,
    pub xml: String,
    pub images: Vec<String>,
}

pub struct Mapping {
    pub widget_type: String,
    pub look: String,
    pub xml: String,
}

/// What the scheme and the looknfeel say about a widget, apart from its look.
#[derive(Clone, Copy)]
struct About<'a> {
    name: &'a str,
    /// CEGUI's class, and its renderer, each without a prefix.
    base: [&'a str; 2],
    comment: &'a str,
}

/// Writes one widget after another into a draft.
struct Writer<'a> {
    set: &'a Header,
    pieces: &'a Pieces,
    /// The colour of the window or panel that the other widgets stand on.
    ground: [f32; 3],
    draft: Draft,
}

impl Draft {
    pub fn of(set: &Header, pieces: &Pieces) -> Self {
        let mut writer = Writer { set, pieces, ground: pieces.ground(), draft: Self::default() };
        writer.buttons();
        writer.windows();
        writer.bars();
        writer.fields();
        writer.root();
        if !writer.draft.looks.is_empty() {
            writer.label(pieces.container().is_none());
        }
        writer.draft
    }

    pub fn is_empty(&self) -> bool {
        self.looks.is_empty()
    }
}

impl Writer<'_> {
    fn add(&mut self, about: About, mut look: Look, is_stand_in: bool) {
        let suffix = if is_stand_in { STAND_IN } else { "" };
        let name = format!("{}/{}{suffix}", self.set.name, about.name);
        if let Some((_, cursor, _)) = self.pieces.normal(&CURSOR).and_then(|it| it.parts.first()) {
            look.property("MouseCursorImage", &reference(self.set, cursor));
        }
        let remark =
            if is_stand_in { " This look stands in until there is art for it." } else { "" };
        let xml = look.to_xml(&name, &format!("{}{remark}", about.comment));
        self.map(about.name, about.base, &name);
        self.draft.looks.push(DraftLook { name, xml, images: look.images });
    }

    fn map(&mut self, name: &str, [class, renderer]: [&str; 2], look: &str) {
        let widget_type = format!("{}/{name}", self.set.name);
        let target = match (class, self.set.format()) {
            ("DefaultWindow", _) => class.into(),
            ("ToggleButton", Format::V07) => "CEGUI/Checkbox".into(),
            _ => format!("CEGUI/{class}"),
        };
        let (mapped, looks_like) = (escape(&widget_type), escape(look));
        let xml = match self.set.format() {
            Format::V07 => format!(
                r#"WindowType="{mapped}" TargetType="{target}" Renderer="Falagard/{renderer}" LookNFeel="{looks_like}""#
            ),
            Format::V08 => format!(
                r#"windowType="{mapped}" targetType="{target}" renderer="Core/{renderer}" lookNFeel="{looks_like}""#
            ),
        };
        let xml = format!("    <FalagardMapping {xml} />\n");
        self.draft.mappings.push(Mapping { widget_type, look: look.into(), xml });
    }

    /// The two states of a widget that is only its background. With no art, they are empty.
    fn enabled_and_disabled(&self, look: &mut Look, slot: &Slot, area: &Area) {
        let art = self.states(look, slot, area, "Stretched");
        look.state("Enabled", art.first());
        look.state("Disabled", art.last());
    }

    /// Whether both slots have art. If only one has, the other is reported.
    fn has_both(&mut self, slots: [&Slot; 2]) -> bool {
        let lacking =
            Vec::from_iter(slots.into_iter().filter(|it| self.pieces.normal(it).is_none()));
        if let [only] = lacking[..] {
            self.draft.missing.push(only.stem);
        }
        lacking.is_empty()
    }

    /// Adds a section for each state of `slot` that has art, and gives what each of the four
    /// states draws. One with no art draws the normal one, greyed where it is disabled.
    fn states(&self, look: &mut Look, slot: &Slot, area: &Area, formatting: &str) -> Vec<Drawn> {
        let Some(normal) = self.pieces.normal(slot) else { return Vec::new() };
        let normal = look.art(&slot.name(SlotState::Normal), normal, area, formatting);
        let of_state =
            |&state| match self.pieces.get(slot, state).filter(|_| slot.states.contains(&state)) {
                Some(own) if state != SlotState::Normal => {
                    look.art(&slot.name(state), own, area, formatting)
                }
                None if state == SlotState::Disabled => normal.greyed(),
                _ => normal.clone(),
            };
        ALL_STATES.iter().map(of_state).collect()
    }
}
