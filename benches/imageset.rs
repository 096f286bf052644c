//! Opening and saving grows linearly with the number of images.

mod support;

use atlasbox::Rect;
use atlasbox::base::files::write_atomically;
use atlasbox::imageset::{Image, Imageset, open, render};
use support::{at_most, best_of};

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("set.imageset");
    let [small, large] = [10_000, 100_000].map(|images| {
        let mut set = Imageset::new("Set", "set.png");
        let image = |index| {
            Image::new(
                &format!("icon_{index:06}"),
                Rect::new(index % 400 * 20, index / 400 * 20, 16, 16),
            )
        };
        set.images = (0..images).map(image).collect();
        std::fs::write(&path, render(&set).text).expect("the set is written");
        let time = best_of(9, || {
            let set = open(&path).expect("the set opens").set;
            write_atomically(&path, render(&set).text.as_bytes()).expect("the set is saved");
        });
        println!("{images} images: {time:.1} ms to open and save");
        time
    });
    at_most("ten times the images", large / small, 12.0);
}
