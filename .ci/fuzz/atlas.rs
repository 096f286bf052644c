//! Another engine's atlas is refused, or gives sets that save, check and export.
#![no_main]

use atlasbox::formats::{self, TextureFile};
use atlasbox::imageset::{check, oriented, parse, render};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("atlas");
    std::fs::write(&path, bytes).unwrap();
    let pages = formats::open(&path, None).ok().flatten().into_iter().flatten();
    for set in pages.map(|page| page.set).filter(|set| set.images.len() < 500) {
        let rendered = render(&set);
        check(&set, &rendered, &Default::default());
        let mut reopened = parse(rendered.text).unwrap();
        if let Some(side) = oriented::write(&set) {
            assert_eq!(oriented::attach(&mut reopened, &side), Ok(0));
        }
        for (new, old) in reopened.images.iter().zip(&set.images) {
            assert_eq!((&new.name, new.rect, new.offset), (&old.name, old.rect, old.offset));
        }
        for format in formats::ALL {
            format.export(&set, TextureFile { path: "a.png", size: None, kind: None });
        }
    }
});
