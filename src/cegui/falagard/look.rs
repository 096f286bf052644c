//! A widget's look: its properties, areas, child widgets, sections and states.

use super::area::{Area, Dimension};
use super::colours::ColourSource;
use super::imagery::{Formatting, Imagery, Section, Setting};
use crate::base::FileError;
use crate::cegui::element::{Element, Location};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug)]
pub struct Look {
    pub name: String,
    pub inherits: Option<String>,
    pub location: Location,
    /// The properties that it defines, with their initial values.
    pub definitions: Vec<Property>,
    pub links: Vec<Link>,
    /// The values that it sets.
    pub properties: Vec<Property>,
    pub areas: FxHashMap<String, Area>,
    pub children: Vec<Child>,
    pub sections: FxHashMap<String, Section>,
    pub states: FxHashMap<String, State>,
}

#[derive(Clone, Debug)]
pub struct Property {
    pub name: String,
    pub value: String,
}

/// A property that stands for properties of other widgets.
#[derive(Clone, Debug)]
pub struct Link {
    pub initial: Property,
    /// Each is a widget, or `None` for this one, and its property.
    pub targets: Vec<(Option<String>, String)>,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub struct Child {
    pub name: String,
    pub widget_type: String,
    pub renderer: Option<String>,
    pub look: Option<String>,
    pub area: Area,
    pub alignment: [Formatting; 2],
    pub properties: Vec<Property>,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub struct State {
    /// Those of all layers, from the lowest.
    pub sections: Vec<SectionUse>,
    pub is_clipped: bool,
}

#[derive(Clone, Debug)]
pub struct SectionUse {
    pub look: String,
    pub section: String,
    pub colours: ColourSource,
    /// It is drawn only if this property is true, or has `control_value`.
    pub control_property: Option<String>,
    pub control_value: Option<String>,
    pub control_widget: Option<String>,
    pub location: Location,
}

/// The looks in a looknfeel's root element.
pub fn read_looks(root: Element) -> Result<Vec<Look>, FileError> {
    root.all("WidgetLook").map(Look::read).collect()
}

impl Look {
    fn read(element: Element) -> Result<Self, FileError> {
        let name = element.required("name")?;
        Ok(Self {
            inherits: element.owned("inherits"),
            location: element.location(),
            definitions: properties(element, "PropertyDefinition", "initialValue")?,
            links: element
                .all("PropertyLinkDefinition")
                .map(Link::read)
                .collect::<Result<_, _>>()?,
            properties: properties(element, "Property", "value")?,
            areas: by_name(element, "NamedArea", |it| Area::read(it, &name))?,
            children: element
                .all("Child")
                .map(|it| Child::read(it, &name))
                .collect::<Result<_, _>>()?,
            sections: by_name(element, "ImagerySection", |it| Section::read(it, &name))?,
            states: by_name(element, "StateImagery", |it| State::read(it, &name))?,
            name,
        })
    }

    /// Every text in it that may name an image or a font, or be shown.
    pub fn words(&self) -> Vec<&str> {
        let of_children = self.children.iter().flat_map(|child| &child.properties);
        let of_links = self.links.iter().map(|link| &link.initial);
        let properties =
            self.definitions.iter().chain(&self.properties).chain(of_links).chain(of_children);
        let mut words = Vec::from_iter(properties.map(|property| &property.value));
        let mut areas =
            Vec::from_iter(self.areas.values().chain(self.children.iter().map(|it| &it.area)));
        for component in self.sections.values().flat_map(|section| &section.components) {
            areas.push(&component.area);
            match &component.imagery {
                Imagery::Frame(parts) => {
                    words.extend(parts.iter().flatten().map(|(it, _)| &it.name))
                }
                Imagery::Image(image, _) => words.extend(image.iter().map(|it| &it.name)),
                Imagery::Text(text) => {
                    words.extend([&text.text, &text.font].into_iter().filter_map(Setting::fixed))
                }
            }
        }
        for dimension in areas.into_iter().flat_map(Area::dimensions) {
            match dimension {
                Dimension::Image(image, ..) => words.push(&image.name),
                Dimension::Font { font, .. } => words.extend(font),
                _ => {}
            }
        }
        words.into_iter().map(String::as_str).collect()
    }
}

impl Link {
    fn read(element: Element) -> Result<Self, FileError> {
        let initial = property(element, "initialValue")?;
        let target = |it: Element, key| {
            let (widget, property) = (it.owned("widget"), it.owned(key));
            (widget.is_some() || property.is_some())
                .then(|| (widget, property.unwrap_or_else(|| initial.name.clone())))
        };
        let more = element.all("PropertyLinkTarget").filter_map(|it| target(it, "property"));
        let targets = target(element, "targetProperty").into_iter().chain(more).collect();
        Ok(Self { initial, targets, location: element.location() })
    }
}

impl Child {
    fn read(element: Element, look: &str) -> Result<Self, FileError> {
        let aligned = |name| {
            Formatting::read(element.first(name).and_then(|it| it.get("type")).unwrap_or_default())
        };
        Ok(Self {
            name: element.owned("nameSuffix").unwrap_or_default(),
            widget_type: element.required("type")?,
            renderer: element.owned("renderer"),
            look: element.owned("look"),
            area: Area::read(element, look)?,
            alignment: ["HorzAlignment", "VertAlignment"].map(aligned),
            properties: properties(element, "Property", "value")?,
            location: element.location(),
        })
    }
}

impl State {
    fn read(element: Element, look: &str) -> Result<Self, FileError> {
        let layers =
            element.all("Layer").map(|layer| Ok((layer.number("priority")? as i64, layer)));
        let mut layers = layers.collect::<Result<Vec<_>, FileError>>()?;
        layers.sort_by_key(|(priority, _)| *priority);
        let read_use = |it: Element| {
            Ok(SectionUse {
                look: it.get("look").unwrap_or(look).to_owned(),
                section: it.required("section")?,
                colours: ColourSource::read(it),
                control_property: it.owned("controlProperty"),
                control_value: it.owned("controlValue"),
                control_widget: it.owned("controlWidget"),
                location: it.location(),
            })
        };
        let sections = layers.into_iter().flat_map(|(_, layer)| layer.all("Section"));
        Ok(Self {
            sections: sections.map(read_use).collect::<Result<_, FileError>>()?,
            is_clipped: !matches!(element.get("clipped"), Some("false" | "False" | "0")),
        })
    }
}

fn property(element: Element, value_key: &str) -> Result<Property, FileError> {
    Ok(Property {
        name: element.required("name")?,
        value: element.owned(value_key).unwrap_or_default(),
    })
}

fn properties(parent: Element, kind: &str, value_key: &str) -> Result<Vec<Property>, FileError> {
    parent.all(kind).map(|element| property(element, value_key)).collect()
}

fn by_name<T>(
    parent: Element,
    kind: &str,
    read: impl Fn(Element) -> Result<T, FileError>,
) -> Result<FxHashMap<String, T>, FileError> {
    parent.all(kind).map(|element| Ok((element.required("name")?, read(element)?))).collect()
}
