//! Edits of the whole texture.

use super::loose_art::LooseArt;
use super::pages;
use super::surface::Surface;
use crate::base::Progress;
use crate::document::{Art, Content, Edit, EditKind, Repaint};
use crate::pack::{PackError, Packing};
use crate::texture::Texture;
use std::collections::HashMap;

/// Art that has no box is left out, and alpha becomes straight. `surface` is of `content`.
pub fn repack(
    content: &Content,
    surface: &Surface,
    packing: Packing,
    progress: &Progress,
) -> Result<Edit, PackError> {
    let mut art =
        LooseArt::cut_from(&surface.texture, content.images().cloned().collect(), surface.fill)?;
    let header = content.header().extras.is_premultiplied.then(|| {
        art.make_straight();
        content.header().with_straight_alpha()
    });
    let (texture, images) = art.pack(packing, surface.fill, progress)?;
    Ok(Edit {
        header,
        changes: content.ids().zip(images.into_iter().map(Some)).collect(),
        repaint: Repaint::new(&surface.texture, texture),
        ..Edit::new(EditKind::Repack)
    })
}

/// The same for a new atlas that may take several pages: it keeps the images of the first. Also
/// gives the number of pages.
pub fn first_page(
    content: &Content,
    surface: &Surface,
    packing: Packing,
    progress: &Progress,
) -> Result<(Edit, usize), PackError> {
    let mut art =
        LooseArt::cut_from(&surface.texture, content.images().cloned().collect(), surface.fill)?;
    packing.trim.into_iter().for_each(|alpha| art.trim(alpha));
    let (mut sheets, _) = pages::pack(art, packing, progress)?;
    let (pages, (texture, images)) = (sheets.len(), sheets.swap_remove(0));
    let mut by_name: HashMap<_, _> = images.into_iter().map(|it| (it.name.clone(), it)).collect();
    let changes = content.iter().map(|(id, old)| (id, by_name.remove(&old.name))).collect();
    Ok((
        Edit {
            changes,
            repaint: Repaint::new(&surface.texture, texture),
            ..Edit::new(EditKind::Repack)
        },
        pages,
    ))
}

/// `cleared` is the texture of `art` without its background.
pub fn key_out(art: &Art, cleared: Texture) -> Edit {
    Edit { repaint: Repaint::new(&art.texture, cleared), ..Edit::new(EditKind::KeyOut) }
}
