//! Edits of the whole texture.

use super::loose_art::LooseArt;
use super::surface::Surface;
use crate::base::Progress;
use crate::document::{Art, Content, Edit, EditKind, Repaint};
use crate::pack::{PackError, Packing};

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

pub fn key_out(art: &Art, colour: [u8; 3], tolerance: u8) -> Edit {
    let repaint = Repaint::new(&art.texture, art.texture.keyed_out(colour, tolerance));
    Edit { repaint, ..Edit::new(EditKind::KeyOut) }
}
