//! Keeping up what a session works out from its document.

use super::analysis::Analysis;
use super::banner::Banner;
use super::differences::Differences;
use super::mode::Mode;
use super::preferences::Sort;
use super::snapshot::{LARGE_SET, Snapshot};
use super::state::Session;
use super::texture::{PreparedTexture, ShownTexture};
use crate::base::language::t;
use crate::document::frames::Frame;
use crate::document::{states, uncovered};
use crate::imageset::names;

/// Brings everything that is derived from the document up to date, or starts to.
pub(super) fn refresh(session: &mut Session, sort: Sort) {
    let (waker, now, revisions) = (session.waker.clone(), session.snapshot(), session.revisions());
    // In the middle of a save, the folder is ahead of the document.
    if !session.has_jobs() {
        session.folder.refresh(&waker, &session.document);
    }
    session
        .banners
        .retain(|it| !matches!(it, Banner::Dropped(_, led_to) if *led_to != revisions.0));
    session.listing.refresh(&waker, &session.document, sort, &session.folder);
    let selection = (revisions.0, session.selection().revision());
    session.differences.update_or_do(&waker, selection, now.selected.len() < LARGE_SET, || {
        let Snapshot { content, selected, .. } = now.clone();
        move |_: &_| Differences::among(&content, &selected)
    });
    session.analysis.update(&waker, revisions, || {
        let (content, texture) = (now.content.clone(), session.texture.state.clone());
        move |_: &_| Analysis::of(&content, &texture)
    });
    if let Some(patches) = &mut session.uncovered {
        let Snapshot { content, art, .. } = now.clone();
        patches.update(&waker, revisions, || {
            move |_: &_| art.map_or(Vec::new(), |art| uncovered::find(&content, &art))
        });
    }
    session.mending.update(&waker, &now, revisions);
    let mut preview = std::mem::take(&mut session.preview);
    if let Some(key) = session.preview_key() {
        preview.update(&waker, key.clone(), || {
            let request = session.preview_request(key.0);
            move |progress: &_| request.run(progress)
        });
        if preview.has_failed() {
            session.mode = Mode::Editing;
            session.tell(t("The preview failed. This is a fault in atlasbox."));
        } else {
            session.preview = preview;
        }
    }
}

pub(super) fn update_review(session: &mut Session) {
    let ShownTexture { decoded, revision, .. } = &session.texture;
    if let (Some(review), Some(PreparedTexture { art, .. })) = (&mut session.review, decoded)
        && let Some(last_word) = review.update(&session.waker, (art, *revision), &session.settings)
    {
        session.review = None;
        session.tell(last_word);
    }
}

/// Takes the endings of states that the set uses, or that its data folder asks for.
pub(super) fn follow_endings(session: &mut Session) {
    if !session.are_endings_edited {
        let wanted = session
            .folder
            .usage()
            .into_iter()
            .flat_map(|it| &it.missing)
            .map(|it| it.name.as_str());
        let of_frames = Vec::from_iter(session.frames().all().iter().map(Frame::name));
        let own = session
            .content()
            .images()
            .map(|image| &*image.name)
            .filter(|it| !names::is_default(it));
        session.endings =
            states::endings_among(own.chain(wanted).chain(of_frames.iter().map(String::as_str)))
                .join(", ");
    }
}
