//! Following 2,000 shuffled icons on 4096², beside decoding the two textures.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/support/painting.rs"]
mod painting;
mod support;

use atlasbox::base::Progress;
use atlasbox::document::{Art, Content, follow};
use atlasbox::imageset::{Image, Imageset};
use atlasbox::{Rect, Settings, Texture};
use painting::{CLEAR, Painting};
use support::{at_most, best_of, save_png};

fn icon_at(place: i32, icon: i32) -> Rect {
    Rect::new(
        place % 45 * 90 + icon % 7,
        place / 45 * 90 + icon % 5,
        48 + icon % 31,
        48 + icon % 29,
    )
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut places = Vec::from_iter(0..2000);
    fastrand::Rng::with_seed(1).shuffle(&mut places);
    let [mut old, mut new] = [(); 2].map(|()| Painting::new(4096, 4096, CLEAR));
    let mut set = Imageset::new("Set", "new.png");
    for (icon, &place) in (0..).zip(&places) {
        let moved = icon_at(place, icon);
        old.icon(icon_at(icon, icon), icon as u64);
        new.icon(moved, icon as u64);
        if icon % 10 == 0 {
            new.fill(Rect::new(moved.x + 20, moved.y + 20, 9, 9), [255; 4]);
        }
        set.images.push(Image::new(&format!("icon{icon}"), icon_at(icon, icon)));
    }
    let files = [(old, "old.png"), (new, "new.png")].map(|(painting, name)| {
        save_png(&painting.texture(), &folder.path().join(name));
        folder.path().join(name)
    });

    let decode = || files.each_ref().map(|file| Texture::open(file).expect("the texture opens"));
    let [old, new] =
        decode().map(|texture| Art { texture: texture.into(), interest: Default::default() });
    let content = Content::new(set);
    let follow =
        || follow::changes(&content, &old, &new, &Settings::default(), &Progress::default());
    let found =
        follow().expect("boxes within the limit").into_iter().flat_map(|change| change.images);
    let right =
        found.filter(|&(id, rect)| rect == icon_at(places[id.index()], id.index() as i32)).count();
    let moved = (0..).zip(&places).filter(|&(icon, &place)| icon != place).count();
    let (following, decoding) = (best_of(5, follow), best_of(5, decode));
    println!(
        "{right} of {moved} moved icons followed in {following:.0} ms; decoding {decoding:.0} ms"
    );
    at_most("following / decoding", following / decoding, 5.0);
}
