//! Any file is refused, or gets a box that holds its points.
#![no_main]

mod scratch;

use atlasbox::{OrientedBox, read_points};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(points) = read_points(scratch::file_of(bytes).path()) else { return };
    if let Ok(fitted) = OrientedBox::tight(&points) {
        assert!(points.iter().all(|&point| fitted.contains(point)));
    }
});
