//! Building the XML of one `WidgetLook`, with its elements in the order that the schema wants.

use super::area::{self, Area, WHOLE};
use super::pieces::Piece;
use crate::cegui::snippets::{frame_image, image_attributes};
use crate::imageset::{Format, Header};
use crate::xml::escape;

/// Greyer and a little translucent, which shows on light and on dark art.
const DISABLED_TINT: &str = "B4B4B4B4";

pub struct Look<'a> {
    set: &'a Header,
    /// The images that it draws.
    pub images: Vec<String>,
    definitions: Vec<String>,
    properties: Vec<String>,
    areas: Vec<String>,
    children: Vec<String>,
    sections: Vec<String>,
    states: Vec<String>,
}

/// A section, as a state draws it.
#[derive(Clone)]
pub enum Drawn {
    Plain(String),
    /// Tinted, for a disabled state that has no art of its own.
    Greyed(String),
    /// The section `Text`, in the colour of this property.
    Text(String),
}

impl<'a> Look<'a> {
    pub fn new(set: &'a Header) -> Self {
        let (images, definitions, properties, areas, children, sections, states) =
            Default::default();
        Self { set, images, definitions, properties, areas, children, sections, states }
    }

    /// Defines a property such as `HoverTextColour`, and gives the text in that colour.
    pub fn text_colour(&mut self, state: &str, colour: &str) -> Drawn {
        let name = format!("{state}TextColour");
        let kind = if self.set.format() == Format::V08 { r#" type="ColourRect""# } else { "" };
        self.definitions.push(format!(r#"<PropertyDefinition name="{name}"{kind} initialValue="{colour}" redrawOnWrite="true" />"#));
        Drawn::Text(name)
    }

    pub fn property(&mut self, name: &str, value: &str) {
        self.properties.push(property(name, value));
    }

    pub fn area(&mut self, name: &str, area: &Area) {
        self.areas.extend(element(
            "NamedArea",
            &format!(r#" name="{name}""#),
            area::to_xml(area, self.set),
        ));
    }

    /// `kind` is a type of this skin, and `name` is what CEGUI looks for between `__auto_` and `__`.
    pub fn child(&mut self, kind: &str, name: &str, area: &Area, properties: &[(&str, &str)]) {
        let attributes =
            format!(r#" type="{}/{kind}" nameSuffix="__auto_{name}__""#, escape(&self.set.name));
        let mut lines = area::to_xml(area, self.set);
        lines.extend(properties.iter().map(|(name, value)| property(name, value)));
        self.children.extend(element("Child", &attributes, lines));
    }

    /// A section with `piece` stretched over `area`.
    pub fn stretched(&mut self, section: &str, piece: &Piece, area: &Area) -> Drawn {
        self.art(section, piece, area, "Stretched")
    }

    /// A section with `piece` in `area`. A lone image has this formatting along both axes.
    pub fn art(&mut self, section: &str, piece: &Piece, area: &Area, formatting: &str) -> Drawn {
        self.images.extend(piece.parts.iter().map(|(_, name, _)| name.clone()));
        let (component, lines) = match piece.only_image() {
            Some(image) => {
                let image = format!("<Image {} />", image_attributes(self.set, image));
                ("ImageryComponent", vec![image, formats(formatting, formatting)])
            }
            None => (
                "FrameComponent",
                piece
                    .parts
                    .iter()
                    .map(|(place, name, _)| frame_image(self.set, *place, name))
                    .collect(),
            ),
        };
        self.section(section, component, area, lines)
    }

    /// The section `Text`, with the widget's own text.
    pub fn text(&mut self, area: &Area, horizontal: &str) {
        self.section("Text", "TextComponent", area, vec![formats("CentreAligned", horizontal)]);
    }

    /// A section with one character in the place of art, in the text colour of this `state`.
    pub fn character(&mut self, section: &str, character: char, area: &Area, state: &str) -> Drawn {
        let lines = vec![
            format!(r#"<Text string="{character}" />"#),
            format!(r#"<ColourProperty name="{state}TextColour" />"#),
            formats("CentreAligned", "CentreAligned"),
        ];
        self.section(section, "TextComponent", area, lines)
    }

    fn section(&mut self, name: &str, component: &str, area: &Area, lines: Vec<String>) -> Drawn {
        let is_implied = *area == WHOLE && self.set.format() == Format::V08;
        let area = if is_implied { Vec::new() } else { area::to_xml(area, self.set) };
        let component = element(component, "", [area, lines].concat());
        self.sections.extend(element("ImagerySection", &format!(r#" name="{name}""#), component));
        Drawn::Plain(name.into())
    }

    pub fn state<'d>(&mut self, name: &str, drawn: impl IntoIterator<Item = &'d Drawn>) {
        let sections = Vec::from_iter(drawn.into_iter().map(Drawn::to_xml));
        let start = format!(r#"<StateImagery name="{name}""#);
        match &sections[..] {
            [] => self.states.push(format!("{start} />")),
            [only] => self.states.push(format!("{start}><Layer>{only}</Layer></StateImagery>")),
            _ => {
                self.states.push(format!("{start}><Layer>"));
                self.states.extend(indented(sections));
                self.states.push("</Layer></StateImagery>".into());
            }
        }
    }

    /// The look with a comment before it, indented for a looknfeel.
    pub fn to_xml(&self, name: &str, comment: &str) -> String {
        let Self { definitions, properties, areas, children, sections, states, .. } = self;
        let lines = [definitions, properties, areas, children, sections, states]
            .into_iter()
            .flatten()
            .cloned()
            .collect();
        let look = element("WidgetLook", &format!(r#" name="{}""#, escape(name)), lines);
        indented([vec![format!("<!-- {comment} -->")], look].concat())
            .map(|line| line + "\n")
            .collect()
    }
}

impl Drawn {
    pub fn greyed(&self) -> Self {
        if let Self::Plain(section) = self { Self::Greyed(section.clone()) } else { self.clone() }
    }

    fn to_xml(&self) -> String {
        match self {
            Self::Plain(name) => format!(r#"<Section section="{name}" />"#),
            Self::Text(colour) => {
                format!(r#"<Section section="Text"><ColourProperty name="{colour}" /></Section>"#)
            }
            Self::Greyed(name) => {
                let corners = ["topLeft", "topRight", "bottomLeft", "bottomRight"]
                    .map(|it| format!(r#"{it}="{DISABLED_TINT}""#));
                format!(r#"<Section section="{name}"><Colours {} /></Section>"#, corners.join(" "))
            }
        }
    }
}

fn property(name: &str, value: &str) -> String {
    format!(r#"<Property name="{name}" value="{}" />"#, escape(value))
}

fn formats(vertical: &str, horizontal: &str) -> String {
    format!(r#"<VertFormat type="{vertical}" /><HorzFormat type="{horizontal}" />"#)
}

fn element(name: &str, attributes: &str, inner: Vec<String>) -> Vec<String> {
    [vec![format!("<{name}{attributes}>")], indented(inner).collect(), vec![format!("</{name}>")]]
        .concat()
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}
