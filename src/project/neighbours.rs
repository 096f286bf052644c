//! The files round one file of a game, found without indexing its data folder.

use super::contents::Root;
use super::index::{leads_to, nearness};
use super::locate::{find_data_folder, is_everyones, is_named_for_widgets};
use crate::base::files::{file_name, folder_of};
use crate::base::{Progress, limits};
use crate::cegui::SetReference;
use crate::imageset::is_imageset;
use crate::xml::{self, Encoding, Tag};
use quick_xml::events::Event;
use std::cmp::Reverse;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Room for a licence before the root element.
const HEAD: u64 = 1 << 16;
const DEEPEST: usize = 6;

fn root_tag(path: &Path, likely: Option<Encoding>) -> Option<Tag> {
    let mut head = Vec::new();
    File::open(path).ok()?.take(HEAD).read_to_end(&mut head).ok()?;
    let encoding = Encoding::shown_by(&head).or(likely.filter(|it| it.is_needed_by(&head)));
    let text = encoding.unwrap_or(Encoding::UTF_8).decode_lossily(&head);
    let (_, span) =
        xml::events(&text).find(|it| matches!(it.0, Event::Start(_) | Event::Empty(_)))?;
    Some(Tag::new(&text[span]))
}

/// The kind of an XML file. One that is too broken to show a root is known by its ending.
pub fn root_of(path: &Path) -> Root {
    let tag = is_imageset(path).then(|| root_tag(path, None)).flatten();
    match (tag, file_name(path).to_lowercase().rsplit_once('.')) {
        (Some(tag), _) => Root::named(tag.name()),
        (None, Some((_, "font"))) => Root::Font,
        (None, Some((_, "anims"))) => Root::Animations,
        _ => Root::Other,
    }
}

/// The data folder of any of a game's files, or failing that the file's own folder.
pub fn data_folder_around(file: &Path) -> PathBuf {
    let own = dunce::canonicalize(folder_of(file)).unwrap_or_else(|_| folder_of(file).into());
    let is_part = |folder: &&Path| {
        let name = file_name(folder).to_lowercase();
        is_named_for_widgets(folder)
            || matches!(name.trim_end_matches('s'), "font" | "animation" | "anim" | "imageset")
    };
    let above = own.ancestors().take(3).find(is_part).and_then(Path::parent);
    let above = above.filter(|it| !is_everyones(it)).map(Path::to_owned);
    above.or_else(|| find_data_folder(file)).unwrap_or(own)
}

/// The files beside a file and in its data folder.
pub struct Neighbours {
    /// The nearest come first.
    files: Vec<PathBuf>,
}

impl Neighbours {
    /// `data_folder` is the one that the user has chosen, if any.
    pub fn of(file: &Path, data_folder: Option<&Path>, progress: &Progress) -> Self {
        let own = dunce::canonicalize(folder_of(file)).unwrap_or_else(|_| folder_of(file).into());
        let root = data_folder.map_or_else(|| data_folder_around(file), Path::to_owned);
        let depth = if is_everyones(&root) { 1 } else { DEEPEST };
        let is_shown = |it: &DirEntry| it.depth() == 0 || !file_name(it.path()).starts_with('.');
        let list = |(folder, depth): (&PathBuf, usize)| {
            let walk = WalkDir::new(folder).max_depth(depth).follow_links(true).into_iter();
            walk.filter_entry(is_shown).flatten().take(limits::FOLDER_FILES)
        };
        let entries = [(&own, 1), (&root, depth)].into_iter().flat_map(list);
        let entries = entries.take_while(|_| progress.check().is_ok());
        let mut files =
            Vec::from_iter(entries.filter(|it| it.file_type().is_file()).map(DirEntry::into_path));
        files.sort_by_cached_key(|it| (Reverse(nearness(it, &own)), it.iter().count(), it.clone()));
        files.dedup();
        Self { files }
    }

    /// Those whose names end in `ending`, or in that and `.xml`.
    pub fn ending_in<'a>(&'a self, ending: &'a str) -> impl Iterator<Item = &'a Path> {
        let fits = move |it: &&Path| {
            file_name(it).to_lowercase().trim_end_matches(".xml").ends_with(ending)
        };
        self.files.iter().map(PathBuf::as_path).filter(fits)
    }

    /// The imageset that a font or an animation in `encoding` means.
    pub fn set(&self, wanted: &SetReference, encoding: Encoding) -> Option<&Path> {
        let mut files = self.files.iter().map(PathBuf::as_path);
        match wanted {
            SetReference::File(file) if file.is_empty() => None,
            SetReference::File(file) => {
                files.find(|it| leads_to(file, it) && root_of(it) == Root::Imageset)
            }
            SetReference::Name(name) => files.find(|it| {
                let may_be_set = it.extension().is_some_and(|it| {
                    it.eq_ignore_ascii_case("imageset") || it.eq_ignore_ascii_case("xml")
                });
                let tag = may_be_set.then(|| root_tag(it, Some(encoding))).flatten();
                let tag = tag.filter(|tag| tag.name() == "Imageset");
                tag.is_some_and(|tag| tag.get("name").or(tag.get("Name")).as_deref() == Some(name))
            }),
        }
    }

    /// Master's imagesets are 0.8's, so it shows in the nearest font, whose root is then `Fonts`.
    pub fn is_on_master(&self) -> bool {
        let mut roots = self.ending_in(".font").filter_map(|it| root_tag(it, None));
        roots.next().is_some_and(|root| root.name() == "Fonts")
    }
}
