//! The gallery of a data folder, with no window: its filters, and finding an image by its look.

use crate::support::driver::Driver;
use crate::support::game::game;
use crate::support::painting::Painting;
use crate::support::{Folder, imageset, rect, shared, wait_until};
use atlasbox::Texture;
use atlasbox::base::Progress;
use atlasbox::imageset::{locate, open};
use atlasbox::session::gallery::{ExampleSource, Filter, Gallery, ImagePlace, Matches};
use atlasbox::session::{Blank, Question};
use fastrand::Rng;
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use std::collections::BTreeMap;
use std::path::Path;
use std::task::Waker;

struct Visitor {
    driver: Driver,
    gallery: Gallery,
}

impl Visitor {
    fn of(folder: Folder, root: &Path) -> Self {
        let mut driver = Driver::start(folder);
        driver.workspace.open(root.to_owned());
        driver.settle();
        Self { driver, gallery: Gallery::default() }
    }

    /// With the previews of the first `shown`.
    fn matches(&mut self, shown: usize) -> &Matches {
        wait_until(|| {
            let was_current = self.gallery.is_current();
            self.driver.frame();
            let Some(Question::Folder(overview)) = self.driver.workspace.question() else {
                return false;
            };
            self.gallery.refresh(Waker::noop(), overview);
            self.gallery.bring_into_sight(Waker::noop(), overview, 0..shown);
            was_current
                && self.gallery.is_current()
                && !self.gallery.is_busy()
                && !overview.is_reading()
        });
        self.gallery.matches().unwrap()
    }

    fn references(&mut self, filter: Filter) -> Vec<String> {
        self.gallery.filter = filter;
        let Matches { catalogue, images, .. } = self.matches(0);
        images.iter().map(|&place| catalogue.reference(place).unwrap()).collect()
    }

    fn paste(&mut self, picture: Texture) {
        self.gallery.look_for(Some(ExampleSource::Pasted(Box::new(|| Some(picture)))));
    }
}

#[test]
fn images_are_filtered_by_name_set_size_and_use() {
    let folder = game();
    let boxes = [("BigArrow", rect([0, 0, 90, 9])), ("Item1", rect([0, 0, 9, 9]))];
    let more = folder.write("data/imagesets/A.imageset", imageset(&boxes));
    folder.write("data/scripts/items.lua", "icon:setProperty('Image', 'Set/Item' .. n)");
    let root = folder.path("data");
    let mut visitor = Visitor::of(folder, &root);
    let named = |text: &str| Filter { text: text.into(), ..Filter::default() };
    assert_eq!(visitor.references(named("")).len(), 7);
    assert_eq!(visitor.references(named("ARROW")), ["Skin/Arrow", "Set/BigArrow"]);
    assert_eq!(visitor.references(named("arr skin")), ["Skin/Arrow"]);
    assert_eq!(visitor.references(Filter { size: Some(1..=16), ..named("") }), ["Set/Item1"]);
    let set = Some(dunce::canonicalize(more).unwrap());
    assert_eq!(visitor.references(Filter { set: set.clone(), ..named("arrow") }), ["Set/BigArrow"]);
    assert_eq!(visitor.references(Filter { set, is_unused: true, ..named("") }), ["Set/BigArrow"]);
}

#[test]
fn a_missing_or_broken_texture_is_marked_and_stops_nothing() {
    let folder = Folder::new();
    for name in ["broken", "good", "missing"] {
        let set = imageset(&[("In", rect([0, 0, 9, 9])), ("Out", rect([50, 0, 9, 9]))]);
        folder.write(&format!("data/{name}.imageset"), set.replace("sheet", name));
    }
    folder.write("data/broken.png", "no picture");
    let (good, root) = (folder.noise("data/good.png", [9, 9], 1), folder.path("data"));
    let mut visitor = Visitor::of(folder, &root);
    let places = visitor.matches(6).images.clone();
    let blanks =
        Vec::from_iter(places.iter().map(|&it| visitor.gallery.preview(it).unwrap().err()));
    let [broken, outside, missing] =
        [Blank::BrokenTexture, Blank::NoPixels, Blank::MissingTexture].map(Some);
    assert_eq!(blanks, [broken, broken, None, outside, missing, missing]);
    for picture in [good, Texture::from_rgba(1, 1, vec![255; 4]).unwrap()] {
        visitor.paste(picture);
        assert_eq!(visitor.matches(0).images, [places[2]]);
    }
    visitor.paste(Texture::from_rgba(1, 1, vec![0; 4]).unwrap());
    assert_eq!(visitor.matches(0).images.len(), 6);
    assert!(visitor.gallery.example().unwrap().is_err());
}

/// The part that can be seen, with no colour under its clear pixels.
fn visible(sprite: &RgbaImage) -> Option<RgbaImage> {
    let seen = || sprite.enumerate_pixels().filter(|(.., pixel)| pixel[3] >= 16);
    let (left, right) = (seen().map(|it| it.0).min()?, seen().map(|it| it.0).max()?);
    let (top, bottom) = (seen().map(|it| it.1).min()?, seen().map(|it| it.1).max()?);
    let mut part =
        imageops::crop_imm(sprite, left, top, right - left + 1, bottom - top + 1).to_image();
    part.pixels_mut().for_each(|pixel| {
        (0..3).for_each(|n| pixel[n] = (u32::from(pixel[n]) * u32::from(pixel[3]) / 255) as u8)
    });
    Some(part)
}

/// `sprite` is premultiplied. It is scaled, put on a colour or on a part of `scene`, and compressed.
fn screenshot(sprite: &RgbaImage, scene: Option<&RgbaImage>, random: &mut Rng) -> Texture {
    let scale = 2_f32.powf(2.0 * random.f32() - 1.0);
    let [width, height] =
        [sprite.width(), sprite.height()].map(|side| ((side as f32 * scale).round() as u32).max(1));
    let sprite = imageops::resize(sprite, width, height, FilterType::Triangle);
    let [left, right, top, bottom] =
        [width, width, height, height].map(|side| random.u32(1..=(side * 15 / 100).max(2)));
    let colour = Rgba([random.u8(..), random.u8(..), random.u8(..), 255]);
    let mut crop = RgbaImage::from_pixel(left + width + right, top + height + bottom, colour);
    if let Some(scene) = scene {
        let (dx, dy) = (random.u32(..scene.width()), random.u32(..scene.height()));
        for (x, y, pixel) in crop.enumerate_pixels_mut() {
            *pixel = *scene.get_pixel((x + dx) % scene.width(), (y + dy) % scene.height());
        }
    }
    for (x, y, over) in sprite.enumerate_pixels() {
        let under = crop.get_pixel_mut(left + x, top + y);
        (0..3).for_each(|n| {
            under[n] =
                over[n].saturating_add((u32::from(under[n]) * u32::from(255 - over[3]) / 255) as u8)
        });
    }
    Painting(crop).through_jpeg(random.u8(60..=90)).texture()
}

/// Blotches of all colours, a few pixels across, on larger ones.
fn busy_scene(random: &mut Rng) -> RgbaImage {
    let [large, small] = [12, 80].map(|cells| {
        let noise = RgbaImage::from_fn(cells, cells, |_, _| {
            Rgba([random.u8(..), random.u8(..), random.u8(..), 255])
        });
        imageops::resize(&noise, 400, 400, FilterType::Nearest)
    });
    RgbaImage::from_fn(400, 400, |x, y| {
        Rgba([0, 1, 2, 3].map(|n| large.get_pixel(x, y)[n].midpoint(small.get_pixel(x, y)[n])))
    })
}

/// Every image that has something visible.
fn sprites(matches: &Matches) -> BTreeMap<ImagePlace, RgbaImage> {
    let mut sprites = BTreeMap::new();
    for (set, file) in matches.catalogue.index.sets().enumerate() {
        let opened = open(&file.path).unwrap().set;
        let texture =
            locate::load_texture(&opened.header, file.path.parent().unwrap(), &Progress::default())
                .0
                .unwrap();
        for (image, it) in opened.images.iter().enumerate() {
            let Some(part) = texture.cropped(it.rect) else { continue };
            let part =
                RgbaImage::from_raw(part.width(), part.height(), part.rgba().to_vec()).unwrap();
            sprites.extend(visible(&part).map(|part| (ImagePlace { set, image }, part)));
        }
    }
    sprites
}

#[test]
fn a_sprite_is_found_at_another_scale_on_a_background_and_through_jpeg() {
    let (folder, mut sheet) = (Folder::new(), Painting::new(400, 160, [0; 4]));
    let boxes = Vec::from_iter(
        (0..40).map(|n| (format!("I{n}"), rect([n % 10 * 40, n / 10 * 40, 36, 36]))),
    );
    (1..).zip(&boxes).for_each(|(seed, (_, area))| sheet.icon(*area, seed));
    folder.write(
        "data/set.imageset",
        imageset(&Vec::from_iter(boxes.iter().map(|(name, area)| (&**name, *area)))),
    );
    sheet.save(folder.path("data/sheet.png"));
    let (root, mut random) = (folder.path("data"), Rng::with_seed(1));
    let (mut visitor, scene) = (Visitor::of(folder, &root), busy_scene(&mut random));
    for (place, sprite) in sprites(visitor.matches(0)).into_iter().step_by(5) {
        visitor.paste(screenshot(&sprite, (place.image % 2 == 0).then_some(&scene), &mut random));
        assert_eq!(visitor.matches(0).images[0], place);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_sprite_of_a_screenshot_is_among_the_first_five_of_all_the_atlases() {
    const QUERIES: usize = 340;
    let (mut visitor, mut random) =
        (Visitor::of(Folder::new(), &shared("atlases")), Rng::with_seed(1));
    let (sprites, scene) = (sprites(visitor.matches(0)), busy_scene(&mut random));
    let shorter_side = |sprite: &RgbaImage| sprite.width().min(sprite.height());
    let mut all = Vec::from_iter(sprites.values());
    random.shuffle(&mut all);
    println!("{} sprites", all.len());
    let mut tally = BTreeMap::<&str, [usize; 3]>::new();
    for (n, sprite) in all.into_iter().take(QUERIES).enumerate() {
        let is_busy = n % 2 == 1;
        visitor.paste(screenshot(sprite, is_busy.then_some(&scene), &mut random));
        let rank = visitor.matches(0).images.iter().position(|it| sprites.get(it) == Some(sprite));
        let mut kinds = vec!["all"];
        // A thinner one is mostly a piece of a frame, with little to know it by at half its size.
        kinds.extend(match shorter_side(sprite) {
            ..8 => vec!["under 8"],
            side => vec![
                "from 8",
                if side < 16 { "8 to 15" } else { "from 16" },
                if is_busy { "from 8, busy" } else { "from 8, flat" },
            ],
        });
        for kind in kinds {
            let [queries, first, first_five] = tally.entry(kind).or_default();
            *queries += 1;
            *first += usize::from(rank == Some(0));
            *first_five += usize::from(rank.is_some_and(|rank| rank < 5));
        }
    }
    println!("queries, first, among the first five: {tally:?}");
    for [queries, _, first_five] in [tally["all"], tally["from 8"]] {
        assert!(first_five * 10 >= queries * 9);
    }
}
