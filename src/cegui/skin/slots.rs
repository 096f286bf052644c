//! The naming convention of a skin: which image goes into which part of which widget.

use crate::base::language::mark;
use crate::cegui::states::ENDINGS;
use SlotState::{Disabled, Hover, Inactive, Normal, Pushed};

/// A widget that a skin can have, and the slots that its art goes into.
pub struct WidgetKind {
    /// Its type, after the set's name and a slash.
    pub name: &'static str,
    /// To be translated.
    pub title: &'static str,
    pub slots: &'static [Slot],
}

/// One part of a widget. Its images are called by a stem and a state, such as `ButtonHover`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub stem: &'static str,
    /// To be translated.
    pub title: &'static str,
    pub states: &'static [SlotState],
    other_stems: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotState {
    Normal,
    Hover,
    Pushed,
    Disabled,
    /// Of the title bar of a window that is not in front.
    Inactive,
}

impl SlotState {
    /// As it ends a name. It is translated where it is a label.
    pub fn word(self) -> &'static str {
        match self {
            Normal => mark("Normal"),
            Hover => mark("Hover"),
            Pushed => mark("Pushed"),
            Disabled => mark("Disabled"),
            Inactive => mark("Inactive"),
        }
    }
}

impl Slot {
    /// The name that an image gets when it is put here.
    pub fn name(&self, state: SlotState) -> String {
        format!("{}{}", self.stem, if self.states.len() > 1 { state.word() } else { "" })
    }

    /// Whether `name` is one of this state's own, and not one that another slot shares.
    pub fn is_called(&self, state: SlotState, name: &str) -> bool {
        let (name, own) = (folded(name), Self { other_stems: &[], ..*self });
        name.starts_with(&folded(self.stem)) && own.names(state).any(|it| folded(&it) == name)
    }

    /// Every name that counts for this state, the most usual first.
    pub(super) fn names(&self, state: SlotState) -> impl Iterator<Item = String> {
        let endings = match state {
            Normal if self.states.contains(&Inactive) => [ENDINGS[0], &["", "Active"]].concat(),
            Normal => [ENDINGS[0], &[""]].concat(),
            Hover => ENDINGS[1].to_vec(),
            Pushed => ENDINGS[2].to_vec(),
            Disabled | Inactive => ENDINGS[3].to_vec(),
        };
        let stems = std::iter::once(&self.stem).chain(self.other_stems);
        stems.flat_map(move |stem| endings.clone().into_iter().map(move |it| format!("{stem}{it}")))
    }
}

/// A name's letters and digits in lower case, so that `button_hover` counts as `ButtonHover`.
pub(super) fn folded(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

const ONE_STATE: &[SlotState] = &[Normal];
pub(super) const ALL_STATES: &[SlotState] = &[Normal, Hover, Pushed, Disabled];

const fn slot(
    stem: &'static str,
    title: &'static str,
    states: &'static [SlotState],
    other_stems: &'static [&'static str],
) -> Slot {
    Slot { stem, title, states, other_stems }
}

pub(super) const BUTTON: Slot = slot("Button", mark("Button"), ALL_STATES, &["PushButton", "Btn"]);
pub(super) const CHECKBOX: Slot =
    slot("Checkbox", mark("Unchecked"), ALL_STATES, &["CheckboxUnchecked", "CheckboxOff"]);
pub(super) const CHECK_MARK: Slot = slot(
    "CheckboxChecked",
    mark("Checked"),
    ALL_STATES,
    &["CheckboxMark", "CheckboxSelected", "CheckboxOn", "CheckboxTick", "CheckMark"],
);
pub(super) const RADIO: Slot = slot(
    "RadioButton",
    mark("Unchecked"),
    ALL_STATES,
    &["Radio", "RadioButtonUnchecked", "RadioButtonOff"],
);
pub(super) const RADIO_MARK: Slot = slot(
    "RadioButtonChecked",
    mark("Checked"),
    ALL_STATES,
    &[
        "RadioButtonMark",
        "RadioButtonSelected",
        "RadioButtonOn",
        "RadioChecked",
        "RadioMark",
        "RadioSelected",
    ],
);
pub(super) const WINDOW: Slot = slot("Window", mark("Window"), ONE_STATE, &["FrameWindow"]);
pub(super) const TITLEBAR: Slot =
    slot("Titlebar", mark("Title bar"), &[Normal, Inactive], &["WindowTitlebar", "WindowTitle"]);
pub(super) const CLOSE: Slot =
    slot("CloseButton", mark("Close button"), ALL_STATES, &["Close", "WindowClose"]);
pub(super) const PANEL: Slot = slot("Panel", mark("Panel"), ONE_STATE, &[]);
pub(super) const EDITBOX: Slot =
    slot("Editbox", mark("Edit box"), &[Normal, Disabled], &["TextBox", "TextField"]);
pub(super) const SELECTION: Slot =
    slot("Selection", mark("Selection"), ONE_STATE, &["SelectionBrush"]);
pub(super) const PROGRESS: Slot =
    slot("ProgressBar", mark("Track"), ONE_STATE, &["ProgressTrack", "ProgressBarTrack"]);
pub(super) const PROGRESS_FILL: Slot =
    slot("ProgressFill", mark("Fill"), ONE_STATE, &["ProgressBarFill"]);
pub(super) const SLIDER: Slot = slot("Slider", mark("Track"), ONE_STATE, &["SliderTrack"]);
pub(super) const SLIDER_THUMB: Slot = slot("SliderThumb", mark("Thumb"), ALL_STATES, &[]);
pub(super) const VERTICAL_TRACK: Slot = slot(
    "VerticalScrollbar",
    mark("Track"),
    ONE_STATE,
    &["VertScrollbar", "Scrollbar", "ScrollbarTrack"],
);
pub(super) const VERTICAL_THUMB: Slot =
    slot("VerticalThumb", mark("Thumb"), ALL_STATES, &["VerticalScrollbarThumb", "ScrollbarThumb"]);
pub(super) const ARROW_UP: Slot =
    slot("ArrowUp", mark("Up arrow"), ALL_STATES, &["ScrollUp", "ScrollbarUp"]);
pub(super) const ARROW_DOWN: Slot =
    slot("ArrowDown", mark("Down arrow"), ALL_STATES, &["ScrollDown", "ScrollbarDown"]);
pub(super) const HORIZONTAL_TRACK: Slot = slot(
    "HorizontalScrollbar",
    mark("Track"),
    ONE_STATE,
    &["HorzScrollbar", "Scrollbar", "ScrollbarTrack"],
);
pub(super) const HORIZONTAL_THUMB: Slot = slot(
    "HorizontalThumb",
    mark("Thumb"),
    ALL_STATES,
    &["HorizontalScrollbarThumb", "ScrollbarThumb"],
);
pub(super) const ARROW_LEFT: Slot =
    slot("ArrowLeft", mark("Left arrow"), ALL_STATES, &["ScrollLeft", "ScrollbarLeft"]);
pub(super) const ARROW_RIGHT: Slot =
    slot("ArrowRight", mark("Right arrow"), ALL_STATES, &["ScrollRight", "ScrollbarRight"]);
pub(super) const LISTBOX: Slot = slot("Listbox", mark("List box"), ONE_STATE, &["List"]);
pub(super) const TOOLTIP: Slot = slot("Tooltip", mark("Tooltip"), ONE_STATE, &[]);
pub(super) const CURSOR: Slot =
    slot("Cursor", mark("Cursor"), ONE_STATE, &["MouseCursor", "MouseArrow", "Pointer"]);

const fn kind(name: &'static str, title: &'static str, slots: &'static [Slot]) -> WidgetKind {
    WidgetKind { name, title, slots }
}

/// The most needed first.
pub static KINDS: [WidgetKind; 13] = [
    kind("Button", mark("Button"), &[BUTTON]),
    kind("FrameWindow", mark("Window"), &[WINDOW, TITLEBAR, CLOSE]),
    kind("Checkbox", mark("Checkbox"), &[CHECKBOX, CHECK_MARK]),
    kind("Editbox", mark("Edit box"), &[EDITBOX, SELECTION]),
    kind("RadioButton", mark("Radio button"), &[RADIO, RADIO_MARK]),
    kind("Panel", mark("Panel"), &[PANEL]),
    kind("ProgressBar", mark("Progress bar"), &[PROGRESS, PROGRESS_FILL]),
    kind("Slider", mark("Slider"), &[SLIDER, SLIDER_THUMB]),
    kind(
        "VerticalScrollbar",
        mark("Vertical scrollbar"),
        &[VERTICAL_TRACK, VERTICAL_THUMB, ARROW_UP, ARROW_DOWN],
    ),
    kind(
        "HorizontalScrollbar",
        mark("Horizontal scrollbar"),
        &[HORIZONTAL_TRACK, HORIZONTAL_THUMB, ARROW_LEFT, ARROW_RIGHT],
    ),
    kind("Listbox", mark("List box"), &[LISTBOX]),
    kind("Tooltip", mark("Tooltip"), &[TOOLTIP]),
    kind("Root", mark("Cursor"), &[CURSOR]),
];
