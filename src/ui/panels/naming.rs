//! Naming one image after another, without the mouse.

use crate::base::words::{count, grouped};
use crate::document::ImageId;
use crate::ui::preferences::Preferences;
use crate::ui::typing::Field;
use crate::ui::workspace::{Mode, Workspace};
use crate::ui::{theme, widgets};
use egui::{Sense, Ui, vec2};

pub struct NamingRun {
    /// Fixed at the start, so that a list sorted by name doesn't reshuffle the run.
    order: Vec<ImageId>,
    at: usize,
}

impl Workspace {
    /// Goes through the selected images if there are several, or else on from the selected one.
    pub fn start_naming(&mut self) {
        let selection = &self.document.selection;
        let mut order = self.list.rows().to_vec();
        order.retain(|&id| selection.len() < 2 || selection.contains(id));
        if order.is_empty() {
            return self.tell("The filter hides every image.");
        }
        let at = order.iter().position(|&id| selection.ids() == [id]).unwrap_or(0);
        self.mode = Mode::Naming(NamingRun { order, at });
        self.name_image_at(at);
    }

    /// Stays put while the typed name has a fault.
    pub fn step_naming(&mut self, step: i32) {
        if self.commit_typing()
            && let Mode::Naming(run) = &self.mode
        {
            self.name_image_at(run.at.saturating_add_signed(step as isize));
        }
    }

    fn name_image_at(&mut self, at: usize) {
        let Mode::Naming(run) = &mut self.mode else { return };
        let Some(&id) = run.order.get(at) else {
            let message = format!("That was the last of {}.", count(run.order.len(), "image"));
            self.mode = Mode::Editing;
            return self.tell(message);
        };
        run.at = at;
        self.go_to(id);
        self.start_typing(Field::NameInRun(id));
    }
}

pub fn show(ui: &mut Ui, work: &mut Workspace, prefs: &Preferences) {
    let Mode::Naming(run) = &work.mode else { return };
    let clicked = work.document.selection.primary().filter(|&id| id != run.order[run.at]);
    if let Some(at) = clicked.and_then(|id| run.order.iter().position(|&other| other == id)) {
        work.name_image_at(at);
    }
    let Mode::Naming(run) = &work.mode else { return };
    let id = run.order[run.at];
    ui.strong(format!("Naming {} of {}", grouped(run.at + 1), grouped(run.order.len())));
    let (stage, _) = ui.allocate_exact_size(vec2(ui.available_width(), 220.0), Sense::hover());
    theme::paint_backdrop(ui.painter(), ui.visuals(), prefs.backdrop, stage);
    if let (Some(sheet), Some(image)) = (&mut work.sheet, work.document.content().get(id)) {
        sheet.thumbnails.paint_fitted(ui.painter(), image.rect, stage.shrink(8.0));
    }
    work.keep_typing(ui.ctx(), Field::NameInRun(id));
    work.text_field(ui, Field::NameInRun(id), "Name of this image");
    ui.weak("Enter takes the name and goes on. With nothing typed, the name stays.");
    ui.horizontal(|ui| {
        if ui.button("Back").clicked() {
            work.step_naming(-1);
        }
        if ui.add(widgets::main_button("Next")).clicked() {
            work.step_naming(1);
        }
        if ui.button("Done").clicked() {
            work.finish_typing();
            work.mode = Mode::Editing;
        }
    });
}
