//! How a look names an image: directly, or through a property.

use crate::cegui::element::{Element, Location};

#[derive(Clone, Debug)]
pub struct ImageSource {
    /// `Set/Image`, or the name of a property.
    pub name: String,
    pub is_property: bool,
    pub location: Location,
}

impl ImageSource {
    pub(super) fn read(element: Element) -> Self {
        let name = match (element.get("imageset"), element.get("image")) {
            (Some(set), Some(image)) => format!("{set}/{image}"),
            _ => element.owned("name").unwrap_or_default(),
        };
        let is_property = element.name().starts_with("ImageProperty");
        Self { name, is_property, location: element.location() }
    }
}
