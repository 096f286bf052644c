//! Oriented boxes that are read can be written and read again.
#![no_main]

use atlasbox::imageset::{oriented, parse};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let blank = parse("<Imageset><Image name='a'/><Image name='a'/></Imageset>".into()).unwrap();
    let (mut set, mut again) = (blank.clone(), blank);
    if oriented::attach(&mut set, text).is_ok()
        && let Some(written) = oriented::write(&set)
    {
        oriented::attach(&mut again, &written).unwrap();
        assert!(set == again);
    }
});
