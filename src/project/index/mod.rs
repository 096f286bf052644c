//! All the sets in a data folder, and the references to each.

mod linking;

use super::contents::Root;
use super::data_file::{DataFile, SetFile};
use super::file_text::Encodings;
use super::mention::Named;
use super::reference::Reference;
use super::similar::candidates;
use super::walk::{self, Listed};
use crate::base::files::{Signature, file_name};
use crate::base::{FileError, Progress};
use crate::cegui::library::SkinFiles;
use crate::imageset::Format;
use crate::xml::Encoding;
use linking::legacy_encoding;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub struct Index {
    root: PathBuf,
    pub(super) encodings: Encodings,
    pub(super) files: Vec<Arc<DataFile>>,
    unlisted: Vec<FileError>,
    disagreements: Vec<FileError>,
    /// Places in `files`.
    sets_by_name: HashMap<Box<str>, Vec<usize>>,
    sets_by_file_name: HashMap<String, Vec<usize>>,
    /// Each list is sorted by the sets' names. Only a wrong reference needs it.
    sets_by_image: OnceLock<HashMap<Box<str>, Vec<usize>>>,
    /// Those that name a set, whether there is one of that name or not.
    pub(super) by_set_name: HashMap<Box<str>, Vec<Reference>>,
    /// Those that name an imageset's file, by its name in lower case.
    pub(super) by_file_name: HashMap<String, Vec<Reference>>,
    pub(super) to_fonts: Vec<Reference>,
    /// Built names of which only the image's part is known, by that.
    by_image_name: HashMap<Box<str>, Vec<Reference>>,
    /// Types, looks, windows and animations.
    pub(super) widgets: HashSet<Box<str>>,
    /// Each folder with a scheme, a looknfeel or a layout somewhere in it.
    homes: HashSet<PathBuf>,
}

/// How well a set fits a reference, among several of one name. One tree may hold several data
/// folders, and those may hold old copies of a set.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    nearness: usize,
    /// A backup is not.
    is_listed: bool,
    has_its_format: bool,
    /// By a scheme or a font.
    is_loaded: bool,
    depth: Reverse<usize>,
}

impl Index {
    /// `encoding` is the user's word on it.
    pub fn of(
        root: &Path,
        encoding: Option<Encoding>,
        progress: &Progress,
    ) -> Result<Self, FileError> {
        let root = dunce::canonicalize(root).map_err(|error| FileError::reading(root, &error))?;
        let encodings = Encodings { named: encoding, of_sets: None };
        let empty = Self { root, encodings, ..Self::default() };
        Ok(empty.updated(progress)?.unwrap_or(empty))
    }

    /// Reads only the files that have changed. `None` if there are none.
    pub fn updated(&self, progress: &Progress) -> Result<Option<Self>, FileError> {
        let Listed { files, failures, mut disagreements } = walk::list(&self.root, progress)?;
        let known = self.files.iter().map(|file| (&file.path, &file.signature));
        if known.eq(files.iter().map(|(path, signature)| (path, signature)))
            && failures == self.unlisted
            && disagreements.is_empty()
        {
            return Ok(None);
        }
        let known: HashMap<_, _> = self.files.iter().map(|file| (&file.path, file)).collect();
        let (all, done) = (files.len(), AtomicUsize::new(0));
        let read = |(path, signature): (PathBuf, Option<Signature>)| {
            progress.reach(done.fetch_add(1, Relaxed) as f32 / all as f32).ok()?;
            let unchanged = known.get(&path).filter(|file| file.signature == signature);
            let fresh = || DataFile::read(path.clone(), signature, self.encodings).0.into();
            Some(unchanged.map_or_else(fresh, |&file| file.clone()))
        };
        let files = files.into_par_iter().map(read).collect::<Option<Vec<_>>>();
        let files = files.ok_or_else(|| walk::cancelled(&self.root))?;
        // A file's disagreement stands until the file is edited again.
        let is_untouched = |it: &&FileError| {
            known
                .get(&it.path().to_owned())
                .is_none_or(|old| old.signature == Signature::of(it.path()))
        };
        disagreements.extend(self.disagreements.iter().filter(is_untouched).cloned());
        let (root, encodings) = (self.root.clone(), self.encodings);
        let mut index =
            Self { root, encodings, files, unlisted: failures, disagreements, ..Self::default() };
        index.link();
        let of_sets = legacy_encoding(&index);
        if of_sets.is_some() && encodings.of_sets.is_none() {
            let encodings = Encodings { of_sets, ..encodings };
            let Self { root, disagreements, .. } = index;
            return Self { root, encodings, disagreements, ..Self::default() }.updated(progress);
        }
        Ok(Some(index))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn encoding(&self) -> Option<Encoding> {
        self.encodings.named
    }

    /// From the folder, with forward slashes.
    pub fn relative(&self, path: &Path) -> String {
        let path = path.strip_prefix(&self.root).unwrap_or(path);
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// By path.
    pub fn sets(&self) -> impl Iterator<Item = &SetFile> {
        self.files.iter().filter_map(|file| file.set.as_ref())
    }

    /// The files that widgets are drawn from, with those that could not be read.
    pub fn skin_files(&self) -> SkinFiles {
        let of_kind = |root: Root, ending: &str| {
            let has_ending = |path: &Path| path.extension().is_some_and(|it| it == ending);
            let files = self
                .files
                .iter()
                .filter(|it| it.root.map_or(has_ending(&it.path), |it| it == root));
            files.map(|file| file.path.clone()).collect()
        };
        SkinFiles {
            schemes: of_kind(Root::Scheme, "scheme"),
            looknfeels: of_kind(Root::Looknfeel, "looknfeel"),
            fonts: of_kind(Root::Font, "font"),
            imagesets: self.sets().map(|set| (set.name.to_string(), set.path.clone())).collect(),
            encoding: self.encodings.named.or(self.encodings.of_sets),
        }
    }

    /// What could not be searched, and why.
    pub fn unsearched(&self) -> impl Iterator<Item = &FileError> {
        self.unlisted.iter().chain(self.files.iter().filter_map(|file| file.failure.as_ref()))
    }

    /// The files that were edited after a save was cut short, and so could not be put back.
    pub fn disagreements(&self) -> &[FileError] {
        &self.disagreements
    }

    /// `path` as this index has it, whichever links lead there.
    pub fn own_path(&self, path: &Path) -> PathBuf {
        let real = |path: &Path| dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let wanted = real(path);
        let mut namesakes = self.sets_in_file(&file_name(path)).map(|set| &set.path);
        namesakes.find(|other| real(other) == wanted).cloned().unwrap_or(wanted)
    }

    /// The references to the set called `name` at `path`, by file and line. It need not be on disk.
    pub fn references_to(&self, name: &str, path: &Path) -> Vec<Reference> {
        self.references_where(name, path, |ours, theirs| ours >= theirs)
    }

    /// The same, and those that go to another set of that name in its data folder.
    pub fn references_to_name(&self, name: &str, path: &Path) -> Vec<Reference> {
        self.references_where(name, path, |ours, theirs| ours.nearness >= theirs.nearness)
    }

    /// The names that are built at run time and may come out as one of `images`, by file and line.
    pub fn built_names(&self, name: &str, path: &Path, images: &[&str]) -> Vec<Reference> {
        let mut sorted = images.to_vec();
        sorted.sort_unstable();
        sorted.dedup();
        let may_be_one = |reference: &Reference| {
            let first =
                reference.known_part().map(|(start, _)| sorted.partition_point(|it| *it < start));
            first.and_then(|at| sorted.get(at)).is_some_and(|image| reference.may_become(image))
        };
        let mut found = self.references_to(name, path);
        found.retain(may_be_one);
        let by_image = sorted.iter().filter_map(|&image| self.by_image_name.get(image));
        found.extend(by_image.flatten().cloned());
        found.sort_by(|a, b| (a.path(), a.mention).cmp(&(b.path(), b.mention)));
        found
    }

    fn references_where(
        &self,
        name: &str,
        path: &Path,
        wins: fn(Claim, Claim) -> bool,
    ) -> Vec<Reference> {
        let is_ours = |reference: &Reference, rivals: &mut dyn Iterator<Item = &SetFile>| {
            let mut others = rivals.filter(|rival| rival.path != path);
            others.all(|it| wins(self.claim(path, reference), self.claim(&it.path, reference)))
        };
        let by_name = self.by_set_name.get(name).into_iter().flatten();
        let mut found: Vec<_> =
            by_name.filter(|it| is_ours(it, &mut self.sets_named(name))).cloned().collect();
        let leads_here = |reference: &&Reference| {
            let file = reference.file_named().unwrap_or_default();
            is_ours(reference, &mut self.sets_in_file(file).filter(|set| leads_to(file, &set.path)))
        };
        found.extend(self.loaders_of(path).filter(leads_here).cloned());
        found.sort_by(|a, b| match Arc::ptr_eq(&a.file, &b.file) {
            true => a.mention.cmp(&b.mention),
            false => a.path().cmp(b.path()),
        });
        found
    }

    /// The schemes' and fonts' references to a file such as `path`.
    fn loaders_of<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Reference> {
        let by_file = self.by_file_name.get(&file_name(path).to_lowercase()).into_iter().flatten();
        by_file.filter(|it| it.file_named().is_some_and(|file| leads_to(file, path)))
    }

    fn claim(&self, set: &Path, reference: &Reference) -> Claim {
        let format =
            self.sets_in_file(&file_name(set)).find(|it| it.path == set).map(|it| it.format);
        let is_other_format = match reference.mention().named {
            Named::Pair { .. } | Named::Spaced { .. } => format == Some(Format::V08),
            Named::Joined(_) => format == Some(Format::V07),
            _ => false,
        };
        Claim {
            nearness: nearness(self.home_of(set).unwrap_or(set), reference.path()),
            is_listed: format.is_some(),
            has_its_format: !is_other_format,
            is_loaded: self.loaders_of(set).next().is_some(),
            depth: Reverse(set.components().count()),
        }
    }

    /// The data folder that `path` is in, within this one.
    pub(super) fn home_of<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        path.ancestors().find(|folder| self.homes.contains(*folder))
    }

    /// The other sets called `name` in the data folder that `path` is in.
    pub fn namesakes(&self, name: &str, path: &Path) -> Vec<&SetFile> {
        let is_beside =
            |set: &&SetFile| set.path != path && self.home_of(&set.path) == self.home_of(path);
        self.sets_named(name).filter(is_beside).collect()
    }

    pub(super) fn sets_named(&self, name: &str) -> impl Iterator<Item = &SetFile> + use<'_> {
        self.sets_at(self.sets_by_name.get(name))
    }

    /// The sets that have `image`. Of very many, those whose names are most like `set`.
    pub(super) fn sets_with(
        &self,
        image: &str,
        set: &str,
    ) -> impl Iterator<Item = &SetFile> + use<'_> {
        let by_image = self.sets_by_image.get_or_init(|| {
            let mut sets = Vec::from_iter(self.sets_by_name.iter());
            sets.sort();
            let mut by_image = HashMap::<_, Vec<_>>::new();
            for &place in sets.into_iter().flat_map(|(_, places)| places) {
                for image in self.files[place].set.iter().flat_map(|set| &set.images) {
                    by_image.entry(image.clone()).or_default().push(place);
                }
            }
            by_image
        });
        let holders = by_image.get(image).map_or(&[][..], Vec::as_slice);
        let files = candidates(set, holders, |&place| {
            self.files[place].set.as_ref().map_or("", |it| &it.name)
        });
        files.iter().filter_map(|&place| self.files[place].set.as_ref())
    }

    /// Those whose file has the name that `file` ends with, in any letter case.
    pub(super) fn sets_in_file(&self, file: &str) -> impl Iterator<Item = &SetFile> + use<'_> {
        self.sets_at(self.sets_by_file_name.get(&last_part(file)))
    }

    fn sets_at<'a>(&'a self, places: Option<&'a Vec<usize>>) -> impl Iterator<Item = &'a SetFile> {
        places.into_iter().flatten().filter_map(|&place| self.files[place].set.as_ref())
    }

    pub(super) fn has_image(&self, set: &str, image: &str) -> bool {
        self.sets_named(set).any(|set| set.has(image))
    }
}

pub(super) fn last_part(file: &str) -> String {
    file.rsplit(['/', '\\']).next().unwrap_or(file).to_lowercase()
}

/// In any letter case. CEGUI starts from a resource group's folder, which no file records, so
/// only the ends are compared.
pub(super) fn leads_to(file: &str, path: &Path) -> bool {
    let written = file.rsplit(['/', '\\']).take_while(|part| !matches!(*part, "" | "." | ".."));
    let real = path.iter().rev().map(|part| part.to_string_lossy().to_lowercase());
    written.map(str::to_lowercase).zip(real).all(|(written, real)| written == real)
}

/// How many folders two paths start with alike.
pub(super) fn nearness(a: &Path, b: &Path) -> usize {
    a.components().zip(b.components()).take_while(|(a, b)| a == b).count()
}
