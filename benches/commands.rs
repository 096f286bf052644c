//! How the time of whole commands grows with ten times the input.

mod support;

use atlasbox::Texture;
use fastrand::Rng;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use support::{at_most, save_png};

const GOAL: f64 = 12.0;
const RUNS: usize = 3;

fn write(root: &Path, file: &str, text: &str) {
    let path = root.join(file);
    std::fs::create_dir_all(path.parent().expect("a folder")).expect("a writable folder");
    std::fs::write(path, text).expect("the file is written");
}

fn write_picture(root: &Path, file: &str, [width, height]: [u32; 2], random: &mut Rng) {
    let rgba = Vec::from_iter((0..width * height).flat_map(|_| [random.u8(..), 90, 90, 255]));
    save_png(&Texture::from_rgba(width, height, rgba).expect("a small picture"), &root.join(file));
}

fn write_set(root: &Path, name: &str, random: &mut Rng) {
    let image = |n| format!("<Image name=\"Image{n}\" xPos=\"{n}\" width=\"1\" height=\"8\"/>\n");
    let head = format!("<Imageset version=\"2\" name=\"{name}\" imagefile=\"{name}.png\">\n");
    let images = String::from_iter((0..20).map(image));
    write(root, &format!("imagesets/{name}.imageset"), &format!("{head}{images}</Imageset>"));
    write_picture(root, &format!("imagesets/{name}.png"), [32, 32], random);
}

fn pictures(root: &Path, count: usize, random: &mut Rng) {
    write(root, "art/.keep", "");
    for number in 0..count {
        let size = [random.u32(8..48), random.u32(8..48)];
        write_picture(root, &format!("art/{number}.png"), size, random);
    }
}

fn references(root: &Path, count: usize, _: &mut Rng) {
    write(root, "schemes/game.scheme", "<GUIScheme/>");
    let line = |n| format!("show(\"Set/Image{}\")\n", n % 20);
    write(root, "game.lua", &String::from_iter((0..count).map(line)));
}

/// Half the layouts name sets that don't exist.
fn sets(root: &Path, count: usize, random: &mut Rng) {
    write_picture(root, "new.png", [8, 8], random);
    for number in 0..count {
        write_set(root, &format!("Set{number}"), random);
        let set = if number % 2 == 0 { "Set" } else { "Unknown" };
        let property = |n| format!("<Property name=\"Image\" value=\"{set}{number}/Image{n}\"/>\n");
        let properties = String::from_iter((0..5).map(property));
        write(
            root,
            &format!("layouts/{number}.layout"),
            &format!("<GUILayout>{properties}</GUILayout>"),
        );
    }
}

type Input = fn(&Path, usize, &mut Rng);

/// The fastest run, each on a fresh input.
fn time(line: &str, input: Input, count: usize) -> f64 {
    let once = |_| {
        let (folder, mut random) = (tempfile::tempdir().expect("a folder"), Rng::with_seed(1));
        write_set(folder.path(), "Set", &mut random);
        input(folder.path(), count, &mut random);
        let mut command = Command::new(env!("CARGO_BIN_EXE_atlasbox"));
        let started = Instant::now();
        let output = command.args(line.split(' ')).current_dir(&folder).output().expect("it runs");
        assert_eq!(output.status.code(), Some(i32::from(line.starts_with("check"))), "{line}");
        started.elapsed().as_secs_f64() * 1000.0
    };
    (0..RUNS).map(once).fold(f64::INFINITY, f64::min)
}

fn main() {
    let cases: [(&str, Input, usize, &str); 5] = [
        ("add imagesets/Set.imageset art", pictures, 1000, "pictures"),
        ("rename imagesets/Set.imageset --set New", references, 10_000, "references"),
        ("uses .", sets, 500, "sets"),
        ("check .", sets, 500, "sets"),
        ("add imagesets/Set.imageset new.png", sets, 500, "sets"),
    ];
    for (line, input, count, what) in cases {
        println!("{line}, with {count} {what} and ten times as many");
        let [once, tenfold] = [count, 10 * count].map(|count| time(line, input, count));
        at_most(&format!("{tenfold:.0} ms / {once:.0} ms"), tenfold / once, GOAL);
    }
}
