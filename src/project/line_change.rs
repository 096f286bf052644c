//! Writing new names into one file's references.

use super::file_text::FileText;
use super::mention::{Built, Mention, Named, Word};
use super::reference::Reference;
use crate::base::FileError;
use crate::base::language::{t, tr};
use crate::imageset::{Format, names};
use std::collections::HashMap;
use std::ops::Range;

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

    /// The `S/I` that the image with this old name will have.
    pub(super) fn joined(&self, image: &str) -> String {
        let image = self.images.get(image).map_or(image, String::as_str);
        format!("{}/{image}", self.new_set.as_ref().unwrap_or(&self.set))
    }
}

/// One reference that would be rewritten.
pub struct LineChange {
    pub reference: Reference,
    pub old: String,
    pub new: String,
    patches: Vec<(Range<usize>, String)>,
}

/// A name in a reference, and what it becomes.
pub struct Replacement<'a> {
    word: &'a Word,
    /// The part of the word's text.
    part: Range<usize>,
    new: &'a str,
}

pub fn replacements<'a>(reference: &'a Reference, renames: &'a Renames) -> Vec<Replacement<'a>> {
    let whole = |word: &'a Word| (word, 0..word.text.len());
    let (set, image) = match &reference.mention().named {
        Named::Pair { set, image } => (Some(whole(set)), Some(whole(image))),
        Named::Spaced { set, image } => (Some(whole(set)), Some((image, 0..reference.split))),
        Named::Joined(word) if reference.image().is_some() => {
            (Some((word, 0..reference.split)), Some((word, reference.split + 1..word.text.len())))
        }
        Named::Built(Built::InSet { set, .. }) => (Some(whole(set)), None),
        Named::Joined(_) | Named::Built(_) | Named::File(_) => (None, None),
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

/// `last_character` is the last that the file's declaration allows. The error says why the name
/// can't stand there.
pub fn change_of(
    reference: &Reference,
    renames: &Renames,
    file: &FileText,
    last_character: char,
) -> Result<LineChange, String> {
    let (mut old_names, mut new_names, mut patches) = (Vec::new(), Vec::new(), Vec::new());
    for Replacement { word, part, new } in replacements(reference, renames) {
        let cannot = |why: String| tr!("\"{new}\" can't be written here. {why}", new, why);
        if let Some(why) = fault(reference.mention(), new) {
            return Err(cannot(why));
        }
        let encoding = file.encoding_at(&file.text[word.span.clone()]);
        let holds = |it: char| it.is_ascii() || it <= last_character && encoding.holds(it);
        let written = word.quoting.write(new, holds);
        let written = written.map_err(|it| {
            cannot(tr!("There is no way to write {} in this file.", format!("{it:?}")))
        })?;
        patches.push((written_span(word, &part, file), file.spelled(written, encoding)));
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
fn written_span(word: &Word, part: &Range<usize>, file: &FileText) -> Range<usize> {
    let written = &file.text[word.span.clone()];
    if written == &*word.text {
        return word.span.start + part.start..word.span.start + part.end;
    }
    let place = |wanted: usize| {
        let reads_so = |&at: &usize| {
            written
                .get(..at)
                .is_some_and(|start| file.read(&word.quoting.read(start)) == word.text[..wanted])
        };
        // The last, since the `&` of an `&amp;` reads as all of it does.
        word.span.start
            + (0..=written.len()).rfind(reads_so).unwrap_or(written.floor_char_boundary(wanted))
    };
    place(part.start)..place(part.end)
}

/// A file's text with changes made in it.
pub struct Patched {
    pub text: FileText,
    /// Where each patch ends in the old text and in the new.
    ends: Vec<(usize, usize)>,
}

impl Patched {
    pub fn of<'a>(old: &FileText, changes: impl Iterator<Item = &'a LineChange>) -> Self {
        let mut patches: Vec<_> = changes.flat_map(|change| &change.patches).collect();
        patches.sort_by_key(|(span, _)| span.start);
        // One string can be read in two ways.
        patches.dedup_by(|later, earlier| later.0.start < earlier.0.end);
        let (mut text, mut copied, mut ends) = (String::new(), 0, Vec::new());
        for (span, new) in patches {
            text.extend([&old.text[copied..span.start], new]);
            copied = span.end;
            ends.push((copied, text.len()));
        }
        Self { text: old.with_text(text + &old.text[copied..]), ends }
    }

    /// For an offset in the old text that is inside no patch.
    fn moved(&self, offset: usize) -> usize {
        let before = &self.ends[..self.ends.partition_point(|&(old, _)| old <= offset)];
        before.last().map_or(offset, |&(old, new)| offset - old + new)
    }
}

pub fn refusal(reference: &Reference, cause: String) -> FileError {
    FileError::new(reference.path(), tr!("line {}: {cause}", reference.line(), cause))
}

/// Refuses a name with which a reference would no longer read as one. The changes are of one file.
pub fn refuse_lost(changes: &[LineChange], old: &FileText) -> Result<(), FileError> {
    let patched = Patched::of(old, changes.iter());
    let (contents, _) = changes[0].reference.file.contents_of(&patched.text);
    let mut ends = HashMap::<_, usize>::new();
    for Range { start, end } in contents.mentions.iter().map(|it| it.word().span.clone()) {
        ends.entry(start).and_modify(|it| *it = end.max(*it)).or_insert(end);
    }
    let is_lost = |change: &&LineChange| {
        let start = patched.moved(change.reference.mention().word().span.start);
        let needed = change.patches.iter().map(|(span, _)| patched.moved(span.end)).max();
        ends.get(&start).copied() < needed
    };
    changes.iter().find(is_lost).map_or(Ok(()), |LineChange { reference, new, .. }| {
        Err(refusal(
            reference,
            tr!("with the name \"{new}\", this use could not be found again", new),
        ))
    })
}
