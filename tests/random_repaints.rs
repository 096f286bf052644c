//! Sheets edited at random: a name lands on its own pixels or is reported.

use crate::support::painting::{CLEAR, Painting};
use crate::support::{document_of, imageset, rect};
use atlasbox::base::Progress;
use atlasbox::document::Art;
use atlasbox::document::edits::follow;
use atlasbox::{Rect, Settings};
use fastrand::Rng;

const CELL: i32 = 22;
const COLUMNS: i32 = 5;

#[derive(Clone, Copy)]
struct Sprite {
    /// Its place among the images; `None` for art that was added.
    image: Option<usize>,
    seed: u64,
    is_recoloured: bool,
    rect: Rect,
}

impl Sprite {
    fn new(image: Option<usize>, is_tile: bool, random: &mut Rng) -> Self {
        let [width, height] = [(); 2].map(|()| if is_tile { CELL } else { random.i32(9..CELL) });
        Self {
            image,
            seed: random.u64(..),
            is_recoloured: false,
            rect: rect([0, 0, width, height]),
        }
    }

    fn paint(self, sheet: &mut Painting) {
        let (mut own, mut random) = (Painting::new(CELL, CELL, CLEAR), Rng::with_seed(self.seed));
        let area = Rect { x: 0, y: 0, ..self.rect };
        match area.width == CELL || random.bool() {
            true => own.picture(area, self.seed),
            false => own.icon(area, self.seed),
        }
        for _ in 0..3 {
            let mark = rect([random.i32(2..area.width - 4), random.i32(2..area.height - 4), 3, 3]);
            own.fill(mark, [random.u8(..), random.u8(..), random.u8(..), 255]);
        }
        if self.is_recoloured {
            own.0.pixels_mut().for_each(|pixel| pixel.0[..3].rotate_left(1));
        }
        sheet.copy(&own, area, [self.rect.x, self.rect.y]);
    }
}

fn lay_out(sprites: &mut [Sprite], gap: i32) {
    for (index, sprite) in (0..).zip(sprites) {
        (sprite.rect.x, sprite.rect.y) =
            (index % COLUMNS * (CELL + gap), index / COLUMNS * (CELL + gap));
    }
}

fn painted(sprites: &[Sprite], pad: i32) -> Painting {
    let all = sprites.iter().fold(Rect::default(), |all, sprite| all.union(sprite.rect));
    let mut sheet = Painting::new(all.right() + pad, all.bottom() + pad, CLEAR);
    sprites.iter().for_each(|sprite| sprite.paint(&mut sheet));
    sheet
}

/// Gives the clear border that the sheet gets on its right and at its bottom.
fn edit(sprites: &mut Vec<Sprite>, is_tiled: bool, random: &mut Rng) -> i32 {
    let (one, by) = (random.usize(..sprites.len()), random.i32(1..30));
    let bottom = sprites.iter().map(|sprite| sprite.rect.bottom()).max().unwrap();
    let below = |sprite: Sprite| Sprite {
        image: None,
        rect: Rect { x: 0, y: bottom, ..sprite.rect },
        ..sprite
    };
    match random.u8(..8) {
        0 => sprites.iter_mut().for_each(|sprite| sprite.rect.x += by),
        1 => {
            for sprite in sprites {
                (sprite.rect.x, sprite.rect.y) = (sprite.rect.x + by % 3, sprite.rect.y + by % 3);
            }
            return by % 3;
        }
        2 => {
            random.shuffle(sprites);
            lay_out(sprites, by % 4);
        }
        3 => sprites.push(below(Sprite::new(None, is_tiled, random))),
        4 => _ = sprites.remove(one),
        5 => sprites[one].is_recoloured = true,
        6 => sprites.push(below(sprites[one])),
        _ => {
            let (mut other, Rect { x, y, .. }) =
                (Sprite::new(None, is_tiled, random), sprites[one].rect);
            (other.rect.x, other.rect.y) = (x, y);
            sprites[one] = other;
        }
    }
    0
}

#[test]
fn a_name_lands_on_its_own_pixels_or_is_reported() {
    let (mut reported, mut intact) = (0, 0);
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let is_tiled = seed % 3 == 0;
        let count = random.usize(6..14);
        let mut before =
            Vec::from_iter((0..count).map(|n| Sprite::new(Some(n), is_tiled, &mut random)));
        before[1] = Sprite { image: Some(1), ..before[random.usize(..count)] };
        lay_out(&mut before, if is_tiled { 0 } else { 2 });
        let mut after = before.clone();
        let pad = (0..random.usize(1..5)).map(|_| edit(&mut after, is_tiled, &mut random)).sum();
        let (old, new) = (painted(&before, 0), painted(&after, pad));

        let names = Vec::from_iter((0..count).map(|index| format!("sprite{index}")));
        let boxes = names.iter().zip(&before).map(|(name, sprite)| (name.as_str(), sprite.rect));
        let document = document_of(&imageset(&Vec::from_iter(boxes)));
        let art =
            |sheet: &Painting| Art { texture: sheet.texture().into(), rule: Default::default() };
        let (settings, progress) = (Settings::default(), Progress::default());
        let changes =
            follow::changes(document.content(), &art(&old), &art(&new), &settings, &progress)
                .unwrap();

        for (id, image) in document.content().iter() {
            let mut moves =
                changes.iter().flat_map(|change| change.images.iter().map(move |it| (change, it)));
            let change = moves.rfind(|(_, (other, _))| *other == id);
            let own = after.iter().find(|sprite| sprite.image == Some(id.index()));
            let is_intact = own.is_some_and(|sprite| !sprite.is_recoloured);
            intact += i32::from(is_intact);
            if change.is_some_and(|(change, _)| change.needs_a_look()) {
                reported += i32::from(is_intact);
                continue;
            }
            let now = change.map_or(image.rect, |(_, &(_, rect))| rect);
            // A twin's pixels are as good as its own.
            let is_its_art =
                |sprite: &Sprite| sprite.rect == now && sprite.seed == before[id.index()].seed;
            assert!(after.iter().any(is_its_art), "seed {seed}: {} went to {now:?}", image.name);
        }
    }
    assert!(20 * reported < intact, "{reported} of {intact} intact sprites were reported");
}
