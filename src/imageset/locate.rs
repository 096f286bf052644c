//! Finding an imageset's texture, and a texture's imageset.
//!
//! CEGUI looks `imagefile` up in a resource group's folder, which the file doesn't record. So a
//! path may be right for the game and still lead nowhere from the imageset.

use super::Header;
use super::format::Key;
use super::open::{has_imageset_ending, open};
use crate::base::files::{Signature, file_stem, folder_of, relative_path, same_file};
use crate::base::language::{t, tr};
use crate::base::listing::true_name;
use crate::base::{FileError, Progress};
use crate::geometry::Rect;
use crate::texture::{FileKind, Texture};
use std::path::{Path, PathBuf};

/// What is known of a set's texture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextureState {
    pub located: Option<Located>,
    pub bounds: Option<Rect>,
    pub kind: Option<FileKind>,
    /// Why a texture that was located did not open.
    pub failure: Option<String>,
    /// It is only in memory, and gets its file when the set is saved.
    pub is_unwritten: bool,
}

/// How many folders above the imageset a resource group's folder is looked for.
const LEVELS_UP: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located {
    pub path: PathBuf,
    pub spelling: Spelling,
    /// From before the file was read, so that a change during the reading is noticed.
    pub signature: Option<Signature>,
}

impl Located {
    pub fn new(path: PathBuf, spelling: Spelling) -> Self {
        Self { signature: Signature::of(&path), path, spelling }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spelling {
    Exact,
    /// Backslashes or the wrong letter case.
    Wrong {
        right: String,
    },
    /// The path leads to it only from another folder, or only in part.
    OtherFolder,
}

pub fn find_texture(imagefile: &str, folder: &Path) -> Option<Located> {
    let parts: Vec<_> = imagefile.split(['/', '\\']).collect();
    let judge = |(path, right): (PathBuf, String), is_in_place: bool| {
        let spelling = match is_in_place {
            _ if right != imagefile => Spelling::Wrong { right },
            true => Spelling::Exact,
            false => Spelling::OtherFolder,
        };
        Located::new(path, spelling)
    };
    if Path::new(imagefile).is_absolute() && Path::new(imagefile).is_file() {
        return Some(judge((imagefile.into(), parts.join("/")), true));
    }
    let by_ending = (0..parts.len()).map(|skipped| (folder.to_owned(), skipped));
    let from_above = (1..=LEVELS_UP).map(|levels| (folder.join("../".repeat(levels)), 0));
    by_ending.chain(from_above).enumerate().find_map(|(attempt, (start, skipped))| {
        let (path, real_parts) = follow(start, &parts[skipped..])?;
        let kept = parts[..skipped].iter().map(|&part| part.to_owned());
        let right = kept.chain(real_parts).collect::<Vec<_>>().join("/");
        Some(judge((path, right), attempt == 0))
    })
}

/// The file that `parts` lead to in any letter case, and the parts as they really are.
fn follow(mut path: PathBuf, parts: &[&str]) -> Option<(PathBuf, Vec<String>)> {
    let mut real_parts = Vec::new();
    for &part in parts {
        let real = match part {
            "" | "." | ".." => part.to_owned(),
            _ => true_name(&path, part)?,
        };
        path.push(&real);
        real_parts.push(real);
    }
    path.is_file().then_some((path, real_parts))
}

/// What `imagefile` should say in an imageset in `folder`: `written`, if that leads to `texture`.
pub fn imagefile_from(folder: &Path, texture: &Path, written: &str) -> Result<String, FileError> {
    if same_file(&folder.join(written), texture) {
        return Ok(written.to_owned());
    }
    as_imagefile(&relative_path(texture, folder)).map_err(|cause| FileError::new(texture, cause))
}

/// With forward slashes, which work on every system. The error is why no text leads to the file.
pub fn as_imagefile(path: &Path) -> Result<String, &'static str> {
    let text = path.to_str().map(|text| text.replace(std::path::MAIN_SEPARATOR, "/"));
    match text {
        None => Err(t("its path is not Unicode text, so no imageset can refer to it; rename it")),
        Some(text) if super::names::unstorable(&text).is_some() => {
            Err(t("its path has a character that XML can't hold; rename it"))
        }
        Some(text) => Ok(text),
    }
}

/// What `imagefile` should say once the set has gone from the folder `from` to `to`.
pub fn imagefile_after_move(
    header: &Header,
    texture: &Path,
    [from, to]: [&Path; 2],
) -> Result<String, FileError> {
    let written = &header.imagefile;
    let found_from =
        |folder| find_texture(written, folder).filter(|found| same_file(&found.path, texture));
    // A path that starts from a resource group's folder is right wherever the imageset lies.
    let starts_elsewhere = found_from(from)
        .is_some_and(|old| old.spelling == Spelling::OtherFolder)
        && found_from(to).is_some();
    if names_resource_group(header) || starts_elsewhere {
        return Ok(written.clone());
    }
    imagefile_from(to, texture, written)
}

pub fn names_resource_group(header: &Header) -> bool {
    let group = header.tag.get(Key::ResourceGroup.spelled(header.format));
    group.is_some_and(|group| !group.is_empty())
}

/// The file of the texture of the set with this `header`, whose own file is `imageset`.
pub fn require_texture(header: &Header, imageset: &Path) -> Result<PathBuf, FileError> {
    let imagefile = &header.imagefile;
    let missing =
        || FileError::new(imageset, tr!("its texture \"{imagefile}\" can't be found", imagefile));
    Ok(find_texture(imagefile, folder_of(imageset)).ok_or_else(missing)?.path)
}

/// Finds and decodes the texture of the imageset in `folder`. An SVG is only found.
pub fn load_texture(
    header: &Header,
    folder: &Path,
    progress: &Progress,
) -> (Option<Texture>, TextureState) {
    let located = find_texture(&header.imagefile, folder);
    let bitmap = located.as_ref().filter(|_| !header.is_svg());
    let (texture, failure) = match bitmap.map(|found| Texture::open_watched(&found.path, progress))
    {
        Some(Ok(texture)) => (Some(texture), None),
        Some(Err(error)) => (None, Some(error.to_string())),
        None => (None, None),
    };
    let bounds = texture.as_ref().map(Texture::bounds);
    let kind = bitmap.and_then(|found| FileKind::of(&found.path));
    (texture, TextureState { located, bounds, kind, failure, is_unwritten: false })
}

/// The same, but a texture that is missing is looked for in `others` too.
pub fn load_texture_also_from(
    header: &Header,
    folder: &Path,
    others: &[PathBuf],
    progress: &Progress,
) -> (Option<Texture>, TextureState) {
    let has_it = |folder: &&Path| find_texture(&header.imagefile, folder).is_some();
    let found = [folder].into_iter().chain(others.iter().map(PathBuf::as_path)).find(has_it);
    let (texture, mut state) = load_texture(header, found.unwrap_or(folder), progress);
    if let Some(located) = state.located.as_mut().filter(|_| found != Some(folder)) {
        located.spelling = Spelling::OtherFolder;
    }
    (texture, state)
}

/// An imageset in the texture's folder that uses it; one of the same name comes first.
pub fn find_imageset(texture: &Path) -> Option<PathBuf> {
    let folder = folder_of(texture);
    let entries = folder.read_dir().ok()?.filter_map(|entry| Some(entry.ok()?.path()));
    let mut candidates: Vec<_> = entries.filter(|path| has_imageset_ending(path)).collect();
    candidates.sort_by_key(|path| (file_stem(path) != file_stem(texture), path.clone()));
    candidates.into_iter().find(|candidate| {
        let located = open(candidate)
            .ok()
            .and_then(|opened| find_texture(&opened.set.header.imagefile, folder));
        located.is_some_and(|located| same_file(&located.path, texture))
    })
}
