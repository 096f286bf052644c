//! Holds `smart` to generated sheets whose boxes are known.

use super::painting::Painting;
use atlasbox::{Fit, Rect, Settings, detect};
use fastrand::Rng;

/// For each seed, `paint` gives a sheet and the boxes round its art. On nine sheets in ten they must
/// all be found to within `slack` pixels, since any model has its close calls.
#[track_caller]
pub fn assert_art_found(seeds: u64, slack: i32, paint: impl Fn(&mut Rng) -> (Painting, Vec<Rect>)) {
    let edges = |rect: &Rect| [rect.x, rect.y, rect.right(), rect.bottom()];
    let is_near = |a: &Rect, b: &Rect| {
        edges(a).into_iter().zip(edges(b)).all(|(a, b)| (a - b).abs() <= slack)
    };
    let without = |all: &[Rect], others: &[Rect]| {
        let unmatched = all.iter().filter(|a| !others.iter().any(|b| is_near(a, b)));
        Vec::from_iter(unmatched.map(edges))
    };
    let mut settings = Settings::default();
    settings.fit = Fit::Art;
    let fault = |seed: u64| {
        let (painting, expected) = paint(&mut Rng::with_seed(seed));
        let found = detect(&painting.texture(), &settings).unwrap();
        let found = Vec::from_iter(found.iter().map(|found| found.rect));
        let (missed, wrong) = (without(&expected, &found), without(&found, &expected));
        let is_right = missed.is_empty() && found.len() == expected.len();
        (!is_right).then(|| format!("seed {seed}: missed {missed:?}, wrong {wrong:?}"))
    };
    let faults = Vec::from_iter((0..seeds).filter_map(fault));
    assert!(10 * faults.len() as u64 <= seeds, "{}", faults.join("\n"));
}
