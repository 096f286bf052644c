//! A scheme file: the widget types that it maps to looks, and the files that it loads.

use crate::base::FileError;
use crate::base::files::file_name;
use crate::cegui::element::{Element, Location};
use std::path::Path;
use std::sync::Arc;

pub struct Scheme {
    pub file: Arc<Path>,
    pub types: Vec<WidgetType>,
    /// From an alias to its target.
    pub aliases: Vec<(String, String)>,
    /// The pictures that are loaded as one image, each with that image's name and its file.
    pub pictures: Vec<(String, String)>,
    /// In lower case, without their folders.
    loaded_files: Vec<String>,
}

/// What a `FalagardMapping` says.
#[derive(Clone, Debug)]
pub struct WidgetType {
    pub name: String,
    /// Such as `CEGUI/PushButton`.
    pub target: String,
    pub renderer: String,
    pub look: String,
    pub location: Location,
}

impl Scheme {
    pub fn read(root: Element) -> Result<Self, FileError> {
        let mapping = |it: Element| {
            Ok(WidgetType {
                name: it.required("windowType")?,
                target: it.owned("targetType").unwrap_or_default(),
                renderer: it.owned("renderer").unwrap_or_default(),
                look: it.owned("lookNFeel").unwrap_or_default(),
                location: it.location(),
            })
        };
        let alias = |it: Element| it.owned("alias").zip(it.owned("target"));
        let picture =
            |it: Element| it.owned("name").or(it.owned("filename")).zip(it.owned("filename"));
        let files = root.children().filter_map(|it| it.get("filename")?.rsplit(['/', '\\']).next());
        Ok(Self {
            file: root.location().file,
            types: root.all("FalagardMapping").map(mapping).collect::<Result<_, FileError>>()?,
            aliases: root.all("WindowAlias").filter_map(alias).collect(),
            pictures: root.all("ImagesetFromImage").filter_map(picture).collect(),
            loaded_files: files.map(str::to_lowercase).collect(),
        })
    }

    /// Only the names are compared, since no file records the folders of the resource groups.
    pub fn loads(&self, path: &Path) -> bool {
        self.loaded_files.contains(&file_name(path).to_lowercase())
    }

    pub fn maps(&self, widget_type: &str) -> bool {
        self.types.iter().any(|it| it.name == widget_type)
    }
}
