//! CEGUI's standard window renderers, by name.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    Button,
    /// Any that only has the states Enabled and Disabled.
    Default,
    Editbox,
    FrameWindow,
    ItemEntry,
    /// A list, a tree or a pane, which shows scrollbars when it needs them.
    List,
    ListHeaderSegment,
    MenuItem,
    MultiLineEditbox,
    ProgressBar,
    Scrollbar,
    Slider,
    Static,
    StaticImage,
    StaticText,
    TabButton,
    Titlebar,
    ToggleButton,
    Unknown,
}

impl Renderer {
    /// 0.8 starts the names with `Core/`, and 0.7 with `Falagard/`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.strip_prefix("Core/").or(name.strip_prefix("Falagard/"))? {
            "Button" | "SystemButton" => Self::Button,
            "Default" | "ListHeader" | "Menubar" | "PopupMenu" | "TabControl" | "Tooltip" => {
                Self::Default
            }
            "Editbox" => Self::Editbox,
            "FrameWindow" => Self::FrameWindow,
            "ItemEntry" => Self::ItemEntry,
            "ItemListbox" | "Listbox" | "MultiColumnList" | "ScrollablePane" | "Tree" => Self::List,
            "ListHeaderSegment" => Self::ListHeaderSegment,
            "MenuItem" => Self::MenuItem,
            "MultiLineEditbox" => Self::MultiLineEditbox,
            "ProgressBar" => Self::ProgressBar,
            "Scrollbar" => Self::Scrollbar,
            "Slider" => Self::Slider,
            "Static" => Self::Static,
            "StaticImage" => Self::StaticImage,
            "StaticText" => Self::StaticText,
            "TabButton" => Self::TabButton,
            "Titlebar" => Self::Titlebar,
            "ToggleButton" => Self::ToggleButton,
            _ => return None,
        })
    }

    pub fn has_scrollbars(self) -> bool {
        matches!(self, Self::List | Self::MultiLineEditbox | Self::StaticText)
    }
}
