//! Save As Variant: a copy of a set for another texture, with its own looknfeel and scheme.

use super::Content;
use super::edits::scale;
use crate::base::files::{file_name, file_stem, folder_of, read_limited};
use crate::base::language::{t, tr};
use crate::base::transaction::FileChange;
use crate::base::{FileError, Progress};
use crate::cegui::library::{Library, Scheme};
use crate::cegui::skin::Renaming;
use crate::follow::{scaled, scaled_rect};
use crate::geometry::Rect;
use crate::imageset::{Imageset, locate, names, store};
use crate::project::Index;
use crate::texture::Texture;
use crate::xml::Encoding;
use crate::xml::encoding::{Decoded, decode};
use std::path::{Path, PathBuf};

/// A saved set, which a variant is made of.
pub struct Original<'a> {
    pub content: &'a Content,
    pub path: &'a Path,
    /// Its texture's bounds.
    pub bounds: Rect,
    /// Of its data folder.
    pub index: Option<&'a Index>,
}

impl Original<'_> {
    /// Writes the variant to `path`, whose stem is its name. Gives the files besides the imageset.
    /// It replaces nothing, and writes all of them or none.
    pub fn save_variant(
        &self,
        texture: &Path,
        path: &Path,
        progress: &Progress,
    ) -> Result<Vec<PathBuf>, FileError> {
        let (name, header) = (file_stem(path), self.content.header());
        if let Some(fault) = names::fault(&name, header.format()) {
            return Err(FileError::new(path, fault));
        } else if name == header.name
            || self.index.is_some_and(|it| it.sets().any(|set| *set.name == name))
        {
            return Err(FileError::new(
                path,
                tr!("there is a set called {name} already; choose another name", name),
            ));
        }
        let mut set = self.scaled_for(texture, progress)?;
        set.header.imagefile = locate::imagefile_from(folder_of(path), texture, &header.imagefile)?;
        set.header.name.clone_from(&name);
        let skin =
            self.index.map_or(Ok(Vec::new()), |index| self.skin_called(&name, path, index))?;
        let files = Vec::from_iter(skin.iter().map(|file| file.path.clone()));
        if let Some(taken) = files.iter().map(PathBuf::as_path).chain([path]).find(|it| it.exists())
        {
            return Err(FileError::new(taken, t("the file exists; choose another name")));
        }
        store::save_with(&set, path, None, false, skin).map(|_| files)
    }

    fn scaled_for(&self, texture: &Path, progress: &Progress) -> Result<Imageset, FileError> {
        let (old, new, mut set) = (
            self.bounds,
            Texture::open_watched(texture, progress)?.bounds(),
            self.content.to_imageset(),
        );
        let factor = f64::from(new.width) / f64::from(old.width);
        if scaled(old.height, factor).abs_diff(new.height) > 1 {
            let cause = tr!(
                "it is {} × {}, which is not the shape of the set's {} × {}",
                new.width,
                new.height,
                old.width,
                old.height
            );
            return Err(FileError::new(texture, cause));
        } else if new != old {
            set.header = scale::header(&set.header, factor);
            for image in set.images.iter_mut().filter(|it| !it.is_on_other_texture()) {
                *image = scale::image(image, scaled_rect(image.rect, factor), factor);
            }
        }
        Ok(set)
    }

    /// Copies of the scheme that loads the set, and of those of its looknfeels that use the set.
    fn skin_called(
        &self,
        name: &str,
        path: &Path,
        index: &Index,
    ) -> Result<Vec<FileChange>, FileError> {
        let (old_name, files) = (&self.content.header().name, index.skin_files());
        let uses = index.references_to(old_name, &index.own_path(self.path));
        let looknfeels = Vec::from_iter(
            files
                .looknfeels
                .iter()
                .filter(|file| uses.iter().any(|it| it.path() == *file))
                .cloned(),
        );
        let library = Library::load(files, |scheme| file_stem(&scheme.file) == *old_name);
        let is_the_skin = |scheme: &&_| {
            looknfeels.iter().any(|it| Scheme::loads(scheme, it)) && scheme.loads(self.path)
        };
        let Some(scheme) = library.schemes().iter().find(is_the_skin) else {
            return Ok(Vec::new());
        };

        let mut copies = vec![(scheme.file.to_path_buf(), format!("{name}.scheme"))];
        let mut renamed = vec![[file_name(self.path), file_name(path)]];
        for (at, old) in looknfeels.iter().filter(|it| scheme.loads(it)).enumerate() {
            let new = if at == 0 {
                format!("{name}.looknfeel")
            } else {
                format!("{name}-{}", file_name(old))
            };
            renamed.push([file_name(old), new.clone()]);
            copies.push((old.clone(), new));
        }
        let read = |(old, _): &(PathBuf, _)| {
            decode(&read_limited(old)?, Encoding::needed_for(old, index.encoding()))
                .map_err(|cause| FileError::new(old, cause))
        };
        let texts = copies.iter().map(read).collect::<Result<Vec<Decoded>, _>>()?;
        let renaming = Renaming::new(
            [old_name, name],
            &Vec::from_iter(texts.iter().map(|it| &*it.text)),
            &renamed,
        );
        let copy =
            |((old, new), Decoded { text, encoding, .. }): (&(PathBuf, String), &Decoded)| {
                let unfit = || {
                    FileError::new(
                        old,
                        tr!("its encoding, {encoding}, can't hold the name {name}", encoding, name),
                    )
                };
                let bytes = encoding.encode(&renaming.apply(text)).ok_or_else(unfit)?;
                Ok(FileChange { path: old.with_file_name(new), old: None, new: Some(bytes) })
            };
        copies.iter().zip(&texts).map(copy).collect()
    }
}
