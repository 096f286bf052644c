//! Reading and setting a widget's properties, through links and with CEGUI's defaults.

use super::tree::Tree;
use crate::base::FileError;
use crate::base::language::tr;
use crate::cegui::element::Location;
use crate::cegui::falagard::values::{boolean, image_name, number};
use crate::cegui::falagard::{ColourSource, Colours, ImageSource, Link, Setting};
use crate::cegui::library::TextFont;
use crate::cegui::sprite::Sprite;

impl<'a> Tree<'a> {
    pub fn get(&self, id: usize, name: &str) -> Option<&'a str> {
        let widget = &self.widgets[id];
        if let Some(link) = self.link(id, name) {
            let Some((target, property)) = self.targets(id, link).next() else {
                return Some(&link.initial.value);
            };
            return self.follow(name, &link.location, || self.get(target, property)).ok()?;
        }
        let defined = || widget.find(|look| look.definitions.iter().rfind(|it| it.name == name));
        let value = widget.properties.get(name).copied().or_else(|| Some(&defined()?.value));
        value.or_else(|| default_value(widget.class, name))
    }

    pub fn set(&mut self, id: usize, name: &'a str, value: &'a str) {
        let mut ends = Vec::new();
        self.find_link_ends(id, name, &mut ends);
        for (id, name) in ends {
            self.widgets[id].properties.insert(name, value);
            // These widgets hand some properties on to a child of their own accord.
            let (child, name) = match (self.widgets[id].class, name) {
                ("FrameWindow", "Text") => ("__auto_titlebar__", name),
                ("FrameWindow", "TitlebarEnabled") => ("__auto_titlebar__", "Visible"),
                ("FrameWindow", "CloseButtonEnabled") => ("__auto_closebutton__", "Visible"),
                ("Combobox" | "Spinner", "Text" | "Font" | "ReadOnly") => {
                    ("__auto_editbox__", name)
                }
                ("Spinner", "CurrentValue") => ("__auto_editbox__", "Text"),
                _ => continue,
            };
            if let Some(child) = self.relative(id, child) {
                self.widgets[child].properties.insert(name, value);
            }
        }
    }

    pub fn is_set(&self, id: usize, name: &str) -> bool {
        self.get(id, name).is_some_and(boolean)
    }

    pub fn number(&self, id: usize, name: &str) -> f32 {
        self.get(id, name).and_then(number).unwrap_or(0.0)
    }

    /// For a property that a look reads at `location`.
    pub fn required(
        &self,
        id: usize,
        name: &str,
        location: &Location,
    ) -> Result<&'a str, FileError> {
        self.get(id, name)
            .ok_or_else(|| location.error(tr!("the widget has no property {name}", name)))
    }

    pub fn setting(
        &self,
        id: usize,
        setting: &'a Setting,
        location: &Location,
    ) -> Result<Option<&'a str>, FileError> {
        match setting {
            Setting::Default => Ok(None),
            Setting::Fixed(value) => Ok(Some(value)),
            Setting::Property(name) => self.required(id, name, location).map(Some),
        }
    }

    pub fn colours(
        &self,
        id: usize,
        source: &ColourSource,
        location: &Location,
    ) -> Result<Colours, FileError> {
        match source {
            ColourSource::Fixed(colours) => Ok(*colours),
            ColourSource::Property(name) => self.required(id, name, location).map(Colours::read),
        }
    }

    /// `None` for a property that names no image, and with a warning for an image that is missing.
    pub fn image(&self, id: usize, source: &ImageSource) -> Result<Option<Sprite>, FileError> {
        let name = match source.is_property {
            true => image_name(self.required(id, &source.name, &source.location)?),
            false => source.name.as_str().into(),
        };
        let sprite =
            (self.skin.edited_image)(&name).or_else(|| self.skin.assets.image(&name).cloned());
        if sprite.is_none() && !name.is_empty() {
            self.warn(source.location.error(tr!("there is no image {name}", name)));
        }
        Ok(sprite)
    }

    /// The font with this name, or else the widget's.
    pub fn font(&self, id: usize, name: Option<&str>) -> &'a TextFont {
        let name = name.filter(|name| !name.is_empty()).or_else(|| self.get(id, "Font"));
        self.skin.assets.font(name.unwrap_or_default())
    }

    fn link(&self, id: usize, name: &str) -> Option<&'a Link> {
        self.widgets[id].find(|look| look.links.iter().rfind(|link| link.initial.name == name))
    }

    fn targets(&self, id: usize, link: &'a Link) -> impl Iterator<Item = (usize, &'a str)> {
        link.targets.iter().filter_map(move |(widget, property)| {
            Some((
                widget.as_ref().map_or(Some(id), |name| self.relative(id, name))?,
                property.as_str(),
            ))
        })
    }

    /// Collects the plain properties that a property stands for.
    fn find_link_ends(&self, id: usize, name: &'a str, ends: &mut Vec<(usize, &'a str)>) {
        let Some(link) = self.link(id, name) else { return ends.push((id, name)) };
        for (target, property) in self.targets(id, link) {
            _ = self.follow(name, &link.location, || self.find_link_ends(target, property, ends));
        }
    }
}

/// The properties that CEGUI's widgets and renderers have of their own, as far as looks read them.
fn default_value(class: &str, name: &str) -> Option<&'static str> {
    Some(match name {
        "FrameEnabled" if class == "FrameWindow" => "true",
        "AlwaysOnTop" if class == "Titlebar" => "true",
        "Visible" | "ClippedByParent" | "InheritsAlpha" | "TitlebarEnabled"
        | "CloseButtonEnabled" | "SizingEnabled" | "RollUpEnabled" | "DragMovingEnabled"
        | "DraggingEnabled" => "true",
        "FrameEnabled"
        | "BackgroundEnabled"
        | "Disabled"
        | "Selected"
        | "Selectable"
        | "ReadOnly"
        | "MaskText"
        | "AlwaysOnTop"
        | "NonClient"
        | "RollUpState"
        | "MousePassThroughEnabled"
        | "VerticalProgress"
        | "ReversedProgress"
        | "VerticalScrollbar"
        | "VerticalSlider"
        | "ReversedDirection"
        | "ForceVertScrollbar"
        | "ForceHorzScrollbar"
        | "MultiSelect" => "false",
        "Alpha" | "DocumentSize" | "MaximumValue" | "StepSize" => "1",
        "CurrentProgress" | "CurrentValue" | "ScrollPosition" | "PageSize" | "OverlapSize"
        | "ID" => "0",
        "SizingBorderThickness" => "8",
        "Text"
        | "Font"
        | "Tooltip"
        | "TooltipText"
        | "Image"
        | "MouseCursorImage"
        | "SelectionBrushImage" => "",
        "TextColours" => "FFFFFFFF",
        "HorzFormatting" | "TextFormatting" => "LeftAligned",
        "VertFormatting" => "CentreAligned",
        "TabPanePosition" => "Top",
        // Until the first tab is added.
        "TabHeight" => "{0,-1}",
        "TabTextPadding" => "{0,5}",
        _ => return None,
    })
}
