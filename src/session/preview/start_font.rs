//! Starting a font's preview: from its file if it has one, and otherwise from a guess.

use super::action::PreviewAction;
use super::font::FontDraft;
use super::operation::Operation;
use crate::base::Progress;
use crate::base::files::{file_name, same_file};
use crate::base::language::{t, tr};
use crate::base::words::first_few;
use crate::cegui::font::FontSettings;
use crate::cegui::font_file::{self, FontDefinition};
use crate::cegui::saved_font::SavedFont;
use crate::cegui::{Definition, SetReference};
use crate::document::{Document, ImageId, SavedNames};
use crate::project::Neighbours;
use crate::session::edit::Snapshot;
use crate::session::effect::Effect;
use crate::session::notices::Banner;
use crate::xml::Source;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Shows a font of the selected images, or with fewer than two, of all. If the game has a font of
/// these images, it starts from that. `opened` is the file to try first.
pub(super) fn start(
    document: &Document,
    data_folder: Option<&Path>,
    opened: Option<PathBuf>,
) -> Effect {
    let (path, names) = (document.path().to_owned(), document.saved_names().cloned());
    let data_folder = data_folder.map(Path::to_owned);
    Effect::document_job(t("Working"), move |now, progress| {
        let ids = match now.selected.len() {
            0 | 1 => now.content.ids().collect(),
            _ => now.selected.to_vec(),
        };
        let found = names.as_deref().and_then(|names| {
            let fonts =
                fonts_of(&path, names, opened.as_deref(), data_folder.as_deref(), now, progress);
            let chosen: HashSet<_> = ids.iter().collect();
            let mut drafts = fonts.into_iter().filter_map(|it| Reopened::of(it, names, now));
            drafts.find(|it| it.font.glyphs.iter().any(|it| it.is_typed && chosen.contains(&it.id)))
        });
        let is_opened = found.as_ref().map(|it| &it.definition.file) == opened.as_ref();
        show(now, ids, found, is_opened)
    })
}

/// Shows the font of a file that the user has opened.
pub(super) fn open(font: FontDefinition, document: &Document) -> Effect {
    let Some(names) = document.saved_names().cloned() else { return Effect::None };
    Effect::document_job(t("Working"), move |now, _| match Reopened::of(font, &names, now) {
        Some(found) => show(now, Vec::new(), Some(found), true),
        None => Effect::tell(t("The font can't be shown without its texture.")),
    })
}

/// The pixmap fonts that load the set at `path`.
fn fonts_of(
    path: &Path,
    names: &SavedNames,
    opened: Option<&Path>,
    data_folder: Option<&Path>,
    now: &Snapshot,
    progress: &Progress,
) -> Vec<FontDefinition> {
    let (near, encoding) =
        (Neighbours::of(path, data_folder, progress), now.content.header().encoding());
    let files = opened.into_iter().chain(near.ending_in(".font"));
    let fonts =
        files.filter_map(|it| font_file::read(&Source::read(it, Some(encoding)).ok()?).ok());
    let is_own = |font: &FontDefinition| match &font.set {
        SetReference::Name(name) => *name == names.set,
        file => near.set(file, encoding).is_some_and(|it| same_file(it, path)),
    };
    fonts.flatten().filter(is_own).collect()
}

/// A font's file, with its images found in the set.
struct Reopened {
    definition: Definition,
    font: SavedFont<ImageId>,
    /// The names that the set lacks.
    missing: Vec<String>,
}

impl Reopened {
    fn of(read: FontDefinition, names: &SavedNames, now: &Snapshot) -> Option<Self> {
        let ids: HashMap<_, _> = names.referable(&now.content).collect();
        let (mut found, mut missing) = (Vec::new(), Vec::new());
        for mapping in read.mappings {
            match ids.get(&*mapping.image) {
                Some(&id) => found.push((mapping, id)),
                None => missing.push(mapping.image),
            }
        }
        let font = SavedFont::of(&now.content, found, now.art.as_ref()?);
        Some(Self { definition: read.definition, font, missing })
    }
}

/// Shows the boxes of `ids`, and those of the saved font.
fn show(now: &Snapshot, mut ids: Vec<ImageId>, found: Option<Reopened>, is_opened: bool) -> Effect {
    let Some(art) = &now.art else { return Effect::None };
    let (mut saved, mut definition, mut notice) = (None, None, Effect::None);
    if let Some(Reopened { definition: place, font, missing }) = found {
        let mut seen = HashSet::new();
        ids.extend(font.glyphs.iter().filter(|it| it.is_typed).map(|it| it.id));
        ids.retain(|id| seen.insert(*id));
        let text = tr!(
            "{file} names images that the set lacks, and keeps them: {names}",
            file = file_name(&place.file),
            names = first_few(&missing, ", ")
        );
        notice = Effect::tell(text).only_if(!missing.is_empty());
        (saved, definition) = (Some(Arc::new(font)), Some(place));
    }
    let settings = FontSettings::guess(&now.content, &ids, art, saved);
    let is_opened = is_opened && definition.is_some();
    let draft = FontDraft { settings, sample: String::new(), definition, is_opened };
    Effect::HideBanners(|it| matches!(it, Banner::Font))
        .and(PreviewAction::Show(Operation::Font(draft)))
        .and(notice)
}
