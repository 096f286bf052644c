//! The lines of other files that are about to be changed, any of which can be unticked.

use super::modal::{buttons, modal};
use crate::base::language::{t, tr};
use crate::project::Rewrite;
use crate::session::{Answer, Question};
use crate::ui::look::widgets;
use crate::ui::panels::uses;
use egui::{Checkbox, Context, Id, Label, RichText, ScrollArea, Ui};
use std::ops::Range;

const LIST_HEIGHT: f32 = 280.0;
const MOST_BUILT_NAMES: usize = 3;

pub struct ReferenceList {
    ticks: Vec<bool>,
    rows: Vec<Row>,
}

enum Row {
    /// The changes in it.
    File(Range<usize>),
    Change(usize),
}

impl ReferenceList {
    pub fn new(rewrite: &Rewrite) -> Self {
        let (mut rows, mut start) = (Vec::new(), 0);
        for file in rewrite.changes.chunk_by(|a, b| a.reference.path() == b.reference.path()) {
            let changes = start..start + file.len();
            start = changes.end;
            rows.push(Row::File(changes.clone()));
            rows.extend(changes.map(Row::Change));
        }
        Self { ticks: vec![true; rewrite.changes.len()], rows }
    }

    pub fn show(&mut self, ctx: &Context, question: &Question) -> Option<Answer> {
        let Question::References { rewrite, is_for_save } = question else { return None };
        let (title, action) = match is_for_save {
            true => (t("Update the references too?"), t("Save")),
            false => (t("Change these references?"), t("Change")),
        };
        let answer = modal(ctx, title, 860.0, |ui| {
            let files = self.rows.len() - self.ticks.len();
            let ticked = self.ticks.iter().filter(|&&tick| tick).count();
            ui.label(tr!(
                "Found in {n} file under {}." | "Found in {n} files under {}." % files,
                rewrite.root.display()
            ));
            ui.label(tr!("{n} reference will change." | "{n} references will change." % ticked));
            let height = (self.rows.len() as f32 * uses::ROW_HEIGHT).min(LIST_HEIGHT);
            let scroll = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
            ui.scope(|ui| {
                ui.spacing_mut().interact_size.y = uses::ROW_HEIGHT;
                let rows = (self.rows.len(), uses::ROW_HEIGHT);
                widgets::long_list(
                    ui,
                    (Id::unique("references"), scroll),
                    rows,
                    None,
                    |ui, index| {
                        ui.horizontal(|ui| self.row(ui, rewrite, index));
                    },
                );
            });
            built_names(ui, rewrite);
            buttons(ui, &[action, t("Cancel")], true, false)
        });
        answer.map(|it| if it == Answer::Yes { Answer::Ticked(self.ticks.clone()) } else { it })
    }

    fn row(&mut self, ui: &mut Ui, rewrite: &Rewrite, index: usize) {
        match &self.rows[index] {
            Row::File(changes) => {
                let path = rewrite.changes[changes.start].reference.path();
                let name = path.strip_prefix(&rewrite.root).unwrap_or(path).display().to_string();
                let ticks = &mut self.ticks[changes.clone()];
                let (mut all, some) = (!ticks.contains(&false), ticks.contains(&true));
                let is_partial = some && !all;
                let checkbox = Checkbox::new(&mut all, RichText::new(name).strong());
                if ui.add(checkbox.indeterminate(is_partial)).clicked() {
                    ticks.fill(all);
                }
            }
            &Row::Change(index) => {
                let change = &rewrite.changes[index];
                let (reference, names) =
                    (&change.reference, format!("{} → {}", change.old, change.new));
                ui.add_space(18.0);
                let checkbox = ui.add(Checkbox::without_text(&mut self.ticks[index]));
                checkbox.accessible_name(tr!("Change line {}: {names}", reference.line(), names));
                let owner = reference.owner().map_or(String::new(), |owner| format!(", {owner}"));
                uses::row(ui, &names, &tr!("Line {}{owner}", reference.line(), owner), reference);
            }
        }
    }
}

fn built_names(ui: &mut Ui, rewrite: &Rewrite) {
    if rewrite.built_names.is_empty() {
        return;
    }
    let text =
        t("These lines build a name at run time, which may be an old one. Check them yourself:");
    ui.add(Label::new(RichText::new(text).color(ui.visuals().warn_fg_color)).truncate());
    for built in rewrite.built_names.iter().take(MOST_BUILT_NAMES) {
        let file = built.path().strip_prefix(&rewrite.root).unwrap_or(built.path()).display();
        let pattern = built.pattern().unwrap_or_default();
        uses::row(ui, &format!("{file}:{}", built.line()), &pattern, built);
    }
    if let Some(more @ 1..) = rewrite.built_names.len().checked_sub(MOST_BUILT_NAMES) {
        ui.weak(tr!("The list of an image's uses shows {more} more.", more));
    }
}
