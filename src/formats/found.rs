//! Finding each page's texture, and holding the page to it.

use super::atlas_frame::StatedPage;
use super::resize;
use crate::base::FileError;
use crate::base::files::{file_name, file_stem, folder_of, relative_path};
use crate::base::language::tr;
use crate::imageset::locate::{Spelling, as_imagefile, find_texture};
use crate::texture;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// A page that has met its texture.
pub(super) struct Found {
    pub stated: StatedPage,
    pub imagefile: String,
    pub notes: Vec<String>,
    pub misfit: Option<FileError>,
    /// The texture that the file names, in one spelling.
    identity: PathBuf,
}

impl Found {
    pub fn of(mut stated: StatedPage, atlas: &Path, is_alone: bool) -> Self {
        let (mut notes, mut misfit) = (Vec::new(), None);
        let (file, imagefile) = match texture_of(&stated, atlas, is_alone) {
            Some((file, imagefile)) => (Some(file), imagefile),
            None if stated.texture.is_empty() => (None, file_stem(atlas) + ".png"),
            None => (None, stated.texture.clone()),
        };
        if let Some(file) = &file {
            match resize::fit(&mut stated, file) {
                Ok(note) => notes.extend(note),
                Err(cause) => misfit = Some(FileError::new(atlas, format!("{imagefile}: {cause}"))),
            }
        }
        let mut identity = file.and_then(|it| it.canonicalize().ok());
        let [found, named] =
            [&imagefile, &stated.texture].map(|it| PathBuf::from(it.replace('\\', "/")));
        if !stated.texture.is_empty() && !file_name(&found).eq_ignore_ascii_case(&file_name(&named))
        {
            notes.push(tr!(
                "it names the texture \"{}\"; {imagefile} is used",
                stated.texture,
                imagefile
            ));
            identity = None;
        }
        let identity = identity.unwrap_or(named);
        Self { stated, imagefile, notes, misfit, identity }
    }
}

/// One page for each texture. Where several were on one, each frame's name starts with its page's title.
pub(super) fn joined(pages: impl Iterator<Item = Found>) -> Vec<Found> {
    let (mut groups, mut places) = (Vec::<Vec<Found>>::new(), HashMap::new());
    for page in pages {
        let place = *places.entry(page.identity.clone()).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.push(page),
            None => groups.push(vec![page]),
        }
    }
    for group in groups.iter_mut().filter(|group| group.len() > 1) {
        let titled = group.iter_mut().map(|it| &mut it.stated).filter(|it| !it.title.is_empty());
        for StatedPage { title, frames, .. } in titled {
            frames.iter_mut().for_each(|frame| frame.name = format!("{title}_{}", frame.name));
        }
    }
    let join = |mut all: Found, other: Found| {
        all.stated.frames.extend(other.stated.frames);
        other.stated.lost.iter().for_each(|what| all.stated.loses(what, true));
        all.misfit = all.misfit.or(other.misfit);
        all
    };
    groups.into_iter().filter_map(|group| group.into_iter().reduce(join)).collect()
}

/// The file, and its `imagefile`. Atlases are renamed and textures converted, with the name inside
/// left as it was.
fn texture_of(stated: &StatedPage, atlas: &Path, is_alone: bool) -> Option<(PathBuf, String)> {
    let folder = folder_of(atlas);
    // Up to the first dot, for endings such as `.pvr.ccz` and `.atlas.txt`.
    let stems = |name: &str| {
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        [file_stem(Path::new(name)), name.split('.').next().unwrap_or(name).to_owned()]
    };
    let own = is_alone.then(|| stems(&file_name(atlas))).into_iter().flatten();
    let guesses = own.chain(stems(&stated.texture));
    let guesses =
        guesses.flat_map(|stem| texture::EXTENSIONS.map(|ending| format!("{stem}.{ending}")));
    let beside = guesses.filter(|name| folder.join(name).is_file());
    let mut found = [stated.texture.clone()].into_iter().chain(beside).filter_map(|name| {
        let located =
            find_texture(&name, folder).filter(|it| texture::FileKind::of(&it.path).is_some())?;
        let imagefile = match located.spelling {
            Spelling::Exact if Path::new(&name).is_relative() => name,
            _ => as_imagefile(&relative_path(&located.path, folder)).ok()?,
        };
        Some((located.path, imagefile))
    });
    let holds_all = |(path, _): &(PathBuf, String)| {
        let bounds = texture::bounds_of_file(path);
        bounds.is_none_or(|bounds| stated.frames.iter().all(|it| bounds.encloses(it.rect())))
    };
    let first = found.next()?;
    Some(if holds_all(&first) { first } else { found.find(holds_all).unwrap_or(first) })
}
