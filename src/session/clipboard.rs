//! Copying and pasting images, and text about them.

use super::clip::Clip;
use super::operation::Operation;
use super::snapshot::Snapshot;
use super::state::Session;
use super::{naming, painting, previewing};
use crate::base::Progress;
use crate::base::language::{t, tr};
use crate::base::words::count;
use crate::document::edits::add;
use crate::document::painting::LooseArt;
use crate::document::snippets;
use crate::imageset::fragment;
use crate::texture::Texture;
use std::path::PathBuf;
use std::sync::Arc;

pub fn copy(session: &mut Session) {
    let Snapshot { content, selected, art, .. } = session.snapshot();
    let message = tr!("Copied {}.", count(selected.len(), "image"));
    let write = move |_: &Progress| {
        let mut images: Vec<_> = content.some(&selected).collect();
        images.sort_by_key(|(id, _)| *id);
        let images: Arc<[_]> = images.into_iter().map(|(_, image)| image.clone()).collect();
        let text = fragment(images.iter(), content.header().format()).into();
        let is_premultiplied = content.header().extras.is_premultiplied;
        Clip { text, images, texture: art.map(|art| art.texture), is_premultiplied }
    };
    session.start(t("Copying"), write, |session, clip| {
        (session.copied, session.message) = (Some(clip), Some(message));
    });
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snippet {
    Name,
    Reference,
    FrameComponent,
}

/// Of the selection, in the list's order.
pub fn copy_as(session: &mut Session, snippet: Snippet) {
    session.listing.current_rows(&session.document);
    let (content, selection, frames) = (session.content(), session.selection(), session.frames());
    let mut ids =
        Vec::from_iter(session.listing.rows().iter().copied().filter(|&id| selection.contains(id)));
    if ids.len() < selection.len() {
        ids = selection.ids().to_vec();
    }
    let names = || content.some(&ids).map(|(_, image)| &*image.name);
    let text = match snippet {
        Snippet::Name => session
            .selected_frame()
            .map_or_else(|| Vec::from_iter(names()).join("\n"), |it| it.name()),
        Snippet::Reference => {
            Vec::from_iter(names().map(|name| snippets::reference(content.header(), name)))
                .join("\n")
        }
        Snippet::FrameComponent => {
            let mut seen = std::collections::HashSet::new();
            let chosen = ids
                .iter()
                .filter_map(|&id| frames.with_part(id))
                .filter(|it| seen.insert(it.lead()));
            chosen.map(|frame| snippets::frame_component(content, frame)).collect()
        }
    };
    copy_text(session, text);
}

/// It applies the preview too, since the animation is meant with those names and offsets.
pub fn copy_animation(session: &mut Session) {
    let Some(Operation::Animate(animation)) = session.operation() else { return };
    let names =
        Vec::from_iter(animation.named(session.content()).into_iter().map(|(_, name)| name));
    let text = snippets::animation(session.content().header(), &names, animation.rate);
    if !matches!(session.current_preview(), Some(Err(_))) {
        previewing::apply(session);
        copy_text(session, text);
    }
}

fn copy_text(session: &mut Session, text: String) {
    session.tell(t("Copied."));
    session.copied =
        Some(Clip { text: text.into(), images: [].into(), texture: None, is_premultiplied: false });
}

/// `<Image>` lines, the paths of pictures, or a list of names for the selected images.
pub fn paste_text(session: &mut Session, text: String) {
    let paths =
        || Vec::from_iter(text.lines().map(|line| PathBuf::from(line.trim().trim_matches('"'))));
    if !text.contains('<')
        && session.art().is_some()
        && !text.is_empty()
        && paths().iter().all(|it| it.is_absolute())
    {
        return painting::add_files(session, paths());
    } else if !text.contains('<')
        && text.trim().contains(['\n', '\t'])
        && !session.selection().is_empty()
    {
        return naming::paste_names(session, &text);
    }
    session.start_for_revision(
        t("Pasting"),
        move |now, _| add::paste(&now.content, &text),
        |session, pasted| match pasted {
            Ok(edit) => session.edit(|_| edit),
            Err(cause) => session.tell(cause),
        },
    );
}

/// It gives `None` for a picture that is larger than any texture.
pub type ReadPicture = Box<dyn FnOnce() -> Option<Texture> + Send>;

pub fn paste_picture(session: &mut Session, read: ReadPicture) {
    session.start(
        t("Pasting"),
        |_: &Progress| read(),
        |session, picture| match picture {
            Some(picture) => painting::add_picture(session, picture),
            None => session.tell(t("The picture is larger than any texture.")),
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
            new.copy_side_entry(old);
        }
        let mut art = LooseArt::cut_from(from, images, [0; 4]);
        if clip.is_premultiplied {
            art.iter_mut().for_each(LooseArt::make_straight);
        }
        Some(art)
    };
    session.start_for_revision(t("Pasting"), cut_out, move |session, art| match art {
        Some(Ok(art)) => painting::put(session, art.into(), Default::default()),
        Some(Err(cause)) => session.tell(tr!("They don't fit: {cause}.", cause)),
        None => paste_text(session, text.to_string()),
    });
}
