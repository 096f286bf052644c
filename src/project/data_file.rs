//! One file of a data folder, read for its references.

use super::literals::Language;
use super::markup::{self, Contents, Root};
use super::script;
use crate::base::FileError;
use crate::base::files::Signature;
use crate::base::language::t;
use crate::imageset::{Format, read_limited};
use crate::xml::encoding::{Decoded, decode};
use crate::xml::{self, Encoding, Lines};
use quick_xml::events::Event;
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// A file with one of these endings is named if it can't be read, whatever it starts with.
const CEGUI_ENDINGS: [&str; 8] =
    ["imageset", "looknfeel", "layout", "wnd", "scheme", "font", "anims", "animation"];
/// The bytes in which a file shows what it is.
const HEAD: u64 = 1024;
/// The bytes of its line that are kept round a reference. Few before, so that it stays in sight.
const BEFORE: usize = 48;
const AFTER: usize = 120;

pub struct DataFile {
    pub path: PathBuf,
    pub signature: Option<Signature>,
    pub root: Option<Root>,
    pub contents: Contents,
    /// For each mention, its line's number and text.
    pub lines: Vec<(usize, Box<str>)>,
    pub set: Option<SetFile>,
    /// Why it was not searched.
    pub failure: Option<FileError>,
}

pub struct SetFile {
    pub path: PathBuf,
    pub name: Box<str>,
    pub format: Format,
    /// In the file's order.
    pub images: Vec<Box<str>>,
    pub(super) line: usize,
    known: HashSet<Box<str>>,
}

impl SetFile {
    pub fn has(&self, image: &str) -> bool {
        self.known.contains(image)
    }
}

/// A file as it is on disk, for rewriting.
pub struct Original {
    pub bytes: Vec<u8>,
    pub decoded: Decoded,
}

impl DataFile {
    /// A file that is none of CEGUI's and no script has no contents.
    pub fn read(
        path: PathBuf,
        signature: Option<Signature>,
        named: Option<Encoding>,
    ) -> (Self, Option<Original>) {
        let (contents, lines) = Default::default();
        let mut file =
            Self { path, signature, root: None, contents, lines, set: None, failure: None };
        let outcome = file.search(named);
        file.failure = outcome.as_ref().err().cloned();
        (file, outcome.ok().flatten())
    }

    fn search(&mut self, named: Option<Encoding>) -> Result<Option<Original>, FileError> {
        let path = &self.path;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let (language, is_expected) =
            (Language::of_extension(&extension), CEGUI_ENDINGS.contains(&&*extension));
        if language.is_none() && !is_expected && !may_be_ceguis(path, &extension)? {
            return Ok(None);
        }
        let (bytes, failed) = (read_limited(path)?, |cause| FileError::new(path, cause));
        // The encoding is named for a whole folder, in which some files may have their own.
        let decoded = decode(&bytes, named).or_else(|cause| decode(&bytes, None).or(Err(cause)));
        let decoded = decoded.map_err(failed)?;
        let text = &decoded.text;
        let root = first_element(text);
        self.root = root.as_deref().and_then(Root::named).filter(|_| language.is_none());
        match (language, self.root) {
            (Some(language), _) => self.contents = script::read(text, language),
            (None, Some(root)) => self.contents = markup::read(text, root).map_err(failed)?,
            (None, None) if is_expected && root.is_none() => {
                return Err(failed(t("it is not XML").into()));
            }
            (None, None) => return Ok(None),
        }
        self.note_lines(text);
        Ok(Some(Original { bytes, decoded }))
    }

    fn note_lines(&mut self, text: &str) {
        if let Some(markup::SetNames { name, format, images, offset }) = self.contents.set.take() {
            let (path, line) = (self.path.clone(), Lines::of(&text[..offset]).number_at(offset));
            let known = images.iter().cloned().collect();
            self.set = Some(SetFile { path, name, format, images, line, known });
        }
        let mentions = &self.contents.mentions;
        let lines = Lines::of(if mentions.is_empty() { "" } else { text });
        let line_of = |span: &std::ops::Range<usize>| {
            let before =
                &text[text.ceil_char_boundary(span.start.saturating_sub(BEFORE))..span.start];
            let after = &text[span.end..text.floor_char_boundary(span.end + AFTER)];
            let start = span.start - before.bytes().rev().take_while(is_in_line).count();
            let lead = text[..start].trim_end_matches([' ', '\t']).bytes().next_back();
            let cut = if lead.as_ref().is_some_and(is_in_line) { "…" } else { "" };
            let end = span.end + after.bytes().take_while(is_in_line).count();
            (lines.number_at(span.start), [cut, text[start..end].trim()].concat().into())
        };
        self.lines = mentions.iter().map(|mention| line_of(&mention.word().span)).collect();
    }
}

fn is_in_line(byte: &u8) -> bool {
    !matches!(byte, b'\n' | b'\r')
}

fn first_element(text: &str) -> Option<String> {
    xml::events(text).find_map(|(event, _)| match event {
        Event::Start(tag) | Event::Empty(tag) => Some(tag.name().0.to_owned()),
        _ => None,
    })
}

/// False if its start shows that it is something else.
fn may_be_ceguis(path: &Path, extension: &str) -> Result<bool, FileError> {
    if crate::texture::EXTENSIONS.contains(&extension) {
        return Ok(false);
    }
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head));
    read.map_err(|error| FileError::reading(path, &error))?;
    let text = Encoding::shown_by(&head).unwrap_or(Encoding::UTF_8).decode_lossily(&head);
    let start = text.trim_start_matches(xml::BYTE_ORDER_MARK).trim_start();
    // A long comment may come before the root.
    let may_be_later = || start.starts_with("<?xml") || start.starts_with("<!--");
    Ok(start.starts_with('<')
        && first_element(&text).map_or_else(may_be_later, |it| Root::named(&it).is_some()))
}
