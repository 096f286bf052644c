//! Syncing an atlas's files, all or none.

use super::file::Link;
use super::page::Page;
use super::plan::{Change, Plan};
use super::sources::Scan;
use crate::base::files::file_name;
use crate::base::language::{t, tr};
use crate::base::transaction::{self, FileChange};
use crate::base::{FileError, Progress};
use crate::document::painting::pages::{self, Sheet};
use crate::document::saved_set::SavedSet;
use crate::imageset::locate::require_texture;
use crate::imageset::{self, Header, Imageset, OpenError, convert, store};
use crate::pack::sheet_file;
use crate::project::{Index, find_data_folder};
use crate::xml::Encoding;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a sync of the files would do.
#[derive(Default)]
pub struct DiskSync {
    pub changes: Vec<Change>,
    pub notes: Vec<FileError>,
    /// None if the atlas is up to date.
    files: Vec<FileChange>,
    first: PathBuf,
}

impl DiskSync {
    /// `root` is the data folder, if the user has named one.
    pub fn plan(
        link: &Link,
        root: Option<&Path>,
        encoding: Option<Encoding>,
        progress: &Progress,
    ) -> Result<Self, OpenError> {
        let scan = Scan::of(link, progress)?;
        if scan.is_as_recorded() {
            link.page_paths().try_for_each(|page| require_files(&page))?;
            return Ok(Self::default());
        }
        let root = root.map(Path::to_owned).or_else(|| find_data_folder(&link.first));
        let index =
            root.map(|root| Index::of(&root, encoding, progress).map(Arc::new)).transpose()?;
        let (sets, pages): (Vec<_>, Vec<_>) = link
            .page_paths()
            .map(|path| open_page(&path, encoding, index.clone()))
            .collect::<Result<_, _>>()?;
        let plan = Plan::of(link, &scan, &pages, progress)?;
        let synced = plan.apply(|_| true, progress)?;
        let mut files = Vec::new();
        for (set, edit) in sets.into_iter().zip(synced.edits) {
            files.extend(set.changes_for(edit, index.clone())?);
        }
        for (sheet, number) in synced.new_pages.into_iter().zip(link.pages..) {
            let path = pages::path_of(&link.first, number);
            let (set, png) = new_page(pages[0].content.header(), number, &path, sheet);
            if let Some(taken) = [&path, &png.path].into_iter().find(|it| it.exists()) {
                return Err(FileError::new(
                    taken,
                    t("it is in the way of a further page; move it"),
                )
                .into());
            }
            files.extend(store::changes(&set, &path, None)?.0.into_iter().chain([png]));
        }
        files.extend(synced.link.to_change());
        let mut notes = plan.notes.clone();
        notes.extend(synced.parted.iter().map(|name| {
            FileError::new(&link.first, tr!("no one page has room for all of {name}", name))
        }));
        Ok(Self {
            changes: plan.changes().cloned().collect(),
            notes,
            files,
            first: link.first.clone(),
        })
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| &*file.path)
    }

    pub fn commit(&self) -> Result<(), FileError> {
        if self.files.is_empty() { Ok(()) } else { transaction::commit(&self.first, &self.files) }
    }
}

/// An atlas whose own files are missing is not up to date.
fn require_files(imageset: &Path) -> Result<(), FileError> {
    imageset.metadata().map_err(|error| FileError::reading(imageset, &error))?;
    if !imageset.with_extension("png").exists() {
        require_texture(&imageset::open(imageset)?.set.header, imageset)?;
    }
    Ok(())
}

pub fn open_page(
    path: &Path,
    encoding: Option<Encoding>,
    index: Option<Arc<Index>>,
) -> Result<(SavedSet, Page), OpenError> {
    let set = SavedSet::open(path, encoding)?;
    let (content, saved) = (set.document.content().clone(), set.document.saved_names());
    let page =
        Page::new(content, saved.map(|it| &**it), &set.art, (path, Some(&set.texture_path)), index);
    Ok((set, page))
}

/// The set for the page with this index, which is like the `first`, and its texture's file.
pub fn new_page(
    first: &Header,
    index: usize,
    path: &Path,
    (texture, images): Sheet,
) -> (Imageset, FileChange) {
    let png = path.with_extension("png");
    let mut set = Imageset::new(&pages::name_of(&first.name, index), &file_name(&png));
    (set.header.scaling, set.images) = (first.scaling, images);
    let file = FileChange {
        old: std::fs::read(&png).ok(),
        new: Some(sheet_file::marked_png(&texture)),
        path: png,
    };
    (convert(&set, first.format()).0, file)
}
