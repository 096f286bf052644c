//! Exporting an atlas of several pages, in each format's own form of those.

use super::link::Link;
use super::pages::name_of;
use crate::base::FileError;
use crate::base::files::{file_name, file_stem, folder_of};
use crate::base::transaction::FileChange;
use crate::formats::{AtlasFormat, TextureFile};
use crate::imageset::locate::{imagefile_from, require_texture};
use crate::imageset::{Imageset, oriented, store};
use crate::texture::{FileKind, bounds_of_file};
use std::path::Path;

pub struct PageExport {
    /// The one that was asked for comes first.
    pub files: Vec<FileChange>,
    pub notes: Vec<String>,
}

impl PageExport {
    /// `None` unless `first`, whose file is `imageset`, is the first of several pages.
    pub fn plan(
        format: &AtlasFormat,
        first: &Imageset,
        imageset: &Path,
        output: &Path,
    ) -> Result<Option<Self>, FileError> {
        let Some((link, _)) =
            Link::of(imageset)?.filter(|(link, page)| *page == 0 && link.pages > 1)
        else {
            return Ok(None);
        };
        let output_of = |page| {
            output
                .with_file_name(name_of(&file_stem(output), page))
                .with_added_extension(output.extension().unwrap_or_default())
        };
        let outputs = Vec::from_iter(
            (0..if format.has_pages_in_one_file { 1 } else { link.pages }).map(output_of),
        );
        let (mut texts, mut notes) = (Vec::new(), Vec::new());
        for (path, page) in link.page_paths().zip(0..) {
            let set = if page == 0 { first.clone() } else { store::load(&path, None)?.set };
            let texture = require_texture(&set.header, &path)?;
            let guard = oriented::guard_for(&path, Some(&texture));
            outputs.iter().try_for_each(|it| guard.allows(it))?;
            let file = TextureFile {
                path: &imagefile_from(folder_of(output), &texture, &set.header.imagefile)?,
                size: bounds_of_file(&texture).map(|it| [it.width as u32, it.height as u32]),
                kind: FileKind::of(&texture),
            };
            let others =
                outputs.iter().zip(0..).filter(|(_, at)| *at != page).map(|(it, _)| file_name(it));
            let (text, own_notes) = format.export_page(&set, file, &Vec::from_iter(others));
            texts.push(text);
            notes.extend(own_notes);
        }
        if format.has_pages_in_one_file {
            texts = vec![texts.join("\n")];
        }
        let file = |(path, text): (_, String)| FileChange {
            old: std::fs::read(&path).ok(),
            new: Some(text.into()),
            path,
        };
        Ok(Some(Self { files: outputs.into_iter().zip(texts).map(file).collect(), notes }))
    }
}
