//! Any file is refused or decoded, and a small texture can be boxed.
#![no_main]

mod scratch;

use atlasbox::{Settings, Texture, detect};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(texture) = Texture::open(scratch::file_of(bytes)) else { return };
    if texture.width() * texture.height() <= 1 << 14 {
        let boxes = detect(&texture, &Settings::default()).unwrap();
        assert!(boxes.iter().all(|found| !found.rect.is_empty()));
    }
});
