//! A link file that is read can be written and read again.
#![no_main]

use atlasbox::document::painting::link::Link;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let set = folder.path().join("a.imageset");
    std::fs::write(Link::path_beside(&set), bytes).unwrap();
    let Ok(Some((link, _))) = Link::of(&set) else { return };
    if let Some(change) = link.to_change() {
        std::fs::write(change.path, change.new.unwrap()).unwrap();
        let (again, _) = Link::of(&set).unwrap().unwrap();
        assert!(again.to_change().is_none());
    }
});
