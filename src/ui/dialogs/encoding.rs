//! Naming the encoding that an imageset is read in.

use super::modal::{USUAL_WIDTH, buttons, modal};
use crate::base::language::t;
use crate::session::{Answer, Question};
use crate::xml::Encoding;
use egui::Context;

pub fn show(ctx: &Context, question: &Question, chosen: &mut Option<Encoding>) -> Option<Answer> {
    let Question::Encoding { reason, .. } = question else { return None };
    let answer = modal(ctx, t("Choose the file's encoding"), USUAL_WIDTH, |ui| {
        ui.label(reason);
        ui.add_space(4.0);
        for (encoding, used_for) in Encoding::COMMON {
            ui.radio_value(chosen, Some(encoding), format!("{} ({encoding})", t(used_for)));
        }
        ui.weak(t("It will be saved in the encoding that you choose."));
        buttons(ui, &[t("Open"), t("Cancel")], chosen.is_some(), false)
    });
    if answer == Some(Answer::Yes) { chosen.map(Answer::Encoding) } else { answer }
}
