//! Timing, reporting and test sheets for the benchmarks.
#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod game;

use atlasbox::Texture;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// The fastest of several runs, in milliseconds: other load only ever adds time.
pub fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        let result = black_box(work());
        let elapsed = start.elapsed();
        drop(result);
        elapsed.as_secs_f64() * 1000.0
    };
    (0..runs).map(time).fold(f64::INFINITY, f64::min)
}

pub fn at_least(what: &str, ratio: f64, goal: f64) {
    println!("  {what}: {ratio:.2} (goal: at least {goal}){}", verdict(ratio >= goal));
}

pub fn at_most(what: &str, ratio: f64, goal: f64) {
    println!("  {what}: {ratio:.2} (goal: at most {goal}){}", verdict(ratio <= goal));
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "" } else { "  MISSED" }
}

/// Runs one measurement of `peers.py` and returns the numbers that it prints.
pub fn peer(arguments: &[&str]) -> Vec<f64> {
    numbers_from(python().arg("benches/peers.py").args(arguments))
}

pub fn python() -> Command {
    Command::new(std::env::var("PYTHON").unwrap_or("python3".into()))
}

pub fn numbers_from(command: &mut Command) -> Vec<f64> {
    let output = command.output().expect("the program runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8_lossy(&output.stdout);
    printed.split_whitespace().map(|number| number.parse().expect("a number")).collect()
}

pub fn tiled(sheet: &Texture, width: u32, height: u32) -> Texture {
    let rows = sheet.rgba().chunks(4 * sheet.width() as usize).cycle().take(height as usize);
    let mut rgba = Vec::with_capacity(4 * width as usize * height as usize);
    for row in rows {
        rgba.extend(row.iter().cycle().take(4 * width as usize));
    }
    Texture::from_rgba(width, height, rgba).expect("a size within the limit")
}

pub fn save_png(texture: &Texture, path: &Path) {
    use image::ImageEncoder;
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    let file = std::io::BufWriter::new(std::fs::File::create(path).expect("a writable folder"));
    PngEncoder::new_with_quality(file, CompressionType::Default, FilterType::Adaptive)
        .write_image(
            texture.rgba(),
            texture.width(),
            texture.height(),
            image::ExtendedColorType::Rgba8,
        )
        .expect("the PNG is written");
}
