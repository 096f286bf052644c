//! How full a texture gets beside rectpack, and how soon beside maxrects-packer.

mod support;

use atlasbox::base::Progress;
use atlasbox::pack::{Sides, arrange};
use std::process::Command;
use support::{at_least, at_most, best_of, numbers_from, python};

type Sizes = Vec<[i32; 2]>;

/// rectpack takes hours on the few larger sets.
const MOST_SPRITES: usize = 400;

fn fill(sizes: &Sizes) -> f64 {
    let sides = Sides { longest: 16_384, are_powers_of_two: false };
    let size = arrange(sizes, 0, sides, &Progress::default()).expect("nothing cancels it").size;
    let area = |[width, height]: [i32; 2]| f64::from(width) * f64::from(height);
    sizes.iter().copied().map(area).sum::<f64>() / area(size)
}

fn real_sets() -> Vec<Sizes> {
    let files =
        walkdir::WalkDir::new("../shared/atlases").sort_by_file_name().into_iter().flatten();
    let files = files.filter(|file| file.path().extension().is_some_and(|it| it == "imageset"));
    let sets = files.map(|file| {
        let images = atlasbox::imageset::open(file.path()).expect("an imageset").set.images;
        let rects = images.into_iter().map(|image| image.rect).filter(|rect| !rect.is_empty());
        Vec::from_iter(rects.map(|rect| [rect.width, rect.height]))
    });
    sets.filter(|sizes| (1..=MOST_SPRITES).contains(&sizes.len())).collect()
}

fn random_sizes(count: usize) -> Sizes {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|_| [random.i32(8..64), random.i32(8..64)]).collect()
}

fn ask(peer: &mut Command, input: &impl serde::Serialize) -> Vec<f64> {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    serde_json::to_writer(&file, input).expect("the sizes are written");
    numbers_from(peer.arg(file.path()))
}

fn main() {
    let sizes = random_sizes(10_000);
    let ours = best_of(5, || fill(&sizes));
    let theirs = ask(Command::new("node").arg("benches/maxrects.mjs"), &sizes);
    println!(
        "10,000 rectangles fill {:.3}, and {:.3} with maxrects-packer",
        fill(&sizes),
        theirs[1]
    );
    at_least(
        &format!("maxrects-packer, {:.0} ms / {ours:.0} ms", theirs[0]),
        theirs[0] / ours,
        10.0,
    );
    let more = random_sizes(100_000);
    let tenfold = best_of(3, || fill(&more));
    at_most(&format!("ten times as many, {tenfold:.0} ms / {ours:.0} ms"), tenfold / ours, 12.0);

    let sets = real_sets();
    let ours = Vec::from_iter(sets.iter().map(fill));
    let theirs = ask(python().arg("benches/packers.py"), &sets);
    let worse = ours.iter().zip(&theirs).filter(|(ours, theirs)| **ours < **theirs - 1e-9).count();
    let [ours, theirs] = [ours, theirs].map(|fills| fills.iter().sum::<f64>() / sets.len() as f64);
    println!("The sprites of {} atlases, of which rectpack packs {worse} better", sets.len());
    at_least(&format!("mean fill, {ours:.4} / rectpack's best, {theirs:.4}"), ours / theirs, 1.0);
}
