//! Faults of the file as XML: its syntax, its encoding and its elements.

use super::{Checker, Remedy, Severity};
use crate::base::language::{t, tr};
use crate::imageset::{Fix, Header, Imageset, Rendered};
use crate::xml::{self, Encoding, declaration, encoding, syntax};
use quick_xml::events::Event;

impl Checker {
    pub(super) fn syntax(&mut self, set: &Imageset, rendered: &Rendered) {
        let mut tags: Vec<_> = rendered.image_tags.iter().zip(0..).collect();
        tags.sort_by_key(|(span, _)| span.start);
        for flaw in syntax::flaws(&rendered.text) {
            let at = flaw.span.start;
            let next = tags.get(tags.partition_point(|(span, _)| span.end <= at));
            match next.filter(|(span, _)| span.contains(&at)) {
                Some(&(_, index)) => self.turn_to_image(set, index, 0),
                None => self.turn_to(t("the file"), 0),
            }
            let remedy = match flaw.mend {
                Some(_) => Remedy::Safe(Fix::Syntax),
                None => Remedy::Advice(t("Mend it in a text editor")),
            };
            let predicate = tr!("has {}, so {} refuses it", flaw.what, self.format);
            self.report(Severity::Error, at, predicate, remedy);
        }
    }

    pub(super) fn encoding(&mut self, header: &Header, text: &str) {
        let text = text.trim_start_matches(xml::BYTE_ORDER_MARK);
        let (actual, label) = (header.encoding, declaration::label(text));
        let predicate = match label.as_deref().filter(|label| !label.is_empty()) {
            Some(label) if !declaration::is_known_to_expat(label) => {
                tr!("declares the encoding \"{label}\"", label)
            }
            // Every encoding of single bytes agrees on these.
            Some(label) if text.is_ascii() && !is_wide(label) && !actual.is_utf16() => return,
            Some(label) if !encoding::is_label_of(actual, label) => {
                tr!("is {actual} but declares \"{label}\"", actual, label)
            }
            Some(label) if label.eq_ignore_ascii_case("US-ASCII") => {
                t("declares \"US-ASCII\" but has other characters").to_owned()
            }
            None if actual != Encoding::UTF_8 && !actual.is_utf16() && !text.is_ascii() => {
                tr!("is {actual} and declares no encoding", actual)
            }
            _ => return,
        };
        let remedy = match header.is_encoding_in_doubt {
            true => Remedy::Advice(t("Name its true encoding, and then save it as UTF-8")),
            false => Remedy::Safe(Fix::Utf8),
        };
        self.turn_to(t("the file"), 0);
        // Any bytes will do for ISO-8859-1.
        let is_latin = label.is_some_and(|label| label.eq_ignore_ascii_case("ISO-8859-1"));
        let effect = if is_latin && !actual.is_utf16() { t("garbles") } else { t("refuses") };
        let predicate =
            tr!("{predicate}, so CEGUI's default parser, Expat, {effect} it", predicate, effect);
        self.report(Severity::Error, 0, predicate, remedy);
    }

    pub(super) fn elements(&mut self, text: &str) {
        self.turn_to(t("the file"), 0);
        let (mut open_images, mut has_root) = (0, false);
        for (event, span) in xml::events(text) {
            let name = match &event {
                Event::Start(tag) | Event::Empty(tag) => tag.name().0,
                Event::End(tag) => {
                    open_images -= usize::from(tag.name().0 == "Image");
                    continue;
                }
                _ => continue,
            };
            let is_root = !std::mem::replace(&mut has_root, true);
            let fault = match name {
                "Image" if open_images > 0 => {
                    Some((t(" inside another"), t("drops"), t("Close the outer one")))
                }
                "Imageset" if !is_root => {
                    Some((t(" inside another"), t("misreads"), t("Give it its own file")))
                }
                _ if name != "Image" && name.eq_ignore_ascii_case("Image") => {
                    Some(("", t("drops"), t("Spell it Image in a text editor")))
                }
                _ => None,
            };
            if let Some((place, effect, advice)) = fault {
                let predicate = tr!(
                    "has <{name}>{place}, which {} silently {effect}",
                    self.format,
                    name,
                    place,
                    effect
                );
                self.report(Severity::Error, span.start, predicate, Remedy::Advice(advice));
            }
            open_images += usize::from(name == "Image" && matches!(event, Event::Start(_)));
        }
    }
}

fn is_wide(label: &str) -> bool {
    Encoding::from_label(label).is_some_and(Encoding::is_utf16)
}
