//! The largest inputs that are accepted. Anything larger is refused before it takes memory.

pub const TEXTURE_SIDE: u32 = 16_384;
pub const IMAGESET_BYTES: u64 = 64 << 20;
pub const IMAGES: usize = 250_000;
pub const NESTING: usize = 64;
/// Of one element in XML that is only read. Checking for a repeated one takes quadratic time.
pub const ATTRIBUTES: usize = 256;
pub const FOLDER_FILES: usize = 100_000;
/// Of one animation.
pub const FRAMES: usize = 10_000;
/// Of all its frames together: as many as the largest texture has.
pub const ANIMATION_PIXELS: u64 = (TEXTURE_SIDE as u64).pow(2);
pub const VERTICES: usize = 10_000_000;

/// CEGUI keeps coordinates as `f32`, which is exact up to here. Sums of a few also fit `i32`.
pub const COORDINATE: i32 = 1 << 24;
