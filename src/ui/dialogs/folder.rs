//! A data folder's imagesets, and a search for an image in all of them.

use super::modal::{buttons, modal};
use crate::base::files::file_name;
use crate::base::language::{t, tr};
use crate::project::{Index, SetFile};
use crate::session::{Answer, Cached, Card, FolderState, Overview, Question};
use crate::ui::look::{repaint, thumbnails, widgets};
use egui::{
    Color32, Context, Id, ProgressBar, Role, ScrollArea, Sense, TextEdit, TextStyle, TextureHandle,
    Ui, Vec2, WidgetInfo, vec2,
};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

const ROW_HEIGHT: f32 = 52.0;

/// A set by its place among them, and one of its images.
type Match = (usize, Option<usize>);

pub struct FolderBrowser {
    search: String,
    /// For a text and an index's number.
    matches: Cached<(String, u64), (Arc<FolderState>, Vec<Match>)>,
    thumbnails: HashMap<PathBuf, TextureHandle>,
    /// Enter came before the matches for the last keystroke did.
    is_confirmed: bool,
    pub is_opening: bool,
}

impl FolderBrowser {
    pub fn new() -> Self {
        let (search, matches, thumbnails) = Default::default();
        Self { search, matches, thumbnails, is_confirmed: false, is_opening: true }
    }

    pub fn is_busy(&self) -> bool {
        self.matches.progress().is_some()
    }

    pub fn show(&mut self, ctx: &Context, question: &Question) -> Option<Answer> {
        let Question::Folder(overview) = question else { return None };
        let (live, id) = (&overview.watch.live, Id::unique("folder search"));
        modal(ctx, &file_name(live.root()), 640.0, |ui| {
            if self.is_opening && !ui.is_sizing_pass() {
                self.is_opening = false;
                widgets::focus_and_select(ctx, id, &self.search);
            }
            let field = TextEdit::singleline(&mut self.search).id(id).return_key(None);
            let field = field
                .hint_text(t("Search all imagesets for an image"))
                .desired_width(f32::INFINITY);
            ui.add(field).accessible_name(t("Search the folder"));
            let height = (ctx.content_rect().height() - 250.0).clamp(120.0, 520.0);
            let chosen = ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
                ui.set_height(height);
                self.list(ui, overview)
            });
            let answer = buttons(ui, &[t("Open First Match"), t("Close")], true, false);
            self.is_confirmed |= answer == Some(Answer::Yes);
            chosen.inner.or(answer.filter(|answer| *answer == Answer::Cancel))
        })
    }

    fn list(&mut self, ui: &mut Ui, overview: &Overview) -> Option<Answer> {
        let (number, state) = match overview.watch.live.last() {
            Some((number, Ok(state))) => (number, state),
            Some((_, Err(error))) => {
                ui.colored_label(ui.visuals().error_fg_color, error.to_string());
                return None;
            }
            None => {
                ui.add(ProgressBar::new(overview.watch.live.fraction()).desired_height(8.0));
                ui.ctx().request_repaint_after_secs(0.1);
                return None;
            }
        };
        let key = (self.search.to_lowercase(), number);
        self.matches.update(&repaint::waker(ui.ctx()), key.clone(), || {
            let text = key.0.clone();
            move |_: &_| (state.clone(), matches_in(&state.index, &text))
        });
        let (state, matches) = self.matches.get()?;
        let sets: Vec<_> = state.index.sets().collect();
        let answer = |&(set, image): &Match| {
            Answer::Set(sets[set].path.clone(), image.map(|it| sets[set].images[it].to_string()))
        };
        if self.matches.get_for(&key).is_some() && std::mem::take(&mut self.is_confirmed) {
            return matches.first().map(answer);
        }
        ui.weak(summary(&state.index, &key.0, matches.len()));
        let (list, mut chosen) = ((Id::unique("folder"), ScrollArea::vertical()), None);
        widgets::long_list(ui, list, (matches.len(), ROW_HEIGHT), None, |ui, index| {
            let (set, image) = (sets[matches[index].0], matches[index].1);
            let card = overview.card(&set.path);
            let picture = card.and_then(|card| card.thumbnail.as_ref()).map(|picture| {
                let upload = || thumbnails::upload(ui.ctx(), "card", picture);
                &*self.thumbnails.entry(set.path.clone()).or_insert_with(upload)
            });
            if row(ui, wording(&state.index, set, image), picture, card) {
                chosen = Some(answer(&matches[index]));
            }
        });
        chosen
    }
}

/// The sets whose names hold `text`, and then the images, whole names first.
fn matches_in(index: &Index, text: &str) -> Vec<Match> {
    let mut found = Vec::new();
    for (place, set) in index.sets().enumerate() {
        let images = set.images.iter().enumerate().filter(|_| !text.is_empty());
        let names =
            [(None, &set.name)].into_iter().chain(images.map(|(at, name)| (Some(at), name)));
        for (image, name) in names.map(|(image, name)| (image, name.to_lowercase())) {
            found.extend(name.contains(text).then_some((
                name != text,
                image.is_some(),
                (place, image),
            )));
        }
    }
    found.sort_unstable();
    found.into_iter().map(|(.., found)| found).collect()
}

fn summary(index: &Index, text: &str, matches: usize) -> String {
    let found = if text.is_empty() {
        tr!("{n} imageset" | "{n} imagesets" % matches)
    } else {
        tr!("{n} match" | "{n} matches" % matches)
    };
    match (index.unsearched().next(), index.unsearched().count()) {
        (None, _) => found,
        (Some(first), all) => {
            let skipped = tr!(
                "{n} file was not searched: {}."
                    | "{n} files were not searched. The first is {}." % all,
                first.brief()
            );
            format!("{found}. {skipped}")
        }
    }
}

fn wording(index: &Index, set: &SetFile, image: Option<usize>) -> [String; 2] {
    let file = index.relative(&set.path);
    match image {
        Some(image) => [set.images[image].to_string(), tr!("in {}, {file}", set.name, file)],
        None => [
            set.name.to_string(),
            tr!("{file}, {n} image" | "{file}, {n} images" % set.images.len(), file),
        ],
    }
}

/// Says whether it was clicked.
fn row(
    ui: &mut Ui,
    [title, detail]: [String; 2],
    picture: Option<&TextureHandle>,
    card: Option<&Card>,
) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let (painter, visuals) = (ui.painter(), ui.visuals());
    let (problems, colour) = match card.map_or((0, 0), |card| (card.errors, card.warnings)) {
        (0, 0) => (String::new(), visuals.text_color()),
        (0, warnings) => (tr!("{n} warning" | "{n} warnings" % warnings), visuals.warn_fg_color),
        (errors, _) => (tr!("{n} error" | "{n} errors" % errors), visuals.error_fg_color),
    };
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("{title}: {detail}. {problems}"))
    });
    if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 4.0, visuals.widgets.inactive.weak_bg_fill);
    }
    let tile = egui::Rect::from_min_size(rect.min, Vec2::splat(ROW_HEIGHT)).shrink(2.0);
    painter.rect_filled(tile, 3.0, Color32::from_gray(100));
    if let Some(picture) = picture {
        let size = picture.resolution_vec2() * (tile.size() / picture.resolution_vec2()).min_elem();
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        painter.image(
            picture.id(),
            egui::Rect::from_center_size(tile.center(), size),
            whole,
            Color32::WHITE,
        );
    }
    let words = rect.with_min_x(tile.right() + 10.0).shrink2(vec2(0.0, 7.0));
    let (words, right) = words.split_left_right_at_x(words.right() - 96.0);
    let (upper, lower) = words.split_top_bottom_at_fraction(0.5);
    widgets::paint_line_of_text(ui, upper, &title, TextStyle::Body, visuals.strong_text_color());
    widgets::paint_line_of_text(ui, lower, &detail, TextStyle::Small, visuals.weak_text_color());
    widgets::paint_line_of_text(ui, right, &problems, TextStyle::Body, colour);
    response.clicked()
}
