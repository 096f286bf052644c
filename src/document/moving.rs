//! Moving images to another set, with their pixels and the references to them.

use super::painting::place::{Targets, place};
use super::painting::{LooseArt, Surface};
use super::saved_set::SavedSet;
use super::{Content, Edit, EditKind, ImageId, Repaint};
use crate::base::files::{file_name, same_file};
use crate::base::language::{t, tr};
use crate::base::transaction::{self, FileChange};
use crate::base::{FileError, Progress};
use crate::cegui::nine_slice::NineSlices;
use crate::imageset::names::{self, FreeNames};
use crate::imageset::{AutoScale, Format, Header, Image, OpenError};
use crate::project::{DependentSearch, Index, Renames, Rewrite};
use crate::xml::Encoding;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A move that has been worked out, and not written yet.
pub struct Move {
    /// `None` if there is no data folder.
    pub rewrite: Option<Arc<Rewrite>>,
    pub images: usize,
    /// What the user has to see to.
    pub notes: Vec<FileError>,
    source: PathBuf,
    /// The two imagesets and their textures.
    files: Vec<FileChange>,
}

impl Move {
    /// Each of `names` is that of an image or of a nine-slice.
    pub fn plan(
        [from, to]: [&Path; 2],
        names: &[String],
        index: Option<Arc<Index>>,
        encoding: Option<Encoding>,
        progress: &Progress,
    ) -> Result<Self, OpenError> {
        if same_file(from, to) {
            return Err(FileError::new(to, t("the images are in this set already")).into());
        }
        let (source, target) = (SavedSet::open(from, encoding)?, SavedSet::open(to, encoding)?);
        let (old, new) = (source.document.content().clone(), target.document.content().clone());
        let ids = ids_of(&old, names).map_err(|cause| FileError::new(from, cause))?;
        let (images, mut notes) =
            arriving(&old, &ids, &new).map_err(|cause| FileError::new(to, cause))?;
        let rewrite = index
            .as_ref()
            .map(|index| redirect(index, [from, to], [&old, &new], &images, &mut notes))
            .transpose()?;

        let has_one_texture = same_file(&source.texture_path, &target.texture_path);
        let adding = match has_one_texture {
            true => Edit { added: images, ..Edit::new(EditKind::AddPictures) },
            false => {
                let mut art = LooseArt::cut_from(&source.art.texture, images, [0; 4])
                    .map_err(|cause| FileError::new(from, cause))?;
                if old.header().extras.is_premultiplied {
                    art.make_straight();
                }
                let placed = place(
                    &new,
                    &surface_of(&target, index.clone()),
                    art,
                    &Targets::new(),
                    progress,
                );
                placed.map_err(|cause| FileError::new(&target.texture_path, cause))?.edit
            }
        };
        let mut files = target.changes_for(adding, index.clone())?;
        let removal = Edit {
            changes: ids.iter().map(|&id| (id, None)).collect(),
            ..Edit::new(EditKind::Delete)
        };
        let repaint = (!has_one_texture).then(|| cleared(&source, &ids, index.clone())).flatten();
        // The old pixels stay on a texture that can't be written, or that something shows whole.
        files.extend(match source.changes_for(Edit { repaint, ..removal.clone() }, index) {
            Ok(files) => files,
            Err(_) => SavedSet::open(from, encoding)?.changes_for(removal, None)?,
        });
        let notes = notes.into_iter().map(|note| FileError::new(to, note)).collect();
        Ok(Self {
            rewrite: rewrite.map(Arc::new),
            images: ids.len(),
            notes,
            source: from.to_owned(),
            files,
        })
    }

    /// Writes all the files or none, with those references whose indices `is_wanted` picks.
    pub fn commit(mut self, is_wanted: impl Fn(usize) -> bool) -> Result<(), FileError> {
        self.files.extend(self.rewrite.map(|it| it.files(is_wanted)).unwrap_or_default());
        transaction::commit(&self.source, &self.files)
    }
}

/// In the file's order.
fn ids_of(content: &Content, names: &[String]) -> Result<Vec<ImageId>, String> {
    let wanted: HashSet<_> = names.iter().map(String::as_str).collect();
    let (slices, mut found) = (NineSlices::of(content), HashSet::new());
    let mut ids = Vec::new();
    for (id, image) in content.iter() {
        let own = [Some(image.name.to_string()), slices.with_part(id).map(|it| it.name())];
        let matches =
            Vec::from_iter(own.into_iter().flatten().filter(|name| wanted.contains(&**name)));
        if !matches.is_empty() && image.is_on_other_texture() {
            return Err(tr!("\"{}\" is on another texture", image.name));
        }
        ids.extend((!matches.is_empty()).then_some(id));
        found.extend(matches);
    }
    names
        .iter()
        .find(|name| !found.contains(*name))
        .map_or(Ok(ids), |name| Err(tr!("it has no image \"{name}\"", name)))
}

/// The images as the `new` set will have them, and notes on what they lose there.
fn arriving(
    old: &Content,
    ids: &[ImageId],
    new: &Content,
) -> Result<(Vec<Image>, Vec<String>), String> {
    let (mut free, mut images, mut notes) =
        (FreeNames::among(new.images()), Vec::new(), Vec::new());
    for (_, image) in old.some(ids) {
        let name = &image.name;
        if let Some(fault) = names::fault(name, new.header().format()) {
            return Err(format!("{name}: {fault}"));
        } else if free.take(name) != **name {
            return Err(tr!("it has an image \"{name}\" already; rename one of the two", name));
        }
        // Its tag is in the other file's spelling.
        let mut moved = Image::new(name, image.rect);
        moved.offset = image.offset;
        moved.copy_side_entry(image);
        if !is_scaled_alike((image, old.header()), (&moved, new.header())) {
            match new.header().format() {
                Format::V08 => moved.scaling = image.scaling.over(old.header().scaling),
                Format::V07 => {
                    notes = vec![
                        t("its auto-scaling differs, so the images are drawn at another size")
                            .into(),
                    ]
                }
            }
        }
        images.push(moved);
    }
    Ok((images, notes))
}

/// Whether auto-scaling gives two images the same factors on any display.
pub(super) fn is_scaled_alike(a: (&Image, &Header), b: (&Image, &Header)) -> bool {
    let [a, b] = [a, b].map(|(image, set)| image.scaling.over(set.scaling));
    a == b || [a, b].iter().all(|it| it.mode == Some(AutoScale::Off))
}

fn redirect(
    index: &Index,
    [from, to]: [&Path; 2],
    [old, new]: [&Content; 2],
    images: &[Image],
    notes: &mut Vec<String>,
) -> Result<Rewrite, FileError> {
    let renames = Renames {
        set: old.header().name.clone(),
        new_set: Some(new.header().name.clone()),
        images: images.iter().map(|it| (it.name.to_string(), it.name.to_string())).collect(),
    };
    let [uses, uses_of_new] = [(old, from), (new, to)]
        .map(|(set, path)| index.references_to(&set.header().name, &index.own_path(path)));
    if let Some(glyph) = uses
        .iter()
        .find(|it| it.is_glyph() && it.image().is_some_and(|it| renames.images.contains_key(it)))
    {
        let cause = tr!(
            "line {}: \"{}\" is a glyph of this font, which has only one set",
            glyph.line(),
            glyph.image().unwrap_or_default()
        );
        return Err(FileError::new(glyph.path(), cause));
    }
    let rewrite = Rewrite::plan_redirect(index, from, &renames)?;
    let loaders = uses.iter().filter(|it| {
        it.file_named().is_some() && it.path().extension().is_some_and(|it| it == "scheme")
    });
    let lacking = loaders.filter(|it| {
        !rewrite.changes.is_empty() && uses_of_new.iter().all(|other| other.path() != it.path())
    });
    notes.extend(
        lacking
            .map(|it| tr!("{} loads only the old set; add this one to it", file_name(it.path()))),
    );
    Ok(rewrite)
}

fn surface_of(set: &SavedSet, index: Option<Arc<Index>>) -> Surface {
    let search = DependentSearch {
        own: Some(set.document.path().to_owned()),
        index,
        ..DependentSearch::default()
    };
    Surface::new(&set.art, set.document.content().images(), &search.run(&set.texture_path))
}

/// The texture without the pixels that only these images show.
fn cleared(set: &SavedSet, ids: &[ImageId], index: Option<Arc<Index>>) -> Option<Repaint> {
    let leaving: HashSet<_> = ids.iter().collect();
    let numbers = set.document.content().ids().zip(0..).filter(|(id, _)| leaving.contains(id));
    surface_of(set, index).without(&numbers.map(|(_, number)| number).collect())
}
