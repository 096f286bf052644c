//! Reading one of CEGUI's XML files for what it defines and what it refers to.

use super::mention::{FontSource, Mention, Named, Sureness};
use super::quoting::Quoting;
use super::value::{Holds, Value};
use crate::base::language::{t, tr};
use crate::imageset::Format;
use crate::xml::{BYTE_ORDER_MARK, Lines};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use std::sync::Arc;

/// A file is known by its root element, since games give them all sorts of endings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    Imageset,
    Looknfeel,
    Layout,
    Scheme,
    Font,
    Animations,
    Config,
}

impl Root {
    pub fn named(element: &str) -> Option<Self> {
        Some(match element {
            "Imageset" => Self::Imageset,
            "Falagard" => Self::Looknfeel,
            "GUILayout" => Self::Layout,
            "GUIScheme" => Self::Scheme,
            "Font" | "Fonts" => Self::Font,
            "Animations" | "AnimationDefinition" => Self::Animations,
            "CEGUIConfig" => Self::Config,
            _ => return None,
        })
    }
}

#[derive(Debug)]
pub struct SetNames {
    pub name: Box<str>,
    pub format: Format,
    pub images: Vec<Box<str>>,
    /// Of the root element.
    pub offset: usize,
}

#[derive(Debug, Default)]
pub struct Contents {
    pub mentions: Vec<Mention>,
    pub set: Option<SetNames>,
    /// Widget types and looks, whose names look like those of images.
    pub widgets: Vec<Box<str>>,
    /// The properties that a looknfeel defines to hold images.
    pub image_properties: Vec<Box<str>>,
    /// The names under which a scheme or a script loads whole pictures.
    pub pictures: Vec<Box<str>>,
}

struct Element<'a> {
    name: &'a str,
    attributes: Vec<(&'a str, Value<'a>)>,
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

struct Scan {
    root: Root,
    found: Contents,
    /// For each open element, the widget, look or animation that it is in.
    owners: Vec<Option<Arc<str>>>,
    /// The name of the `Property` element that is being read.
    property: Option<Box<str>>,
    /// What the animated property holds.
    animated: Holds,
    font: Option<Arc<FontSource>>,
    /// A property whose value is its text, and where that starts.
    open_property: Option<(Holds, usize)>,
}

/// The error names the line and the cause.
pub fn read(text: &str, root: Root) -> Result<Contents, String> {
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    let (base, mut reader) = (text.len() - body.len(), Reader::from_str(body));
    let broken = |offset, cause: &dyn std::fmt::Display| {
        tr!("line {}: the XML is broken ({cause})", Lines::of(text).number_at(offset), cause)
    };
    let mut scan = Scan {
        root,
        found: Contents::default(),
        owners: Vec::new(),
        property: None,
        animated: Holds::Unknown,
        font: None,
        open_property: None,
    };
    loop {
        let start = base + reader.buffer_position() as usize;
        let event = reader.read_event();
        let event = event.map_err(|it| broken(base + reader.error_position() as usize, &it))?;
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                let element = element_of(tag, text).map_err(|cause| broken(start, &cause))?;
                let is_open = matches!(event, Event::Start(_));
                scan.enter(
                    &element,
                    start,
                    is_open.then(|| base + reader.buffer_position() as usize),
                );
            }
            Event::End(_) => scan.leave(text, start),
            Event::Eof if scan.owners.is_empty() => return Ok(scan.found),
            Event::Eof => return Err(broken(start, &t("it is cut off"))),
            _ => {}
        }
    }
}

fn element_of<'a>(tag: &'a BytesStart<'_>, text: &'a str) -> quick_xml::Result<Element<'a>> {
    let mut attributes = Vec::with_capacity(8);
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        let start = attribute.value.as_ptr() as usize - text.as_ptr() as usize;
        let quoting = Quoting::Attribute(text.as_bytes()[start - 1].into());
        let written = &text[start..start + attribute.value.len()];
        attributes.push((attribute.key.0, Value { written, start, quoting }));
    }
    Ok(Element { name: tag.name().0, attributes })
}

impl Scan {
    /// `content` is where that starts, if the element has any.
    fn enter(&mut self, element: &Element<'_>, offset: usize, content: Option<usize>) {
        let own_name = match (self.root, element.name) {
            (Root::Layout, "Window") => element.text_of("name").or_else(|| element.text_of("type")),
            (_, "WidgetLook" | "AnimationDefinition") | (Root::Font, "Font") => {
                element.text_of("name")
            }
            _ => None,
        };
        self.owners.push(own_name.map(Arc::from).or_else(|| self.owners.last()?.clone()));
        self.property = (element.name == "Property").then(|| element.text_of("name")).flatten();
        match self.root {
            Root::Imageset => self.in_imageset(element, offset),
            Root::Scheme => self.in_scheme(element),
            Root::Font => self.in_font(element),
            Root::Looknfeel | Root::Layout | Root::Animations | Root::Config => {
                self.in_widgets(element, content)
            }
        }
        if content.is_none() {
            self.owners.pop();
        }
    }

    fn leave(&mut self, text: &str, end: usize) {
        if let Some((holds, start)) = self.open_property.take() {
            let content = Value { written: &text[start..end], start, quoting: Quoting::Text };
            let after_comments = content
                .written
                .split("<!--")
                .skip(1)
                .filter_map(|it| Some(it.split_once("-->")?.1));
            let parts = content.written.split("<!--").take(1).chain(after_comments);
            let trimmed = parts
                .map(str::trim_ascii)
                .find(|it| !it.is_empty())
                .unwrap_or(&content.written[..0]);
            let value =
                match trimmed.strip_prefix("<![CDATA[").and_then(|it| it.strip_suffix("]]>")) {
                    Some(data) => Value { quoting: Quoting::Verbatim(']'), ..content.part(data) },
                    None => content.part(trimmed),
                };
            self.add_value(value, holds);
        }
        self.owners.pop();
    }

    fn add(&mut self, mentions: impl IntoIterator<Item = Mention>) {
        let owner = self.owners.last().and_then(Option::as_ref);
        let owned = |mention| Mention { owner: owner.cloned(), ..mention };
        self.found.mentions.extend(mentions.into_iter().map(owned));
    }

    fn add_named(&mut self, named: Option<Named>) {
        self.add(named.map(Mention::certain));
    }

    fn add_value(&mut self, value: Value<'_>, holds: Holds) {
        let before = self.found.mentions.len();
        self.add(value.tags());
        if self.found.mentions.len() == before {
            let property = || self.property.clone().filter(|_| holds == Holds::Unknown);
            self.add(
                value
                    .whole(holds, Sureness::Likely)
                    .map(|it| Mention { property: property(), ..it }),
            );
        }
    }

    fn in_imageset(&mut self, element: &Element<'_>, offset: usize) {
        let name = || element.text_of("name").unwrap_or_default();
        match (element.name, &mut self.found.set) {
            ("Imageset", None) => {
                let speaks = |keys: [&str; 2]| keys.iter().any(|key| element.has_exactly(key));
                let is_old = speaks(["Name", "Imagefile"]) && !speaks(["name", "imagefile"]);
                let format = if is_old { Format::V07 } else { Format::V08 };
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
                let name = name.map(|name| name.text).or_else(|| element.text_of("filename"));
                self.found.pictures.extend(name);
            }
            "Font" => self.add_named(name.map(Named::Font)),
            "FalagardMapping" | "WindowAlias" => {
                let keys = ["windowType", "lookNFeel", "alias", "target"];
                self.found.widgets.extend(keys.into_iter().filter_map(|key| element.text_of(key)));
            }
            _ => {}
        }
    }

    fn in_font(&mut self, element: &Element<'_>) {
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
                let glyph = self.font.clone().zip(element.get("image"));
                self.add_named(
                    glyph.map(|(from, image)| Named::Glyph { from, image: image.word() }),
                );
            }
            _ => {}
        }
    }

    fn in_widgets(&mut self, element: &Element<'_>, content: Option<usize>) {
        let holds =
            |key| element.get(key).map_or(Holds::Unknown, |it| Holds::of_property(it.written));
        let mut add_attribute = |key, holds| {
            element.get(key).into_iter().for_each(|value| self.add_value(value, holds))
        };
        match element.name {
            "Image" | "ImageDim" | "DefaultMouseCursor" | "DefaultCursor" => {
                match (element.get("imageset"), element.get("image")) {
                    (Some(set), Some(image)) if !set.written.is_empty() => {
                        self.add_named(Some(Named::Pair { set: set.word(), image: image.word() }))
                    }
                    (_, Some(_)) => add_attribute("image", Holds::Image),
                    (_, None) => add_attribute("name", Holds::Image),
                }
            }
            "Property" if element.get("value").is_some() => add_attribute("value", holds("name")),
            "Property" => self.open_property = content.map(|start| (holds("name"), start)),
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
            "Window" | "Child" => self.found.widgets.extend(element.text_of("type")),
            _ => {}
        }
    }
}
