//! Copying and pasting images.

use super::clip::Clip;
use super::painting;
use super::snapshot::Snapshot;
use super::state::Session;
use crate::base::Progress;
use crate::base::words::count;
use crate::document::edits::add;
use crate::document::painting::LooseArt;
use crate::imageset::fragment;
use std::path::PathBuf;
use std::sync::Arc;

pub fn copy(session: &mut Session) {
    let Snapshot { content, selected, art, .. } = session.snapshot();
    let message = format!("Copied {}.", count(selected.len(), "image"));
    let write = move |_: &Progress| {
        let mut images: Vec<_> = content.some(&selected).collect();
        images.sort_by_key(|(id, _)| *id);
        let images: Arc<[_]> = images.into_iter().map(|(_, image)| image.clone()).collect();
        let text = fragment(images.iter(), content.header().format()).into();
        Clip { text, images, texture: art.map(|art| art.texture) }
    };
    session.start("Copying", write, |session, clip| {
        (session.copied, session.message) = (Some(clip), Some(message));
    });
}

/// `<Image>` lines, or the paths of pictures.
pub fn paste_text(session: &mut Session, text: String) {
    let paths =
        || Vec::from_iter(text.lines().map(|line| PathBuf::from(line.trim().trim_matches('"'))));
    if !text.contains('<')
        && session.art().is_some()
        && !text.is_empty()
        && paths().iter().all(|it| it.is_absolute())
    {
        return painting::add_files(session, paths());
    }
    session.start_for_revision(
        "Pasting",
        move |now, _| add::paste(&now.content, &text),
        |session, pasted| match pasted {
            Ok(edit) => session.edit(|_| edit),
            Err(cause) => session.tell(cause),
        },
    );
}

/// The pixels come along, unless this texture has them in the same places.
pub fn paste(session: &mut Session, clip: Clip) {
    let text = clip.text.clone();
    let cut_out = move |now: &Snapshot, _: &Progress| {
        let (from, to) = (clip.texture.as_ref()?, &now.art.as_ref()?.texture);
        if Arc::ptr_eq(from, to) || clip.images.iter().all(|it| from.shows_the_same(to, it.rect)) {
            return None;
        }
        // These have free names, and this set's spelling.
        let mut images = add::paste(&now.content, &clip.text).ok()?.added;
        for (new, old) in images.iter_mut().zip(&*clip.images) {
            (new.oriented, new.untrimmed, new.turn) = (old.oriented, old.untrimmed, old.turn);
        }
        Some(LooseArt::cut_from(from, images, [0; 4]))
    };
    session.start_for_revision("Pasting", cut_out, move |session, art| match art {
        Some(Ok(art)) => painting::put(session, art.into(), Default::default()),
        Some(Err(cause)) => session.tell(format_args!("They don't fit: {cause}.")),
        None => paste_text(session, text.to_string()),
    });
}
