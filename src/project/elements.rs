//! What the elements of CEGUI's XML files define and refer to.

use super::contents::{Contents, Root, SetNames, WholePicture};
use super::mention::{FontSource, Mention, Named, Sureness};
use super::spaced::{self, Joined};
use super::value::{Holds, Value};
use crate::imageset::Format;
use std::sync::Arc;

/// CEGUI's attributes whose values may look like `S/I`, and are no images where they stand.
const OTHER_ATTRIBUTES: [&str; 14] = [
    "name",
    "type",
    "look",
    "lookNFeel",
    "inherits",
    "windowType",
    "targetType",
    "renderer",
    "alias",
    "target",
    "filename",
    "imagefile",
    "widget",
    "nameSuffix",
];

pub struct Element<'a> {
    pub name: &'a str,
    pub attributes: Vec<(&'a str, Value<'a>)>,
}

impl<'a> Element<'a> {
    /// The versions differ in the letter case of their attributes.
    fn get(&self, key: &str) -> Option<Value<'a>> {
        self.attributes.iter().find(|(it, _)| it.eq_ignore_ascii_case(key)).map(|(_, value)| *value)
    }

    fn has_exactly(&self, key: &str) -> bool {
        self.attributes.iter().any(|(it, _)| *it == key)
    }

    fn text_of(&self, key: &str) -> Option<Box<str>> {
        self.get(key).map(|value| value.word().text)
    }
}

pub struct Scan {
    root: Root,
    found: Contents,
    /// For each open element, the widget, look or animation that it is in.
    owners: Vec<Option<Arc<str>>>,
    /// The name of the `Property` element that is being read.
    property: Option<Box<str>>,
    /// What the animated property holds.
    animated: Holds,
    font: Option<Arc<FontSource>>,
    /// Where the present element's attributes start that have been dealt with.
    handled: Vec<*const u8>,
}

impl Scan {
    pub fn new(root: Root) -> Self {
        let (found, owners, handled) = Default::default();
        Self { root, found, owners, property: None, animated: Holds::Unknown, font: None, handled }
    }

    pub fn enter(&mut self, element: &Element<'_>, offset: usize) {
        let own_name = match (self.root, element.name) {
            (Root::Other, _) => None,
            (Root::Layout, "Window") => element.text_of("name").or_else(|| element.text_of("type")),
            (_, "WidgetLook" | "AnimationDefinition") | (Root::Font, "Font") => {
                element.text_of("name")
            }
            _ => None,
        };
        let outer = self.owners.last().cloned().flatten();
        if let (Some(name), "AnimationDefinition") = (&own_name, element.name) {
            // A look's animation is known by both their names.
            let whole = outer.as_ref().map(|look| format!("{look}/{name}").into());
            self.found.widgets.push(whole.unwrap_or(name.clone()));
        }
        if self.owners.is_empty() {
            self.found.format = format_of(element, self.root);
        }
        self.owners.push(own_name.map(Arc::from).or(outer));
        let is_property = element.name == "Property" && self.root != Root::Other;
        self.property = is_property.then(|| element.text_of("name")).flatten();
        self.handled.clear();
        match self.root {
            Root::Imageset => self.in_imageset(element, offset),
            Root::Scheme => self.in_scheme(element),
            Root::Font => self.in_font(element),
            Root::Looknfeel | Root::Layout | Root::Animations | Root::Config => {
                self.in_widgets(element)
            }
            Root::Other => self.in_game_data(element),
        }
        self.add_other_attributes(element);
    }

    pub fn text(&mut self, value: Value<'_>) {
        match self.property.as_deref() {
            _ if value.written.is_empty() => {}
            Some(property) => self.add_value(value, Holds::of_property(property)),
            None => self.add_game_value(value, Holds::Unknown),
        }
    }

    pub fn leave(&mut self) {
        self.property = None;
        self.owners.pop();
    }

    /// `None` if an element is still open.
    pub fn finish(self) -> Option<Contents> {
        self.owners.is_empty().then_some(self.found)
    }

    fn add(&mut self, mentions: impl IntoIterator<Item = Mention>) {
        let owner = self.owners.last().and_then(Option::as_ref);
        let owned = |mention| Mention { owner: owner.cloned(), ..mention };
        self.found.mentions.extend(mentions.into_iter().map(owned));
    }

    fn add_named(&mut self, named: Option<Named>) {
        self.add(named.map(Mention::certain));
    }

    /// For a value that CEGUI reads.
    fn add_value(&mut self, value: Value<'_>, holds: Holds) {
        self.handled.push(value.written.as_ptr());
        let inside = spaced::inside(value, Sureness::Certain, Joined::Nothing);
        let whole = value.whole(holds, Sureness::Likely).filter(|_| inside.is_empty());
        let property = self.property.clone().filter(|_| holds == Holds::Unknown);
        self.add(inside.into_iter().chain(whole.map(|it| Mention { property, ..it })));
    }

    /// For a value that only the game may read.
    fn add_game_value(&mut self, value: Value<'_>, holds: Holds) {
        let inside = spaced::inside(value, Sureness::Likely, Joined::Nothing);
        let whole = value.whole(holds, Sureness::Possible).filter(|_| inside.is_empty());
        let quoted = if holds == Holds::Other { Vec::new() } else { value.quoted() };
        self.add(inside.into_iter().chain(whole).chain(quoted));
    }

    fn add_other_attributes(&mut self, element: &Element<'_>) {
        for &(key, value) in &element.attributes {
            let may_refer = value.written.bytes().any(|byte| matches!(byte, b'/' | b':' | b'['));
            if may_refer && !self.handled.contains(&value.written.as_ptr()) {
                let is_other = self.root != Root::Other
                    && OTHER_ATTRIBUTES.iter().any(|other| other.eq_ignore_ascii_case(key));
                self.add_game_value(value, if is_other { Holds::Other } else { Holds::Unknown });
            }
        }
    }

    fn add_pair(&mut self, set: Value<'_>, image: Value<'_>, sureness: Sureness) {
        self.handled.extend([set, image].map(|value| value.written.as_ptr()));
        self.add([Mention::new(Named::Pair { set: set.word(), image: image.word() }, sureness)]);
    }

    fn in_game_data(&mut self, element: &Element<'_>) {
        if let (Some(set), Some(image)) = (element.get("imageset"), element.get("image"))
            && !set.written.is_empty()
            && !image.written.starts_with("set:")
        {
            self.add_pair(set, image, Sureness::Possible);
        }
    }

    fn in_imageset(&mut self, element: &Element<'_>, offset: usize) {
        let name = || element.text_of("name").unwrap_or_default();
        match (element.name, &mut self.found.set) {
            ("Imageset", None) => {
                let format = self.found.format.unwrap_or(Format::V08);
                self.found.set =
                    Some(SetNames { name: name(), format, images: Vec::new(), offset });
            }
            ("Image", Some(set)) => {
                set.images.push(name());
                // Saving a set keeps its own images on its own texture.
                let texture =
                    element.get("texture").map(Value::word).filter(|it| it.text != set.name);
                self.add_named(texture.map(Named::Set));
            }
            _ => {}
        }
    }

    fn in_scheme(&mut self, element: &Element<'_>) {
        let name = element.get("name").map(Value::word).filter(|name| !name.text.is_empty());
        match element.name {
            "Imageset" => {
                let (file, heeds_name) = (element.get("filename"), element.has_exactly("Name"));
                self.add_named(file.map(|file| Named::Loaded {
                    file: file.word(),
                    name,
                    heeds_name,
                }));
            }
            "ImagesetFromImage" => {
                let file = element.text_of("filename");
                let name = name.map(|name| name.text).or_else(|| file.clone());
                self.found.pictures.extend(name.map(|name| WholePicture { name, file }));
            }
            "Font" | "LookNFeel" => {
                self.add_named(name.filter(|_| element.name == "Font").map(Named::Font));
                self.add_named(element.get("filename").map(|file| Named::File(file.word())));
            }
            "FalagardMapping" | "WindowAlias" => {
                let keys = ["windowType", "lookNFeel", "alias", "target"];
                self.found.widgets.extend(keys.into_iter().filter_map(|key| element.text_of(key)));
            }
            _ => {}
        }
    }

    fn in_font(&mut self, element: &Element<'_>) {
        self.found.fonts.extend(element.text_of("name").filter(|_| element.name == "Font"));
        match (element.name, element.get("filename")) {
            ("Font", Some(file)) if element.text_of("type").as_deref() == Some("Pixmap") => {
                let file = file.word();
                if element.text_of("resourceGroup").as_deref() == Some("*") {
                    self.font = Some(FontSource::Set(file.text.clone()).into());
                    return self.add_named(Some(Named::Set(file)));
                }
                self.font = Some(FontSource::File(file.text.clone()).into());
                let name = element.get("name").filter(|_| element.has_exactly("name"));
                self.add_named(
                    name.map(|name| Named::FontName { file: file.text, name: name.word() }),
                );
            }
            ("Font", _) => self.font = None,
            ("Mapping", _) => {
                self.handled.extend(element.get("image").map(|it| it.written.as_ptr()));
                let glyph = self.font.clone().zip(element.get("image"));
                self.add_named(
                    glyph.map(|(from, image)| Named::Glyph { from, image: image.word() }),
                );
            }
            _ => {}
        }
    }

    fn in_widgets(&mut self, element: &Element<'_>) {
        let holds =
            |key| element.get(key).map_or(Holds::Unknown, |it| Holds::of_property(it.written));
        let mut add_attribute = |key, holds| {
            element.get(key).into_iter().for_each(|value| self.add_value(value, holds))
        };
        match element.name {
            "Image" | "ImageDim" | "DefaultMouseCursor" | "DefaultCursor" => {
                match (element.get("imageset"), element.get("image")) {
                    (Some(set), Some(image)) if !set.written.is_empty() => {
                        self.add_pair(set, image, Sureness::Certain)
                    }
                    (_, Some(_)) => add_attribute("image", Holds::Image),
                    (_, None) => add_attribute("name", Holds::Image),
                }
            }
            "Property" => add_attribute("value", holds("name")),
            "Section" => add_attribute("controlValue", {
                let is_name =
                    element.get("controlValue").is_some_and(|it| it.written.contains('/'));
                if is_name { holds("controlProperty") } else { Holds::Other }
            }),
            "PropertyDefinition" | "PropertyLinkDefinition" => {
                let by_type =
                    Some(holds("type")).filter(|it| matches!(it, Holds::Image | Holds::Font));
                add_attribute("initialValue", by_type.unwrap_or(holds("name")));
                let name = element.text_of("name").filter(|_| by_type == Some(Holds::Image));
                self.found.image_properties.extend(name);
            }
            "Affector" => self.animated = holds("property"),
            "KeyFrame" => {
                element.get("value").into_iter().for_each(|it| self.add_value(it, self.animated))
            }
            "Text" | "FontDim" => {
                add_attribute("string", Holds::Other);
                add_attribute("font", Holds::Font);
            }
            "DefaultFont" => add_attribute("name", Holds::Font),
            "WidgetLook" => self.found.widgets.extend(element.text_of("name")),
            "Window" | "Child" => {
                // In 0.7 a window's name is its whole path.
                let path = element.text_of("name").filter(|name| name.contains('/'));
                self.found.widgets.extend(element.text_of("type").into_iter().chain(path));
            }
            _ => {}
        }
    }
}

/// The CEGUI version that a file's root element shows.
fn format_of(element: &Element<'_>, root: Root) -> Option<Format> {
    let has_any = |keys: &[&str]| keys.iter().any(|key| element.has_exactly(key));
    match root {
        Root::Looknfeel if has_any(&["version"]) => Some(Format::V08),
        Root::Looknfeel => Some(Format::V07),
        _ if has_any(&["name", "imagefile"]) => Some(Format::V08),
        _ if has_any(&["Name", "Imagefile"]) => Some(Format::V07),
        _ => has_any(&["version"]).then_some(Format::V08),
    }
}
