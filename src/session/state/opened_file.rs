//! A file that has been read and decoded on another thread, from which a session starts.

use crate::base::Progress;
use crate::base::language::tr;
use crate::detect::Settings;
use crate::document::Opening;
use crate::imageset::locate::load_texture_also_from;
use crate::session::notices::{Banner, Notices};
use crate::session::preferences::Places;
use crate::session::texture::PreparedTexture;
use crate::texture::Art;
use crate::xml::Encoding;
use std::path::PathBuf;

pub struct OpenedFile {
    pub opening: Opening,
    pub texture: Option<PreparedTexture>,
    pub settings: Settings,
    /// The encoding that the user has named, which holds for a reload too.
    pub encoding: Option<Encoding>,
    /// With whether the user chose it.
    pub data_folder: (Option<PathBuf>, bool),
}

impl OpenedFile {
    pub fn of(
        mut opening: Opening,
        (settings, places): (Settings, &Places),
        encoding: Option<Encoding>,
        progress: &Progress,
    ) -> Self {
        let document = &opening.document;
        if opening.texture_state.located.is_none() && opening.texture.is_none() {
            let (texture, state) = load_texture_also_from(
                document.header(),
                document.folder(),
                &places.texture_folders(),
                progress,
            );
            (opening.texture, opening.texture_state) = (texture.map(Into::into), state);
        }
        let data_folder = if document.has_file() {
            places.data_folder_of(document.path())
        } else {
            (None, false)
        };
        let texture = opening.texture.take().map(|texture| match opening.rule {
            Some(rule) => PreparedTexture::of_art(Art { texture, rule }),
            None => PreparedTexture::of(texture, &settings),
        });
        Self { opening, texture, settings, encoding, data_folder }
    }

    /// The banners and the hint that greet the user.
    pub(super) fn first_notices(&self) -> Notices {
        let (opening, content) = (&self.opening, self.opening.document.content());
        let mut banners = Vec::new();
        if self.texture.is_some() {
            let rotated = content.images().filter(|it| it.turn.is_some()).count();
            let is_misdrawn = content.header().extras.is_premultiplied
                || content.images().any(|it| it.channel.is_some());
            banners.extend((rotated > 0).then_some(Banner::Turned(rotated)));
            banners.extend(is_misdrawn.then_some(Banner::Misdrawn));
            let is_font = !content.header().extras.glyphs.is_empty();
            banners.extend((is_font && !opening.document.has_file()).then_some(Banner::Font));
        } else {
            banners.push(Banner::NoTexture);
        }
        banners.extend(opening.encoding_notice.clone().map(Banner::Encoding));
        banners.extend(opening.notices.iter().cloned().map(Banner::Notice));
        banners.extend(opening.imageset_beside.clone().map(Banner::ImagesetBeside));
        Notices::new(banners, self.first_hint())
    }

    fn first_hint(&self) -> Option<String> {
        let document = &self.opening.document;
        let boxes = document.content().len();
        Some(if document.source().is_some() {
            tr!("Read {n} image into a new imageset. Ctrl+S saves it."
                | "Read {n} images into a new imageset. Ctrl+S saves it." % boxes)
        } else if !document.is_bare_texture() {
            return None;
        } else if document.content().images().any(|image| image.origin.is_unsure()) {
            tr!("Found {n} box. Press U to check it, N to name it, and Ctrl+S to save."
                | "Found {n} boxes. Press U to check the unsure ones, N to name them, and Ctrl+S to save."
                    % boxes)
        } else {
            tr!("Found {n} box. Drag to fix it, press N to name it, and Ctrl+S to save."
                | "Found {n} boxes. Drag to fix them, press N to name them, and Ctrl+S to save."
                    % boxes)
        })
    }
}
