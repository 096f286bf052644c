//! What CEGUI would refuse or drop. A click goes to the box, and a safe fix is one more.

use super::drawer;
use crate::base::words::count;
use crate::document::edits::file;
use crate::imageset::Severity;
use crate::session::{Action, Session};
use crate::ui::commands::{Command, Outbox};
use crate::ui::look::widgets::excerpt;
use egui::{Button, RichText, ScrollArea, Sides, Ui};

pub fn show(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    let Some(analysis) = session.analysis() else { return };
    // A fix is for the text that it was found in.
    let is_current = session.is_analysis_current();
    let all_fixes =
        || analysis.findings.iter().filter_map(|(finding, id)| Some((*id, finding.fix.as_ref()?)));
    let (mut fixes, mut chosen, fixable) = (Vec::new(), None, all_fixes().count());
    let title = format!(
        "{} and {}",
        count(analysis.errors, "error"),
        count(analysis.findings.len() - analysis.errors, "warning")
    );
    drawer::head(ui, &title, Command::Problems, out, |ui| {
        if fixable > 1
            && ui.add_enabled(is_current, Button::new(format!("Fix All {fixable}"))).clicked()
        {
            fixes.extend(all_fixes());
        }
    });
    if analysis.findings.is_empty() {
        ui.weak(format!(
            "{} will load this set as it is shown.",
            session.document().header().format()
        ));
    }
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ui.spacing().interact_size.y,
        analysis.findings.len(),
        |ui, rows| {
            for (finding, id) in &analysis.findings[rows] {
                let words = |ui: &mut Ui| {
                    let (word, colour) = match finding.severity {
                        Severity::Error => ("Error", ui.visuals().error_fg_color),
                        Severity::Warning => ("Warning", ui.visuals().warn_fg_color),
                    };
                    ui.label(RichText::new(word).color(colour));
                    let text = excerpt(&format!(
                        "Line {}: {}. {}.",
                        finding.line, finding.problem, finding.remedy
                    ));
                    let is_selected = id.is_some_and(|id| session.selection().contains(id));
                    if ui
                        .add(Button::selectable(is_selected, &text).truncate())
                        .on_hover_text(&text)
                        .clicked()
                    {
                        chosen = *id;
                    }
                };
                let fix_button = |ui: &mut Ui| {
                    if let Some(fix) = &finding.fix
                        && ui
                            .add_enabled(is_current, Button::new("Fix"))
                            .on_hover_text(fix.to_string())
                            .clicked()
                    {
                        fixes.push((*id, fix));
                    }
                };
                Sides::new().shrink_left().truncate().show(ui, words, fix_button);
            }
        },
    );
    if !fixes.is_empty() {
        let fixes: Vec<_> = fixes.into_iter().map(|(id, fix)| (id, fix.clone())).collect();
        out.act(Action::edit(move |now| {
            file::fix(&now.content, fixes.iter().map(|(id, fix)| (*id, fix)))
        }));
    }
    out.actions.extend(chosen.map(Action::GoTo));
}
