//! A font or an animation is read or refused, and an animation that is not edited stays as it is.
#![no_main]

mod scratch;

use atlasbox::cegui::{animation_file, font_file};
use atlasbox::imageset::parse;
use atlasbox::xml::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = scratch::file_of(bytes);
    let Ok(source) = Source::read(file.path(), None) else { return };
    _ = font_file::read(&source);
    let header = parse("<Imageset name='S'/>".into()).unwrap().header;
    for animation in animation_file::read(&source).unwrap_or_default() {
        let patch = |duration| animation_file::patch(&source, &animation, duration, &[], &header);
        assert!(!matches!(patch(None), Ok(Some(_))));
        _ = patch(Some(2.0));
    }
});
