//! What CEGUI would refuse or drop, in the set and in the references to it. A click goes to the
//! box, and a safe fix is one more.

use super::drawer;
use crate::base::language::{t, tr};
use crate::base::words::grouped;
use crate::document::ImageId;
use crate::document::edits::file;
use crate::imageset::{Finding, Fix, Severity};
use crate::project::MissingImage;
use crate::session::{Action, EditAction, FolderAction, Referent, SelectAction, Session, Usage};
use crate::ui::commands::{Command, Outbox};
use crate::ui::look::widgets::excerpt;
use egui::{Button, RichText, ScrollArea, Sides, Ui};

pub fn show(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    let Some(analysis) = session.analyses().problems() else { return };
    let (errors, warnings) = session.problems();
    let title = tr!("Errors: {}, warnings: {}", grouped(errors), grouped(warnings));
    let fixes = || analysis.findings.iter().filter_map(|(it, id)| Some((*id, it.fix.as_ref()?)));
    let (fixable, mut fixes_all) = (fixes().count(), false);
    drawer::head(ui, &title, Command::Problems, out, |ui| {
        let button = Button::new(tr!("Fix All {fixable}", fixable));
        fixes_all =
            fixable > 1 && ui.add_enabled(session.current_analysis().is_some(), button).clicked();
    });
    if fixes_all {
        out.act(fix(fixes()));
    }
    if let Some(failure) = session.folder().failure() {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            tr!("No reference was checked. {failure}", failure),
        );
    } else if errors + warnings == 0 {
        ui.weak(tr!("{} will load this set as it is shown.", session.document().header().format()));
    }
    // The set's own errors, the folder's problems, and the set's warnings.
    let (usage, own) = (session.folder().usage(), &analysis.findings);
    let in_folder = errors + warnings - own.len();
    let (scroll, height) =
        (ScrollArea::vertical().auto_shrink(false), ui.spacing().interact_size.y);
    scroll.show_rows(ui, height, errors + warnings, |ui, rows| {
        for index in rows {
            match (index.checked_sub(analysis.errors), usage) {
                (Some(index), Some(usage)) if index < in_folder => {
                    folder_row(ui, usage, index, out)
                }
                (None, _) => own_row(ui, session, &own[index], out),
                (Some(_), _) => own_row(ui, session, &own[index - in_folder], out),
            }
        }
    });
}

fn fix<'a>(fixes: impl Iterator<Item = (Option<ImageId>, &'a Fix)>) -> Action {
    let fixes: Vec<_> = fixes.map(|(id, fix)| (id, fix.clone())).collect();
    EditAction::make(move |now| file::fix(&now.content, fixes.iter().map(|(id, fix)| (*id, fix))))
        .into()
}

fn own_row(
    ui: &mut Ui,
    session: &Session,
    (finding, id): &(Finding, Option<ImageId>),
    out: &mut Outbox,
) {
    let text = tr!("Line {}: {}. {}.", finding.line, finding.problem, finding.remedy);
    let is_selected = id.is_some_and(|id| session.selection().contains(id));
    // A fix is for the text that it was found in.
    let offer =
        finding.fix.as_ref().map(|fix| (fix.to_string(), session.current_analysis().is_some()));
    let repack =
        finding.wants_repack.then(|| (t("Preview a repack").into(), session.art().is_some()));
    let offer = offer.or(repack);
    let (is_clicked, is_fixed) = row(ui, finding.severity, &text, is_selected, offer);
    if let Some(id) = id.filter(|_| is_clicked) {
        out.act(SelectAction::GoTo(vec![id]));
    }
    if is_fixed && finding.wants_repack {
        out.run(Command::Repack);
    } else if is_fixed {
        out.act(fix(finding.fix.iter().map(|fix| (*id, fix))));
    }
}

fn folder_row(ui: &mut Ui, usage: &Usage, index: usize, out: &mut Outbox) {
    let relative = |path| usage.index().relative(path);
    if let Some(missing @ MissingImage { name, references, .. }) = usage.missing.get(index) {
        let (file, line) = (relative(references[0].path()), references[0].line());
        let remedy = missing.remedy();
        let text = match references.len() - 1 {
            0 => tr!(
                "There is no image \"{name}\" for {file}:{line}. {remedy}.",
                name,
                file,
                line,
                remedy
            ),
            more => tr!(
                "There is no image \"{name}\" for {file}:{line} and {n} more place. {remedy}."
                    | "There is no image \"{name}\" for {file}:{line} and {n} more places. {remedy}."
                        % more,
                name,
                file,
                line,
                remedy
            ),
        };
        let (offer, referent) = match (&missing.other_set, &missing.nearest) {
            (Some(set), _) => Some((format!("{set}/{name}"), Referent::InSet(set.clone()))),
            (None, Some(image)) => Some((image.clone(), Referent::Image(image.clone()))),
            (None, None) => None,
        }
        .unzip();
        let offer = offer.map(|it| (tr!("Change the references to \"{it}\"", it), true));
        let (_, is_fixed) = row(ui, Severity::Error, &text, false, offer);
        if let Some(referent) = referent.filter(|_| is_fixed) {
            out.act(FolderAction::FixReferences(name.clone(), referent));
        }
    } else if let Some(it) = usage.findings.get(index - usage.missing.len()) {
        let text = format!("{}:{}: {}. {}.", relative(&it.file), it.line, it.problem, it.remedy);
        row(ui, it.severity, &text, false, None);
    } else {
        let failure = &usage.unsearched[index - usage.missing.len() - usage.findings.len()];
        row(ui, Severity::Warning, &tr!("Not searched: {}.", failure.brief()), false, None);
    }
}

/// `fix` is what its button does, and whether it can. Says whether the text was clicked, and the button.
fn row(
    ui: &mut Ui,
    severity: Severity,
    text: &str,
    is_selected: bool,
    fix: Option<(String, bool)>,
) -> (bool, bool) {
    let words = |ui: &mut Ui| {
        let (word, colour) = match severity {
            Severity::Error => (t("Error"), ui.visuals().error_fg_color),
            Severity::Warning => (t("Warning"), ui.visuals().warn_fg_color),
        };
        ui.label(RichText::new(word).color(colour));
        let text = excerpt(text);
        ui.add(Button::selectable(is_selected, &text).truncate()).on_hover_text(&text).clicked()
    };
    let button = |ui: &mut Ui| {
        fix.is_some_and(|(help, is_possible)| {
            ui.add_enabled(is_possible, Button::new(t("Fix"))).on_hover_text(help).clicked()
        })
    };
    Sides::new().shrink_left().truncate().show(ui, words, button)
}
