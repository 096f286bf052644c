//! Someone at the editor. Places are in the texture's pixels, and controls go by their labels.

use crate::support::painting::{CLEAR, Painting};
use crate::support::{Folder, imageset, rect, wait_until};
use atlasbox::Rect;
use atlasbox::base::files::file_name;
use atlasbox::document::Document;
use atlasbox::imageset::Image;
use atlasbox::session::Question;
use atlasbox::ui::{Editor, Options};
use egui::accesskit::Toggled;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, ViewportCommand, ViewportId, pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

/// The icons on [`sheet`].
pub const A: Rect = rect([20, 20, 40, 40]);
pub const B: Rect = rect([90, 30, 60, 30]);
pub const C: Rect = rect([30, 110, 50, 24]);

pub fn sheet_of(icons: [Rect; 3]) -> Painting {
    let mut painting = Painting::new(240, 200, CLEAR);
    (1..).zip(icons).for_each(|(seed, icon)| painting.picture(icon, seed));
    painting
}

pub fn sheet() -> Painting {
    sheet_of([A, B, C])
}

pub fn middle(rect: Rect) -> [i32; 2] {
    [rect.x + rect.width / 2, rect.y + rect.height / 2]
}

pub fn moved(rect: Rect, dx: i32, dy: i32) -> Rect {
    Rect { x: rect.x + dx, y: rect.y + dy, ..rect }
}

/// Which halves of a frame the editor gets.
#[derive(Clone, Copy, PartialEq)]
enum Frames {
    Whole,
    /// As in a minimised window.
    Unshown,
    /// It never learns that a load or a save has ended, so the test needs no large file or clock.
    Untended,
}

pub struct User {
    pub window: Harness<'static, Option<Editor>>,
    pub folder: Folder,
    pub clipboard: String,
    modifiers: Modifiers,
    frames: Rc<Cell<Frames>>,
}

impl User {
    /// Starts the editor, with its settings in `folder`.
    pub fn in_folder(folder: Folder) -> Self {
        let options = Options { storage: Some(folder.path("home")), ..Options::default() };
        let frames = Rc::new(Cell::new(Frames::Whole));
        let given = frames.clone();
        let show = move |ui: &mut egui::Ui, editor: &mut Option<Editor>| {
            let editor = editor.get_or_insert_with(|| Editor::new(ui.ctx(), options.clone()));
            if given.get() != Frames::Untended {
                editor.poll();
            }
            if given.get() != Frames::Unshown {
                editor.show(ui);
            }
        };
        let builder = Harness::builder().with_size([1280.0, 900.0]).with_step_dt(0.02);
        let window = builder.allow_missing_glyphs().build_ui_state(show, None);
        let mut user =
            Self { window, folder, clipboard: String::new(), modifiers: Modifiers::NONE, frames };
        user.settle();
        user
    }

    pub fn with_texture(painting: &Painting) -> Self {
        let mut user = Self::in_folder(Folder::new());
        painting.save(user.folder.path("sheet.png"));
        user.drop_file("sheet.png");
        user
    }

    /// Opens `text` as `sheet.imageset`, on [`sheet`].
    pub fn with_text(text: &str) -> Self {
        let mut user = Self::in_folder(Folder::new());
        sheet().save(user.folder.path("sheet.png"));
        user.folder.write("sheet.imageset", text);
        user.drop_file("sheet.imageset");
        user
    }

    pub fn with_boxes(images: &[(&str, Rect)]) -> Self {
        Self::with_text(&imageset(images))
    }

    /// With a box on each icon.
    pub fn new() -> Self {
        Self::with_boxes(&[("Apple", A), ("Bread", B), ("Cheese", C)])
    }

    /// Ends the editor with no questions, and starts another.
    pub fn restart(self) -> Self {
        drop(self.window);
        Self::in_folder(self.folder)
    }

    /// Restarts, and is asked about unsaved work.
    pub fn crash(self) -> Self {
        self.crash_with_copies(1)
    }

    pub fn crash_with_copies(self, copies: usize) -> Self {
        let mut user = Some(self);
        // A child process that another test is starting shares the old editor's lock for a moment.
        wait_until(|| {
            user = user.take().map(Self::restart);
            let question = user.as_ref().and_then(|user| user.editor().workspace().question());
            matches!(question, Some(Question::Recover(found)) if found.len() == copies)
        });
        user.unwrap()
    }

    /// No load or save ends during `act`.
    pub fn on_a_slow_disk(&mut self, act: impl FnOnce(&mut Self)) {
        self.frames.set(Frames::Untended);
        act(self);
        self.frames.set(Frames::Whole);
        self.settle();
    }

    /// Closes the window from the task bar. True if it refuses, and comes back into view.
    pub fn close_minimised(&mut self) -> bool {
        self.frames.set(Frames::Unshown);
        let window = self.window.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        window.events.push(egui::ViewportEvent::Close);
        self.frame();
        let commands = &self.window.output().viewport_output[&ViewportId::ROOT].commands;
        let comes_back = [ViewportCommand::CancelClose, ViewportCommand::Minimized(false)]
            .iter()
            .all(|command| commands.contains(command));
        self.frames.set(Frames::Whole);
        self.settle();
        comes_back
    }

    pub fn has_quit(&self) -> bool {
        self.editor().workspace().has_quit()
    }

    /// The names of the open files.
    pub fn tabs(&self) -> Vec<String> {
        let sessions = self.editor().workspace().sessions().iter();
        sessions.map(|session| file_name(session.document().path())).collect()
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.document().is_modified()
    }

    pub fn is_ticked(&self, label: &str) -> bool {
        self.control(label).accesskit_node().toggled() == Some(Toggled::True)
    }

    pub fn text_of(&self, label: &str) -> String {
        self.control(label).value().unwrap()
    }

    pub fn watch_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        wait_until(|| {
            self.frame();
            is_done(self)
        });
        self.settle();
    }

    pub fn editor(&self) -> &Editor {
        self.window.state().as_ref().unwrap()
    }

    pub fn document(&self) -> &Document {
        self.editor().document().unwrap()
    }

    pub fn rects(&self) -> Vec<Rect> {
        self.document().content().images().map(|image| image.rect).collect()
    }

    pub fn names(&self) -> Vec<&str> {
        self.document().content().images().map(|image| &*image.name).collect()
    }

    pub fn selected(&self) -> Vec<&str> {
        self.document().selected().map(|(_, image)| &*image.name).collect()
    }

    pub fn image(&self, name: &str) -> &Image {
        self.document().content().images().find(|image| &*image.name == name).unwrap()
    }

    #[track_caller]
    pub fn control<'a>(&'a self, label: &'a str) -> Node<'a> {
        // A caption comes before its field, and a dialog after the window under it.
        self.window.get_all_by_label(label).last().unwrap()
    }

    pub fn sees(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    /// With its input paced, as in the real window.
    pub fn frame(&mut self) {
        let mut events = std::mem::take(&mut self.window.input_mut().events);
        self.window.state_mut().iter_mut().for_each(|editor| editor.pace(&mut events));
        self.window.input_mut().events = events;
        self.window.step();
        for command in &self.window.output().platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }

    /// Waits until the editor has been at rest for a few frames.
    pub fn settle(&mut self) {
        if self.frames.get() == Frames::Untended {
            return self.frame();
        }
        let mut calm = 0;
        wait_until(|| {
            self.frame();
            calm = if self.editor().is_busy() { 0 } else { calm + 1 };
            calm == 3
        });
    }

    pub fn send(&mut self, event: Event) {
        self.window.input_mut().events.push(event);
        wait_until(|| {
            self.frame();
            !self.editor().has_backlog()
        });
    }

    pub fn drop_file(&mut self, name: impl AsRef<Path>) {
        self.drop_files(&[name]);
    }

    pub fn drop_files(&mut self, names: &[impl AsRef<Path>]) {
        #[derive(Debug)]
        struct Dropped(std::path::PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &std::path::Path {
                &self.0
            }
            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        for name in names {
            let dropped = std::sync::Arc::new(Dropped(self.folder.path("").join(name)));
            self.window.input_mut().dropped_files.push(dropped);
        }
        self.settle();
    }

    pub fn holding(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self)) {
        self.modifiers = modifiers;
        self.send(Event::ModifiersChanged(modifiers));
        act(self);
        self.modifiers = Modifiers::NONE;
        self.send(Event::ModifiersChanged(Modifiers::NONE));
    }

    pub fn key(&mut self, key: Key, pressed: bool) {
        self.send(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: self.modifiers,
        });
    }

    /// Keys such as "Ctrl+Shift+S Enter", one after another.
    pub fn press(&mut self, keys: &str) {
        for chord in keys.split(' ') {
            let (held, key) = chord.rsplit_once('+').unwrap_or(("", chord));
            let [ctrl, shift, alt] = ["Ctrl", "Shift", "Alt"].map(|name| held.contains(name));
            let modifiers = Modifiers { alt, ctrl, shift, mac_cmd: false, command: ctrl };
            self.holding(modifiers, |user| {
                [true, false]
                    .into_iter()
                    .for_each(|pressed| user.key(Key::from_name(key).unwrap(), pressed));
            });
            self.settle();
        }
    }

    pub fn write(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
        self.settle();
    }

    pub fn enter(&mut self, text: &str) {
        self.write(text);
        self.press("Enter");
    }

    /// Replaces a field's text, and stays in the field.
    pub fn fill(&mut self, label: &str, text: &str) {
        self.click_on(label);
        self.press("Ctrl+A");
        self.write(text);
    }

    pub fn on_screen(&self, [x, y]: [i32; 2]) -> Pos2 {
        self.editor().screen_from_texture(pos2(x as f32, y as f32)).unwrap()
    }

    /// Points on the screen for each pixel of the texture.
    pub fn scale(&self) -> f32 {
        self.on_screen([1, 0]).x - self.on_screen([0, 0]).x
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.send(Event::PointerMoved(pos));
        self.send(Event::PointerButton { pos, button, pressed, modifiers: self.modifiers });
    }

    /// For a second of the window's clock.
    pub fn pause(&mut self) {
        self.window.input_mut().time = Some(self.window.ctx.time() + 1.0);
    }

    /// Clicks after a pause, which keeps it from counting with the last click.
    pub fn click_times(&mut self, pos: Pos2, button: PointerButton, times: usize) {
        self.pause();
        for pressed in [true, false].repeat(times) {
            self.button(pos, button, pressed);
        }
        self.settle();
    }

    pub fn click(&mut self, place: [i32; 2]) {
        self.click_times(self.on_screen(place), PointerButton::Primary, 1);
    }

    #[track_caller]
    pub fn click_on(&mut self, label: &str) {
        self.click_times(self.control(label).rect().center(), PointerButton::Primary, 1);
    }

    /// Goes through menus, whose entries are known by how they start.
    #[track_caller]
    pub fn choose(&mut self, entries: &[&str]) {
        for (depth, entry) in entries.iter().enumerate() {
            // The menu bar comes before the panels, and an open menu after them.
            let found = Vec::from_iter(self.window.get_all_by_label_contains(entry));
            let node = if depth == 0 && entries.len() > 1 { found.first() } else { found.last() };
            let place = node.unwrap().rect().center();
            self.click_times(place, PointerButton::Primary, 1);
        }
    }

    pub fn start_drag(&mut self, from: Pos2, to: Pos2) {
        self.button(from, PointerButton::Primary, true);
        self.send(Event::PointerMoved(from.lerp(to, 0.5)));
        self.send(Event::PointerMoved(to));
    }

    /// Does `act` before letting go.
    pub fn drag_while(&mut self, from: [i32; 2], to: [i32; 2], act: impl FnOnce(&mut Self)) {
        let to = self.on_screen(to);
        self.start_drag(self.on_screen(from), to);
        act(self);
        self.button(to, PointerButton::Primary, false);
        self.settle();
    }

    pub fn drag_on_screen(&mut self, from: Pos2, to: Pos2) {
        self.start_drag(from, to);
        self.button(to, PointerButton::Primary, false);
        self.settle();
    }

    pub fn drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        self.drag_on_screen(self.on_screen(from), self.on_screen(to));
    }

    pub fn drag_by(&mut self, [x, y]: [i32; 2], [dx, dy]: [i32; 2]) {
        self.drag([x, y], [x + dx, y + dy]);
    }
}
