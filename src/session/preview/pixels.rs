//! The previews that change the texture: repacking it, and making its background transparent.

use super::result::{Preview, PreviewResult, required_art};
use crate::base::Progress;
use crate::base::language::{t, tr};
use crate::detect::matte::Matting;
use crate::document::Art;
use crate::document::painting::{Surface, repack};
use crate::pack::{Packing, Rim};
use crate::session::edit::Snapshot;
use crate::session::texture::PreparedTexture;
use crate::texture::Background;

/// The packing settings that match the texture as it is.
pub fn current_packing(now: &Snapshot) -> Option<Packing> {
    let Art { texture, rule } = now.art.as_ref()?;
    let background = rule.background.map_or([0; 4], |[r, g, b]| [r, g, b, 255]);
    let first = now.content.images().next();
    let rim = first.map(|image| Rim::around(texture, image.rect, background, |_| true));
    Some(Packing {
        is_power_of_two: texture.width().is_power_of_two() && texture.height().is_power_of_two(),
        extrusion: rim.unwrap_or_default().extruded as u8,
        ..Packing::default()
    })
}

pub fn repack(now: &Snapshot, packing: Packing, progress: &Progress) -> PreviewResult {
    let art = required_art(now)?;
    let surface = Surface::new(art, now.content.images(), &[]);
    // The images of a saved set keep their page, since references name it.
    let packed = match packing.has_pages && now.is_new {
        true => repack::first_page(&now.content, &surface, packing, progress),
        false => repack::repack(&now.content, &surface, packing, progress).map(|edit| (edit, 1)),
    };
    let (edit, pages) = packed.map_err(|cause| tr!("They don't fit: {cause}.", cause))?;
    let texture = PreparedTexture::after(&edit, &now.settings);
    let [old, new] = [art, texture.as_ref().map_or(art, |it| &it.art)].map(Art::bounds);
    let summary = match pages {
        1 => tr!("{} × {} (was {} × {})", new.width, new.height, old.width, old.height),
        _ => tr!("Page 1 of {pages}. Saving writes the others.", pages),
    };
    let lost_sprites = surface.unboxed_patches().len();
    Ok(Preview { texture, lost_sprites, ..Preview::new(summary, edit) })
}

/// The settings of both methods, so that each keeps its own while the other is tried.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyColour {
    /// Whether to clear `colour` within `tolerance`, and not the background that is found.
    pub is_exact: bool,
    pub colour: [u8; 3],
    pub tolerance: u8,
    /// The clicks that turned a region of the found background the other way.
    pub toggles: Vec<[i32; 2]>,
}

impl KeyColour {
    /// Starts exact if the user has named the background, or if the texture has transparency and
    /// none. The colour is the background's, or else the top left pixel's.
    pub(super) fn of(art: &Art, background: Background) -> Self {
        let [red, green, blue, alpha] = art.texture.pixel(0, 0);
        let is_exact = matches!(background, Background::Colour(_))
            || art.rule.background.is_none() && alpha < u8::MAX;
        let colour = art.rule.background.unwrap_or([red, green, blue]);
        Self { is_exact, colour, tolerance: art.rule.tolerance, toggles: Vec::new() }
    }

    pub(super) fn preview(&self, now: &Snapshot, progress: &Progress) -> PreviewResult {
        let art = required_art(now)?;
        let (cleared, if_unchanged) = if self.is_exact {
            (art.texture.keyed_out(self.colour, self.tolerance), t("No pixel has this colour."))
        } else {
            let matting = Matting { tolerance: None, toggles: self.toggles.clone() };
            let cleared = matting.apply(&art.texture, progress).ok().flatten();
            let cleared = cleared.ok_or(t("No background was found. Choose an exact colour."))?;
            (cleared, t("All of the background is kept. Click it to clear it."))
        };
        let edit = repack::key_out(art, cleared);
        let texture = PreparedTexture::after(&edit, &now.settings).ok_or(if_unchanged)?;
        Ok(Preview {
            texture: Some(texture),
            ..Preview::new(t("Make it transparent").into(), edit)
        })
    }
}
