//! Attributes that the target CEGUI ignores, and values that it refuses or misreads.

use super::{Checker, Remedy, Severity};
use crate::base::language::{t, tr};
use crate::imageset::format::{Element, Format, Key};
use crate::imageset::{AutoScale, Fix, numbers};
use crate::xml::Tag;

type Fault = (Severity, String, Remedy);

impl Checker {
    pub(super) fn attributes(&mut self, tag: &Tag, element: Element) {
        let format = self.format;
        let meant = tag.attributes().filter_map(|attribute| {
            Some((Key::meant_by(attribute.key, element.keys())?, attribute))
        });
        let meant: Vec<_> = meant.collect();
        let in_force = meant.iter().filter(|(key, attribute)| attribute.key == key.spelled(format));
        let in_force: Vec<_> = in_force.map(|(key, _)| *key).collect();
        for (key, attribute) in meant {
            let (written, spelled, at) = (attribute.key, key.spelled(format), attribute.key_start);
            if !element.holds(key, format) {
                if key != Key::Version {
                    let remedy = Remedy::Advice(t("Remove it, or set it again in a 0.8 set"));
                    let predicate =
                        tr!("has {written}, which {format} ignores here", written, format);
                    self.report(Severity::Error, at, predicate, remedy);
                }
            } else if written != spelled {
                let loss = match key {
                    Key::XOffset | Key::YOffset => t(", so its offset or hot spot is lost"),
                    _ => "",
                };
                let fix = match in_force.contains(&key) {
                    true => Fix::Remove { key: written.into() },
                    false => Fix::Respell { from: written.into(), to: spelled },
                };
                let predicate =
                    tr!("has {written}, which {format} ignores{loss}", written, format, loss);
                self.report(Severity::Error, at, predicate, Remedy::Safe(fix));
            } else if let Some((severity, effect, remedy)) =
                self.fault_of_value(key, &attribute.value, element)
            {
                let predicate = tr!(
                    "has {written}=\"{}\", which {format} {effect}",
                    attribute.value,
                    written,
                    format,
                    effect
                );
                if element == Element::Set && self.is_idle(key, &attribute.value) {
                    let predicate = tr!("{predicate}, once an image inherits it", predicate);
                    self.report(Severity::Warning, at, predicate, remedy);
                } else {
                    self.report(severity, at, predicate, remedy);
                }
            }
        }
    }

    /// Whether a value of the set does no harm yet. Its numbers must at least be decimals.
    fn is_idle(&self, key: Key, value: &str) -> bool {
        let is_float = value.trim_ascii_start().parse().is_ok_and(f32::is_finite);
        self.overridden.contains(&key) && (is_float || !key.is_number())
    }

    fn fault_of_value(&self, key: Key, value: &str, element: Element) -> Option<Fault> {
        let remove = || Remedy::Safe(Fix::Remove { key: key.spelled(self.format).into() });
        match key {
            Key::AutoScaled => self.fault_of_mode(value),
            Key::Type if element == Element::Image && value != "BasicImage" && !self.is_svg => {
                Some((Severity::Error, t("refuses, as it knows only BasicImage").into(), remove()))
            }
            Key::Texture if value.is_empty() => {
                Some((Severity::Error, t("refuses").into(), remove()))
            }
            _ if key.is_number() => self.fault_of_number(key, value, element),
            _ => None,
        }
    }

    fn fault_of_mode(&self, value: &str) -> Option<Fault> {
        if AutoScale::read(value, self.format).is_some() {
            return None;
        }
        let (severity, effect) = match value.trim().to_lowercase().as_str() {
            _ if self.format == Format::V07 => (Severity::Error, t("refuses")),
            "" | "0" | "false" => {
                (Severity::Warning, t("reads as off, though its schema rejects it"))
            }
            _ => (Severity::Error, t("silently reads as off")),
        };
        let meant = AutoScale::meant_by(value, self.format);
        Some((severity, effect.into(), self.set(Key::AutoScaled, meant.word())))
    }

    fn fault_of_number(&self, key: Key, value: &str, element: Element) -> Option<Fault> {
        let Some(meant) = numbers::meant(value, self.format) else {
            let remedy = Remedy::Advice(t("Write a whole number"));
            return Some((Severity::Error, t("can't read as a number").into(), remedy));
        };
        let is_whole = value.trim().parse::<i32>().is_ok();
        let (severity, effect) = match numbers::as_read(value, element, self.format) {
            Some(_) if is_whole || self.format == Format::V08 => return None,
            Some(read) => (Severity::Warning, tr!("cuts to the whole number {read}", read)),
            None if numbers::is_decimal(value) => {
                (Severity::Error, t("refuses, as it is a decimal").into())
            }
            None if meant.to_string() == value => {
                let remedy = Remedy::Advice(t("Write a smaller number"));
                return Some((Severity::Error, t("refuses, as it is too large").into(), remedy));
            }
            None => (Severity::Error, t("refuses, as something follows the number").into()),
        };
        Some((severity, effect, self.set(key, meant)))
    }
}
