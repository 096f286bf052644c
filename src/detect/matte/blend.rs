//! The arithmetic of `seen = alpha * art + (1 - alpha) * key`.

use glam::Vec3;

#[inline]
pub fn vector(colour: [u8; 3]) -> Vec3 {
    Vec3::from_array(colour.map(f32::from))
}

pub fn bytes(colour: Vec3) -> [u8; 3] {
    colour.to_array().map(|level| level.round() as u8)
}

/// The blend of art and key that is nearest to what is seen.
#[derive(Clone, Copy)]
pub struct Blend {
    pub alpha: f32,
    /// The most by which a channel differs from it.
    pub error: f32,
    /// How far the art is from the key.
    pub contrast: f32,
}

impl Blend {
    pub fn of(seen: Vec3, art: Vec3, key: Vec3) -> Self {
        let way = art - key;
        let alpha = ((seen - key).dot(way) / way.length_squared().max(1.0)).clamp(0.0, 1.0);
        let error = (seen - key - alpha * way).abs().max_element();
        Self { alpha, error, contrast: way.abs().max_element() }
    }

    /// How much further from the key the art is than what is seen.
    pub fn rise(self) -> f32 {
        (1.0 - self.alpha) * self.contrast
    }
}

/// The art's colour, given its alpha.
pub fn unmixed(seen: Vec3, alpha: f32, key: Vec3) -> Vec3 {
    (key + (seen - key) / alpha.max(1.0 / 255.0)).clamp(Vec3::ZERO, Vec3::splat(255.0))
}

/// Below this alpha the art would need a channel outside 0 to 255.
pub fn least_alpha(seen: Vec3, key: Vec3) -> f32 {
    let room = Vec3::select(seen.cmpgt(key), 255.0 - key, key);
    ((seen - key).abs() / room.max(Vec3::ONE)).max_element()
}

/// The colour difference of a vivid key: by how much its strong channels exceed its weak ones.
pub fn spill(colour: Vec3, key: Vec3) -> f32 {
    let is_strong = strong_channels(key);
    Vec3::select(is_strong, colour, Vec3::splat(255.0)).min_element()
        - Vec3::select(is_strong, Vec3::ZERO, colour).max_element()
}

/// With no more than `most` spill, and as bright as it was, since a JPEG blurs only the hue.
pub fn despilled(colour: Vec3, key: Vec3, most: f32) -> Vec3 {
    const LUMA: Vec3 = Vec3::new(0.299, 0.587, 0.114);
    let strong = Vec3::select(strong_channels(key), Vec3::ONE, Vec3::ZERO);
    colour - (spill(colour, key) - most).max(0.0) * (strong - strong.dot(LUMA))
}

fn strong_channels(key: Vec3) -> glam::BVec3 {
    key.cmpgt(Vec3::splat(key.min_element().midpoint(key.max_element())))
}
