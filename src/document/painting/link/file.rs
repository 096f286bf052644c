//! The link file: an atlas's sources and settings, and what each source file held at the last sync.

use crate::base::files::{file_stem, folder_of, read_limited, relative_path};
use crate::base::language::t;
use crate::base::transaction::FileChange;
use crate::base::{FileError, limits, versioned};
use crate::document::painting::pages;
use crate::geometry::Rect;
use crate::pack::Packing;
use crate::texture::Texture;
use serde::{Deserialize, Serialize};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

const VERSION: u32 = 1;
const MOST_PAGES: usize = 10_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Link {
    /// The first page's imageset, from whose folder all paths start.
    #[serde(skip)]
    pub first: PathBuf,
    /// The file as it was read.
    #[serde(skip)]
    bytes: Option<Vec<u8>>,
    /// Folders and files. With none, the file only says how many pages there are.
    pub sources: Vec<String>,
    pub packing: Packing,
    pub pages: usize,
    pub(super) files: Vec<Entry>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub file: String,
    /// Of its bytes, and of those of the files in `with`.
    pub hash: String,
    /// The textures of a source that is an atlas.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<String>,
    pub pictures: Vec<Record>,
}

/// One picture of a source file, and where it went.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// What tells it from the file's other pictures, such as a frame's number.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub part: String,
    /// None if the user has deleted them.
    pub images: Vec<String>,
    /// Counted from 0.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub page: usize,
    #[serde(rename = "box")]
    pub area: [i32; 4],
    pub pixels: u32,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

impl Record {
    pub fn rect(&self) -> Rect {
        let [x, y, width, height] = self.area.map(|it| it.clamp(0, limits::COORDINATE));
        Rect::new(x, y, width, height)
    }
}

/// A CRC-32 of the size of `area` and of its pixels. `None` if it is not on the texture.
pub fn hash_of_pixels(texture: &Texture, area: Rect) -> Option<u32> {
    (!area.is_empty() && texture.bounds().encloses(area)).then(|| {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&area.width.to_le_bytes());
        area.rows().for_each(|y| hasher.update(texture.row(area, y).as_flattened()));
        hasher.finalize()
    })
}

impl Link {
    /// A link that has recorded nothing yet. It replaces any that `first` has.
    pub fn new(
        first: &Path,
        sources: &[PathBuf],
        packing: Packing,
        pages: usize,
    ) -> Result<Self, FileError> {
        let bytes = read_limited(&Self::path_beside(first)).ok();
        let mut link = Self {
            first: first.to_owned(),
            bytes,
            sources: Vec::new(),
            packing,
            pages,
            files: Vec::new(),
        };
        for source in sources {
            let whole =
                dunce::canonicalize(source).map_err(|error| FileError::reading(source, &error))?;
            link.sources.push(link.stored(if source.is_dir() { &whole } else { source })?);
        }
        Ok(link)
    }

    pub fn path_beside(imageset: &Path) -> PathBuf {
        imageset.with_added_extension("link.json")
    }

    /// The link of the atlas that `imageset` is a page of, and that page's index.
    pub fn of(imageset: &Path) -> Result<Option<(Self, usize)>, FileError> {
        if Self::path_beside(imageset).exists() {
            return Ok(Some((Self::read(imageset)?, 0)));
        }
        let stem = file_stem(imageset);
        let numbered = stem
            .rsplit_once('_')
            .and_then(|(first, number)| Some((first, number.parse::<usize>().ok()?)));
        let Some((first, number @ 2..)) = numbered else { return Ok(None) };
        let first = imageset.with_file_name(format!("{first}.imageset"));
        let link = Self::path_beside(&first).exists().then(|| Self::read(&first)).transpose()?;
        Ok(link.filter(|it| number <= it.pages).map(|link| (link, number - 1)))
    }

    fn read(first: &Path) -> Result<Self, FileError> {
        let path = Self::path_beside(first);
        let bytes = read_limited(&path)?;
        let link: Self = versioned::read(&String::from_utf8_lossy(&bytes), VERSION)
            .map_err(|cause| FileError::new(&path, cause))?;
        let mut records = link.files.iter().flat_map(|entry| &entry.pictures);
        if !(1..=MOST_PAGES).contains(&link.pages) || records.any(|it| it.page >= link.pages) {
            return Err(FileError::new(&path, t("its number of pages is wrong")));
        }
        Ok(Self { first: first.to_owned(), bytes: Some(bytes), ..link })
    }

    pub fn page_paths(&self) -> impl Iterator<Item = PathBuf> {
        (0..self.pages).map(|index| pages::path_of(&self.first, index))
    }

    /// Where a stored path leads.
    pub fn resolved(&self, stored: &str) -> PathBuf {
        folder_of(&self.first).join(stored.replace('/', std::path::MAIN_SEPARATOR_STR))
    }

    pub(super) fn stored(&self, path: &Path) -> Result<String, FileError> {
        let relative = relative_path(path, folder_of(&self.first));
        let text = relative
            .to_str()
            .ok_or_else(|| FileError::new(path, t("its name is not Unicode; rename it")))?;
        Ok(if text.is_empty() { ".".into() } else { text.replace(MAIN_SEPARATOR, "/") })
    }

    /// `None` if the file on disk says the same, in whichever line endings.
    pub fn to_change(&self) -> Option<FileChange> {
        // One line for each file, so that version control merges changes to different ones.
        let lines = self
            .files
            .iter()
            .map(|entry| serde_json::to_string(entry).expect("strings and numbers"));
        let lines = Vec::from_iter(lines.map(|line| format!("\n    {line}"))).join(",");
        let head = Self {
            files: Vec::new(),
            bytes: None,
            sources: self.sources.clone(),
            first: PathBuf::new(),
            ..*self
        };
        let head = versioned::write(&head, VERSION);
        let text = format!("{}[{lines}\n  ]\n}}\n", head.trim_end_matches("[]\n}\n"));
        let is_same = self
            .bytes
            .as_ref()
            .is_some_and(|old| String::from_utf8_lossy(old).lines().eq(text.lines()));
        (!is_same).then(|| FileChange {
            path: Self::path_beside(&self.first),
            old: self.bytes.clone(),
            new: Some(text.into()),
        })
    }

    pub fn to_removal(&self) -> FileChange {
        FileChange { path: Self::path_beside(&self.first), old: self.bytes.clone(), new: None }
    }
}
