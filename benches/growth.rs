//! Time and memory grow with the input, also on input of an awkward shape.

mod support;

use atlasbox::formats::{self, TextureFile};
use atlasbox::imageset::{Format, Image, Imageset, TextureState};
use atlasbox::imageset::{check, convert, open, render, store};
use atlasbox::{Cuboid, OrientedBox, Rect, merge_voxels};
use fastrand::Rng;
use std::f64::consts::TAU;
use std::process::Command;
use support::{at_most, best_of};

struct Job {
    name: &'static str,
    sizes: [i32; 2],
    /// The milliseconds that one size takes.
    time: fn(i32) -> f64,
}

const JOBS: [Job; 7] = [
    Job { name: "obb, vertices of a cylinder", sizes: [2_000, 20_000], time: cylinder },
    Job { name: "obb, vertices of a cone", sizes: [2_000, 20_000], time: cone },
    Job { name: "TexturePacker export, images", sizes: [25_000, 250_000], time: export },
    Job { name: "voxels, pixels of specks", sizes: [1 << 18, 1 << 20], time: specks },
    Job { name: "voxels, pixels of columns", sizes: [1 << 18, 1 << 20], time: columns },
    Job { name: "attributes of an image", sizes: [2_000, 20_000], time: image_attributes },
    Job { name: "attributes of a set", sizes: [2_000, 20_000], time: set_attributes },
];

fn ring(vertices: i32, z: f64) -> impl Iterator<Item = [f64; 3]> {
    let angle = move |index| TAU * f64::from(index) / f64::from(vertices);
    (0..vertices).map(angle).map(move |angle| [angle.cos(), angle.sin(), z])
}

fn cylinder(vertices: i32) -> f64 {
    let points = Vec::from_iter(ring(vertices / 2, 0.0).chain(ring(vertices / 2, 3.0)));
    best_of(3, || OrientedBox::tight(&points).expect("a box"))
}

fn cone(vertices: i32) -> f64 {
    let points = Vec::from_iter(ring(vertices - 1, 0.0).chain([[0.0, 0.0, 3.0]]));
    best_of(3, || OrientedBox::tight(&points).expect("a box"))
}

fn export(images: i32) -> f64 {
    let mut set = Imageset::new("Set", "set.png");
    let place = |index| Rect::new(index % 500 * 20, index / 500 * 20, 16, 16);
    set.images = (0..images).map(|n| Image::new(&format!("icon_{n:06}"), place(n))).collect();
    let format = formats::by_id("texturepacker").expect("a format");
    let texture = TextureFile { path: "set.png", size: Some([10_000; 2]), kind: None };
    best_of(3, || format.export(&set, texture))
}

fn voxels(pixels: i32, mut is_solid: impl FnMut(i32, i32) -> bool) -> f64 {
    let volume = Cuboid::new([0; 3], [pixels.isqrt(), pixels.isqrt(), 4]);
    best_of(5, || merge_voxels(volume, |x, y, _| is_solid(x, y)))
}

fn specks(pixels: i32) -> f64 {
    let mut random = Rng::with_seed(1);
    voxels(pixels, |_, _| random.u8(..100) == 0)
}

fn columns(pixels: i32) -> f64 {
    voxels(pixels, |x, y| x % 4 == 0 && y % 4 == 0)
}

fn attributes(count: i32) -> String {
    (0..count).map(|index| format!(" note{index}=\"{index}\"")).collect()
}

fn image_attributes(count: i32) -> f64 {
    open_to_save("", &attributes(count))
}

fn set_attributes(count: i32) -> f64 {
    open_to_save(&attributes(count), "")
}

/// Opens, checks, converts, duplicates an image, adds one and saves.
fn open_to_save(of_set: &str, of_image: &str) -> f64 {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let [path, copy] = ["a.imageset", "b.imageset"].map(|name| folder.path().join(name));
    let root = format!(r#"<Imageset version="2" name="s" imagefile="s.png"{of_set}>"#);
    let image = format!(r#"<Image name="a" width="1" height="1"{of_image}/>"#);
    std::fs::write(&path, format!("{root}\n{image}\n</Imageset>\n")).expect("the set is written");
    best_of(9, || {
        let set = open(&path).expect("the set opens").set;
        let findings = check(&set, &render(&set), &TextureState::default());
        let mut set = convert(&set, Format::V07).0;
        set.images.push(set.images[0].duplicate("b").moved(1, 1));
        set.images.push(Image::new("c", Rect::new(0, 0, 1, 1)));
        store::save(&set, &copy, None).expect("the set is saved");
        findings
    })
}

/// Only Linux tells.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

fn measure(job: &Job) {
    let ([few, many], [short, long]) = (job.sizes, job.sizes.map(job.time));
    println!("{}: {few} in {short:.1} ms, {many} in {long:.1} ms", job.name);
    at_most("growth", long / short, f64::from(many / few * 12) / 10.0);
    if let Some(peak) = peak_megabytes() {
        at_most("peak memory in MB", peak, 600.0);
    }
}

fn main() {
    if let Some(job) = JOBS.iter().find(|job| std::env::args().any(|word| word == job.name)) {
        return measure(job);
    }
    // A process for each, so that each has its own peak.
    let program = std::env::current_exe().expect("the benchmark's path");
    for job in JOBS {
        let status = Command::new(&program).arg(job.name).status().expect("the benchmark starts");
        assert!(status.success(), "{}", job.name);
    }
}
