//! A large game's data folder, without its textures.

use fastrand::Rng;
use std::path::{Path, PathBuf};

pub const IMAGES: usize = 100;

/// `scale` times 700 imagesets, 300 layouts and 300 scripts. Gives the XML files.
pub fn write_game(root: &Path, scale: usize) -> Vec<PathBuf> {
    let (sets, mut random) = (700 * scale, Rng::with_seed(1));
    let mut any_image = || format!("Set{}/Image{}", random.usize(..sets), random.usize(..IMAGES));
    let write = |file: String, text: String| {
        let path = root.join(file);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect("a writable folder");
        std::fs::write(&path, text).expect("the file is written");
        path
    };
    let image = |n| {
        let (x, y) = (n % 10 * 32, n / 10 * 32);
        format!(
            "  <Image name=\"Image{n}\" xPos=\"{x}\" yPos=\"{y}\" width=\"32\" height=\"32\"/>\n"
        )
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
