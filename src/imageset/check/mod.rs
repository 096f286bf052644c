//! What the target CEGUI would refuse or silently drop, and what merely looks wrong.

mod attributes;
mod text;

use super::fix::Fix;
use super::format::{Element, Format, Key};
use super::groups;
use super::locate::{Spelling, TextureState};
use super::model::{AutoScale, Header, Image, Imageset, Scaling};
use super::names::{self, FreeNames, NameFault};
use super::write::Rendered;
use crate::base::files::file_name;
use crate::base::language::{mark, t, tr};
use crate::geometry::Rect;
use crate::texture::FileKind;
use crate::xml::{LineIndex, Tag};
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
    /// A repack fixes it, which changes the texture and so is no safe fix.
    pub wants_repack: bool,
}

enum Remedy {
    Safe(Fix),
    Advice(&'static str),
    Repack,
}

/// `rendered` is the set's text, which gives the lines.
pub fn check(set: &Imageset, rendered: &Rendered, texture: &TextureState) -> Vec<Finding> {
    let mut checker = Checker {
        format: set.header.format,
        lines: LineIndex::of(&rendered.text),
        findings: Vec::new(),
        image: None,
        subject: String::new(),
        tag_start: 0,
        is_svg: set.header.is_svg(),
        overridden: overridden(set),
    };
    checker.encoding(&set.header, &rendered.text);
    checker.syntax(set, rendered);
    checker.elements(&rendered.text);
    checker.set_subject(t("the set"), rendered.root_tag.start);
    let root = Tag::new(&rendered.text[rendered.root_tag.clone()]);
    checker.attributes(&root, Element::Set);
    checker.header(&set.header, &root);
    let mut inherited = set.header.scaling;
    inherited.mode.take_if(|_| checker.overridden.contains(&Key::AutoScaled));
    inherited.native_width.take_if(|_| checker.overridden.contains(&Key::NativeHorzRes));
    inherited.native_height.take_if(|_| checker.overridden.contains(&Key::NativeVertRes));
    checker.scaling(inherited, Scaling::default());
    checker.texture(&set.header, texture);
    checker.packing(set);
    if set.images.is_empty() {
        let remedy = Remedy::Advice(t("Add an image"));
        checker.report(
            Severity::Warning,
            0,
            t("the set has no images, which CEGUI's schema rejects").into(),
            remedy,
        );
    }

    let mut free_names = FreeNames::among(&set.images);
    let mut first_lines = HashMap::with_capacity(set.images.len());
    for (index, (image, span)) in set.images.iter().zip(&rendered.image_tags).enumerate() {
        checker.set_subject_to_image(set, index, span.start);
        checker.attributes(&Tag::new(&rendered.text[span.clone()]), Element::Image);
        let (first, line) = *first_lines
            .entry(&*image.name)
            .or_insert_with(|| (index, checker.lines.number_at(span.start)));
        checker.name(&image.name, (first != index).then_some(line), &mut free_names);
        checker.rect(image, texture.bounds);
        checker.scaling(image.scaling, set.header.scaling);
    }
    checker.findings.sort_by_key(|finding| finding.line);
    checker.findings
}

struct Checker {
    format: Format,
    lines: LineIndex,
    findings: Vec<Finding>,
    image: Option<usize>,
    /// What is being checked: "the file", "the set", or an image's name in quotes.
    subject: String,
    tag_start: usize,
    is_svg: bool,
    overridden: Vec<Key>,
}

/// The set's scaling attributes that no image inherits, as each has its own.
fn overridden(set: &Imageset) -> Vec<Key> {
    let all_have = |has: fn(Scaling) -> bool| {
        !set.images.is_empty() && set.images.iter().all(|image| has(image.scaling))
    };
    let keys = [
        (Key::AutoScaled, all_have(|own| own.mode.is_some())),
        (Key::NativeHorzRes, all_have(|own| own.native_width.is_some())),
        (Key::NativeVertRes, all_have(|own| own.native_height.is_some())),
    ];
    keys.into_iter().filter_map(|(key, is_overridden)| is_overridden.then_some(key)).collect()
}

impl Checker {
    fn set_subject(&mut self, subject: &str, tag_start: usize) {
        (self.image, self.subject, self.tag_start) = (None, subject.into(), tag_start);
    }

    fn set_subject_to_image(&mut self, set: &Imageset, index: usize, tag_start: usize) {
        self.set_subject(&format!("\"{}\"", set.images[index].name), tag_start);
        self.image = Some(index);
    }

    fn report(
        &mut self,
        severity: Severity,
        offset_in_tag: usize,
        problem: String,
        remedy: Remedy,
    ) {
        let wants_repack = matches!(remedy, Remedy::Repack);
        let (remedy, fix) = match remedy {
            Remedy::Safe(fix) => (fix.to_string(), Some(fix)),
            Remedy::Advice(advice) => (advice.to_owned(), None),
            Remedy::Repack => (t("Repack the set").to_owned(), None),
        };
        self.findings.push(Finding {
            severity,
            line: self.lines.number_at(self.tag_start + offset_in_tag),
            image: self.image,
            problem,
            remedy,
            fix,
            wants_repack,
        });
    }

    fn set(&self, key: Key, value: impl ToString) -> Remedy {
        Remedy::Safe(Fix::Set { key: key.spelled(self.format), value: value.to_string() })
    }

    fn header(&mut self, header: &Header, tag: &Tag) {
        let format = self.format;
        if format == Format::V08 && tag.get(Key::Version.spelled(format)).as_deref() != Some("2") {
            let problem = tr!("the set lacks version=\"2\", so {format} refuses it", format);
            self.report(Severity::Error, 0, problem, self.set(Key::Version, 2));
        }
        if header.name.is_empty() {
            self.no_name(t("Name the set"));
        } else if names::fault(&header.name, format) == Some(NameFault::WhiteSpace) {
            let problem = tr!(
                "{subject} has a space in its name, so {format} can't refer to it",
                format,
                subject = self.subject
            );
            self.report(
                Severity::Error,
                0,
                problem,
                self.set(Key::Name, names::made_fit(&header.name, format)),
            );
        } else if names::fault(&header.name, format) == Some(NameFault::TooLong) {
            self.too_long_a_name();
        }
    }

    /// 0.8 loads it all the same, as `Set/` or `/Image`.
    fn no_name(&mut self, advice: &'static str) {
        let severity = match self.format {
            Format::V07 => Severity::Error,
            Format::V08 => Severity::Warning,
        };
        self.report(
            severity,
            0,
            tr!("{subject} has no name", subject = self.subject),
            Remedy::Advice(advice),
        );
    }

    fn too_long_a_name(&mut self) {
        let problem = tr!(
            "{subject} has a name too long for {} to refer to",
            self.format,
            subject = self.subject
        );
        self.report(Severity::Error, 0, problem, Remedy::Advice(t("Keep it to 127 bytes")));
    }

    fn scaling(&mut self, own: Scaling, inherited: Scaling) {
        let mode = own.mode.or(inherited.mode).unwrap_or_default();
        let sides = [
            (own.native_width, inherited.native_width, AutoScale::Vertical),
            (own.native_height, inherited.native_height, AutoScale::Horizontal),
        ];
        let is_faulty = sides.into_iter().any(|(side, inherited, mode_without_it)| {
            let is_used = mode != AutoScale::Off && mode != mode_without_it;
            let is_said_here = side.is_some() || own.mode.is_some();
            is_used && is_said_here && side.or(inherited).is_some_and(|length| length <= 0)
        });
        if is_faulty {
            let problem = tr!(
                "{subject} has a native size of zero or less, which CEGUI divides by when it scales",
                subject = self.subject
            );
            let remedy = Remedy::Advice(t("Write the resolution that the texture was made for"));
            self.report(Severity::Error, 0, problem, remedy);
        }
    }

    fn texture(&mut self, header: &Header, texture: &TextureState) {
        let written = &header.imagefile;
        if written.is_empty() {
            return self.report(
                Severity::Error,
                0,
                t("the set names no texture").into(),
                Remedy::Advice(t("Choose its texture")),
            );
        }
        if texture.is_unwritten {
            return;
        }
        let Some(located) = &texture.located else {
            let remedy =
                Remedy::Advice(t("Put the texture beside the imageset, or correct the path"));
            return self.report(
                Severity::Warning,
                0,
                tr!("the set names the texture \"{written}\", which is missing", written),
                remedy,
            );
        };
        match &located.spelling {
            Spelling::Exact => {}
            Spelling::Wrong { right } => {
                let problem =
                    tr!("the set spells its texture \"{written}\", which fails on Linux", written);
                self.report(Severity::Warning, 0, problem, self.set(Key::Imagefile, right));
            }
            Spelling::OtherFolder => {
                let found = file_name(&located.path);
                let problem = tr!(
                    "the set names the texture \"{written}\", but {found} was found in another folder",
                    written,
                    found
                );
                let remedy = Remedy::Advice(t(
                    "Correct the path, unless the game's resource group has that folder",
                ));
                self.report(Severity::Warning, 0, problem, remedy);
            }
        }
        if let Some(failure) = &texture.failure {
            let problem = tr!("the set has a texture that doesn't open ({failure})", failure);
            self.report(Severity::Warning, 0, problem, Remedy::Advice(t("Replace the texture")));
        } else if let Some(fault) = texture.kind.and_then(FileKind::fault_in_silly) {
            let remedy =
                Remedy::Advice(t("Save it as an RGBA PNG, unless the game has another codec"));
            self.report(
                Severity::Warning,
                0,
                tr!("the set has a texture that is {fault}", fault),
                remedy,
            );
        }
    }

    /// One finding for each kind, however many images have it.
    fn packing(&mut self, set: &Imageset) {
        if let Some(Image { name, .. }) = set.images.iter().find(|image| image.turn.is_some()) {
            let problem =
                tr!("the set has images that CEGUI draws turned, such as \"{name}\"", name);
            self.report(Severity::Warning, 0, problem, Remedy::Repack);
        }
        if let Some(Image { name, .. }) = set.images.iter().find(|image| image.channel.is_some()) {
            let problem = tr!(
                "the set has images in one channel each, such as \"{name}\", and CEGUI draws all four",
                name
            );
            self.report(Severity::Warning, 0, problem, Remedy::Repack);
        }
        if set.header.extras.is_premultiplied {
            let problem =
                t("the set has premultiplied alpha, so CEGUI draws its soft edges too dark");
            self.report(Severity::Warning, 0, problem.into(), Remedy::Repack);
        }
        let mode = |image: &Image| image.scaling.mode.or(set.header.scaling.mode);
        let is_scaled = |image: &Image| mode(image).unwrap_or_default() != AutoScale::Off;
        if !self.is_svg
            && set.images.iter().any(is_scaled)
            && let Some(pair) = groups::first_touching(&Vec::from_iter(&set.images))
        {
            let [a, b] = pair.map(|at| &set.images[at].name);
            let problem = tr!(
                "the set is auto-scaled, so images that touch bleed into each other, such as \"{a}\" and \"{b}\"",
                a,
                b
            );
            self.report(Severity::Warning, 0, problem, Remedy::Repack);
        }
    }

    fn name(&mut self, name: &str, first_line: Option<usize>, free_names: &mut FreeNames) {
        const NAME_IT: &str = mark("Give it a name, also wherever it is used");
        let format = self.format;
        let problem = match (names::fault(name, format), first_line) {
            (Some(NameFault::Empty), None) => return self.no_name(t(NAME_IT)),
            (Some(NameFault::Empty), Some(_)) => {
                tr!("{subject} has no name", subject = self.subject)
            }
            (Some(NameFault::WhiteSpace), None) if name == " " => {
                let problem = tr!(
                    "{subject} has a name that only a font can refer to in {format}",
                    format,
                    subject = self.subject
                );
                let advice = Remedy::Advice(t("Give it another, unless it is a font's space"));
                return self.report(Severity::Warning, 0, problem, advice);
            }
            (Some(NameFault::WhiteSpace), _) => {
                tr!(
                    "{subject} has a space in its name, so {format} can't refer to it",
                    format,
                    subject = self.subject
                )
            }
            (Some(NameFault::Reserved), _) => {
                tr!(
                    "{subject} has the name that {format} keeps for the whole texture",
                    format,
                    subject = self.subject
                )
            }
            (Some(NameFault::TooLong), _) => return self.too_long_a_name(),
            // The check of the syntax reports a character that XML can't hold.
            (Some(_), _) => return,
            (None, Some(line)) if format == Format::V07 => {
                tr!(
                    "{subject} repeats the name on line {line}, so {format} refuses the file",
                    line,
                    format,
                    subject = self.subject
                )
            }
            (None, Some(line)) => {
                tr!(
                    "{subject} repeats the name on line {line}, so {format} drops this image",
                    line,
                    format,
                    subject = self.subject
                )
            }
            (None, None) => return,
        };
        // A font refers to its space by that very name, so only its author can rename it.
        let remedy = match format {
            _ if name.trim().is_empty() => Remedy::Advice(t(NAME_IT)),
            _ => self.set(Key::Name, free_names.take(&names::made_fit(name, format))),
        };
        self.report(Severity::Error, 0, problem, remedy);
    }

    fn rect(&mut self, image: &Image, texture: Option<Rect>) {
        let Rect { x, y, width, height } = image.rect;
        let is_past = |texture: Rect| !texture.encloses(image.rect) && !image.is_on_other_texture();
        if image.is_on_other_texture() {
            let problem = tr!(
                "{subject} lies on another texture, without which CEGUI refuses the file",
                subject = self.subject
            );
            let remedy = Remedy::Advice(t("Have the game load that texture first"));
            self.report(Severity::Warning, 0, problem, remedy);
        }
        if image.rect.is_empty() {
            let remedy = Remedy::Advice(t("Give it a size, or delete it if nothing uses it"));
            self.report(
                Severity::Warning,
                0,
                tr!("{subject} is empty: {width}×{height}", width, height, subject = self.subject),
                remedy,
            );
        } else if x < 0 || y < 0 || texture.is_some_and(is_past) {
            let remedy = Remedy::Advice(t("Move or shrink it"));
            self.report(
                Severity::Warning,
                0,
                tr!("{subject} reaches past the edge of the texture", subject = self.subject),
                remedy,
            );
        }
    }
}
