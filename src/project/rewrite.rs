//! Carrying references along when images or their set are renamed.

use super::data_file::{DataFile, Original};
use super::index::Index;
use super::mention::{Mention, Named, Sureness, Word};
use super::reference::Reference;
use crate::base::FileError;
use crate::base::language::{t, tr};
use crate::base::transaction::FileChange;
use crate::imageset::{Format, names};
use crate::xml::declaration;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// They all happen at once, so two names can be swapped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Renames {
    /// The set's name as the folder has it.
    pub set: String,
    pub new_set: Option<String>,
    /// From the old name to the new.
    pub images: HashMap<String, String>,
}

impl Renames {
    pub fn is_empty(&self) -> bool {
        self.new_set.is_none() && self.images.is_empty()
    }
}

/// One reference that would be rewritten.
pub struct LineChange {
    pub reference: Reference,
    pub old: String,
    pub new: String,
    patches: Vec<(Range<usize>, String)>,
}

/// All that a renaming does to other files.
pub struct Rewrite {
    pub root: PathBuf,
    /// By file and line.
    pub changes: Vec<LineChange>,
    pub unsearched: Vec<FileError>,
    originals: HashMap<PathBuf, Original>,
}

impl Rewrite {
    /// For the set at `imageset`. The error says which file can't hold a new name.
    pub fn plan(index: &Index, imageset: &Path, renames: &Renames) -> Result<Self, FileError> {
        let imageset = &index.own_path(imageset);
        let on_disk = index.sets_named(&renames.set).find(|set| set.path == *imageset);
        let exists = |image: &str| on_disk.is_none_or(|set| set.has(image));
        let mut references = index.references_to(&renames.set, imageset);
        // What only looks like a reference to an image that isn't there may be anything.
        references.retain(|it| {
            let is_mended = |image| it.can_dangle() && renames.images.contains_key(image);
            it.mention().sureness == Sureness::Certain
                || it.image().is_none_or(|it| exists(it) || is_mended(it))
        });
        let is_font = |it: &Reference| matches!(&it.mention().named, Named::FontName { name, .. } if *name.text == renames.set);
        if references.iter().any(is_font) {
            references.extend(index.to_fonts.iter().cloned());
        }
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for reference in references.into_iter().filter(|it| !replacements(it, renames).is_empty()) {
            by_file.entry(reference.path().to_owned()).or_default().push(reference);
        }
        if let Some(new) = renames.new_set.as_ref().filter(|_| !by_file.is_empty()) {
            refuse_taken(index, new, imageset)?;
        }
        Self::of(index, by_file, renames)
    }

    /// Points the references to one image, which the set at `imageset` lacks, at `new_set`.
    pub fn plan_move(
        index: &Index,
        (set, imageset): (&str, &Path),
        image: &str,
        new_set: &str,
    ) -> Result<Self, FileError> {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for it in index.references_to(set, &index.own_path(imageset)) {
            if it.image() == Some(image) && it.can_dangle() && it.file_named().is_none() {
                by_file.entry(it.path().to_owned()).or_default().push(it);
            }
        }
        let images = [(image.into(), image.into())].into();
        Self::of(
            index,
            by_file,
            &Renames { set: set.into(), new_set: Some(new_set.into()), images },
        )
    }

    fn of(
        index: &Index,
        by_file: BTreeMap<PathBuf, Vec<Reference>>,
        renames: &Renames,
    ) -> Result<Self, FileError> {
        let (root, unsearched) = (index.root().to_owned(), index.unsearched().cloned().collect());
        let mut rewrite = Self { root, changes: Vec::new(), unsearched, originals: HashMap::new() };
        for (path, mut references) in by_file {
            references.sort_by_key(|reference| reference.mention);
            let original = reread(&references[0].file, index)?;
            for reference in references {
                let refused =
                    |cause| FileError::new(&path, tr!("line {}: {cause}", reference.line(), cause));
                keep_apart_from_widgets(index, &reference, renames).map_err(refused)?;
                rewrite.changes.push(change_of(&reference, renames, &original).map_err(refused)?);
            }
            rewrite.originals.insert(path, original);
        }
        Ok(rewrite)
    }

    /// Each file's new bytes, with the changes whose places `is_wanted` picks.
    pub fn files(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<FileChange> {
        let wanted: Vec<_> =
            (0..).zip(&self.changes).filter(|(at, _)| is_wanted(*at)).map(|it| it.1).collect();
        let of_file = |changes: &[&LineChange]| {
            let path = changes[0].reference.path();
            let Original { bytes, decoded } = &self.originals[path];
            let mut patches: Vec<_> = changes.iter().flat_map(|change| &change.patches).collect();
            patches.sort_by_key(|(span, _)| span.start);
            let (mut text, mut copied) = (String::new(), 0);
            // One string can be read in two ways.
            patches.dedup_by(|later, earlier| later.0.start < earlier.0.end);
            for (span, new) in patches {
                text.extend([&decoded.text[copied..span.start], new]);
                copied = span.end;
            }
            let new = decoded.encoding.encode(&(text + &decoded.text[copied..]));
            let new = new.expect("the old text and each new name are known to fit the encoding");
            FileChange { path: path.to_owned(), old: Some(bytes.clone()), new: Some(new) }
        };
        wanted.chunk_by(|a, b| a.reference.path() == b.reference.path()).map(of_file).collect()
    }
}

pub fn refuse_taken(index: &Index, name: &str, imageset: &Path) -> Result<(), FileError> {
    match index.namesakes(name, &index.own_path(imageset)).first() {
        Some(other) => {
            Err(FileError::new(&other.path, tr!("this set is called \"{name}\" already", name)))
        }
        None => Ok(()),
    }
}

/// Where only its name shows that a text is an image's, it would be lost among the widgets.
fn keep_apart_from_widgets(
    index: &Index,
    reference: &Reference,
    renames: &Renames,
) -> Result<(), String> {
    let Mention {
        named: Named::Joined(_), sureness: Sureness::Likely | Sureness::Possible, ..
    } = reference.mention()
    else {
        return Ok(());
    };
    let (set, image) = (renames.new_set.as_ref(), reference.image().unwrap_or_default());
    let image = renames.images.get(image).map_or(image, String::as_str);
    let joined = format!("{}/{image}", set.unwrap_or(&renames.set));
    match index.widgets.contains(&*joined) {
        true => Err(tr!(
            "\"{joined}\" is a widget's name too, and nothing here would tell them apart",
            joined
        )),
        false => Ok(()),
    }
}

/// The index keeps no file's text, and its places must still be right for what is read now.
fn reread(indexed: &DataFile, index: &Index) -> Result<Original, FileError> {
    let (now, original) = DataFile::read(indexed.path.clone(), None, index.encoding());
    let changed = || FileError::new(&now.path, t("it has just been changed; try again"));
    let original = original.filter(|_| now.contents.mentions == indexed.contents.mentions);
    let original = original.ok_or_else(|| now.failure.clone().unwrap_or_else(changed))?;
    let encoding = original.decoded.encoding;
    if encoding.encode(&original.decoded.text).as_ref() != Some(&original.bytes) {
        let cause = tr!(
            "read as {encoding}, it can't be written back byte for byte; name its encoding",
            encoding
        );
        return Err(FileError::new(&now.path, cause));
    }
    Ok(original)
}

/// A name in a reference, and what it becomes.
struct Replacement<'a> {
    word: &'a Word,
    /// The part of the word's text.
    part: Range<usize>,
    new: &'a str,
}

fn replacements<'a>(reference: &'a Reference, renames: &'a Renames) -> Vec<Replacement<'a>> {
    let whole = |word: &'a Word| (word, 0..word.text.len());
    let (set, image) = match &reference.mention().named {
        Named::Pair { set, image } | Named::Spaced { set, image } => {
            (Some(whole(set)), Some(whole(image)))
        }
        Named::Joined(word) if reference.image().is_some() => {
            (Some((word, 0..reference.slash)), Some((word, reference.slash + 1..word.text.len())))
        }
        Named::Joined(_) => (None, None),
        Named::Glyph { image, .. } => (None, Some(whole(image))),
        Named::Set(name) | Named::Font(name) | Named::FontName { name, .. } => {
            (Some(whole(name)), None)
        }
        Named::Loaded { name, .. } => (name.as_ref().map(whole), None),
    };
    let set = set.filter(|(word, part)| word.text[part.clone()] == renames.set);
    let new_image = reference.image().and_then(|name| renames.images.get(name));
    let both = [set.zip(renames.new_set.as_ref()), image.zip(new_image)].into_iter().flatten();
    both.map(|((word, part), new)| Replacement { word, part, new }).collect()
}

/// The error says why the name can't stand there.
fn change_of(
    reference: &Reference,
    renames: &Renames,
    original: &Original,
) -> Result<LineChange, String> {
    let (text, encoding) = (&original.decoded.text, original.decoded.encoding);
    let last = declaration::last_character(&declaration::label(text).unwrap_or_default());
    let holds = |it: char| it.is_ascii() || it <= last && encoding.holds(it);
    let (mut old_names, mut new_names, mut patches) = (Vec::new(), Vec::new(), Vec::new());
    for Replacement { word, part, new } in replacements(reference, renames) {
        let cannot = |why: String| tr!("\"{new}\" can't be written here. {why}", new, why);
        if let Some(why) = fault(reference.mention(), new) {
            return Err(cannot(why));
        }
        let written = word.quoting.write(new, holds);
        let written = written.map_err(|it| {
            cannot(tr!("There is no way to write {} in this file.", format!("{it:?}")))
        })?;
        patches.push((written_span(word, &part, text), written));
        old_names.push(&word.text[part]);
        new_names.push(new);
    }
    let (old, new) = (old_names.join("/"), new_names.join("/"));
    Ok(LineChange { reference: reference.clone(), old, new, patches })
}

fn fault(mention: &Mention, name: &str) -> Option<String> {
    if mention.is_in_tag && name.contains(['\'', ']']) {
        return Some(t("A formatting tag can't hold ' or ].").into());
    }
    let is_spaced = matches!(mention.named, Named::Spaced { .. });
    names::fault(name, Format::V07).filter(|_| is_spaced).map(|fault| fault.to_string())
}

/// Where a part of a word is written, whose escapes may make it longer than it reads.
fn written_span(word: &Word, part: &Range<usize>, text: &str) -> Range<usize> {
    let written = &text[word.span.clone()];
    let place = |wanted: usize| {
        let reads_so = |&at: &usize| {
            written.get(..at).is_some_and(|start| word.quoting.read(start) == word.text[..wanted])
        };
        // The last, since the `&` of an `&amp;` reads as all of it does.
        word.span.start + (wanted..=written.len()).rfind(reads_so).unwrap_or(wanted)
    };
    place(part.start)..place(part.end)
}
