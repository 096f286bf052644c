//! Following 2,000 shuffled icons on 4096², beside decoding the two textures, and how following
//! grows with the number of icons.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/support/painting.rs"]
mod painting;
mod support;

use atlasbox::base::Progress;
use atlasbox::document::edits::follow;
use atlasbox::document::{Art, Content};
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

/// Milliseconds to follow `count` icons from `paint(icon, false)` to `paint(icon, true)`.
fn time_of(count: i32, paint: impl Fn(&mut Painting, i32, Rect, bool)) -> f64 {
    let columns = count.isqrt() + 1;
    let place = |icon: i32| Rect::new(icon % columns * 30 + 4, icon / columns * 30 + 4, 24, 24);
    let [old, new] = [false, true].map(|is_new| {
        let mut painting = Painting::new(30 * columns + 8, 30 * columns + 8, CLEAR);
        (0..count).for_each(|icon| paint(&mut painting, icon, place(icon), is_new));
        Art { texture: painting.texture().into(), rule: Default::default() }
    });
    let mut set = Imageset::new("Set", "new.png");
    set.images.extend((0..count).map(|icon| Image::new(&format!("icon{icon}"), place(icon))));
    let content = Content::new(set);
    best_of(3, || follow::changes(&content, &old, &new, &Settings::default(), &Progress::default()))
}

fn growth(what: &str, paint: impl Fn(&mut Painting, i32, Rect, bool)) {
    let [few, many] = [1000, 10_000].map(|count| time_of(count, &paint));
    println!("{what}: 1,000 in {few:.0} ms, 10,000 in {many:.0} ms");
    at_most("ten times the icons", many / few, 12.0);
}

fn main() {
    growth("Identical icons, shifted", |painting, _, place, is_new| {
        painting.icon(Rect { x: place.x + 3 * i32::from(is_new), ..place }, 1);
    });
    growth("Every icon retouched", |painting, icon, place, is_new| {
        painting.icon(place, icon as u64);
        if is_new {
            painting.fill(Rect::new(place.x + 9, place.y + 9, 4, 4), [255; 4]);
        }
    });
    growth("Every icon retouched and moved", |painting, icon, place, is_new| {
        let place = Rect { x: place.x + i32::from(is_new) * (icon % 5), ..place };
        painting.icon(place, icon as u64);
        if is_new {
            painting.fill(Rect::new(place.x + 9, place.y + 9, 4, 4), [255; 4]);
        }
    });
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().filter(|line| line.starts_with("VmHWM")).for_each(|peak| println!("{peak}"));
    beside_decoding();
}

fn beside_decoding() {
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
        decode().map(|texture| Art { texture: texture.into(), rule: Default::default() });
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
