//! Detection stays linear on sheets that are no atlas, and stops soon after it is cancelled.

mod support;

use atlasbox::base::Progress;
use atlasbox::{Method, Settings, Texture, detect, detect_watched};
use std::time::{Duration, Instant};
use support::{at_most, best_of};

const SIDES: [i32; 2] = [2048, 4096];

struct Sheet {
    name: &'static str,
    /// From a pixel's place and the sheet's side.
    is_art: fn(i32, i32, i32) -> bool,
    gap: Option<u8>,
}

const SHEETS: [Sheet; 4] = [
    Sheet { name: "diagonal hatching", is_art: |x, y, _| (x + y) % 6 < 2, gap: None },
    Sheet { name: "concentric squares", is_art: is_on_a_square, gap: None },
    Sheet { name: "noise", is_art: is_speck, gap: None },
    Sheet { name: "noise with a gap of 255", is_art: is_speck, gap: Some(255) },
];

fn is_on_a_square(x: i32, y: i32, side: i32) -> bool {
    x.min(y).min(side - 1 - x.max(y)) % 2 == 0
}

fn is_speck(x: i32, y: i32, side: i32) -> bool {
    fastrand::Rng::with_seed((y * side + x) as u64).u8(..100) == 0
}

fn painted(sheet: &Sheet, side: i32) -> Texture {
    let pixel = |(x, y)| if (sheet.is_art)(x, y, side) { [200, 90, 40, 255] } else { [0; 4] };
    let places = (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
    let rgba = places.flat_map(pixel).collect();
    Texture::from_rgba(side as u32, side as u32, rgba).expect("a size within the limit")
}

/// The milliseconds for which detection goes on, if it is cancelled after `delay`.
fn overrun(texture: &Texture, settings: &Settings, delay: Duration) -> f64 {
    let progress = Progress::default();
    std::thread::scope(|scope| {
        let detection = scope.spawn(|| detect_watched(texture, settings, &progress));
        std::thread::sleep(delay);
        progress.cancel();
        let cancelled = Instant::now();
        _ = detection.join().expect("detection ends");
        cancelled.elapsed().as_secs_f64() * 1000.0
    })
}

fn main() {
    for sheet in SHEETS {
        let textures = SIDES.map(|side| painted(&sheet, side));
        for method in [Method::Smart, Method::Merge, Method::Islands] {
            let mut settings = Settings::default();
            (settings.method, settings.gap) = (method, sheet.gap);
            let [short, long] = textures.each_ref().map(|it| best_of(3, || detect(it, &settings)));
            println!("{}, {method:?}: {short:.0} ms, then {long:.0} ms", sheet.name);
            at_most("growth", long / short, 4.8);
            let delays =
                (0..10).map(|tenth| Duration::from_secs_f64(long * f64::from(tenth) / 1e4));
            let overruns = delays.map(|delay| overrun(&textures[1], &settings, delay));
            at_most("ms from a cancel to the end", overruns.fold(0.0, f64::max), 200.0);
        }
    }
}
