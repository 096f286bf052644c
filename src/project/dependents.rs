//! Who else depends on a texture. Whatever writes over a picture asks here first.

use super::index::{Index, leads_to};
use super::locate::{find_data_folder, is_everyones};
use super::reference::Reference;
use crate::base::files::{file_name, folder_of, read_limited, same_file};
use crate::base::language::tr;
use crate::base::words::first_few;
use crate::base::{FileError, Progress, limits};
use crate::formats;
use crate::geometry::Rect;
use crate::imageset::locate::find_texture;
use crate::imageset::{self, Image, Imageset, groups, has_imageset_ending};
use crate::texture::{FileKind, Texture};
use crate::xml::Encoding;
use rayon::prelude::*;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How many levels of folders are searched round a texture, whether it has a data folder or not.
const NEARBY_DEPTH: usize = 2;

/// A file that shows a texture's pixels.
pub struct Dependent {
    pub path: PathBuf,
    /// `None` if it shows the whole texture.
    boxes: Option<Vec<Rect>>,
    /// Its numbers hold only for a texture of today's size.
    states_size: bool,
    /// It reaches the texture by the set's name, so it goes along if the set gets another file.
    pub follows_set: bool,
}

impl Dependent {
    fn of_whole(path: &Path, follows_set: bool) -> Self {
        Self { path: path.to_owned(), boxes: None, states_size: true, follows_set }
    }

    /// None if it shows the whole texture.
    pub fn boxes(&self) -> &[Rect] {
        self.boxes.as_deref().unwrap_or_default()
    }

    /// Whether it would show other pixels.
    pub fn is_harmed(&self, old: &Texture, new: &Texture) -> bool {
        match &self.boxes {
            _ if self.states_size && old.size() != new.size() => true,
            Some(boxes) => !boxes.iter().all(|&rect| old.shows_the_same(new, rect)),
            None => !old.shows_the_same(new, old.bounds()),
        }
    }

    /// For a message.
    pub fn names(dependents: &[Self]) -> String {
        let names = BTreeSet::from_iter(dependents.iter().map(|it| file_name(&it.path)));
        first_few(&Vec::from_iter(names), ", ")
    }
}

/// Where to look for a texture's dependents, besides the folders round it.
#[derive(Clone, Default)]
pub struct DependentSearch {
    /// The set that is being written, which is no dependent.
    pub own: Option<PathBuf>,
    /// Of the data folder. Without one, that is looked for.
    pub index: Option<Arc<Index>>,
    /// The other engine's atlas that the set was opened from.
    pub atlas: Option<PathBuf>,
    pub encoding: Option<Encoding>,
}

/// An imageset, or one page of another engine's atlas.
struct Sheet {
    path: PathBuf,
    set: Imageset,
    states_size: bool,
}

impl Sheet {
    fn dependent(&self, shows: impl Fn(&Image) -> bool, follows_set: bool) -> Option<Dependent> {
        let boxes = Vec::from_iter(self.set.images.iter().filter(|it| shows(it)).map(|it| it.rect));
        let (path, states_size) = (self.path.clone(), self.states_size);
        (!boxes.is_empty()).then_some(Dependent {
            path,
            boxes: Some(boxes),
            states_size,
            follows_set,
        })
    }
}

/// The sets and atlases round a texture, read once.
struct Surroundings<'a> {
    own: Option<&'a Path>,
    index: Option<Arc<Index>>,
    sheets: Vec<Sheet>,
    /// Imagesets that are too broken for us, though a game's parser may take them.
    unread: Vec<PathBuf>,
    /// Places in `sheets`, by the texture's file name in lower case.
    by_texture_name: HashMap<String, Vec<usize>>,
}

impl DependentSearch {
    pub fn run(&self, texture: &Path) -> Vec<Dependent> {
        self.surroundings(texture).dependents(texture)
    }

    fn surroundings(&self, texture: &Path) -> Surroundings<'_> {
        let (places, progress) =
            (self.own.as_deref().into_iter().chain([texture]), Progress::default());
        let index = match &self.index {
            Some(index) => {
                Some(index.updated(&progress).ok().flatten().map_or(index.clone(), Arc::new))
            }
            None => (places.clone().find_map(find_data_folder))
                .and_then(|root| Index::of(&root, self.encoding, &progress).ok().map(Arc::new)),
        };
        let folders =
            BTreeSet::from_iter(places.filter_map(|it| dunce::canonicalize(folder_of(it)).ok()));
        let mut files =
            BTreeSet::from_iter(folders.iter().flat_map(|folder| atlases_round(folder)));
        let indexed = index.iter().flat_map(|index| &index.files);
        let indexed = indexed.filter(|file| file.set.is_some() || may_be_atlas(&file.path));
        files.extend(indexed.map(|file| file.path.clone()));
        files.extend(self.atlas.iter().chain(&self.own).cloned());
        let files = BTreeSet::from_iter(files.iter().filter_map(|it| dunce::canonicalize(it).ok()));
        let read: Vec<_> = files.par_iter().map(|path| self.sheets_in(path)).collect();
        let unread =
            files.iter().zip(&read).filter(|(path, it)| it.is_none() && has_imageset_ending(path));
        let unread = Vec::from_iter(unread.map(|(path, _)| path.clone()));
        let sheets = Vec::from_iter(read.into_iter().flatten().flatten());
        let mut by_texture_name = HashMap::<_, Vec<_>>::new();
        for (place, Sheet { path, set, .. }) in sheets.iter().enumerate() {
            // A link may have another name than the file that it leads to.
            let written = folder_of(path).join(set.header.imagefile.replace('\\', "/"));
            let real = dunce::canonicalize(&written).unwrap_or(written.clone());
            for name in BTreeSet::from([&written, &real].map(|it| file_name(it).to_lowercase())) {
                by_texture_name.entry(name).or_default().push(place);
            }
        }
        Surroundings { own: self.own.as_deref(), index, sheets, unread, by_texture_name }
    }

    /// `None` if it can't be read.
    fn sheets_in(&self, path: &Path) -> Option<Vec<Sheet>> {
        // Only its numbers and its texture's name matter, so any encoding that finds that will do.
        let common = Encoding::COMMON.map(|(encoding, _)| Some(encoding));
        let encodings = [None, self.encoding].into_iter().chain(common);
        let sheet = |set, states_size| Sheet { path: path.to_owned(), set, states_size };
        let read = |encoding| match formats::open(path, encoding).ok()? {
            Some(pages) => {
                Some(pages.into_iter().map(|it| sheet(it.set, it.states_size)).collect())
            }
            None if imageset::is_imageset(path) => {
                Some(vec![sheet(imageset::open_as(path, encoding).ok()?.set, false)])
            }
            None => Some(Vec::new()),
        };
        let finds_texture = |sheets: &Vec<Sheet>| {
            let mut written = sheets.iter().map(|sheet| &sheet.set.header.imagefile);
            written.all(|it| it.is_ascii() || find_texture(it, folder_of(path)).is_some())
        };
        let mut readings = encodings.filter_map(read);
        let first = readings.next()?;
        Some(if finds_texture(&first) {
            first
        } else {
            readings.find(finds_texture).unwrap_or(first)
        })
    }
}

impl Surroundings<'_> {
    fn dependents(&self, texture: &Path) -> Vec<Dependent> {
        let real = dunce::canonicalize(texture).unwrap_or(texture.to_owned());
        let names = [texture, &real].map(|path| file_name(path).to_lowercase());
        let places = names.iter().filter_map(|name| self.by_texture_name.get(name)).flatten();
        let mut found = Vec::new();
        for &place in BTreeSet::from_iter(places) {
            let sheet @ Sheet { path, set, .. } = &self.sheets[place];
            let written = &set.header.imagefile;
            // A texture that can't be found from its set lies in a resource group's folder.
            let is_on_it = find_texture(written, folder_of(path))
                .map_or_else(|| leads_to(written, &real), |it| same_file(&it.path, texture));
            if !is_on_it {
                continue;
            }
            let follows_set = self.own.is_some_and(|own| same_file(own, path));
            found.extend(sheet.dependent(groups::has_pixels, false).filter(|_| !follows_set));
            found.extend(self.through_set(&set.header.name, path, follows_set));
        }
        let names_it = |path: &&PathBuf| {
            let bytes = read_limited(path).unwrap_or_default();
            !self.own.is_some_and(|own| same_file(own, path))
                && String::from_utf8_lossy(&bytes).to_lowercase().contains(&names[0])
        };
        found.extend(
            self.unread.iter().filter(names_it).map(|path| Dependent::of_whole(path, false)),
        );
        for file in self.index.iter().flat_map(|index| &index.files) {
            let mut loaded = file.contents.pictures.iter().filter_map(|it| it.file.as_deref());
            if loaded.any(|written| !written.is_empty() && leads_to(written, &real)) {
                found.push(Dependent::of_whole(&file.path, false));
            }
        }
        found
    }

    /// The sets that borrow the texture of the set at `path`, and the files that show its `full_image`.
    fn through_set(&self, name: &str, path: &Path, follows_set: bool) -> Vec<Dependent> {
        let borrows = |image: &Image| image.other_texture().as_deref() == Some(name);
        let borrowers =
            self.sheets.iter().filter_map(|sheet| sheet.dependent(borrows, follows_set));
        let references =
            self.index.iter().flat_map(|it| it.references_to(name, &it.own_path(path)));
        let whole = references.filter(Reference::is_whole_texture);
        borrowers.chain(whole.map(|it| Dependent::of_whole(it.path(), follows_set))).collect()
    }
}

/// Refuses to write over any of `files` that is a picture on which something depends. They lie in
/// one folder.
pub fn refuse_needed_textures<'a>(
    files: impl IntoIterator<Item = &'a Path>,
) -> Result<(), FileError> {
    let (search, mut surroundings) = (DependentSearch::default(), None);
    for picture in files.into_iter().filter(|it| it.is_file() && FileKind::of(it).is_some()) {
        let dependents =
            surroundings.get_or_insert_with(|| search.surroundings(picture)).dependents(picture);
        if !dependents.is_empty() {
            let names = Dependent::names(&dependents);
            let cause = tr!("it is the texture of {names}; write to another place", names);
            return Err(FileError::new(picture, cause));
        }
    }
    Ok(())
}

/// In `folder`, the one above it, and the folders in those.
fn atlases_round(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let above = folder.parent().filter(|above| !is_everyones(above));
    let walks = [folder].into_iter().chain(above).flat_map(|start| {
        let depth = if is_everyones(start) { 1 } else { NEARBY_DEPTH };
        walkdir::WalkDir::new(start)
            .max_depth(depth)
            .into_iter()
            .flatten()
            .take(limits::FOLDER_FILES)
    });
    walks.map(walkdir::DirEntry::into_path).filter(|path| may_be_atlas(path) && path.is_file())
}

fn may_be_atlas(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    has_imageset_ending(path)
        || formats::EXTENSIONS.iter().any(|it| ending.eq_ignore_ascii_case(it))
}
