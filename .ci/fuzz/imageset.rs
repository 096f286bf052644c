//! What opens saves unchanged, and still opens after any edit, fix or conversion.
#![no_main]

mod scratch;

use atlasbox::Rect;
use atlasbox::imageset::{Format, Image, Imageset, check, convert, open, parse, render, to_bytes};

fn assert_reopens(set: &Imageset) {
    let reopened = parse(render(set).text).unwrap();
    let boxes = |set: &Imageset| {
        Vec::from_iter(set.images.iter().map(|image| (image.name.clone(), image.rect)))
    };
    assert_eq!(boxes(&reopened), boxes(set));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(opened) = open(scratch::file_of(bytes).path()) else { return };
    let mut set = opened.set;
    let rendered = render(&set);
    assert!(opened.notice.is_some() || to_bytes(&set).unwrap() == bytes);
    for finding in check(&set, &rendered, &Default::default()) {
        match (finding.fix, finding.image) {
            (Some(fix), Some(index)) => {
                set.images[index] = fix.on_image(&set.images[index], set.header.format())
            }
            (Some(fix), None) => set.header = fix.on_header(&set.header),
            (None, _) => {}
        }
    }
    set.images = set.images.iter().step_by(2).map(|image| image.moved(1, 2)).collect();
    set.images.push(Image::new("<new>", Rect::new(1, 2, 3, 4)));
    assert_reopens(&set);
    for format in [Format::V07, Format::V08] {
        assert_reopens(&convert(&set, format).0);
    }
});
