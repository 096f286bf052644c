//! Copying and pasting images, and text about them.

mod copied;

pub use copied::Copied;

use super::data_folder::Usage;
use super::edit::{EditRequest, Snapshot};
use super::effect::Effect;
use super::event::Event;
use super::list::ImageList;
use super::naming::NamingAction;
use super::notices::Banner;
use super::pictures::PictureAction;
use crate::base::language::{t, tr};
use crate::cegui::snippets;
use crate::document::edits::add;
use crate::document::painting::LooseArt;
use crate::document::{Content, Document, Selection};
use crate::imageset::fragment;
use crate::imageset::names::DefaultNames;
use crate::texture::Texture;
use copied::CutFrom;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

pub enum ClipboardAction {
    Copy,
    /// The same, for images that are about to be deleted. Their references can follow a paste.
    CopyForCut,
    CopyAs(Snippet),
    /// `<Image>` lines, the paths of pictures, or a list of names for the selected images.
    PasteText(String),
    /// What a tab of this window has copied, which brings its pixels.
    PasteCopied(Copied),
    /// The function gives `None` for a picture that is larger than any texture.
    PastePicture(Box<dyn FnOnce() -> Option<Texture> + Send>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snippet {
    Name,
    Reference,
    FrameComponent,
}

pub fn update(
    action: ClipboardAction,
    now: Snapshot,
    document: &Document,
    list: &ImageList,
    usage: Option<&Usage>,
) -> Effect {
    match action {
        ClipboardAction::Copy => Effect::job(t("Copying"), |_| copy(now, None)),
        ClipboardAction::CopyForCut => {
            let origin =
                usage.and_then(|usage| CutFrom::selection_of(document, usage)).map(Arc::new);
            Effect::job(t("Copying"), |_| copy(now, origin))
        }
        ClipboardAction::CopyAs(snippet) => {
            copy_text(text_of(snippet, &now.content, &document.selection, list))
        }
        ClipboardAction::PasteText(text) => paste_text(text, &now),
        ClipboardAction::PasteCopied(mut copied) => {
            copied.cut_from.take_if(|it| usage.is_none() || document.is_at(&it.imageset));
            Effect::document_job(t("Pasting"), move |now, _| paste_copied(&copied, now))
        }
        ClipboardAction::PastePicture(read) => Effect::job(t("Pasting"), move |_| {
            let Some(picture) = read() else {
                return Effect::tell(t("The picture is larger than any texture."));
            };
            let name = DefaultNames::after(now.content.images(), 1).take();
            PictureAction::place(LooseArt::of_picture(&name, picture), Effect::None).into()
        }),
    }
}

pub fn copy_text(text: String) -> Effect {
    let copied = Copied { text: text.into(), ..Copied::default() };
    Effect::Workspace(Event::Copied(copied)).and(Effect::tell(t("Copied.")))
}

fn copy(
    Snapshot { content, selected, art, .. }: Snapshot,
    cut_from: Option<Arc<CutFrom>>,
) -> Effect {
    let mut images: Vec<_> = content.some(&selected).collect();
    images.sort_by_key(|(id, _)| *id);
    let images: Arc<[_]> = images.into_iter().map(|(_, image)| image.clone()).collect();
    let text = fragment(images.iter(), content.header().format()).into();
    let is_premultiplied = content.header().extras.is_premultiplied;
    let copied =
        Copied { text, images, texture: art.map(|art| art.texture), is_premultiplied, cut_from };
    let message = tr!("Copied {n} image." | "Copied {n} images." % selected.len());
    Effect::Workspace(Event::Copied(copied)).and(Effect::Tell(message))
}

/// The snippet for the selection, in the list's order.
fn text_of(snippet: Snippet, content: &Content, selection: &Selection, list: &ImageList) -> String {
    let mut ids =
        Vec::from_iter(list.images().iter().copied().filter(|&id| selection.contains(id)));
    if ids.len() < selection.len() {
        ids = selection.ids().to_vec();
    }
    let names = content.some(&ids).map(|(_, image)| &*image.name);
    match snippet {
        Snippet::Name => match list.frames().selected(selection) {
            Some(frame) => frame.name(),
            None => Vec::from_iter(names).join("\n"),
        },
        Snippet::Reference => {
            Vec::from_iter(names.map(|name| snippets::reference(content.header(), name))).join("\n")
        }
        Snippet::FrameComponent => {
            let mut seen = HashSet::new();
            let frames = ids.iter().filter_map(|&id| list.frames().with_part(id));
            let frames = frames.filter(|frame| seen.insert(frame.lead()));
            frames.map(|frame| snippets::frame_component(content, frame)).collect()
        }
    }
}

fn paste_text(text: String, now: &Snapshot) -> Effect {
    if !text.contains('<') {
        let paths =
            Vec::from_iter(text.lines().map(|it| PathBuf::from(it.trim().trim_matches('"'))));
        if now.art.is_some() && !paths.is_empty() && paths.iter().all(|it| it.is_absolute()) {
            return PictureAction::add(paths).into();
        } else if text.trim().contains(['\n', '\t']) && !now.selected.is_empty() {
            return NamingAction::PasteNames(text).into();
        }
    }
    Effect::document_job(t("Pasting"), move |now, _| match add::paste(&now.content, &text) {
        Ok(edit) => EditRequest::new(now, edit).into(),
        Err(cause) => Effect::tell(cause),
    })
}

/// The pixels come along, unless this texture has them in the same places.
fn paste_copied(copied: &Copied, now: &Snapshot) -> Effect {
    // These have free names, and this set's spelling.
    let edit = match add::paste(&now.content, &copied.text) {
        Ok(edit) => edit,
        Err(cause) => return Effect::tell(cause),
    };
    let offer = copied
        .cut_from
        .as_ref()
        .map(|it| Banner::PastedCut(it.imageset.clone(), it.renames(&edit.added)));
    let offer = offer.map_or(Effect::None, Effect::ShowBanner);
    let has_pixels = |from: &Arc<Texture>| {
        let Some(art) = &now.art else { return true };
        Arc::ptr_eq(from, &art.texture)
            || copied.images.iter().all(|it| from.shows_the_same(&art.texture, it.rect))
    };
    let Some(from) = copied.texture.as_ref().filter(|from| !has_pixels(from)) else {
        return EditRequest::new(now, edit).on_success(offer).into();
    };
    let mut images = edit.added;
    for (new, old) in images.iter_mut().zip(&*copied.images) {
        new.copy_side_entry(old);
    }
    match LooseArt::cut_from(from, images, [0; 4]) {
        Ok(mut pictures) => {
            if copied.is_premultiplied {
                pictures.make_straight();
            }
            PictureAction::place(pictures, offer).into()
        }
        Err(cause) => Effect::tell(tr!("They don't fit: {cause}.", cause)),
    }
}
