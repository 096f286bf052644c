//! The sizes and states in which each kind of widget is worth showing.

use super::renderer::Renderer;
use crate::base::language::mark;
use crate::cegui::falagard::values::boolean;
use crate::cegui::library::{Library, WidgetType};

/// One state of a widget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// To be translated.
    pub label: &'static str,
    pub is_hovered: bool,
    pub is_pressed: bool,
    pub properties: &'static [(&'static str, &'static str)],
}

const fn sample(
    label: &'static str,
    properties: &'static [(&'static str, &'static str)],
) -> Sample {
    Sample { label, is_hovered: false, is_pressed: false, properties }
}

const NORMAL: Sample = sample(mark("Normal"), &[]);
const HOVER: Sample = Sample { is_hovered: true, ..sample(mark("Hover"), &[]) };
const PUSHED: Sample = Sample { is_pressed: true, label: mark("Pushed"), ..HOVER };
const DISABLED: Sample = sample(mark("Disabled"), &[("Disabled", "true")]);
const SELECTED: Sample = sample(mark("Selected"), &[("Selected", "true")]);
const ACTIVE: Sample = Sample { label: mark("Active"), ..PUSHED };
const NO_TITLE: Sample = sample(mark("No title bar"), &[("TitlebarEnabled", "false")]);
const NO_FRAME: Sample = sample(mark("No frame"), &[("FrameEnabled", "false")]);
const READ_ONLY: Sample = sample(mark("Read-only"), &[("ReadOnly", "true")]);
const SCROLLING: Sample = sample(
    mark("With scrollbars"),
    &[("ForceVertScrollbar", "true"), ("ForceHorzScrollbar", "true")],
);

/// The first is the normal state.
pub fn samples_of(widget_type: &WidgetType) -> &'static [Sample] {
    match Renderer::named(&widget_type.renderer) {
        Some(Renderer::Button | Renderer::MenuItem) => &[NORMAL, HOVER, PUSHED, DISABLED],
        Some(Renderer::ToggleButton | Renderer::TabButton) => {
            &[NORMAL, HOVER, PUSHED, SELECTED, DISABLED]
        }
        Some(Renderer::ItemEntry) => &[NORMAL, SELECTED, DISABLED],
        Some(Renderer::ListHeaderSegment) => &[NORMAL, HOVER, DISABLED],
        Some(Renderer::FrameWindow) => &[NORMAL, ACTIVE, NO_TITLE, DISABLED],
        Some(Renderer::Titlebar) => &[NORMAL, ACTIVE, DISABLED],
        Some(Renderer::Editbox) => &[NORMAL, READ_ONLY, DISABLED],
        Some(Renderer::List | Renderer::MultiLineEditbox) => &[NORMAL, SCROLLING, DISABLED],
        Some(Renderer::Static | Renderer::StaticImage | Renderer::StaticText) => {
            &[NORMAL, NO_FRAME, DISABLED]
        }
        _ => &[NORMAL, DISABLED],
    }
}

/// The properties that give a widget something to show. `text` is its caption, if it has one.
pub fn sample_content<'a>(widget_type: &WidgetType, text: &'a str) -> Vec<(&'static str, &'a str)> {
    match Renderer::named(&widget_type.renderer) {
        Some(Renderer::ProgressBar) => vec![("CurrentProgress", "0.6")],
        Some(Renderer::Slider | Renderer::Scrollbar) => {
            vec![("CurrentValue", "0.4"), ("ScrollPosition", "0.4")]
        }
        _ if is_small(widget_type) => Vec::new(),
        _ => vec![("Text", text)],
    }
}

fn is_small(widget_type: &WidgetType) -> bool {
    widget_type.target.ends_with("Thumb") || widget_type.name.ends_with("CloseButton")
}

/// A size that suits the kind of widget, in pixels.
pub fn usual_size(library: &Library, widget_type: &WidgetType) -> [f32; 2] {
    let looks =
        library.look_and_bases(&widget_type.look, &widget_type.location).unwrap_or_default();
    let is_vertical = looks.iter().flat_map(|look| &look.properties).any(|it| {
        matches!(it.name.as_str(), "VerticalScrollbar" | "VerticalSlider" | "VerticalProgress")
            && boolean(&it.value)
    });
    let class = widget_type.target.rsplit('/').next().unwrap_or_default();
    match Renderer::named(&widget_type.renderer) {
        _ if is_vertical => [20.0, 140.0],
        _ if is_small(widget_type) => [24.0, 24.0],
        Some(Renderer::FrameWindow) => [220.0, 150.0],
        Some(Renderer::Scrollbar | Renderer::Slider | Renderer::ProgressBar) => [160.0, 20.0],
        Some(Renderer::List | Renderer::MultiLineEditbox) => [160.0, 110.0],
        Some(Renderer::Static | Renderer::StaticImage | Renderer::StaticText) => [140.0, 70.0],
        _ if matches!(class, "TabControl" | "PopupMenu") => [160.0, 110.0],
        _ => [130.0, 32.0],
    }
}
