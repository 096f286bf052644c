//! An animation, an Aseprite file or a nine-patch is refused, or gives images that have pixels.
#![no_main]

use atlasbox::document::painting::picture_file;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    // The content decides the kind, and under this name a still is searched for marks.
    let path = folder.path().join("art.9.png");
    std::fs::write(&path, bytes).unwrap();
    let Ok(art) = picture_file::read(&path, &mut Vec::new()) else { return };
    assert!(!art.images.is_empty());
    assert!(art.images.iter().all(|it| it.name.starts_with("art") && !it.rect.is_empty()));
});
