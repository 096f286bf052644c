//! All the widget types and looks of a data folder, and the images and fonts that they need.

mod assets;
mod scheme;
mod text_font;

pub use assets::Assets;
pub use scheme::{Scheme, WidgetType};
pub use text_font::TextFont;

use super::element::{Location, read_file, read_text};
use super::falagard::values::image_name;
use super::falagard::{Look, read_looks};
use crate::base::FileError;
use crate::base::language::tr;
use crate::xml::Encoding;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};

/// More aliases or inherited looks than this in a row can only be a circle.
const LONGEST_CHAIN: usize = 64;

/// The CEGUI files of a data folder.
#[derive(Clone, Debug, Default)]
pub struct SkinFiles {
    pub schemes: Vec<PathBuf>,
    pub looknfeels: Vec<PathBuf>,
    pub fonts: Vec<PathBuf>,
    /// Each with its set's name.
    pub imagesets: Vec<(String, PathBuf)>,
    /// The encoding that the user has named, if any.
    pub encoding: Option<Encoding>,
}

#[derive(Default)]
pub struct Library {
    /// In the order of the schemes.
    types: Vec<WidgetType>,
    type_places: FxHashMap<String, usize>,
    aliases: FxHashMap<String, String>,
    looks: FxHashMap<String, Look>,
    schemes: Vec<Scheme>,
    /// Each list starts with what the first scheme loads.
    files: SkinFiles,
    failures: Vec<FileError>,
}

impl Library {
    /// Reads every scheme and looknfeel. Where a name is defined twice, the wanted schemes and the
    /// files that they load come first.
    pub fn load(mut files: SkinFiles, is_wanted: impl Fn(&Scheme) -> bool) -> Self {
        let mut library = Self::default();
        for path in &files.schemes {
            match read_file(path, files.encoding, Scheme::read) {
                Ok(scheme) => library.schemes.push(scheme),
                Err(error) => library.failures.push(error),
            }
        }
        library.schemes.sort_by_key(|it| (!is_wanted(it), it.file.components().count()));
        let schemes = &library.schemes;
        files.looknfeels.sort_by_cached_key(|path| rank(schemes, path));
        files.fonts.sort_by_cached_key(|path| rank(schemes, path));
        files.imagesets.sort_by_cached_key(|(_, path)| rank(schemes, path));
        library.add_types();
        // The last definition counts, within a file too.
        for path in files.looknfeels.iter().rev() {
            match read_file(path, files.encoding, read_looks) {
                Ok(looks) => {
                    library.looks.extend(looks.into_iter().map(|it| (it.name.clone(), it)))
                }
                Err(error) => library.failures.push(error),
            }
        }
        Self { files, ..library }
    }

    /// A scheme and a looknfeel that are not on disk. `path` stands for them in messages.
    pub fn of_texts(scheme: &str, looknfeel: &str, path: &Path) -> Result<Self, FileError> {
        let looks = read_text(looknfeel, path, read_looks)?.into_iter();
        let mut library = Self {
            schemes: vec![read_text(scheme, path, Scheme::read)?],
            looks: looks.map(|it| (it.name.clone(), it)).collect(),
            ..Self::default()
        };
        library.add_types();
        Ok(library)
    }

    fn add_types(&mut self) {
        for widget_type in self.schemes.iter().flat_map(|scheme| &scheme.types) {
            self.type_places.entry(widget_type.name.clone()).or_insert_with(|| {
                self.types.push(widget_type.clone());
                self.types.len() - 1
            });
        }
        self.aliases = self.schemes.iter().rev().flat_map(|it| it.aliases.clone()).collect();
    }

    /// The wanted ones first.
    pub fn schemes(&self) -> &[Scheme] {
        &self.schemes
    }

    /// The names of the images that a type may draw, as `Set/Image`, among other words. Each says
    /// whether the type's own look has it, and not just that of a child.
    pub fn image_names(&self, widget_type: &WidgetType) -> FxHashMap<String, bool> {
        let mut names = FxHashMap::default();
        for look in self.looks_behind([widget_type]) {
            for name in look.words().into_iter().map(image_name).filter(|it| it.contains('/')) {
                *names.entry(name.into_owned()).or_default() |= look.name == widget_type.look;
            }
        }
        names
    }

    pub fn types(&self) -> &[WidgetType] {
        &self.types
    }

    /// The schemes and looknfeels that could not be read.
    pub fn failures(&self) -> &[FileError] {
        &self.failures
    }

    /// The type with this name or alias.
    pub fn widget_type(&self, name: &str) -> Option<&WidgetType> {
        let names =
            std::iter::successors(Some(name), |name| self.aliases.get(*name).map(String::as_str));
        Some(&self.types[*self.type_places.get(names.take(LONGEST_CHAIN).last()?)?])
    }

    /// The look that is named at `location`, followed by those that it inherits from.
    pub(super) fn look_and_bases(
        &self,
        name: &str,
        location: &Location,
    ) -> Result<Vec<&Look>, FileError> {
        let mut chain = vec![self.look(name, location)?];
        while let Some(last) = chain.last()
            && let Some(base) = &last.inherits
        {
            if chain.len() > LONGEST_CHAIN || chain.iter().any(|look| look.name == *base) {
                return Err(last.location.error(tr!("the look {base} inherits from itself", base)));
            }
            chain.push(self.look(base, &last.location)?);
        }
        Ok(chain)
    }

    /// Every look that these types may draw with: their own, their children's, and borrowed ones.
    fn looks_behind<'a>(
        &'a self,
        types: impl IntoIterator<Item = &'a WidgetType>,
    ) -> Vec<&'a Look> {
        let mut pending = Vec::from_iter(types.into_iter().map(|it| it.look.as_str()));
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(name) = pending.pop() {
            let Some(look) = self.looks.get(name).filter(|_| seen.insert(name)) else { continue };
            found.push(look);
            pending.extend(look.inherits.as_deref());
            pending.extend(
                look.states.values().flat_map(|it| &it.sections).map(|it| it.look.as_str()),
            );
            for child in &look.children {
                pending.extend(child.look.as_deref());
                pending.extend(self.widget_type(&child.widget_type).map(|it| it.look.as_str()));
            }
        }
        found
    }

    /// A look that is missing is most likely in a file that could not be read.
    fn look(&self, name: &str, location: &Location) -> Result<&Look, FileError> {
        self.looks.get(name).ok_or_else(|| {
            let is_loaded =
                |it: &&FileError| self.schemes.first().is_some_and(|first| first.loads(it.path()));
            let broken = self.failures.iter().find(is_loaded).cloned();
            broken.unwrap_or_else(|| {
                location.error(tr!("no looknfeel defines the look {name}", name))
            })
        })
    }
}

/// Sorts first what the earliest scheme loads, and of two copies the one that is nearer to it.
fn rank(schemes: &[Scheme], path: &Path) -> impl Ord + use<> {
    let loader = schemes.iter().position(|scheme| scheme.loads(path)).unwrap_or(schemes.len());
    let shared = schemes.get(loader).map_or(0, |scheme| {
        scheme.file.components().zip(path.components()).take_while(|(a, b)| a == b).count()
    });
    (loader, std::cmp::Reverse(shared), path.components().count())
}
