//! The editor in a native window.

use super::editor::{Editor, Options};
use crate::base::language::tr;
use crate::session::PreferenceStore;
use crate::ui::commands::Command;
use std::path::PathBuf;

const SMALLEST_WINDOW: [f32; 2] = [800.0, 520.0];

/// The points that a title bar and a task bar take from a screen's height.
const BARS: f32 = 70.0;

struct App {
    editor: Editor,
    has_checked_monitor: bool,
}

/// Runs until the window is closed.
pub fn run(files: Vec<PathBuf>, opens_sample: bool) -> Result<(), String> {
    let own_folder = || Some(dirs::data_local_dir()?.join("atlasbox"));
    let storage = std::env::var_os("ATLASBOX_HOME").map(PathBuf::from).or_else(own_folder);
    let preferences = PreferenceStore::open(storage.as_deref()).current.clone();
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon.png"));
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("atlasbox")
        .with_icon(icon.unwrap_or_default())
        .with_inner_size(preferences.window_size)
        .with_maximized(preferences.is_maximized)
        .with_min_inner_size(SMALLEST_WINDOW);
    let (ctx, system_language) = (egui::Context::default(), sys_locale::get_locale());
    let mut editor = Editor::new(&ctx, Options { storage, system_language });
    editor.show_panics();
    files.into_iter().for_each(|file| editor.open(file));
    if opens_sample {
        editor.run(Command::OpenSample);
    }
    editor.start_first_request();
    let create = |creation: &eframe::CreationContext<'_>| {
        // With the window as its parent, a dialog stays in front of it.
        editor.system_dialog = Some(rfd::FileDialog::new().set_parent(creation));
        Ok(Box::new(App { editor, has_checked_monitor: false }) as Box<dyn eframe::App>)
    };
    let options = eframe::NativeOptions { viewport, centered: true, ..Default::default() };
    eframe::run_native_ext("atlasbox", options, Some(ctx), Box::new(create)).map_err(|error| {
        tr!(
            "the window can't be opened ({error}); the subcommands in --help work without one",
            error
        )
    })
}

impl eframe::App for App {
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.editor.poll();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if !self.has_checked_monitor
            && let Some(screen) = ui.input(|input| input.viewport().monitor_size)
        {
            self.has_checked_monitor = true;
            // Otherwise the status line would be out of sight.
            if ui.viewport_rect().height() > screen.y - BARS {
                ui.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
            }
        }
        self.editor.show(ui);
    }

    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        self.editor.pace(&mut input.events);
    }
}
