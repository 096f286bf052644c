//! The gallery of a game with 700 imagesets and 70,000 images, in a window of 1920×1080.

mod support;

use atlasbox::Texture;
use atlasbox::base::Progress;
use atlasbox::project::Index;
use atlasbox::session::Question;
use atlasbox::ui::{Editor, Options};
use egui::{
    Color32, ColorImage, Context, Event, Modifiers, MouseWheelUnit, Pos2, RawInput, TouchPhase,
    pos2, vec2,
};
use rayon::prelude::*;
use std::path::Path;
use std::time::Duration;
use support::game::write_game;
use support::{at_most, best_of, save_png};

const SIDE: u32 = 320;
/// Of which a screenful has more than this.
const LEAST_IN_SIGHT: usize = 90;

struct Window {
    ctx: Context,
    editor: Editor,
    previews: usize,
}

impl Window {
    fn new() -> Self {
        let ctx = Context::default();
        let mut window = Self { editor: Editor::new(&ctx, Options::default()), ctx, previews: 0 };
        window.run_until(|window| !window.editor.is_busy());
        window
    }

    /// Gives its time, from input to triangles.
    fn frame(&mut self, mut events: Vec<Event>) -> f64 {
        best_of(1, || {
            self.editor.pace(&mut events);
            let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
            let input = RawInput {
                screen_rect,
                events: std::mem::take(&mut events),
                ..RawInput::default()
            };
            let mut output = self.ctx.run_ui(input, |ui| {
                self.editor.poll();
                self.editor.show(ui);
            });
            output.textures_delta.clear();
            let textures = self.ctx.tex_manager();
            self.previews =
                textures.read().allocated().filter(|(_, it)| it.name == "preview").count();
            self.ctx.tessellate(output.shapes, output.pixels_per_point)
        })
    }

    fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        self.frame(Vec::new());
        while !is_done(self) {
            // A real window waits for the screen.
            std::thread::sleep(Duration::from_millis(4));
            self.frame(Vec::new());
        }
    }

    fn is_reading_textures(&self) -> bool {
        matches!(self.editor.workspace().question(), Some(Question::Folder(it)) if it.is_reading())
    }

    /// The time that 19 frames in 20 stay under.
    fn time_scrolling(&mut self) -> f64 {
        let mut times = Vec::from_iter((0..300).map(|_| {
            std::thread::sleep(Duration::from_millis(8));
            let (unit, phase, modifiers) =
                (MouseWheelUnit::Point, TouchPhase::Move, Modifiers::NONE);
            let wheel = Event::MouseWheel {
                unit,
                delta: vec2(0.0, -60.0),
                phase,
                modifiers,
                source: egui::MouseWheelSource::Trackpad,
            };
            self.frame(vec![Event::PointerMoved(pos2(900.0, 500.0)), wheel])
        }));
        times.sort_by(f64::total_cmp);
        times[times.len() * 19 / 20]
    }
}

/// Discs of coloured blocks, each unlike the others. One texture is missing, and one broken.
fn write_textures(folder: &Path) {
    (0..698_u32).into_par_iter().for_each(|set| {
        let pixel = |at: u32| {
            let (x, y) = (at % SIDE, at / SIDE);
            let block = u64::from((set * SIDE + y / 8) * SIDE + x / 8);
            let [r, g, b, _] = fastrand::Rng::with_seed(block).u32(..).to_le_bytes();
            let is_inside = (x % 32).abs_diff(16).pow(2) + (y % 32).abs_diff(16).pow(2) < 225;
            if is_inside { [r, g, b, 255] } else { [0; 4] }
        };
        let texture = Texture::from_rgba(SIDE, SIDE, (0..SIDE * SIDE).flat_map(pixel).collect());
        save_png(&texture.expect("a size within the limit"), &folder.join(format!("{set}.png")));
    });
    std::fs::write(folder.join("698.png"), "no picture").expect("the file is written");
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    write_game(folder.path(), 1);
    write_textures(&folder.path().join("imagesets"));
    let (mut indexing, mut first, mut window) = (f64::INFINITY, f64::INFINITY, Window::new());
    // In turns, so that other load weighs on both alike.
    for _ in 0..5 {
        window = Window::new();
        indexing =
            indexing.min(best_of(1, || Index::of(folder.path(), None, &Progress::default())));
        first = first.min(best_of(1, || {
            window.editor.open(folder.path().to_owned());
            window.run_until(|window| window.previews > LEAST_IN_SIGHT);
        }));
    }
    println!("700 imagesets and 70,000 images");
    at_most(
        &format!("first screenful, {first:.0} ms / indexing, {indexing:.0} ms"),
        first / indexing,
        2.0,
    );
    let reading = best_of(1, || {
        at_most("ms a frame, scrolling while textures are read", window.time_scrolling(), 8.0);
        window.run_until(|window| !window.is_reading_textures());
    });
    println!("  reading all the textures: {reading:.0} ms");
    at_most("ms a frame, scrolling after that", window.time_scrolling(), 8.0);
    let search = best_of(1, || {
        window.frame(vec![Event::PasteImage(ColorImage::filled([40, 40], Color32::RED).into())]);
        window.run_until(|window| !window.editor.is_busy());
    });
    println!("  finding a pasted picture: {search:.0} ms");
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .split_once("VmHWM:")
        .and_then(|(_, rest)| rest.split_whitespace().next()?.parse::<f64>().ok());
    if let Some(kibibytes) = peak {
        at_most("peak memory in MB", kibibytes * 1024.0 / 1e6, 500.0);
    }
}
