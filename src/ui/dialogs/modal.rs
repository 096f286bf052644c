//! The frame and the buttons that every dialog has.

use crate::base::language::t;
use crate::session::{Answer, JobStatus};
use crate::ui::look::widgets::main_button;
use egui::{Align, Context, Frame, Id, Key, Layout, Modal, Modifiers, ProgressBar, Ui};

pub const USUAL_WIDTH: f32 = 420.0;

pub fn modal<R>(ctx: &Context, title: &str, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::popup(&ctx.global_style()).inner_margin(16.0);
    let id = Id::unique(("dialog", title));
    // A fade draws the whole window a dozen times, just when the work behind it needs the processor.
    let area = Modal::default_area(id).fade_in(false);
    let shown = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 60.0));
        ui.heading(title);
        ui.add_space(6.0);
        content(ui)
    });
    shown.inner
}

/// The first is `Yes`, the last `Cancel`, and one between them `Other`.
/// Enter stands for the first button unless `is_risky`: what destroys work takes a click.
pub fn buttons(ui: &mut Ui, labels: &[&str], is_allowed: bool, is_risky: bool) -> Option<Answer> {
    ui.add_space(10.0);
    let last = labels.len() - 1;
    let mut answer = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (index, &label) in labels.iter().enumerate().rev() {
                let button = if index == 0 && !is_risky {
                    main_button(label)
                } else {
                    egui::Button::new(label)
                };
                if ui
                    .add_enabled(is_allowed || index > 0, button.min_size(egui::vec2(76.0, 26.0)))
                    .clicked()
                {
                    answer = Some(if index == last {
                        Answer::Cancel
                    } else if index == 0 {
                        Answer::Yes
                    } else {
                        Answer::Other
                    });
                }
            }
        });
    });
    let is_pressed =
        |key| !ui.is_sizing_pass() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    answer.or_else(|| is_pressed(Key::Escape).then_some(Answer::Cancel)).or_else(|| {
        (is_allowed && !is_risky && is_pressed(Key::Enter)).then_some(if last == 0 {
            Answer::Cancel
        } else {
            Answer::Yes
        })
    })
}

/// True if the user cancels.
pub fn progress(ctx: &Context, job: &JobStatus<'_>) -> bool {
    modal(ctx, job.title, 320.0, |ui| {
        ui.add(ProgressBar::new(job.fraction).desired_height(10.0)).accessible_name(t("Progress"));
        job.can_cancel && buttons(ui, &[t("Cancel")], true, true).is_some()
    })
}
