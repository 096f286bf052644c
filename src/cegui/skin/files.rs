//! A skin's two files: where they go, and adding a draft to them without touching what they hold.

use super::widgets::{Draft, STAND_IN};
use crate::base::FileError;
use crate::base::files::{file_name, folder_of, read_limited};
use crate::base::language::{t, tr};
use crate::base::safe_names::SafeNames;
use crate::base::transaction::FileChange;
use crate::base::words::first_few;
use crate::cegui::element::read_text;
use crate::cegui::falagard::read_looks;
use crate::cegui::falagard::values::image_name;
use crate::cegui::library::{Library, Scheme};
use crate::imageset::{Format, Header};
use crate::xml::encoding::decode;
use crate::xml::{self, Encoding, Tag, escape};
use quick_xml::events::Event;
use std::path::{Path, PathBuf};

/// What writing a draft would do.
#[derive(Default)]
pub struct SkinUpdate {
    /// None if the files have it all.
    pub changes: Vec<FileChange>,
    /// The widget types that are new, or that have art for the first time.
    pub added: Vec<String>,
    /// What the user might have expected, and why it was not done.
    pub notes: Vec<String>,
}

/// The looknfeel and the scheme for the set called `name` in the file `imageset`.
pub fn paths_beside(imageset: &Path, name: &str) -> [PathBuf; 2] {
    let (own, stem) = (folder_of(imageset), SafeNames::default().take(name));
    let whole = dunce::canonicalize(own).unwrap_or(own.to_owned());
    [("looknfeel", "looknfeel"), ("schemes", "scheme")].map(|(folder, ending)| {
        let sibling = whole.parent().map(|above| above.join(folder)).filter(|it| it.is_dir());
        sibling.unwrap_or(own.to_owned()).join(format!("{stem}.{ending}"))
    })
}

impl Draft {
    /// Its looks as they would be drawn, with nothing written.
    pub fn to_library(&self, set: &Header, imageset: &Path) -> Result<Library, FileError> {
        let looks = String::from_iter(self.looks.iter().map(|it| &*it.xml));
        let mappings = String::from_iter(self.mappings.iter().map(|it| &*it.xml));
        Library::of_texts(
            &appended(&empty_scheme(set), &mappings),
            &appended(&empty_looknfeel(set), &looks),
            imageset,
        )
    }

    /// Plans the changes to the files beside `imageset`. `encoding` is the one that the user has named.
    pub fn to_update(
        &self,
        set: &Header,
        imageset: &Path,
        encoding: Option<Encoding>,
    ) -> Result<SkinUpdate, FileError> {
        if self.is_empty() {
            let cause = match self.missing.is_empty() {
                true => t(
                    "no image is named for a widget; call one ButtonNormal or Window, for example",
                )
                .into(),
                false => tr!(
                    "no widget has all its images; these are missing: {}",
                    self.missing.join(", ")
                ),
            };
            return Err(FileError::new(imageset, cause));
        }
        let [looknfeel, scheme] = paths_beside(imageset, &set.name);
        let looknfeel = SkinFile::open(looknfeel, "Falagard", encoding, empty_looknfeel(set))?;
        let scheme = SkinFile::open(scheme, "GUIScheme", encoding, empty_scheme(set))?;
        let mut update = SkinUpdate::default();
        let looks = self.with_new_looks(set, &looknfeel, &mut update.notes)?;
        let mappings =
            self.with_new_mappings(set, [imageset, &looknfeel.path], &scheme, &mut update.added)?;
        if !self.missing.is_empty() {
            update.notes.push(tr!(
                "Some widgets are waiting for these images: {}.",
                self.missing.join(", ")
            ));
        }
        update.changes = [looknfeel.changed_to(&looks)?, scheme.changed_to(&mappings)?]
            .into_iter()
            .flatten()
            .collect();
        Ok(update)
    }

    fn with_new_looks(
        &self,
        set: &Header,
        file: &SkinFile,
        notes: &mut Vec<String>,
    ) -> Result<String, FileError> {
        let (has_version, existing) = read_text(&file.text, &file.path, |root| {
            Ok((root.get("version").is_some(), read_looks(root)?))
        })?;
        if has_version != (set.format() == Format::V08) {
            return Err(FileError::new(
                &file.path,
                tr!(
                    "it is for another CEGUI version than the imageset, which is for {}",
                    set.format()
                ),
            ));
        }
        let mut new = String::new();
        for look in &self.looks {
            let real_name = look.name.trim_end_matches(STAND_IN);
            let Some(old) = existing.iter().find(|it| it.name == look.name || it.name == real_name)
            else {
                new += &format!("\n{}", look.xml);
                continue;
            };
            let is_used = |image: &&String| {
                old.words().into_iter().any(|it| image_name(it) == format!("{}/{image}", set.name))
            };
            let unused =
                Vec::from_iter(look.images.iter().filter(|image| !is_used(image)).cloned());
            if !unused.is_empty() {
                notes.push(tr!(
                    "The look {} was kept, and doesn't use {}. Delete it to have it written anew.",
                    old.name,
                    first_few(&unused, ", ")
                ));
            }
        }
        Ok(appended(&file.text, &new))
    }

    fn with_new_mappings(
        &self,
        set: &Header,
        [imageset, looknfeel]: [&Path; 2],
        file: &SkinFile,
        added: &mut Vec<String>,
    ) -> Result<String, FileError> {
        let existing = read_text(&file.text, &file.path, Scheme::read)?;
        let (mut text, mut new) = (file.text.clone(), String::new());
        let key = if set.format() == Format::V07 { "Filename" } else { "filename" };
        for (element, path) in [("Imageset", imageset), ("LookNFeel", looknfeel)] {
            if !existing.loads(path) {
                new += &format!("    <{element} {key}=\"{}\" />\n", escape(&file_name(path)));
            }
        }
        for mapping in &self.mappings {
            match existing.types.iter().find(|it| it.name == mapping.widget_type) {
                None => new += &mapping.xml,
                Some(old) if old.look == format!("{}{STAND_IN}", mapping.look) => {
                    text = xml::with_values(&text, |_, _, value| {
                        (value == old.look).then(|| mapping.look.clone())
                    })
                }
                Some(_) => continue,
            }
            added.push(mapping.widget_type.clone());
        }
        Ok(appended(&text, &new))
    }
}

fn empty_looknfeel(set: &Header) -> String {
    let version = if set.format() == Format::V07 { "" } else { r#" version="7""# };
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!-- How each widget looks. Edit it freely: atlasbox only adds the looks that are missing. -->
<Falagard{version}>
</Falagard>
"#
    )
}

fn empty_scheme(set: &Header) -> String {
    let name = escape(&set.name);
    let (root, renderers) = match set.format() {
        Format::V07 => (format!(r#"Name="{name}""#), r#"Filename="CEGUIFalagardWRBase""#),
        Format::V08 => {
            (format!(r#"name="{name}" version="5""#), r#"filename="CEGUICoreWindowRendererSet""#)
        }
    };
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!-- Load this file and set a default font. Then each type below can be created, or used in a layout. -->
<GUIScheme {root}>
    <WindowRendererSet {renderers} />
</GUIScheme>
"#
    )
}

/// `text` with `lines` at the end of its root element, in its own kind of line ending.
fn appended(text: &str, lines: &str) -> String {
    let is_an_end = |(event, _): &(Event, _)| matches!(event, Event::End(_) | Event::Empty(_));
    let Some((event, span)) =
        xml::events(text).filter(is_an_end).last().filter(|_| !lines.is_empty())
    else {
        return text.into();
    };
    let (before, root_end) = match event {
        Event::Empty(_) => {
            let root = Tag::new(&text[span.clone()]);
            (format!("{}{}>", &text[..span.start], root.unclosed()), format!("</{}>", root.name()))
        }
        _ => (text[..span.start].to_owned(), text[span.clone()].to_owned()),
    };
    let lines = if before.ends_with('\n') { lines.to_owned() } else { format!("\n{lines}") };
    let lines = if text.contains("\r\n") { lines.replace('\n', "\r\n") } else { lines };
    format!("{before}{lines}{root_end}{}", &text[span.end..])
}

/// A looknfeel or a scheme, as it is on disk or as it would start.
struct SkinFile {
    path: PathBuf,
    bytes: Option<Vec<u8>>,
    text: String,
    encoding: Encoding,
}

impl SkinFile {
    fn open(
        path: PathBuf,
        root: &str,
        named: Option<Encoding>,
        empty: String,
    ) -> Result<Self, FileError> {
        if !path.exists() {
            return Ok(Self { path, bytes: None, text: empty, encoding: Encoding::UTF_8 });
        }
        let bytes = read_limited(&path)?;
        let decoded = decode(&bytes, Encoding::needed_for(&path, named))
            .map_err(|cause| FileError::new(&path, cause))?;
        if xml::root_name(&decoded.text).is_none_or(|it| it != root) {
            return Err(FileError::new(
                &path,
                tr!("it is in the way, and its root is not <{root}>; move it", root),
            ));
        }
        Ok(Self { path, bytes: Some(bytes), text: decoded.text, encoding: decoded.encoding })
    }

    fn changed_to(&self, text: &str) -> Result<Option<FileChange>, FileError> {
        let keeps_bytes = self.bytes.is_none() || self.encoding.encode(&self.text) == self.bytes;
        let new = self.encoding.encode(text).filter(|_| keeps_bytes).ok_or_else(|| {
            FileError::new(
                &self.path,
                tr!("it can't be added to in {}; save it as UTF-8", self.encoding),
            )
        })?;
        Ok((text != self.text).then(|| FileChange {
            path: self.path.clone(),
            old: self.bytes.clone(),
            new: Some(new),
        }))
    }
}
