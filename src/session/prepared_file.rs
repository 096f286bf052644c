use super::texture::PreparedTexture;
use crate::detect::Settings;
use crate::document::Opening;
use crate::xml::Encoding;

/// All that a session starts from, made ready on another thread.
pub struct PreparedFile {
    pub opening: Opening,
    pub decoded: Option<PreparedTexture>,
    pub settings: Settings,
    /// The user's word on the encoding, which holds for a reload too.
    pub encoding: Option<Encoding>,
}

impl PreparedFile {
    pub fn of(mut opening: Opening, settings: Settings, encoding: Option<Encoding>) -> Self {
        let decoded =
            opening.texture.take().map(|texture| PreparedTexture::of(texture.into(), &settings));
        Self { opening, decoded, settings, encoding }
    }
}
