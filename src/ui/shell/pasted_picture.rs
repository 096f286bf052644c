//! The exact pixels of a pasted picture.

use crate::texture::Texture;
use egui::{Color32, ColorImage};

/// egui has premultiplied `pasted`, which rounds faint colours, so the clipboard is read again.
/// `pasted` serves if that holds something else by now. `None` if it is larger than any texture.
pub fn read(pasted: &ColorImage) -> Option<Texture> {
    let as_egui_has_it = |&[r, g, b, a]: &[u8; 4]| Color32::from_rgba_unmultiplied(r, g, b, a);
    let exact = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_image()).ok();
    let exact = exact.map(|picture| picture.bytes.into_owned()).filter(|rgba| {
        rgba.as_chunks().0.iter().map(as_egui_has_it).eq(pasted.pixels().iter().copied())
    });
    let rounded = || pasted.pixels().iter().flat_map(Color32::to_srgba_unmultiplied).collect();
    Texture::from_rgba(pasted.width() as u32, pasted.height() as u32, exact.unwrap_or_else(rounded))
}
