//! Apply and Cancel, floating over the canvas while an edit is previewed.

use crate::base::language::t;
use crate::session::{PreviewAction, Session};
use crate::ui::commands::Outbox;
use crate::ui::look::widgets::main_button;
use egui::{Align2, Area, Frame, Id, Label, ProgressBar, RichText, Ui, vec2};

pub fn show(ui: &Ui, canvas: egui::Rect, session: &Session, out: &mut Outbox) {
    if session.operation().is_none() {
        return;
    }
    let area = Area::new(Id::unique("preview bar")).pivot(Align2::CENTER_BOTTOM).fade_in(false);
    area.fixed_pos(canvas.center_bottom() - vec2(0.0, 10.0)).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            if let Some(Err(cause)) = session.previews().result() {
                ui.set_max_width(canvas.width() - 40.0);
                ui.add(Label::new(RichText::new(cause).color(ui.visuals().error_fg_color)).wrap());
            }
            ui.horizontal(|ui| {
                match (session.previews().result(), session.previews().progress()) {
                    (Some(Ok(preview)), _) => _ = ui.add(Label::new(&preview.summary).extend()),
                    (None, Some(fraction)) => {
                        _ = ui
                            .add(ProgressBar::new(fraction).desired_width(90.0).desired_height(8.0))
                    }
                    _ => {}
                }
                if session.previews().progress().is_some() {
                    ui.ctx().request_repaint_after_secs(0.1);
                }
                if ui
                    .add_enabled(
                        !matches!(session.previews().result(), Some(Err(_))),
                        main_button(t("Apply")),
                    )
                    .clicked()
                {
                    out.act(PreviewAction::Apply);
                }
                if ui.button(t("Cancel")).clicked() {
                    out.act(PreviewAction::Close);
                }
            });
        });
    });
}
