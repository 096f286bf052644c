//! What the subjects share.

pub mod aseprite;
pub mod driver;
pub mod edits;
pub mod game;
pub mod literal;
pub mod painting;
pub mod sheets;

use atlasbox::document::Document;
use atlasbox::imageset::{Imageset, parse};
use atlasbox::{Rect, Texture};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A temporary folder to work in.
pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// With what its side file holds.
    pub fn set(&self, name: &str) -> Imageset {
        atlasbox::imageset::store::load(&self.path(name), None).unwrap().set
    }

    pub fn picture(&self, name: &str) -> Texture {
        Texture::open(self.path(name)).unwrap()
    }

    /// What one image of a saved set shows.
    pub fn pixels_of(&self, set: &str, name: &str) -> Texture {
        let set = self.set(set);
        let image = set.images.iter().find(|image| &*image.name == name).unwrap();
        self.picture(&set.header.imagefile).cropped(image.rect).unwrap()
    }

    /// Saves a picture that is another for each seed, and gives its pixels.
    pub fn noise(&self, name: &str, size: [i32; 2], seed: u64) -> Texture {
        let painting = painting::Painting::of_noise(size, seed);
        painting.save(self.path(name));
        painting.texture()
    }

    /// The names in one of its folders, sorted.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = self.path(name).read_dir().into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_atlasbox"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        command
    }

    /// Runs atlasbox here.
    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }
}

#[cfg(unix)]
impl Folder {
    /// Runs atlasbox here, in a shell that has run `setup`.
    pub fn run_after(&self, setup: &str, line: &str) -> Run {
        let script = format!("{setup}; exec \"$0\" {line}");
        Run::of(
            Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_atlasbox")])
                .current_dir(&self.0),
        )
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { code: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self
    }

    #[track_caller]
    pub fn fails_saying(self, words: &[&str]) {
        assert_eq!(self.code, Some(1), "{}", self.err);
        assert!(words.iter().all(|word| self.err.contains(word)), "{words:?} in {}", self.err);
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeds().out).unwrap()
    }

    #[track_caller]
    pub fn rects(self) -> Vec<Rect> {
        let rect = |image: &Value| {
            rect(["x", "y", "width", "height"].map(|key| image[key].as_i64().unwrap() as i32))
        };
        self.json()["images"].as_array().unwrap().iter().map(rect).collect()
    }
}

pub const fn rect([x, y, width, height]: [i32; 4]) -> Rect {
    Rect::new(x, y, width, height)
}

pub fn sorted(rects: impl IntoIterator<Item = Rect>) -> Vec<Rect> {
    let mut rects = Vec::from_iter(rects);
    rects.sort_by_key(|rect| (rect.y, rect.x, rect.width, rect.height));
    rects
}

pub fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path)
}

pub fn set_of(text: &str) -> Imageset {
    parse(text.into()).unwrap()
}

pub fn document_of(text: &str) -> Document {
    Document::new(set_of(text), "set.imageset".into(), None)
}

/// A 0.8 imageset on `sheet.png`.
pub fn imageset(images: &[(&str, Rect)]) -> String {
    let lines = images.iter().map(|(name, Rect { x, y, width, height })| {
        format!(
            "  <Image name=\"{name}\" xPos=\"{x}\" yPos=\"{y}\" width=\"{width}\" height=\"{height}\"/>\n"
        )
    });
    let lines: String = lines.collect();
    format!("<Imageset version=\"2\" name=\"Set\" imagefile=\"sheet.png\">\n{lines}</Imageset>\n")
}

/// Waits for another thread. The deadline only keeps a failing test from hanging.
#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !is_done() {
        assert!(start.elapsed().as_secs() < 120, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}
