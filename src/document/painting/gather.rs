//! Reading pictures, folders of pictures and atlases as loose art.

use super::loose_art::LooseArt;
use super::picture_file;
use super::surface::Surface;
use super::{earlier_sheets, folder_names};
use crate::base::files::{file_name, file_stem, folder_of, same_file};
use crate::base::language::{t, tr};
use crate::base::words::grouped;
use crate::base::{FileError, Progress, limits};
use crate::detect::{Settings, art_on};
use crate::formats;
use crate::imageset::locate::require_texture;
use crate::imageset::{Format, Image, Imageset, OpenError, Scaling, is_imageset, names, store};
use crate::texture::{FileKind, Texture, animation};
use crate::xml::Encoding;
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Clone, Copy)]
pub struct Gathering<'a> {
    /// Of the set that they are for, which limits their names.
    pub format: Format,
    pub encoding: Option<Encoding>,
    /// The texture that they are for, which a folder of them may hold too.
    pub skipped: Option<&'a Path>,
    /// Trimming each as it is read takes far less memory than trimming them afterwards.
    pub trim: Option<u8>,
}

#[derive(Default)]
pub struct Gathered {
    pub art: LooseArt,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// Of the first imageset among them.
    pub scaling: Option<Scaling>,
    pub notes: Vec<FileError>,
    /// The folders that one file's images have before their names.
    pub(super) prefix: String,
}

impl Gathering<'_> {
    pub fn run(self, sources: &[PathBuf], progress: &Progress) -> Result<Gathered, OpenError> {
        let mut all = Gathered::default();
        let mut files = Vec::new();
        for source in sources {
            match source.is_dir() {
                true => files.extend(self.pictures_in(source, &mut all.notes)?),
                false => files.push(source.clone()),
            }
        }
        let mut seen = HashSet::new();
        files.retain(|path| {
            seen.insert((file_name(path), path.canonicalize().unwrap_or(path.clone())))
        });

        for (path, one) in files.iter().zip(self.read_all(&files, &[], progress)?) {
            if one.scaling.is_some_and(|scaling| *all.scaling.get_or_insert(scaling) != scaling) {
                all.notes.push(FileError::new(
                    path,
                    t("its auto-scaling is replaced by the first set's"),
                ));
            }
            all.art.append(one.art);
            all.files.extend(one.files);
            all.notes.extend(one.notes);
            if all.art.images.len() > limits::IMAGES {
                let cause = tr!("it passes the limit of {} images", grouped(limits::IMAGES));
                return Err(FileError::new(path, cause).into());
            }
        }
        Ok(all)
    }

    /// What each of `files` holds. Their images are named apart from each other, and from those
    /// that the `other` files would give.
    pub(super) fn read_all(
        self,
        files: &[PathBuf],
        other: &[PathBuf],
        progress: &Progress,
    ) -> Result<Vec<Gathered>, OpenError> {
        let done = AtomicUsize::new(0);
        let read = |path: &PathBuf| {
            let fraction = done.fetch_add(1, Relaxed) as f32 / files.len() as f32;
            progress.reach(fraction).map_err(|_| FileError::new(path, t("cancelled")))?;
            self.read(path)
        };
        let mut all = files
            .par_iter()
            .map(read)
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?;
        let stems =
            Vec::from_iter(other.iter().map(|path| names::made_fit(&file_stem(path), self.format)));
        let own = files
            .iter()
            .zip(&all)
            .map(|(path, one)| (&**path, one.art.images.iter().map(|it| &*it.name).collect()));
        let others = other.iter().zip(&stems).map(|(path, stem)| (&**path, vec![&**stem]));
        let prefixes = folder_names::prefixes(&Vec::from_iter(own.chain(others)))?;
        for (one, prefix) in all.iter_mut().zip(prefixes).filter(|(_, prefix)| !prefix.is_empty()) {
            one.prefix = names::made_fit(&crate::xml::storable(&prefix), self.format);
            one.art
                .images
                .iter_mut()
                .for_each(|it| it.name = format!("{}{}", one.prefix, it.name).into());
        }
        Ok(all)
    }

    fn pictures_in(
        self,
        folder: &Path,
        notes: &mut Vec<FileError>,
    ) -> Result<Vec<PathBuf>, FileError> {
        let (mut pictures, others) = files_in(folder)?;
        pictures.retain(|path| self.skipped.is_none_or(|it| !same_file(it, path)));
        pictures.sort_by_cached_key(|path| counting_order(path));
        if let Some(first) = others.first() {
            notes.push(FileError::new(
                folder,
                tr!(
                    "left out {n} file of another kind, {}"
                        | "left out {n} files of other kinds, first {}" % others.len(),
                    file_name(first)
                ),
            ));
        }
        let (sheets, pictures) = earlier_sheets::partition(pictures.clone(), &pictures);
        let why = t("left out, since it is a packed sheet; name its imageset to take its images");
        notes.extend(sheets.iter().map(|sheet| FileError::new(sheet, why)));
        if pictures.is_empty() {
            return Err(FileError::new(folder, t("it holds no pictures")));
        }
        Ok(pictures)
    }

    fn read(self, path: &Path) -> Result<Gathered, OpenError> {
        let mut one = Gathered { files: vec![path.to_owned()], ..Gathered::default() };
        let mut notes = Vec::new();
        if let Some(pages) = formats::open(path, self.encoding)? {
            for page in pages {
                let page = page.usable()?;
                notes.extend(page.notes);
                one.take_set(page.set, path, &mut notes)?;
            }
        } else if is_imageset(path) {
            let loaded = store::load(path, self.encoding)?;
            one.notes.extend(loaded.encoding_notice);
            one.scaling = Some(loaded.set.header.scaling);
            one.take_set(loaded.set, path, &mut notes)?;
        } else {
            one.art = picture_file::read(path, &mut notes)?;
            notes.extend(loss_in_reading(path));
        }
        let mut free = names::FreeNames::among([]);
        for image in &mut one.art.images {
            let name = free.take(&names::made_fit(&image.name, self.format));
            if name != *image.name {
                notes.push(tr!(
                    "\"{}\" is named \"{name}\", which {} can refer to",
                    image.name,
                    self.format,
                    name
                ));
                image.name = name.into();
            }
        }
        notes.extend(
            one.art.clear_images().map(|it| tr!("\"{}\" is wholly clear, and is kept", it.name)),
        );
        if let Some(alpha) = self.trim {
            one.art.trim(alpha);
        }
        one.notes.extend(notes.iter().map(|note| FileError::new(path, note)));
        Ok(one)
    }
}

/// The pictures in a folder and its subfolders, and then the other files. Hidden ones are left out.
pub(super) fn files_in(folder: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>), FileError> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = walkdir::WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown);
    let (mut pictures, mut others) = (Vec::new(), Vec::new());
    for (number, entry) in walk.enumerate() {
        let entry = entry.map_err(|error| FileError::new(folder, error))?;
        if number > limits::FOLDER_FILES {
            let limit = grouped(limits::FOLDER_FILES);
            return Err(FileError::new(
                folder,
                tr!("it has more than the limit of {limit} files", limit),
            ));
        } else if !entry.file_type().is_file() {
            continue;
        }
        let path = entry.into_path();
        if picture_file::is_picture(&path) { pictures.push(path) } else { others.push(path) }
    }
    others.sort();
    Ok((pictures, others))
}

/// The folder in the place of `sources`, if they are all its pictures. A file dialog picks no folders.
pub fn whole_folders(sources: &[PathBuf]) -> Vec<PathBuf> {
    let folder = sources.first().map_or(Path::new("."), |first| folder_of(first));
    let chosen: HashSet<_> = sources.iter().collect();
    let is_whole = files_in(folder).is_ok_and(|(pictures, _)| chosen == pictures.iter().collect());
    if is_whole { vec![folder.to_owned()] } else { sources.to_vec() }
}

/// Sorts paths as a person counts, folder by folder.
pub(super) fn counting_order(path: &Path) -> impl Ord + use<> {
    Vec::from_iter(
        path.iter().map(|part| (names::sort_key(&file_stem(part.as_ref())), part.to_owned())),
    )
}

impl Gathered {
    fn take_set(
        &mut self,
        set: Imageset,
        path: &Path,
        notes: &mut Vec<String>,
    ) -> Result<(), FileError> {
        let file = require_texture(&set.header, path)?;
        let art = art_on(Texture::open(&file)?.into(), &Settings::default());
        notes.extend(loss_in_reading(&file));
        let unboxed = Surface::new(&art, set.images.iter(), &[]).unboxed_patches().len();
        if unboxed > 0 {
            notes
                .push(tr!("left out {n} sprite with no box"
                    | "left out {n} sprites with no box" % unboxed));
        }
        let (foreign, own): (Vec<_>, Vec<_>) =
            set.images.iter().partition(|it| it.is_on_other_texture());
        notes.extend(
            foreign.iter().map(|it| tr!("left out \"{}\", which is on another texture", it.name)),
        );
        // Their tags are in the other file's spelling.
        let plain = |old: &Image| {
            let mut new = Image::new(&old.name, old.rect);
            (new.offset, new.scaling) = (old.offset, old.scaling);
            new.copy_side_entry(old);
            new
        };
        let cut = LooseArt::cut_from(&art.texture, own.into_iter().map(plain).collect(), [0; 4]);
        let mut cut = cut.map_err(|cause| FileError::new(path, cause))?;
        if set.header.extras.is_premultiplied {
            cut.make_straight();
        }
        self.art.append(cut);
        self.files.push(file);
        Ok(())
    }
}

fn loss_in_reading(picture: &Path) -> Option<String> {
    FileKind::of(picture).filter(|kind| kind.has_16_bits())?;
    Some(match animation::is_animated(picture) {
        true => {
            t("only the first frame of a 16-bit animation is taken, at 8 bits a channel").into()
        }
        false => t("the copy has 8 bits a channel, where this has 16").into(),
    })
}
