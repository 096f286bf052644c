//! What a repaint did to the art, for the user to accept in whole or in part.

use crate::base::words::count;
use crate::detect::DetectError;
use crate::document::follow::{self, Change, Kind};
use crate::document::{Art, Content};
use crate::ui::task::Latest;
use crate::ui::widgets::{self, main_button};
use crate::ui::workspace::Workspace;
use egui::{Button, Checkbox, Context, ProgressBar, ScrollArea, Ui};
use std::sync::Arc;

pub struct Item {
    pub change: Change,
    pub is_wanted: bool,
}

pub struct Review {
    /// The boxes as they were on `old`.
    content: Arc<Content>,
    old: Art,
    /// For a revision of the art.
    search: Latest<u64, Result<Vec<Change>, DetectError>>,
    items: Vec<Item>,
    pub current: Option<usize>,
}

impl Review {
    pub fn new(content: Arc<Content>, old: Art) -> Self {
        Self { content, old, search: Latest::default(), items: Vec::new(), current: None }
    }

    pub fn is_busy(&self) -> bool {
        self.search.progress().is_some()
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    fn describe(&self, change: &Change) -> String {
        let first = change.images.first().and_then(|&(id, _)| self.content.get(id));
        let mut name = first.map_or(String::new(), |image| widgets::excerpt(&image.name));
        if change.images.len() > 1 {
            name += &format!(" and {} more", change.images.len() - 1);
        }
        let doubt = if change.is_doubtful { ", perhaps" } else { "" };
        match change.kind {
            Kind::Moved => format!("Moved{doubt}: {name}"),
            Kind::Resized => format!("Resized{doubt}: {name}"),
            Kind::Turned(_) => format!("Turned, and drawn so by CEGUI: {name}"),
            Kind::Repainted => format!("Other art in its place: {name}"),
            Kind::New => format!("New: {} × {}", change.after.width, change.after.height),
            Kind::Gone => format!("Gone: {name}"),
            Kind::Scaled(factor) => {
                format!("Scale every box by {}", (factor * 1000.0).round() / 1000.0)
            }
        }
    }
}

impl Workspace {
    pub fn update_review(&mut self, ctx: &Context) {
        let (Some(review), Some(sheet)) = (&mut self.review, &self.sheet) else { return };
        let has_ended = review.search.update(ctx, self.art_revision, || {
            let (content, old, new, settings) = (
                review.content.clone(),
                review.old.clone(),
                sheet.art.clone(),
                self.settings.clone(),
            );
            move |progress: &_| follow::changes(&content, &old, &new, &settings, progress)
        });
        let outcome = match review.search.get().filter(|_| has_ended) {
            None => return,
            Some(Ok(changes)) if changes.is_empty() => {
                "The texture was reloaded. Every box is still on its art.".to_owned()
            }
            Some(Err(cause)) => {
                format!("The texture was reloaded, but its art can't be followed: {cause}.")
            }
            Some(Ok(changes)) => {
                // Nothing is deleted or guessed unasked, and what needs a look comes first.
                review.items = changes
                    .iter()
                    .map(|change| Item {
                        change: change.clone(),
                        is_wanted: change.kind != Kind::Gone && !change.is_doubtful,
                    })
                    .collect();
                review.items.sort_by_key(|item| (item.is_wanted, !item.change.is_doubtful));
                review.current = None;
                return;
            }
        };
        self.review = None;
        self.tell(outcome);
    }

    pub fn accept_review(&mut self) {
        let Some(review) = self.review.take_if(|review| !review.is_busy()) else { return };
        let content = self.document.content();
        let wanted = review.items.iter().filter(|item| item.is_wanted).map(|item| &item.change);
        let wanted = follow::beside_hand_work(wanted, &review.content, content);
        self.apply(follow::accept(content, &Vec::from_iter(&wanted)));
        self.tell(format_args!("Accepted {}.", count(wanted.len(), "change")));
    }
}

pub fn show(ui: &mut Ui, work: &mut Workspace) {
    let Some(review) = &mut work.review else { return };
    ui.strong("The texture has changed");
    let wanted = review.items.iter().filter(|item| item.is_wanted).count();
    if let Some(fraction) = review.search.progress() {
        ui.weak("Looking for each image's art…");
        ui.add(ProgressBar::new(fraction).desired_height(8.0));
        ui.ctx().request_repaint_after_secs(0.1);
    } else {
        ui.weak("Ticked boxes follow their art. Yellow ones need a look. Tick one that is gone to delete it.");
    }
    let (accepts, dismisses) = ui
        .horizontal(|ui| {
            let accept = ui.add_enabled(
                !review.is_busy(),
                main_button(&format!("Accept {}", count(wanted, "Change"))),
            );
            (accept.clicked(), ui.button("Dismiss").clicked())
        })
        .inner;
    let mut has_all = wanted == review.items.len();
    if ui
        .add(
            Checkbox::new(&mut has_all, "All")
                .indeterminate(0 < wanted && wanted < review.items.len()),
        )
        .clicked()
    {
        review.items.iter_mut().for_each(|item| item.is_wanted = has_all);
    }
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ui.spacing().interact_size.y,
        review.items.len(),
        |ui, rows| {
            for index in rows {
                let text = review.describe(&review.items[index].change);
                ui.horizontal(|ui| {
                    let item = &mut review.items[index];
                    ui.add(Checkbox::without_text(&mut item.is_wanted))
                        .accessible_name(format!("Accept {text}"));
                    let mut text = egui::RichText::new(text);
                    if item.change.needs_a_look() {
                        text = text.color(ui.visuals().warn_fg_color);
                    }
                    if ui
                        .add(Button::selectable(review.current == Some(index), text).truncate())
                        .clicked()
                    {
                        review.current = Some(index);
                        work.view.reveal(item.change.after);
                        let ids = item.change.images.iter().map(|&(id, _)| id);
                        let present: Vec<_> =
                            ids.filter(|&id| work.document.content().get(id).is_some()).collect();
                        work.document.selection.set(present);
                    }
                });
            }
        },
    );
    if accepts {
        work.accept_review();
    } else if dismisses {
        work.review = None;
    }
}
