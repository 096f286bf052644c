//! What each standard renderer paints: which states of its look, and what it adds of its own.

use super::painter::Painter;
use super::renderer::Renderer;
use super::text::TextBlock;
use crate::cegui::falagard::{Colours, Formatting};

impl Painter<'_, '_> {
    pub fn paint_widget(&mut self) {
        let (tree, id) = (self.tree, self.id);
        let enabled = if self.is_disabled { "Disabled" } else { "Enabled" };
        let activity = match (self.is_disabled, self.is_active) {
            (true, _) => "Disabled",
            (false, true) => "Active",
            (false, false) => "Inactive",
        };
        let is_selected = tree.is_set(id, "Selected");
        let selected = if is_selected { "Selected" } else { "" };
        match tree.widgets[id].renderer {
            Renderer::Unknown => self.first_state(&["Enabled"]),
            Renderer::Default | Renderer::List | Renderer::Scrollbar | Renderer::Slider => {
                self.first_state(&[enabled])
            }
            Renderer::Button | Renderer::ListHeaderSegment => {
                self.first_state(&[self.button_state(), "Normal"])
            }
            Renderer::ToggleButton => self.first_state(&[
                &format!("{selected}{}", self.button_state()),
                &format!("{selected}Normal"),
            ]),
            Renderer::TabButton => {
                let state =
                    if is_selected && !self.is_disabled { "Selected" } else { self.button_state() };
                self.first_state(&[&format!("Top{state}"), "TopNormal", "Normal"])
            }
            Renderer::MenuItem => {
                let state = if self.is_disabled { "Normal" } else { self.button_state() };
                self.first_state(&[&format!("{enabled}{state}"), &format!("{enabled}Normal")])
            }
            Renderer::ItemEntry => self.first_state(&[&format!("{selected}{enabled}")]),
            Renderer::Titlebar => self.first_state(&[activity]),
            Renderer::FrameWindow if tree.is_set(id, "RollUpState") => {}
            Renderer::FrameWindow => {
                self.first_state(&[&format!("{activity}{}", tree.title_and_frame(id))])
            }
            Renderer::Editbox | Renderer::MultiLineEditbox => self.editbox(enabled),
            Renderer::ProgressBar => self.progress_bar(enabled),
            Renderer::Static => self.static_frame(enabled),
            Renderer::StaticImage => self.static_image(enabled),
            Renderer::StaticText => self.static_text(enabled),
        }
    }

    fn button_state(&self) -> &'static str {
        match (self.is_disabled, self.is_hovered, self.is_pushed) {
            (true, ..) => "Disabled",
            (_, _, true) => "Pushed",
            (_, true, _) => "Hover",
            _ => "Normal",
        }
    }

    fn editbox(&mut self, enabled: &str) {
        let (tree, id) = (self.tree, self.id);
        let is_read_only = !self.is_disabled && tree.is_set(id, "ReadOnly");
        self.first_state(&[if is_read_only { "ReadOnly" } else { enabled }]);
        let Some(area) = tree.named_area(id, "TextArea") else { return };
        let is_multi_line = tree.widgets[id].renderer == Renderer::MultiLineEditbox;
        let text = tree.get(id, "Text").unwrap_or_default();
        let masked = "*".repeat(text.chars().count());
        let horizontal = Formatting::read(tree.get(id, "TextFormatting").unwrap_or_default());
        let block = TextBlock {
            text: if tree.is_set(id, "MaskText") { &masked } else { text },
            font: tree.font(id, None),
            alignment: [
                horizontal,
                if is_multi_line { Formatting::Start } else { Formatting::Centre },
            ],
            wraps: is_multi_line,
        };
        let colours = Colours::read(tree.get(id, "NormalTextColour").unwrap_or_default());
        self.text(&block, area, area, colours.faded(self.alpha));
    }

    /// The progress is drawn at full length, and clipped.
    fn progress_bar(&mut self, enabled: &str) {
        let (tree, id) = (self.tree, self.id);
        self.first_state(&[enabled]);
        let Some(area) = tree.named_area(id, "ProgressArea") else { return };
        let is_vertical = tree.is_set(id, "VerticalProgress");
        let (axis, mut clip) = (usize::from(is_vertical), area);
        let length =
            (area.size()[axis] * tree.number(id, "CurrentProgress").clamp(0.0, 1.0)).round();
        if is_vertical == tree.is_set(id, "ReversedProgress") {
            clip.max[axis] = area.min[axis] + length;
        } else {
            clip.min[axis] = area.max[axis] - length;
        }
        self.state_in(&[&format!("{enabled}Progress")], area, Some(clip));
    }

    fn frame_word(&self) -> &'static str {
        if self.tree.is_set(self.id, "FrameEnabled") { "WithFrame" } else { "NoFrame" }
    }

    fn static_frame(&mut self, enabled: &str) {
        if self.tree.is_set(self.id, "FrameEnabled") {
            self.first_state(&[&format!("{enabled}Frame")]);
        }
        if self.tree.is_set(self.id, "BackgroundEnabled") {
            self.first_state(&[&format!("{}{enabled}Background", self.frame_word())]);
        }
        self.first_state(&[enabled]);
    }

    fn static_image(&mut self, enabled: &str) {
        self.static_frame(enabled);
        if self.tree.get(self.id, "Image").is_some_and(|image| !image.is_empty()) {
            self.first_state(&[&format!("{}Image", self.frame_word()), "WithFrameImage"]);
        }
    }

    fn static_text(&mut self, enabled: &str) {
        let (tree, id) = (self.tree, self.id);
        self.static_frame(enabled);
        let own = tree.named_area(id, &format!("{}TextRenderArea", self.frame_word()));
        let Some(area) = own.or_else(|| tree.named_area(id, "WithFrameTextRenderArea")) else {
            return;
        };
        let get = |name| tree.get(id, name).unwrap_or_default();
        let text = super::text::without_tags(get("Text"));
        let block = TextBlock::formatted(
            &text,
            tree.font(id, None),
            [get("HorzFormatting"), get("VertFormatting")],
        );
        self.text(&block, area, area, Colours::read(get("TextColours")).faded(self.alpha));
    }
}
