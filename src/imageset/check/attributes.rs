//! Attributes that the target CEGUI ignores, and values that it refuses or misreads.

use super::{Checker, Remedy, Severity};
use crate::base::language::{t, tr};
use crate::imageset::format::{Element, Format, Key};
use crate::imageset::{AutoScale, Fix, numbers};
use crate::xml::Tag;

type Fault = (Severity, Effect, Remedy);

/// What CEGUI does with a bad value.
enum Effect {
    Refused,
    UnknownType,
    OffAgainstSchema,
    SilentlyOff,
    NotANumber,
    Truncated(i32),
    Decimal,
    TooLarge,
    TrailingText,
}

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
                    let problem = tr!(
                        "{subject} has {written}, which {format} ignores here",
                        written,
                        format,
                        subject = self.subject
                    );
                    self.report(Severity::Error, at, problem, remedy);
                }
            } else if written != spelled {
                let fix = match in_force.contains(&key) {
                    true => Fix::Remove { key: written.into() },
                    false => Fix::Respell { from: written.into(), to: spelled },
                };
                let subject = &self.subject;
                let problem = match key {
                    Key::XOffset | Key::YOffset => tr!(
                        "{subject} has {written}, which {format} ignores, so its offset or hot spot is lost",
                        subject,
                        written,
                        format
                    ),
                    _ => tr!(
                        "{subject} has {written}, which {format} ignores",
                        subject,
                        written,
                        format
                    ),
                };
                self.report(Severity::Error, at, problem, Remedy::Safe(fix));
            } else if let Some((severity, effect, remedy)) =
                self.fault_of_value(key, &attribute.value, element)
            {
                let problem = self.describe(effect, &format!("{written}=\"{}\"", attribute.value));
                if element == Element::Set && self.is_unused(key, &attribute.value) {
                    let problem = tr!("{problem}, once an image inherits it", problem);
                    self.report(Severity::Warning, at, problem, remedy);
                } else {
                    self.report(severity, at, problem, remedy);
                }
            }
        }
    }

    fn describe(&self, effect: Effect, attribute: &str) -> String {
        let (subject, format) = (&self.subject, self.format);
        match effect {
            Effect::UnknownType => tr!(
                "{subject} has {attribute}, which {format} refuses, as it knows only BasicImage",
                subject,
                attribute,
                format
            ),
            Effect::Refused => {
                tr!("{subject} has {attribute}, which {format} refuses", subject, attribute, format)
            }
            Effect::OffAgainstSchema => tr!(
                "{subject} has {attribute}, which {format} reads as off, though its schema rejects it",
                subject,
                attribute,
                format
            ),
            Effect::SilentlyOff => tr!(
                "{subject} has {attribute}, which {format} silently reads as off",
                subject,
                attribute,
                format
            ),
            Effect::NotANumber => tr!(
                "{subject} has {attribute}, which {format} can't read as a number",
                subject,
                attribute,
                format
            ),
            Effect::Truncated(read) => tr!(
                "{subject} has {attribute}, which {format} cuts to the whole number {read}",
                subject,
                attribute,
                format,
                read
            ),
            Effect::Decimal => tr!(
                "{subject} has {attribute}, which {format} refuses, as it is a decimal",
                subject,
                attribute,
                format
            ),
            Effect::TooLarge => tr!(
                "{subject} has {attribute}, which {format} refuses, as it is too large",
                subject,
                attribute,
                format
            ),
            Effect::TrailingText => tr!(
                "{subject} has {attribute}, which {format} refuses, as something follows the number",
                subject,
                attribute,
                format
            ),
        }
    }

    /// Whether a value of the set does no harm yet. Its numbers must at least be decimals.
    fn is_unused(&self, key: Key, value: &str) -> bool {
        let is_float = value.trim_ascii_start().parse().is_ok_and(f32::is_finite);
        self.overridden.contains(&key) && (is_float || !key.is_number())
    }

    fn fault_of_value(&self, key: Key, value: &str, element: Element) -> Option<Fault> {
        let remove = || Remedy::Safe(Fix::Remove { key: key.spelled(self.format).into() });
        match key {
            Key::AutoScaled => self.fault_of_mode(value),
            Key::Type if element == Element::Image && value != "BasicImage" && !self.is_svg => {
                Some((Severity::Error, Effect::UnknownType, remove()))
            }
            Key::Texture if value.is_empty() => Some((Severity::Error, Effect::Refused, remove())),
            _ if key.is_number() => self.fault_of_number(key, value, element),
            _ => None,
        }
    }

    fn fault_of_mode(&self, value: &str) -> Option<Fault> {
        if AutoScale::read(value, self.format).is_some() {
            return None;
        }
        let (severity, effect) = match value.trim().to_lowercase().as_str() {
            _ if self.format == Format::V07 => (Severity::Error, Effect::Refused),
            "" | "0" | "false" => (Severity::Warning, Effect::OffAgainstSchema),
            _ => (Severity::Error, Effect::SilentlyOff),
        };
        let meant = AutoScale::meant_by(value, self.format);
        Some((severity, effect, self.set(Key::AutoScaled, meant.word())))
    }

    fn fault_of_number(&self, key: Key, value: &str, element: Element) -> Option<Fault> {
        let Some(meant) = numbers::meant(value, self.format) else {
            let remedy = Remedy::Advice(t("Write a whole number"));
            return Some((Severity::Error, Effect::NotANumber, remedy));
        };
        let is_whole = value.trim().parse::<i32>().is_ok();
        let (severity, effect) = match numbers::as_read(value, element, self.format) {
            Some(_) if is_whole || self.format == Format::V08 => return None,
            Some(read) => (Severity::Warning, Effect::Truncated(read)),
            None if numbers::is_decimal(value) => (Severity::Error, Effect::Decimal),
            None if meant.to_string() == value => {
                let remedy = Remedy::Advice(t("Write a smaller number"));
                return Some((Severity::Error, Effect::TooLarge, remedy));
            }
            None => (Severity::Error, Effect::TrailingText),
        };
        Some((severity, effect, self.set(key, meant)))
    }
}
