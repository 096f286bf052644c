//! One file of a data folder, read for its references.

use super::contents::{Contents, Root, SetNames};
use super::file_text::{Encodings, FileText};
use super::tokens::Language;
use super::{markup, plain_text, script};
use crate::base::FileError;
use crate::base::files::Signature;
use crate::base::files::read_limited;
use crate::base::language::t;
use crate::imageset::Format;
use crate::xml::{self, Encoding, LineIndex};
use quick_xml::events::Event;
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// A file with one of these endings is named if it is not XML.
const CEGUI_ENDINGS: [&str; 8] =
    ["imageset", "looknfeel", "layout", "wnd", "scheme", "font", "anims", "animation"];
/// Sound, film and fonts, which like textures refer to nothing.
const MEDIA_ENDINGS: [&str; 12] =
    ["ogg", "wav", "mp3", "flac", "avi", "mp4", "webm", "bik", "ttf", "ttc", "otf", "psd"];
/// The bytes in which a file shows whether it is text.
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
    /// It is no text, so it was not searched.
    pub is_binary: bool,
    /// Why it could not be searched, or only as plain text.
    pub failure: Option<FileError>,
}

pub struct SetFile {
    pub path: PathBuf,
    pub name: Box<str>,
    pub format: Format,
    /// In the file's order.
    pub images: Vec<Box<str>>,
    pub(super) line: usize,
    pub(super) encoding: Encoding,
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
    pub text: FileText,
}

impl DataFile {
    /// A file that is no text has no contents.
    pub fn read(
        path: PathBuf,
        signature: Option<Signature>,
        encodings: Encodings,
    ) -> (Self, Option<Original>) {
        let (root, contents, lines, set, is_binary, failure) = Default::default();
        let mut file = Self { path, signature, root, contents, lines, set, is_binary, failure };
        let original = file.search(encodings).unwrap_or_else(|failure| {
            file.failure = Some(failure);
            None
        });
        (file, original)
    }

    /// What a file at this path would hold with this text, and why it can't be read as its kind.
    pub fn contents_of(&self, file: &FileText) -> (Contents, Option<String>) {
        let extension = extension_of(&self.path);
        if let Some(language) = Language::of_extension(&extension) {
            return (script::read(file, language), None);
        }
        let fault = match self.root.map(|root| markup::read(file, root)) {
            Some(Ok(contents)) => return (contents, None),
            // A game may read its own files in any way.
            Some(Err(fault)) => Some(fault).filter(|_| self.root != Some(Root::Other)),
            None => CEGUI_ENDINGS.contains(&&*extension).then(|| t("it is not XML").into()),
        };
        (plain_text::read(file, &extension), fault)
    }

    fn search(&mut self, encodings: Encodings) -> Result<Option<Original>, FileError> {
        let (path, extension) = (&self.path, extension_of(&self.path));
        if crate::texture::EXTENSIONS.contains(&&*extension) || MEDIA_ENDINGS.contains(&&*extension)
        {
            return Ok(None);
        }
        let is_ceguis = CEGUI_ENDINGS.contains(&&*extension);
        if !is_ceguis && !is_text(path)? {
            self.is_binary = true;
            return Ok(None);
        }
        let (bytes, failed) = (read_limited(path)?, |cause| FileError::new(path, cause));
        let file = FileText::of(&bytes, encodings).map_err(failed)?;
        let start = file.text.trim_start_matches(xml::BYTE_ORDER_MARK).trim_start();
        if is_ceguis || start.starts_with('<') && Language::of_extension(&extension).is_none() {
            self.root = first_element(&file.text).as_deref().map(Root::named);
        }
        let (contents, fault) = self.contents_of(&file);
        (self.contents, self.failure) = (contents, fault.map(failed));
        self.note_lines(&file);
        Ok(Some(Original { bytes, text: file }))
    }

    fn note_lines(&mut self, file: &FileText) {
        let text = &file.text;
        if let Some(SetNames { name, format, images, offset }) = self.contents.set.take() {
            let (path, line) =
                (self.path.clone(), LineIndex::of(&text[..offset]).number_at(offset));
            let (known, encoding) = (images.iter().cloned().collect(), file.encoding_at(""));
            self.set = Some(SetFile { path, name, format, images, line, encoding, known });
        }
        let mentions = &self.contents.mentions;
        let lines = LineIndex::of(if mentions.is_empty() { "" } else { text });
        let line_of = |span: &std::ops::Range<usize>| {
            let before =
                &text[text.ceil_char_boundary(span.start.saturating_sub(BEFORE))..span.start];
            let after = &text[span.end..text.floor_char_boundary(span.end + AFTER)];
            let start = span.start - before.bytes().rev().take_while(is_in_line).count();
            let lead = text[..start].trim_end_matches([' ', '\t']).bytes().next_back();
            let cut = if lead.as_ref().is_some_and(is_in_line) { "…" } else { "" };
            let end = span.end + after.bytes().take_while(is_in_line).count();
            (
                lines.number_at(span.start),
                [cut, &file.read(text[start..end].trim())].concat().into(),
            )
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

pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_text(path: &Path) -> Result<bool, FileError> {
    let mut head = Vec::with_capacity(HEAD as usize);
    let read = File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head));
    read.map_err(|error| FileError::reading(path, &error))?;
    Ok(!head.contains(&0) || Encoding::shown_by(&head).is_some())
}
