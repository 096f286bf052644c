//! A sync with nothing to do, beside reading its pictures' files.

mod support;

use atlasbox::Texture;
use std::process::Command;
use support::{at_most, best_of, save_png};

const PICTURES: usize = 10_000;

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut random = fastrand::Rng::with_seed(1);
    for number in 0..PICTURES {
        let subfolder = folder.path().join(format!("art/{}", number / 100));
        std::fs::create_dir_all(&subfolder).expect("a writable folder");
        let pixels = std::iter::repeat_with(|| random.u8(..)).take(32 * 32 * 4).collect();
        let picture = Texture::from_rgba(32, 32, pixels).expect("a size within the limit");
        save_png(&picture, &subfolder.join(format!("icon_{number}.png")));
    }
    let run = |line: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_atlasbox"));
        let output = command.args(line.split(' ')).current_dir(&folder).output();
        assert!(output.expect("the program runs").status.success(), "{line}");
    };
    let packing = best_of(1, || run("pack art -o Icons.imageset --link"));
    let reading = best_of(9, || {
        let files = walkdir::WalkDir::new(folder.path().join("art")).into_iter().flatten();
        let files = files.filter(|it| it.file_type().is_file());
        files.map(|it| std::fs::read(it.path()).expect("a picture").len()).sum::<usize>()
    });
    let syncing = best_of(9, || run("sync Icons.imageset"));
    println!("{PICTURES} pictures, packed and linked in {packing:.0} ms");
    at_most(
        &format!("a sync with nothing to do, {syncing:.0} ms / {reading:.0} ms"),
        syncing / reading,
        2.0,
    );
    std::fs::remove_file(folder.path().join("art/0/icon_0.png")).expect("a picture");
    println!("  a sync that removes one: {:.0} ms", best_of(1, || run("sync Icons.imageset")));
}
