//! Reading pictures, folders of pictures and atlases as loose art.

use super::earlier_sheets;
use super::loose_art::LooseArt;
use super::picture_file;
use super::surface::Surface;
use crate::base::files::{file_name, file_stem, folder_of, same_file};
use crate::base::language::{t, tr};
use crate::base::words::grouped;
use crate::base::{FileError, Progress, limits};
use crate::detect::{Settings, art_on};
use crate::formats;
use crate::imageset::locate::find_texture;
use crate::imageset::{Format, Image, Imageset, OpenError, Scaling, is_imageset, names, store};
use crate::texture::{FileKind, Texture, animation};
use crate::xml::Encoding;
use rayon::prelude::*;
use std::collections::HashMap;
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
    pub trims: bool,
}

#[derive(Default)]
pub struct Gathered {
    pub art: LooseArt,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// Of the first imageset among them.
    pub scaling: Option<Scaling>,
    pub notes: Vec<FileError>,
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
        let mut seen = std::collections::HashSet::new();
        files.retain(|path| {
            seen.insert((file_name(path), path.canonicalize().unwrap_or(path.clone())))
        });

        let done = AtomicUsize::new(0);
        let read = |path: &PathBuf| {
            let fraction = done.fetch_add(1, Relaxed) as f32 / files.len() as f32;
            progress.reach(fraction).map_err(|_| FileError::new(path, t("cancelled")))?;
            self.read(path)
        };
        let mut owners = HashMap::new();
        for (path, one) in files.iter().zip(files.par_iter().map(read).collect::<Vec<_>>()) {
            let one = one?;
            for image in &one.art.images {
                let owner = *owners.entry(image.name.clone()).or_insert(path);
                if owner != path {
                    let cause = tr!(
                        "it and {} would both give the image \"{}\"; rename one",
                        owner.display(),
                        image.name
                    );
                    return Err(FileError::new(path, cause).into());
                }
            }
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

    /// In its subfolders too, and in the order in which a person counts.
    fn pictures_in(
        self,
        folder: &Path,
        notes: &mut Vec<FileError>,
    ) -> Result<Vec<PathBuf>, FileError> {
        let order = |entry: &walkdir::DirEntry| {
            (names::sort_key(&file_stem(entry.path())), entry.file_name().to_owned())
        };
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !file_name(entry.path()).starts_with('.')
        };
        let walk = walkdir::WalkDir::new(folder).follow_links(true).sort_by_key(order);
        let (mut pictures, mut others) = (Vec::new(), Vec::new());
        for (number, entry) in walk.into_iter().filter_entry(is_shown).enumerate() {
            let path = entry.map_err(|error| FileError::new(folder, error))?.into_path();
            if number > limits::FOLDER_FILES {
                let limit = grouped(limits::FOLDER_FILES);
                return Err(FileError::new(
                    folder,
                    tr!("it has more than the limit of {limit} files", limit),
                ));
            } else if !path.is_file() || self.skipped.is_some_and(|it| same_file(it, &path)) {
                continue;
            }
            let is_picture = picture_file::is_picture(&path);
            if is_picture { pictures.push(path) } else { others.push(path) }
        }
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
        let (sheets, pictures) = earlier_sheets::partition(pictures);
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
        if self.trims {
            one.art.trim();
        }
        one.notes.extend(notes.iter().map(|note| FileError::new(path, note)));
        Ok(one)
    }
}

impl Gathered {
    fn take_set(
        &mut self,
        set: Imageset,
        path: &Path,
        notes: &mut Vec<String>,
    ) -> Result<(), FileError> {
        let imagefile = &set.header.imagefile;
        let missing =
            || FileError::new(path, tr!("its texture \"{imagefile}\" can't be found", imagefile));
        let file = find_texture(imagefile, folder_of(path)).ok_or_else(missing)?.path;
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
