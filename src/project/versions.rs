//! Schemes that load files of both CEGUI 0.7 and 0.8, which no CEGUI can do.

use super::contents::Root;
use super::data_file::DataFile;
use super::index::{Index, last_part, leads_to, nearness};
use super::mention::Named;
use crate::base::files::file_name;
use crate::imageset::Format;
use std::collections::HashMap;

/// A scheme's entry for a file of the other version.
pub struct Mismatch<'a> {
    pub scheme: &'a DataFile,
    pub line: usize,
    pub file: &'a DataFile,
    /// The scheme's own, or else that of the first file that it loads.
    pub expected: Format,
    pub found: Format,
}

pub fn mismatches(index: &Index) -> Vec<Mismatch<'_>> {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for file in &index.files {
        if matches!(file.root, Some(Root::Imageset | Root::Looknfeel | Root::Font)) {
            by_name.entry(file_name(&file.path).to_lowercase()).or_default().push(&**file);
        }
    }
    let mut mismatches = Vec::new();
    for scheme in index.files.iter().filter(|file| file.root == Some(Root::Scheme)) {
        let mut expected = scheme.contents.format;
        for (mention, &(line, _)) in scheme.contents.mentions.iter().zip(&scheme.lines) {
            let (Named::Loaded { file: written, .. } | Named::File(written)) = &mention.named
            else {
                continue;
            };
            let candidates = by_name.get(&last_part(&written.text)).into_iter().flatten();
            // Of two that are as near, the game surely means the one that it can load.
            let loaded =
                candidates.filter(|file| leads_to(&written.text, &file.path)).max_by_key(|file| {
                    (nearness(&file.path, &scheme.path), file.contents.format == expected)
                });
            let Some((file, found)) = loaded.and_then(|it| Some((*it, it.contents.format?))) else {
                continue;
            };
            let expected = *expected.get_or_insert(found);
            if found != expected {
                mismatches.push(Mismatch { scheme, line, file, expected, found });
            }
        }
    }
    mismatches
}
