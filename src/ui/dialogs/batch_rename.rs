//! Renaming many images by a rule, with a preview.

use super::modal::{buttons, modal};
use crate::base::language::{t, tr};
use crate::document::edits::rename::{self, Renaming, Rule};
use crate::document::{Content, ImageId};
use crate::session::{Answer, Cached, EditAction, Session};
use crate::ui::commands::{Outbox, Tab};
use crate::ui::look::repaint;
use crate::ui::look::widgets::{self, choice, number, row};
use egui::{Context, Id, Label, RichText, ScrollArea, Sense, TextEdit, TextStyle, Ui, vec2};
use std::sync::Arc;

const ROW_HEIGHT: f32 = 24.0;

pub struct BatchRename {
    content: Arc<Content>,
    ids: Arc<[ImageId]>,
    /// One of each kind, so that trying another loses nothing that was typed.
    rules: [Rule; 4],
    chosen: usize,
    plan: Cached<Rule, Arc<[Renaming]>>,
    /// Enter came before the plan for the last keystroke did.
    is_confirmed: bool,
    pub is_opening: bool,
}

impl BatchRename {
    pub fn new(session: &Session) -> Self {
        let none = String::new;
        Self {
            content: session.document().content().clone(),
            ids: session.list().selected_or_all(session.selection()).into(),
            rules: [
                Rule::Pattern { pattern: "icon_##".into(), first: 1 },
                Rule::Replace { find: none(), with: none() },
                Rule::Affix { prefix: none(), suffix: none() },
                Rule::List(none()),
            ],
            chosen: 0,
            plan: Cached::default(),
            is_confirmed: false,
            is_opening: true,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.plan.progress().is_some()
    }

    pub fn show(&mut self, ctx: &Context, tab: Tab<'_>, out: &mut Outbox) -> Option<Answer> {
        let answer = modal(
            ctx,
            &tr!("Rename {n} image" | "Rename {n} images" % self.ids.len()),
            520.0,
            |ui| {
                let has_switched = choice(
                    ui,
                    &mut self.chosen,
                    &[
                        (0, t("Pattern")),
                        (1, t("Find and replace")),
                        (2, t("Prefix or suffix")),
                        (3, t("List")),
                    ],
                );
                ui.add_space(4.0);
                ui.vertical(|ui| {
                    ui.set_height(84.0);
                    self.rule_fields(ui);
                });
                // In this frame, the click that chose the rule would take the focus away again.
                self.is_opening |= has_switched;
                let rule = &self.rules[self.chosen];
                self.plan.update(&repaint::waker(ctx), rule.clone(), || {
                    let (content, ids, rule) =
                        (self.content.clone(), self.ids.clone(), rule.clone());
                    move |_: &_| rename::plan(&content, &ids, &rule).into()
                });
                let faults = self.preview(ui, tab);
                // In the list, Enter starts a new line.
                buttons(
                    ui,
                    &[t("Rename"), t("Cancel")],
                    faults == 0 || self.is_busy(),
                    matches!(rule, Rule::List(_)),
                )
            },
        );
        self.is_confirmed |= answer == Some(Answer::Yes);
        if let Some(plan) = self.plan.get_for(&self.rules[self.chosen])
            && std::mem::take(&mut self.is_confirmed)
            && plan.iter().all(|renaming| renaming.fault.is_none())
        {
            let plan = plan.clone();
            out.act(EditAction::make(move |now| rename::many(&now.content, &plan)));
            return Some(Answer::Yes);
        }
        answer.filter(|answer| *answer == Answer::Cancel)
    }

    fn rule_fields(&mut self, ui: &mut Ui) {
        let mut wants_focus = self.is_opening && !ui.is_sizing_pass();
        self.is_opening &= !wants_focus;
        let mut id_for = |ui: &Ui, label: &str, text: &str| {
            let id = Id::unique(("rule", label));
            if std::mem::take(&mut wants_focus) {
                widgets::focus_and_select(ui.ctx(), id, text);
            }
            id
        };
        let fields = match &mut self.rules[self.chosen] {
            Rule::Pattern { pattern, .. } => vec![(t("Names"), pattern)],
            Rule::Replace { find, with } => vec![(t("Find"), find), (t("Replace with"), with)],
            Rule::Affix { prefix, suffix } => vec![(t("Prefix"), prefix), (t("Suffix"), suffix)],
            Rule::List(text) => {
                let id = id_for(ui, t("List"), text);
                let field = TextEdit::multiline(text)
                    .id(id)
                    .hint_text(t("One name per line"))
                    .desired_width(f32::INFINITY);
                ScrollArea::vertical()
                    .id_salt("names")
                    .show(ui, |ui| ui.add(field).accessible_name(t("List of names")));
                return;
            }
        };
        for (label, text) in fields {
            let id = id_for(ui, label, text);
            row(ui, label, |ui| {
                ui.add(TextEdit::singleline(text).id(id).return_key(None).desired_width(300.0))
                    .accessible_name(label)
            });
        }
        if let Rule::Pattern { first, .. } = &mut self.rules[self.chosen] {
            row(ui, t("Start at"), |ui| number(ui, t("First number"), first, 0..=u32::MAX));
            ui.weak(t("## is a counter of two digits, and * is the old name."));
        }
    }

    /// Gives the number of names that can't be used.
    fn preview(&self, ui: &mut Ui, tab: Tab<'_>) -> usize {
        let plan = self.plan.get().map_or(&[][..], |plan| plan);
        ui.separator();
        let scroll = ScrollArea::vertical()
            .id_salt("plan")
            .auto_shrink(false)
            .min_scrolled_height(200.0)
            .max_height(200.0);
        scroll.show_rows(ui, ROW_HEIGHT, plan.len(), |ui, rows| {
            for Renaming { id, name, fault } in &plan[rows] {
                let (rect, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
                let Some(image) = self.content.get(*id) else { continue };
                let (picture, words) = rect.split_left_right_at_x(rect.left() + ROW_HEIGHT);
                if let Some(thumbnails) = tab.thumbnails() {
                    thumbnails.paint_tile(ui.painter(), image.rect, picture);
                }
                let (old, new) = words.shrink2(vec2(8.0, 0.0)).split_left_right_at_fraction(0.4);
                let colour = if fault.is_some() {
                    ui.visuals().error_fg_color
                } else {
                    ui.visuals().strong_text_color()
                };
                widgets::paint_line_of_text(
                    ui,
                    old,
                    &image.name,
                    TextStyle::Body,
                    ui.visuals().weak_text_color(),
                );
                widgets::paint_line_of_text(
                    ui,
                    new,
                    &format!("→  {name}"),
                    TextStyle::Body,
                    colour,
                );
            }
        });
        let mut faulty = plan.iter().filter_map(|renaming| Some((&renaming.name, renaming.fault?)));
        let first = faulty.next();
        let text = first.map_or(String::new(), |(name, fault)| {
            widgets::excerpt(&format!("\"{name}\": {fault}"))
        });
        ui.add(Label::new(RichText::new(text).color(ui.visuals().error_fg_color)).truncate());
        usize::from(first.is_some()) + faulty.count()
    }
}
