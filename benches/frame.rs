//! Building a frame, from input to triangles, with many boxes on an 8192² texture.

mod support;

use atlasbox::imageset::{Image, Imageset, render};
use atlasbox::session::Sort;
use atlasbox::ui::{Command, Editor, Options};
use atlasbox::{Rect, Texture};
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, pos2, vec2};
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

    fn frame(&mut self, mut events: Vec<Event>) {
        self.editor.pace(&mut events);
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = RawInput { screen_rect, events, ..RawInput::default() };
        let mut output = self.ctx.run_ui(input, |ui| {
            self.editor.poll();
            self.editor.show(ui);
        });
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
    }

    fn revision(&self) -> u64 {
        self.editor.document().expect("an open set").revision()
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
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(from)]);
        self.frame(vec![press(from, true)]);
        let time = self.time(|step| vec![Event::PointerMoved(from + vec2(step % 20.0 + 5.0, 6.0))]);
        self.frame(vec![press(from + vec2(9.0, 6.0), false)]);
        self.settle();
        time
    }

    /// The longest frame from these keys until all that follows from them is done.
    fn time_keys(&mut self, keys: &str) -> f64 {
        let mut events: Vec<_> = keys.split(' ').flat_map(events_of).collect();
        let (mut longest, mut calm) = (0.0, 0);
        while calm < 3 {
            longest = best_of(1, || self.frame(std::mem::take(&mut events))).max(longest);
            calm = if self.editor.is_busy() { 0 } else { calm + 1 };
            // A real window waits for the screen.
            std::thread::sleep(std::time::Duration::from_millis(8));
        }
        longest
    }
}

/// A key such as "Ctrl+Z", or else text to type.
fn events_of(chord: &str) -> Vec<Event> {
    let (held, name) = chord.rsplit_once('+').unwrap_or(("", chord));
    let modifiers = if held == "Ctrl" { Modifiers::COMMAND } else { Modifiers::NONE };
    let stroke =
        |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    match Key::from_name(name) {
        Some(key) => vec![stroke(key, true), stroke(key, false)],
        None => vec![Event::Text(name.into())],
    }
}

/// With its boxes all in view, and a point on one of them.
fn window_with(count: i32, folder: &Path) -> (Window, Pos2) {
    let (columns, mut set) = (count.isqrt(), Imageset::new("Set", "sheet.png"));
    let pitch = 8000 / columns;
    let place = |n: i32| Rect::new(n % columns * pitch, n / columns * pitch, pitch - 3, pitch - 3);
    set.images.extend((0..count).map(|n| Image::new(&format!("icon_{n}"), place(n))));
    let path = folder.join("set.imageset");
    std::fs::write(&path, render(&set).text).expect("the set is written");
    let window = Window::open(&path);
    let middle = window.editor.screen_from_texture(pos2(4010.0, 4010.0)).expect("an open set");
    (window, middle)
}

fn report(what: &str, time: f64, budget: f64) {
    at_most(&format!("{what}, {time:.1} ms / {budget} ms"), time / budget, 1.0);
}

fn moving_about(count: i32, folder: &Path) {
    println!("{count} boxes, all in view");
    let (mut window, middle) = window_with(count, folder);
    report("panning", window.time_drag(middle, PointerButton::Middle), 8.0);
    let wheel = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: vec2(0.0, -200.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Trackpad,
        modifiers: Modifiers::NONE,
    };
    let scrolling = window.time(|_| vec![Event::PointerMoved(pos2(100.0, 500.0)), wheel.clone()]);
    report("scrolling the list", scrolling, 8.0);
    window.editor.run(Command::SelectAll);
    window.settle();
    report("dragging all", window.time_drag(middle, PointerButton::Primary), 16.0);
    assert_eq!(window.revision(), 1, "the drag moves the boxes");
}

/// One short of the limit, so that a box can be added.
fn editing(folder: &Path) {
    println!("249999 boxes, all in view and listed by name: the longest frame");
    let (mut window, middle) = window_with(249_999, folder);
    window.editor.run(Command::Sort(Sort::Name));
    window.frame(vec![Event::PointerMoved(middle)]);
    for (what, keys) in [
        ("sorting", "Q"),
        ("moving one", "Right"),
        ("renaming one", "F2 zebra Enter"),
        ("duplicating one", "Ctrl+D"),
        ("undoing that", "Ctrl+Z"),
        ("selecting all", "Ctrl+A"),
        ("moving all", "Right"),
        ("undoing that", "Ctrl+Z"),
        ("trimming all", "T"),
        ("joining all", "M"),
        ("undoing that", "Ctrl+Z"),
        ("deleting all", "Delete"),
        ("undoing that", "Ctrl+Z"),
        ("renaming all", "Ctrl+R n_## Enter"),
    ] {
        report(what, window.time_keys(keys), 33.0);
    }
    assert_eq!(window.revision(), 12, "each of the edits is made");
}

/// CEGUI's largest skin, where Debian puts it.
fn dragging_beside_widgets() {
    let path = Path::new("/usr/share/cegui-0.8.7/imagesets/TaharezLook.imageset");
    if !path.exists() {
        return println!("The sheet of widgets needs Debian's libcegui-mk2-data");
    }
    println!("TaharezLook, with the sheet of all its widgets in view");
    let mut window = Window::open(path);
    window.editor.run(Command::AllWidgets);
    window.settle();
    window.frame(Vec::new());
    let content = window.editor.document().expect("an open set").content();
    let largest =
        content.images().map(|it| it.rect).max_by_key(|it| it.width * it.height).expect("an image");
    let middle =
        pos2((largest.x + largest.width / 2) as f32, (largest.y + largest.height / 2) as f32);
    let from = window.editor.screen_from_texture(middle).expect("an open set");
    report("dragging a box", window.time_drag(from, PointerButton::Primary), 8.0);
    assert_eq!(window.revision(), 1, "the drag moves the box");
}

fn main() {
    dragging_beside_widgets();
    let folder = tempfile::tempdir().expect("a temporary folder");
    let sample = Texture::open("assets/sample.png").expect("the sample opens");
    save_png(&tiled(&sample, 8192, 8192), &folder.path().join("sheet.png"));
    moving_about(10_000, folder.path());
    moving_about(100_000, folder.path());
    editing(folder.path());
}
