use super::places::Places;
use super::texture::PreparedTexture;
use crate::base::Progress;
use crate::detect::Settings;
use crate::document::Opening;
use crate::imageset::locate::load_texture_also_from;
use crate::texture::Art;
use crate::xml::Encoding;
use std::path::PathBuf;

/// All that a session starts from, made ready on another thread.
pub struct PreparedFile {
    pub opening: Opening,
    pub decoded: Option<PreparedTexture>,
    pub settings: Settings,
    /// The user's word on the encoding, which holds for a reload too.
    pub encoding: Option<Encoding>,
    /// With whether the user chose it.
    pub data_folder: (Option<PathBuf>, bool),
}

impl PreparedFile {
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
        let decoded = opening.texture.take().map(|texture| match opening.rule {
            Some(rule) => PreparedTexture::of_art(Art { texture, rule }),
            None => PreparedTexture::of(texture, &settings),
        });
        Self { opening, decoded, settings, encoding, data_folder }
    }
}
