//! Apply and Cancel, floating over the canvas while an edit is previewed.

use crate::ui::editor::{Request, Shared};
use crate::ui::widgets::main_button;
use crate::ui::workspace::{Mode, Workspace};
use egui::{Align2, Area, Frame, Id, Label, ProgressBar, RichText, Ui, vec2};

pub fn show(ui: &Ui, canvas: egui::Rect, work: &mut Workspace, shared: &mut Shared) {
    if !matches!(work.mode, Mode::Previewing(_)) {
        return;
    }
    let area = Area::new(Id::unique("preview bar")).pivot(Align2::CENTER_BOTTOM).fade_in(false);
    area.fixed_pos(canvas.center_bottom() - vec2(0.0, 10.0)).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            if let Some(Err(cause)) = work.preview.get() {
                ui.set_max_width(canvas.width() - 40.0);
                ui.add(Label::new(RichText::new(cause).color(ui.visuals().error_fg_color)).wrap());
            }
            ui.horizontal(|ui| {
                match (work.preview.get(), work.preview.progress()) {
                    (Some(Ok(preview)), _) => _ = ui.add(Label::new(&preview.summary).extend()),
                    (None, Some(fraction)) => {
                        _ = ui
                            .add(ProgressBar::new(fraction).desired_width(90.0).desired_height(8.0))
                    }
                    _ => {}
                }
                if work.preview.progress().is_some() {
                    ui.ctx().request_repaint_after_secs(0.1);
                }
                if ui
                    .add_enabled(!matches!(work.preview.get(), Some(Err(_))), main_button("Apply"))
                    .clicked()
                {
                    shared.ask(Request::ApplyPreview);
                }
                if ui.button("Cancel").clicked() {
                    work.mode = Mode::Editing;
                }
            });
        });
    });
}
