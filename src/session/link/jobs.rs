//! The background work on a linked set. Its own page is the document, and any others are on disk.

use super::LinkAction;
use crate::base::files::Signature;
use crate::base::language::{t, tr};
use crate::base::words::first_few;
use crate::base::{FileError, Progress, transaction};
use crate::document::edits::follow::{Change as ShownChange, Kind};
use crate::document::painting::link::{
    Change, ChangeKind, DiskSync, Link, Page, Plan, Scan, Synced, open_page,
};
use crate::document::{Art, Content, Document, SavedNames};
use crate::imageset::OpenError;
use crate::pack::Packing;
use crate::project::Index;
use crate::session::data_folder::{DataFolder, LiveIndex};
use crate::session::edit::{EditRequest, Snapshot};
use crate::session::effect::Effect;
use crate::session::event::Event;
use crate::session::notices::{Banner, not_saved};
use crate::session::preview::current_packing;
use crate::session::texture::{Review, ReviewAction, ReviewedChange, SetTexture};
use crate::texture::Texture;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

/// What a job needs to know of the open set, besides a snapshot.
pub struct OpenPage {
    imageset: PathBuf,
    texture: Option<PathBuf>,
    saved: Option<Arc<SavedNames>>,
    folder: Option<LiveIndex>,
}

/// The result of a look at the linked pictures.
#[derive(Default)]
pub struct Found {
    /// `None` if its file can't be read.
    pub link: Option<Link>,
    pub signatures: Vec<(Option<Signature>, PathBuf)>,
    pub banner: Option<Banner>,
    /// The changes on this page, each as the review shows it.
    changes: Vec<(Change, ShownChange)>,
    /// The boxes and the texture as they are, and the texture with all the changes.
    compared: Option<(Arc<Content>, Art, Arc<Texture>)>,
}

impl Found {
    pub fn to_review(&self) -> Option<(Review, Vec<Change>)> {
        let (content, old, new) = self.compared.clone().filter(|_| !self.changes.is_empty())?;
        let row = |(change, shown): &(Change, ShownChange)| ReviewedChange {
            change: shown.clone(),
            name: Some(change.name.clone()),
            is_wanted: true,
        };
        let review = Review::of_pictures(content, old, new, self.changes.iter().map(row).collect());
        Some((review, self.changes.iter().map(|(change, _)| change.clone()).collect()))
    }
}

impl OpenPage {
    pub fn of(document: &Document, texture: &SetTexture, folder: &DataFolder) -> Self {
        let (imageset, saved) = (document.path().to_owned(), document.saved_names().cloned());
        Self {
            imageset,
            texture: texture.path().map(PathBuf::from),
            saved,
            folder: folder.live().cloned(),
        }
    }

    /// The link with the index of this page. `packing` takes the place of the recorded one.
    fn link(&self, packing: Option<Packing>) -> Result<Option<(Link, usize)>, FileError> {
        let mut found = Link::of(&self.imageset)?.filter(|(link, _)| !link.sources.is_empty());
        found.iter_mut().for_each(|(link, _)| link.packing = packing.unwrap_or(link.packing));
        Ok(found)
    }

    /// All the changes, and the result of the wanted ones. `None` if the pictures are as recorded.
    fn sync(
        &self,
        (link, own): (&Link, usize),
        now: &Snapshot,
        is_wanted: impl Fn(&Change) -> bool,
        progress: &Progress,
    ) -> Result<Option<(Vec<Change>, Synced)>, OpenError> {
        let scan = Scan::of(link, progress)?;
        let Some(art) = now.art.as_ref().filter(|_| !scan.is_as_recorded()) else {
            return Ok(None);
        };
        let index: Option<Arc<Index>> =
            self.folder.as_ref().map(LiveIndex::scan).transpose()?.map(|it| it.index.clone());
        let open = |(path, at): (PathBuf, usize)| match at == own {
            true => Ok(Page::new(
                now.content.clone(),
                self.saved.as_deref(),
                art,
                (&path, self.texture.as_deref()),
                index.clone(),
            )),
            false => open_page(&path, None, index.clone()).map(|(_, page)| page),
        };
        let pages = link.page_paths().zip(0..).map(open).collect::<Result<Vec<_>, _>>()?;
        let plan = Plan::of(link, &scan, &pages, progress)?;
        Ok(Some((plan.changes().cloned().collect(), plan.apply(is_wanted, progress)?)))
    }

    /// `None` for a set that is not linked.
    pub fn look(
        &self,
        now: &Snapshot,
        packing: Option<Packing>,
        progress: &Progress,
    ) -> Option<Found> {
        let (link, own) = match self.link(packing).transpose()? {
            Ok(found) => found,
            Err(error) => {
                return Some(Found { banner: Some(Banner::LinkFailed(error)), ..Found::default() });
            }
        };
        let mut found = Found { signatures: link.signatures(), ..Found::default() };
        match self.sync((&link, own), now, |_| true, progress) {
            Ok(None) => {}
            Ok(Some((changes, synced))) => found.list(changes, &synced, own, now),
            Err(error) => found.banner = Some(Banner::LinkFailed(error.into())),
        }
        Some(Found { link: Some(link), ..found })
    }
}

impl Found {
    fn list(&mut self, changes: Vec<Change>, synced: &Synced, own: usize, now: &Snapshot) {
        let (mut elsewhere, mut kept) = (0, Vec::new());
        for change in changes {
            let (before, after) = (change.before, synced.places.get(&change).copied());
            let kind = match change.kind {
                ChangeKind::Kept => {
                    kept.push(change.name);
                    continue;
                }
                _ if before.or(after).is_none_or(|(page, _)| page != own) => {
                    elsewhere += 1;
                    continue;
                }
                ChangeKind::Added => Kind::New,
                ChangeKind::Replaced => Kind::Repainted,
                ChangeKind::Removed => Kind::Gone,
            };
            let [before, after] =
                [before, after].map(|it| it.map(|(_, rect)| rect).unwrap_or_default());
            let images = now
                .content
                .rects()
                .filter(|(_, rect)| !before.is_empty() && before.encloses(*rect))
                .collect();
            self.changes.push((
                change,
                ShownChange { kind, is_doubtful: false, before, after, images, shift: [0; 2] },
            ));
        }
        self.banner = match (elsewhere, kept.is_empty()) {
            (0, true) => None,
            (0, false) => Some(Banner::LinkFailed(FileError::new(
                &synced.link.first,
                tr!(
                    "these stay because the game uses them, though their pictures are gone: {}",
                    first_few(&kept, ", ")
                ),
            ))),
            _ => Some(Banner::OtherPages(elsewhere)),
        };
        self.compared = now.art.clone().map(|old| {
            let new =
                synced.edits[own].repaint.as_ref().map_or(old.texture.clone(), |it| it.to.clone());
            (now.content.clone(), old, new)
        });
    }
}

/// Makes the ticked changes as one edit. The link file follows when the set is saved.
pub fn accept(page: OpenPage, packing: Option<Packing>, ticked: Vec<Change>) -> Effect {
    Effect::document_job(t("Syncing"), move |now, progress| {
        let done =
            Effect::tell(tr!("Accepted {n} change." | "Accepted {n} changes." % ticked.len()));
        // The boxes may have been moved or renamed since they were listed.
        let ticked: HashSet<_> = ticked.iter().map(|it| (&it.file, &it.part)).collect();
        let synced = page.link(packing).map_err(OpenError::from).and_then(|link| {
            let Some((link, own)) = link else { return Ok(None) };
            let synced = page.sync(
                (&link, own),
                now,
                |it| ticked.contains(&(&it.file, &it.part)),
                progress,
            )?;
            Ok(synced.map(|(_, mut synced)| synced.edits.swap_remove(own)))
        });
        match synced {
            Ok(Some(edit)) => {
                EditRequest::new(now, edit).on_success(done.and(ReviewAction::Dismiss)).into()
            }
            Ok(None) => ReviewAction::Dismiss.into(),
            Err(error) => Effect::alert(t("The pictures can't be synced"), error),
        }
    })
}

/// Writes into the link file what the saved set holds of the pictures. With `sources`, it links to those.
pub fn record(page: OpenPage, sources: Vec<PathBuf>, packing: Option<Packing>) -> Effect {
    Effect::document_job(t("Saving"), move |now, progress| {
        let write = || -> Result<_, OpenError> {
            let (link, own) = match (Link::of(&page.imageset)?, &sources[..]) {
                (Some((mut link, own)), []) => {
                    link.packing = packing.unwrap_or(link.packing);
                    (link, own)
                }
                (None, []) => return Ok(false),
                (old, _) => {
                    let (first, pages, own) = old
                        .map_or((page.imageset.clone(), 1, 0), |(it, own)| {
                            (it.first, it.pages, own)
                        });
                    (
                        Link::new(
                            &first,
                            &sources,
                            packing.or_else(|| current_packing(now)).unwrap_or_default(),
                            pages,
                        )?,
                        own,
                    )
                }
            };
            let synced = page.sync((&link, own), now, |_| false, progress)?;
            let lacks_some = synced.as_ref().is_some_and(|(changes, _)| !changes.is_empty());
            let link = synced.map_or(link, |(_, synced)| synced.link);
            link.to_change()
                .map_or(Ok(()), |change| transaction::commit(&link.first, &[change]))?;
            Ok(lacks_some && link.packing.has_pages && !sources.is_empty())
        };
        match write() {
            // A new atlas of several pages has only its first so far.
            Ok(needs_pages) => Effect::from(LinkAction::Written)
                .and(Effect::from(LinkAction::SyncFiles).only_if(needs_pages)),
            Err(error) => Effect::ShowBanner(Banner::LinkFailed(error.into())),
        }
    })
}

pub fn sync_files(page: OpenPage) -> Effect {
    Effect::job(t("Syncing"), move |progress| {
        let sync = || -> Result<_, OpenError> {
            let Some((link, _)) = page.link(None)? else { return Ok(Vec::new()) };
            let sync =
                DiskSync::plan(&link, page.folder.as_ref().map(LiveIndex::root), None, progress)?;
            sync.commit()?;
            Ok(link.page_paths().collect())
        };
        match sync() {
            Ok(pages) => {
                Effect::from(LinkAction::Written).and(Effect::Workspace(Event::SetsChanged(pages)))
            }
            Err(error) => Effect::alert(t("The pictures can't be synced"), error),
        }
    })
}

/// An atlas of several pages keeps the file, which counts them.
pub fn unlink(link: Link) -> Effect {
    Effect::uncancellable_job(t("Saving"), move || {
        let unlinked = Link::new(&link.first, &[], link.packing, link.pages);
        let change =
            unlinked.map(|it| if it.pages > 1 { it.to_change() } else { Some(it.to_removal()) });
        match change.and_then(|change| transaction::commit(&link.first, &Vec::from_iter(change))) {
            Ok(()) => {
                Effect::tell(t("The set no longer follows its pictures.")).and(LinkAction::Written)
            }
            Err(error) => not_saved(&error),
        }
    })
}
