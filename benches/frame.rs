//! Building a frame, from input to triangles, with many boxes on an 8192² texture.

mod support;

use atlasbox::imageset::{Image, Imageset, render};
use atlasbox::ui::{Command, Editor, Options};
use atlasbox::{Rect, Texture};
use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, pos2, vec2};
use std::path::Path;
use support::{at_most, best_of, save_png, tiled};

struct Window {
    ctx: Context,
    editor: Editor,
}

impl Window {
    fn open(path: &Path) -> Self {
        let ctx = Context::default();
        let mut window = Self { editor: Editor::new(&ctx, Options::default()), ctx };
        window.editor.open(path.to_owned());
        window.settle();
        window
    }

    fn frame(&mut self, events: Vec<Event>) {
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = RawInput { screen_rect, events, ..RawInput::default() };
        let mut output = self.ctx.run_ui(input, |ui| {
            self.editor.tend();
            self.editor.show(ui);
        });
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
    }

    fn settle(&mut self) {
        self.frame(Vec::new());
        while self.editor.is_busy() {
            self.frame(Vec::new());
        }
    }

    /// The time that 19 frames in 20 stay under.
    fn time(&mut self, events: impl Fn(f32) -> Vec<Event>) -> f64 {
        let frame = |step: u8| best_of(1, || self.frame(events(step.into())));
        let mut times: Vec<_> = (0..100).map(frame).collect();
        times.sort_by(f64::total_cmp);
        times[94]
    }

    fn time_drag(&mut self, from: Pos2, button: PointerButton) -> f64 {
        let press = |pressed| Event::PointerButton {
            pos: from,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(from)]);
        self.frame(vec![press(true)]);
        let time = self.time(|step| vec![Event::PointerMoved(from + vec2(step % 20.0 + 5.0, 6.0))]);
        self.frame(vec![Event::PointerMoved(from), press(false)]);
        self.settle();
        time
    }
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let sample = Texture::open("assets/sample.png").expect("the sample opens");
    save_png(&tiled(&sample, 8192, 8192), &folder.path().join("sheet.png"));
    for (count, budget) in [(10_000_i32, 8.0), (100_000, 33.0)] {
        let (columns, mut set) = (count.isqrt(), Imageset::new("Set", "sheet.png"));
        let pitch = 8000 / columns;
        let place =
            |n: i32| Rect::new(n % columns * pitch, n / columns * pitch, pitch - 3, pitch - 3);
        set.images.extend((0..count).map(|n| Image::new(&format!("icon_{n}"), place(n))));
        let path = folder.path().join("set.imageset");
        std::fs::write(&path, render(&set).text).expect("the set is written");

        let mut window = Window::open(&path);
        let middle = window.editor.screen_from_texture(pos2(4010.0, 4010.0)).expect("an open set");
        let panning = window.time_drag(middle, PointerButton::Middle);
        let wheel = Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: vec2(0.0, -200.0),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Trackpad,
            modifiers: Modifiers::NONE,
        };
        let scrolling =
            window.time(|_| vec![Event::PointerMoved(pos2(100.0, 500.0)), wheel.clone()]);
        window.editor.run(Command::SelectAll);
        window.settle();
        let dragging = window.time_drag(middle, PointerButton::Primary);

        println!("{count} boxes, all in view");
        for (what, time) in
            [("panning", panning), ("scrolling the list", scrolling), ("dragging all", dragging)]
        {
            at_most(&format!("{what}, {time:.1} ms / {budget} ms"), time / budget, 1.0);
        }
    }
}
