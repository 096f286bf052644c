//! Carrying references along when images or their set are renamed.

use super::data_file::{DataFile, Original};
use super::index::Index;
use super::line_change::{
    LineChange, Patched, Renames, change_of, refusal, refuse_lost, replacements,
};
use super::mention::{Built, Mention, Named, Sureness};
use super::reference::Reference;
use super::taken_names::{refuse_namesake, refuse_picture_names, refuse_set_name};
use super::unsearched::refuse_holders;
use crate::base::FileError;
use crate::base::language::{t, tr};
use crate::base::transaction::FileChange;
use crate::xml::declaration;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

/// All that a renaming does to other files.
pub struct Rewrite {
    pub root: PathBuf,
    /// By file and line.
    pub changes: Vec<LineChange>,
    /// Names that are built at run time, may come out as an old name, and can't be changed.
    pub built_names: Vec<Reference>,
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
            let is_fixed = |image| it.can_break() && renames.images.contains_key(image);
            it.mention().sureness == Sureness::Certain
                || it.image().is_none_or(|it| exists(it) || is_fixed(it))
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
            refuse_namesake(index, new, imageset)?;
        }
        let all_images = on_disk.iter().flat_map(|set| &set.images).map(|name| &**name);
        let old_names = match renames.new_set {
            Some(_) => Vec::from_iter(all_images),
            None => Vec::from_iter(renames.images.keys().map(String::as_str)),
        };
        refuse_taken(index, imageset, renames, &old_names)?;
        refuse_holders(index, &renames.set, &old_names, renames.new_set.is_some())?;
        let mut built_names = index.built_names(&renames.set, imageset, &old_names);
        built_names.retain(|it| is_left_behind(it, renames));
        Ok(Self { built_names, ..Self::of(index, by_file, renames)? })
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
            if it.image() == Some(image) && it.can_break() && it.file_named().is_none() {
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

    /// Points the references to some images of the set at `imageset` at images of `renames.new_set`.
    /// A pixmap font can't follow, since all its glyphs are in one set, so its references stay.
    pub fn plan_redirect(
        index: &Index,
        imageset: &Path,
        renames: &Renames,
    ) -> Result<Self, FileError> {
        let (imageset, mut by_file) = (&index.own_path(imageset), BTreeMap::<_, Vec<_>>::new());
        for it in index.references_to(&renames.set, imageset) {
            if !it.is_glyph() && it.image().is_some_and(|image| renames.images.contains_key(image))
            {
                by_file.entry(it.path().to_owned()).or_default().push(it);
            }
        }
        let old_names = Vec::from_iter(renames.images.keys().map(String::as_str));
        refuse_picture_names(
            index,
            &old_names.iter().map(|image| renames.joined(image)).collect(),
            imageset,
        )?;
        refuse_holders(index, &renames.set, &old_names, false)?;
        let built_names = index.built_names(&renames.set, imageset, &old_names);
        Ok(Self { built_names, ..Self::of(index, by_file, renames)? })
    }

    /// Adds the changes for another set, which may be in the same files.
    pub fn joined_with(mut self, other: Self) -> Self {
        self.changes.extend(other.changes);
        self.changes
            .sort_by_cached_key(|it| (it.reference.path().to_owned(), it.reference.mention));
        self.built_names.extend(other.built_names);
        self.originals.extend(other.originals);
        self
    }

    fn of(
        index: &Index,
        by_file: BTreeMap<PathBuf, Vec<Reference>>,
        renames: &Renames,
    ) -> Result<Self, FileError> {
        let (changes, built_names, originals) = Default::default();
        let mut rewrite = Self { root: index.root().to_owned(), changes, built_names, originals };
        for (path, mut references) in by_file {
            references.sort_by_key(|reference| reference.mention);
            let original = reread(&references[0].file, index)?;
            let label = declaration::label(&original.text.text).unwrap_or_default();
            let last_character = declaration::last_character(&label);
            let change = |reference: &Reference| {
                keep_apart_from_widgets(index, reference, renames)
                    .and_then(|()| change_of(reference, renames, &original.text, last_character))
                    .map_err(|cause| refusal(reference, cause))
            };
            let changes = references.iter().map(change).collect::<Result<Vec<_>, _>>()?;
            refuse_lost(&changes, &original.text)?;
            rewrite.changes.extend(changes);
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
            let Original { bytes, text } = &self.originals[path];
            let new = Patched::of(text, changes.iter().copied()).text.to_bytes();
            let new = new.expect("the old text and each new name are known to fit the encoding");
            FileChange { path: path.to_owned(), old: Some(bytes.clone()), new: Some(new) }
        };
        wanted.chunk_by(|a, b| a.reference.path() == b.reference.path()).map(of_file).collect()
    }
}

/// `old_names` are those of the images whose `S/I` changes.
fn refuse_taken(
    index: &Index,
    imageset: &Path,
    renames: &Renames,
    old_names: &[&str],
) -> Result<(), FileError> {
    renames.new_set.iter().try_for_each(|new| refuse_set_name(index, new, imageset))?;
    let joined = old_names.iter().map(|image| renames.joined(image));
    refuse_picture_names(index, &joined.chain(renames.images.values().cloned()).collect(), imageset)
}

/// Whether a built name that may be an old one would miss the new one.
fn is_left_behind(built: &Reference, renames: &Renames) -> bool {
    let keeps_old_set =
        matches!(built.mention().named, Named::Built(Built::Start(_) | Built::End(_)));
    renames.new_set.is_some() && keeps_old_set
        || renames.images.keys().any(|old| built.may_become(old))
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
    let joined = renames.joined(reference.image().unwrap_or_default());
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
    let (now, original) = DataFile::read(indexed.path.clone(), None, index.encodings);
    let changed = || FileError::new(&now.path, t("it has just been changed; try again"));
    let original = original.filter(|_| now.contents.mentions == indexed.contents.mentions);
    original.ok_or_else(|| now.failure.clone().unwrap_or_else(changed))
}
