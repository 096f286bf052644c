//! What the target CEGUI would refuse or silently drop, and what merely looks wrong.

use super::fields::number;
use super::fix::Fix;
use super::format::{Element, Format, Key};
use super::layout::Lines;
use super::locate::{Located, Spelling};
use super::model::{AutoScale, Header, Image, Imageset};
use super::names::{self, FreeNames, NameFault};
use super::tag::Tag;
use super::write::Rendered;
use crate::base::files::file_name;
use crate::geometry::Rect;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// CEGUI refuses the file or silently drops something.
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub severity: Severity,
    pub line: usize,
    /// An index into [`Imageset::images`]; `None` for the set itself.
    pub image: Option<usize>,
    pub problem: String,
    pub remedy: String,
    pub fix: Option<Fix>,
}

/// What is known of a set's texture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextureState {
    pub located: Option<Located>,
    pub bounds: Option<Rect>,
    /// Why a texture that was located did not open.
    pub failure: Option<String>,
}

enum Remedy {
    Safe(Fix),
    Advice(&'static str),
}

/// `rendered` is the set's text, which gives the lines.
pub fn check(set: &Imageset, rendered: &Rendered, texture: &TextureState) -> Vec<Finding> {
    let mut checker = Checker {
        format: set.header.format,
        lines: Lines::of(&rendered.text),
        findings: Vec::new(),
        image: None,
        subject: "the set".into(),
        tag_start: rendered.root_tag.start,
    };
    let root = Tag::new(&rendered.text[rendered.root_tag.clone()]);
    checker.attributes(&root, Element::Set);
    checker.header(&set.header, &root);
    checker.texture(&set.header, texture);
    if set.images.is_empty() {
        let remedy = Remedy::Advice("Add an image");
        checker.report(
            Severity::Warning,
            0,
            "has no images, which CEGUI's schema rejects".into(),
            remedy,
        );
    }

    let mut free_names = FreeNames::among(&set.images);
    let mut first_lines = HashMap::with_capacity(set.images.len());
    for (index, (image, span)) in set.images.iter().zip(&rendered.image_tags).enumerate() {
        (checker.image, checker.subject, checker.tag_start) =
            (Some(index), format!("\"{}\"", image.name), span.start);
        checker.attributes(&Tag::new(&rendered.text[span.clone()]), Element::Image);
        let (first, line) = *first_lines
            .entry(&*image.name)
            .or_insert_with(|| (index, checker.lines.number_at(span.start)));
        checker.name(&image.name, (first != index).then_some(line), &mut free_names);
        checker.rect(image, texture.bounds);
    }
    checker.findings
}

struct Checker {
    format: Format,
    lines: Lines,
    findings: Vec<Finding>,
    image: Option<usize>,
    subject: String,
    tag_start: usize,
}

impl Checker {
    fn report(
        &mut self,
        severity: Severity,
        offset_in_tag: usize,
        predicate: String,
        remedy: Remedy,
    ) {
        let (remedy, fix) = match remedy {
            Remedy::Safe(fix) => (fix.to_string(), Some(fix)),
            Remedy::Advice(advice) => (advice.to_owned(), None),
        };
        self.findings.push(Finding {
            severity,
            line: self.lines.number_at(self.tag_start + offset_in_tag),
            image: self.image,
            problem: format!("{} {predicate}", self.subject),
            remedy,
            fix,
        });
    }

    fn set(&self, key: Key, value: impl ToString) -> Remedy {
        Remedy::Safe(Fix::Set { key: key.spelled(self.format), value: value.to_string() })
    }

    fn attributes(&mut self, tag: &Tag, element: Element) {
        let format = self.format;
        for attribute in tag.attributes() {
            let Some(key) = Key::meant_by(attribute.key, element.keys()) else { continue };
            let (written, spelled, at) = (attribute.key, key.spelled(format), attribute.key_start);
            let remove = || Remedy::Safe(Fix::Remove { key: written.into() });
            if !element.holds(key, format) {
                if key != Key::Version {
                    let remedy = Remedy::Advice("Convert the set to 0.8, or remove it");
                    self.report(
                        Severity::Error,
                        at,
                        format!("has {written}, which {format} ignores here"),
                        remedy,
                    );
                }
            } else if written != spelled {
                let loss = match key {
                    Key::XOffset | Key::YOffset => ", so its offset or hot spot is lost",
                    _ => "",
                };
                let respell = || Remedy::Safe(Fix::Respell { from: written.into(), to: spelled });
                let remedy = if tag.get(spelled).is_some() { remove() } else { respell() };
                self.report(
                    Severity::Error,
                    at,
                    format!("has {written}, which {format} ignores{loss}"),
                    remedy,
                );
            } else if let Some((severity, effect, remedy)) =
                self.fault_of_value(key, &attribute.value)
            {
                let predicate =
                    format!("has {written}=\"{}\", which {format} {effect}", attribute.value);
                self.report(severity, at, predicate, remedy);
            }
        }
    }

    fn fault_of_value(&self, key: Key, value: &str) -> Option<(Severity, &'static str, Remedy)> {
        let is_old = self.format == Format::V07;
        if key == Key::AutoScaled && AutoScale::read(value, self.format).is_none() {
            let meant = AutoScale::meant_by(value, self.format);
            let (severity, effect) = match value {
                _ if is_old => (Severity::Error, "refuses"),
                "" | "0" => (Severity::Warning, "reads as off, though its schema rejects it"),
                _ => (Severity::Error, "silently reads as off"),
            };
            return Some((severity, effect, self.set(key, meant.word())));
        }
        if !key.is_number() || value.trim().parse::<i32>().is_ok() {
            return None;
        }
        let is_decimal =
            value.trim().parse::<f32>().is_ok_and(|decimal| decimal.abs() < i32::MAX as f32);
        Some(match (is_decimal, is_old) {
            (true, true) => {
                (Severity::Warning, "cuts to a whole number", self.set(key, number(value)))
            }
            (true, false) => {
                (Severity::Error, "refuses, as it is a decimal", self.set(key, number(value)))
            }
            (false, _) => {
                (Severity::Error, "can't read as a number", Remedy::Advice("Write a whole number"))
            }
        })
    }

    fn header(&mut self, header: &Header, tag: &Tag) {
        let format = self.format;
        if format == Format::V08 && tag.get(Key::Version.spelled(format)).as_deref() != Some("2") {
            let predicate = format!("lacks version=\"2\", so {format} refuses it");
            self.report(Severity::Error, 0, predicate, self.set(Key::Version, 2));
        }
        if header.name.is_empty() {
            self.report(Severity::Error, 0, "has no name".into(), Remedy::Advice("Name the set"));
        } else if names::fault(&header.name, format) == Some(NameFault::WhiteSpace) {
            let predicate = format!("has a space in its name, so {format} can't refer to it");
            self.report(
                Severity::Error,
                0,
                predicate,
                self.set(Key::Name, without_spaces(&header.name)),
            );
        }
    }

    fn texture(&mut self, header: &Header, texture: &TextureState) {
        let written = &header.imagefile;
        if written.is_empty() {
            return self.report(
                Severity::Error,
                0,
                "names no texture".into(),
                Remedy::Advice("Choose its texture"),
            );
        }
        let Some(located) = &texture.located else {
            let remedy = Remedy::Advice("Put the texture beside the imageset, or correct the path");
            return self.report(
                Severity::Warning,
                0,
                format!("names the texture \"{written}\", which is missing"),
                remedy,
            );
        };
        match &located.spelling {
            Spelling::Exact => {}
            Spelling::Wrong { right } => {
                let predicate = format!("spells its texture \"{written}\", which fails on Linux");
                self.report(Severity::Warning, 0, predicate, self.set(Key::Imagefile, right));
            }
            Spelling::OtherFolder => {
                let found = file_name(&located.path);
                let predicate = format!(
                    "names the texture \"{written}\", but {found} was found in another folder"
                );
                let remedy = Remedy::Advice(
                    "Correct the path, unless the game's resource group has that folder",
                );
                self.report(Severity::Warning, 0, predicate, remedy);
            }
        }
        if let Some(failure) = &texture.failure {
            let predicate = format!("has a texture that doesn't open ({failure})");
            self.report(Severity::Warning, 0, predicate, Remedy::Advice("Replace the texture"));
        }
    }

    fn name(&mut self, name: &str, first_line: Option<usize>, free_names: &mut FreeNames) {
        let format = self.format;
        let predicate = match (names::fault(name, format), first_line) {
            (Some(NameFault::Empty), _) => "has no name".to_owned(),
            (Some(NameFault::WhiteSpace), _) => {
                format!("has a space in its name, so {format} can't refer to it")
            }
            (Some(NameFault::Reserved), _) => {
                format!("has the name that {format} keeps for the whole texture")
            }
            (Some(_), _) => "has a character in its name that XML can't hold".to_owned(),
            (None, Some(line)) if format == Format::V07 => {
                format!("repeats the name on line {line}, so {format} refuses the file")
            }
            (None, Some(line)) => {
                format!("repeats the name on line {line}, so {format} drops this image")
            }
            (None, None) => return,
        };
        // A font refers to its space by that very name, so only its author can rename it.
        let remedy = match format {
            _ if name.trim().is_empty() => {
                Remedy::Advice("Give it a name, also wherever it is used")
            }
            Format::V07 => {
                self.set(Key::Name, free_names.take(&without_spaces(&names::storable(name))))
            }
            Format::V08 => self.set(Key::Name, free_names.take(&names::storable(name))),
        };
        self.report(Severity::Error, 0, predicate, remedy);
    }

    fn rect(&mut self, image: &Image, texture: Option<Rect>) {
        let Rect { x, y, width, height } = image.rect;
        let is_past = |texture: Rect| !texture.encloses(image.rect) && !image.has_own_texture();
        if image.rect.is_empty() {
            let remedy = Remedy::Advice("Give it a size, or delete it if nothing uses it");
            self.report(Severity::Warning, 0, format!("is empty: {width}×{height}"), remedy);
        } else if x < 0 || y < 0 || texture.is_some_and(is_past) {
            let remedy = Remedy::Advice("Move or shrink it");
            self.report(
                Severity::Warning,
                0,
                "reaches past the edge of the texture".into(),
                remedy,
            );
        }
    }
}

fn without_spaces(name: &str) -> String {
    name.replace([' ', '\t', '\r', '\n'], "_")
}
