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
                Some(&(_, index)) => self.set_subject_to_image(set, index, 0),
                None => self.set_subject(t("the file"), 0),
            }
            let remedy = match flaw.fix {
                Some(_) => Remedy::Safe(Fix::Syntax),
                None => Remedy::Advice(t("Fix it in a text editor")),
            };
            let problem = tr!(
                "{subject} has {}, so {} refuses it",
                flaw.what,
                self.format,
                subject = self.subject
            );
            self.report(Severity::Error, at, problem, remedy);
        }
    }

    pub(super) fn encoding(&mut self, header: &Header, text: &str) {
        let text = text.trim_start_matches(xml::BYTE_ORDER_MARK);
        let (actual, label) = (header.encoding, declaration::label(text));
        let problem = match label.as_deref().filter(|label| !label.is_empty()) {
Some(label) if !declaration::is_known_to_expat(label) => tr!("the file declares the encoding \"{label}\", so CEGUI's default parser, Expat, refuses it", label),
// Every encoding of single bytes agrees on these.
Some(label) if text.is_ascii() && !is_wide(label) && !actual.is_utf16() => return,
Some(label) if !encoding::is_label_of(actual, label) => {
// Any bytes will do for ISO-8859-1.
match label.eq_ignore_ascii_case("ISO-8859-1") && !actual.is_utf16() {
true => tr!("the file is {actual} but declares \"{label}\", so CEGUI's default parser, Expat, garbles it", actual, label),
false => tr!("the file is {actual} but declares \"{label}\", so CEGUI's default parser, Expat, refuses it", actual, label),
}
}
Some(label) if label.eq_ignore_ascii_case("US-ASCII") => t("the file declares \"US-ASCII\" but has other characters, so CEGUI's default parser, Expat, refuses it").to_owned(),
None if actual != Encoding::UTF_8 && !actual.is_utf16() && !text.is_ascii() => tr!("the file is {actual} and declares no encoding, so CEGUI's default parser, Expat, refuses it", actual),
_ => return,
};
        let remedy = match header.is_encoding_in_doubt {
            true => Remedy::Advice(t("Name its true encoding, and then save it as UTF-8")),
            false => Remedy::Safe(Fix::Utf8),
        };
        self.set_subject(t("the file"), 0);
        self.report(Severity::Error, 0, problem, remedy);
    }

    pub(super) fn elements(&mut self, text: &str) {
        self.set_subject(t("the file"), 0);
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
            let format = self.format;
            let fault = match name {
                "Image" if open_images > 0 => Some((
                    tr!(
                        "the file has <Image> inside another, which {format} silently drops",
                        format
                    ),
                    t("Close the outer one"),
                )),
                "Imageset" if !is_root => Some((
                    tr!(
                        "the file has <Imageset> inside another, which {format} silently misreads",
                        format
                    ),
                    t("Give it its own file"),
                )),
                _ if name != "Image" && name.eq_ignore_ascii_case("Image") => Some((
                    tr!("the file has <{name}>, which {format} silently drops", name, format),
                    t("Spell it Image in a text editor"),
                )),
                _ => None,
            };
            if let Some((problem, advice)) = fault {
                self.report(Severity::Error, span.start, problem, Remedy::Advice(advice));
            }
            open_images += usize::from(name == "Image" && matches!(event, Event::Start(_)));
        }
    }
}

fn is_wide(label: &str) -> bool {
    Encoding::from_label(label).is_some_and(Encoding::is_utf16)
}
