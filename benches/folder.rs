//! Indexing a large game's data folder, beside `xmllint --noout` on its XML files.

mod support;

use atlasbox::base::Progress;
use atlasbox::project::{Index, findings_beside_images};
use fastrand::Rng;
use std::path::{Path, PathBuf};
use std::process::Command;
use support::{at_most, best_of};

const IMAGES: usize = 100;

/// `scale` times 700 imagesets, 300 layouts and 300 scripts. Gives the XML files.
fn write_game(root: &Path, scale: usize) -> Vec<PathBuf> {
    let (sets, mut random) = (700 * scale, Rng::with_seed(1));
    let mut any_image = || format!("Set{}/Image{}", random.usize(..sets), random.usize(..IMAGES));
    let write = |file: String, text: String| {
        let path = root.join(file);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect("a writable folder");
        std::fs::write(&path, text).expect("the file is written");
        path
    };
    let image = |n| {
        format!("  <Image name=\"Image{n}\" xPos=\"{n}\" yPos=\"8\" width=\"32\" height=\"32\"/>\n")
    };
    let images: String = (0..IMAGES).map(image).collect();
    let mut xml = Vec::from_iter((0..sets).map(|set| {
        let root = format!("<Imageset version=\"2\" name=\"Set{set}\" imagefile=\"{set}.png\">");
        write(format!("imagesets/{set}.imageset"), format!("{root}\n{images}</Imageset>\n"))
    }));
    for file in 0..300 * scale {
        let windows = String::from_iter((0..60).map(|n| {
            format!(
                "  <Window type=\"Skin/Button\" name=\"Button{n}\">\n    \
                 <Property name=\"Area\" value=\"{{{{0,{n}}},{{0,8}},{{0,90}},{{0,40}}}}\"/>\n    \
                 <Property name=\"Text\" value=\"Press here\"/>\n    \
                 <Property name=\"NormalImage\" value=\"{}\"/>\n  </Window>\n",
                any_image()
            )
        }));
        xml.push(write(
            format!("layouts/{file}.layout"),
            format!("<GUILayout>\n{windows}</GUILayout>\n"),
        ));
        let functions = (0..40).map(|n| {
            format!(
                "-- Shows one of the buttons.\nfunction show{n}(root, count)\n  \
                 local button = root:getChild(\"Button{n}\")\n  button:setVisible(count > 0)\n  \
                 button:setProperty(\"HoverImage\", \"{}\")\nend\n\n",
                any_image()
            )
        });
        write(format!("scripts/{file}.lua"), functions.collect());
    }
    xml
}

fn time_index(root: &Path, scale: usize) -> f64 {
    best_of(5, || {
        let index = Index::of(root, None, &Progress::default()).expect("the folder is read");
        assert!(index.sets().count() == 700 * scale && findings_beside_images(&index).is_empty());
        index
    })
}

fn main() {
    let [small, large] = [(); 2].map(|()| tempfile::tempdir().expect("a temporary folder"));
    let xml = write_game(small.path(), 1);
    write_game(large.path(), 10);
    let xmllint = best_of(5, || {
        assert!(
            Command::new("xmllint")
                .arg("--noout")
                .args(&xml)
                .status()
                .expect("xmllint runs")
                .success()
        );
    });
    let (once, tenfold) = (time_index(small.path(), 1), time_index(large.path(), 10));
    println!("700 imagesets, 300 layouts and 300 scripts");
    at_most(&format!("indexing, {once:.0} ms / xmllint, {xmllint:.0} ms"), once / xmllint, 1.0);
    at_most(&format!("ten times the folder, {tenfold:.0} ms / {once:.0} ms"), tenfold / once, 12.0);
}
