//! XML syntax errors and their fixes. Our reader lets these pass, so that the file can be fixed,
//! but Expat, which is CEGUI's default parser, refuses it.

use super::{BYTE_ORDER_MARK, Tag, declaration, events, holds};
use crate::base::language::{mark, t};
use quick_xml::events::Event;
use std::ops::Range;

/// One syntax error.
pub struct Flaw {
    pub span: Range<usize>,
    /// Follows "has".
    pub what: &'static str,
    /// The text that belongs in its place, where that is plain.
    pub fix: Option<String>,
}

#[derive(Default)]
struct Flaws(Vec<Flaw>);

/// The syntax errors of a whole file or one tag, in the order of the text.
pub fn flaws(text: &str) -> Vec<Flaw> {
    let mut flaws = Flaws::default();
    let first = text.len() - text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).len();
    let body = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
    if body > first {
        flaws.fixable(first..body, t("a second byte order mark"), "");
    }
    let (mut depth, mut has_root, mut has_declaration, mut has_entities) = (0, false, false, false);
    for (event, span) in events(text) {
        let written = &text[span.clone()];
        match &event {
            Event::Start(_) | Event::Empty(_) => {
                flaws.in_tag(written, span.start);
                depth += usize::from(matches!(event, Event::Start(_)));
                has_root = true;
            }
            Event::End(_) => depth -= 1,
            Event::Comment(_) => flaws.in_comment(text, span.start + 4..span.end - 3),
            Event::Decl(_) | Event::PI(_) if declaration::is_meant(written) => {
                let is_first = !std::mem::replace(&mut has_declaration, true) && !has_root;
                flaws.in_declaration(text, span, is_first.then_some(body));
            }
            Event::DocType(_) if has_root => flaws.add(span, t("a DOCTYPE after its start"), None),
            Event::DocType(_) => has_entities = written.contains("<!ENTITY"),
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) if depth == 0 => {
                flaws.outside_the_root(written, span.start);
            }
            Event::Text(_) => {
                for (at, _) in written.match_indices("]]>") {
                    let at = span.start + at;
                    flaws.fixable(at..at + 3, t("\"]]>\" in its text"), "]]&gt;");
                }
            }
            Event::GeneralRef(_) if !has_entities && !is_known_reference(written) => {
                let what = t("a reference that XML doesn't know");
                flaws.fixable(span.start..span.start + 1, what, "&amp;");
            }
            _ => {}
        }
    }
    for (at, found) in text.match_indices(|character| !holds(character)) {
        flaws.fixable(at..at + found.len(), t("a control character"), "");
    }
    flaws.0.sort_by_key(|flaw| flaw.span.start);
    flaws.0
}

/// The text with every syntax error corrected that has a fix.
pub fn fixed(text: &str) -> String {
    // One fix may hold another flaw, which the next round finds.
    const ROUNDS: usize = 3;
    (0..ROUNDS).fold(text.to_owned(), |text, _| {
        let (mut result, mut copied) = (String::new(), 0);
        for Flaw { span, fix, .. } in flaws(&text) {
            if let Some(fix) = fix.filter(|_| span.start >= copied) {
                result.extend([&text[copied..span.start], &fix]);
                copied = span.end;
            }
        }
        result + &text[copied..]
    })
}

impl Flaws {
    fn add(&mut self, span: Range<usize>, what: &'static str, fix: Option<String>) {
        self.0.push(Flaw { span, what, fix });
    }

    fn fixable(&mut self, span: Range<usize>, what: &'static str, fix: impl Into<String>) {
        self.add(span, what, Some(fix.into()));
    }

    fn in_tag(&mut self, written: &str, start: usize) {
        const BAD_NAME: &str = mark("an element or attribute whose name XML doesn't allow");
        let tag = Tag::new(written);
        if !is_name(tag.name()) {
            self.add(start..start, t(BAD_NAME), None);
        }
        for attribute in tag.attributes() {
            let key = start + attribute.key_start;
            if !is_name(attribute.key) {
                self.add(key..key, t(BAD_NAME), None);
            }
            if written[..attribute.key_start].ends_with(['"', '\'']) {
                self.fixable(key..key, t("attributes with no space between them"), " ");
            }
            let value = &written[attribute.value_span.clone()];
            for (offset, sign) in value.match_indices(['<', '&']) {
                let at = start + attribute.value_span.start + offset;
                let length = value[offset + 1..].find([';', '&', '<']).map_or(1, |end| end + 2);
                let reference = &value[offset..offset + length];
                if sign == "<" {
                    self.fixable(at..at + 1, t("a bare \"<\" in a value"), "&lt;");
                } else if quick_xml::escape::unescape(reference).is_err() {
                    self.fixable(at..at + 1, t("a reference that XML doesn't know"), "&amp;");
                } else if !is_known_reference(reference) {
                    self.fixable(at..at + length, t("a control character"), "");
                }
            }
        }
    }

    fn in_comment(&mut self, text: &str, inside: Range<usize>) {
        let comment = text.get(inside.clone()).unwrap_or_default();
        if comment.contains("--") || comment.ends_with('-') {
            self.fixable(inside, t("\"--\" inside a comment"), as_comment(comment));
        }
    }

    /// `its_place` is where the file's one declaration belongs, if this is it.
    fn in_declaration(&mut self, text: &str, span: Range<usize>, its_place: Option<usize>) {
        let written = &text[span.clone()];
        match its_place {
            None => self.fixable(span, t("an XML declaration that is not at its start"), ""),
            Some(place) if place < span.start => {
                let moved = [written, &text[place..span.start]].concat();
                self.fixable(place..span.end, t("something before its XML declaration"), moved);
            }
            Some(_) if !declaration::is_well_formed(written) => {
                self.fixable(span, t("a malformed XML declaration"), declaration::rebuilt(written));
            }
            Some(_) => {}
        }
    }

    fn outside_the_root(&mut self, written: &str, start: usize) {
        let is_space = |character| matches!(character, ' ' | '\t' | '\r' | '\n');
        let words = written.trim_matches(is_space);
        if !words.is_empty() {
            let start = start + written.len() - written.trim_start_matches(is_space).len();
            let kept = as_comment(&words.replace(|character| !holds(character), ""));
            let comment = if kept.is_empty() { kept } else { format!("<!-- {kept} -->") };
            self.fixable(start..start + words.len(), t("text outside its root element"), comment);
        }
    }
}

/// Rules of dashes become rules of equals signs.
fn as_comment(text: &str) -> String {
    let text = text.replace("--", "==").replace("=-", "==");
    text.strip_suffix('-').map_or_else(|| text.clone(), |rest| format!("{rest}="))
}

fn is_known_reference(written: &str) -> bool {
    quick_xml::escape::unescape(written).is_ok_and(|text| text.chars().all(holds))
}

fn is_name(text: &str) -> bool {
    let starts = |character: char| character.is_alphabetic() || matches!(character, '_' | ':');
    let follows = |next: char| starts(next) || next.is_numeric() || matches!(next, '-' | '.' | '·');
    text.starts_with(starts) && text.chars().all(follows)
}
