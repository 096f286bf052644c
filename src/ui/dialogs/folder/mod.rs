//! The gallery of a data folder: its imagesets on the left, and the images of all of them.

mod filters;
mod grid;
mod sets;
mod tile;

use super::modal::modal;
use crate::base::files::file_name;
use crate::base::language::{t, tr};
use crate::session::gallery::{ExampleSource, Gallery};
use crate::session::{Answer, Overview, Question};
use crate::texture::Texture;
use crate::ui::look::{repaint, widgets};
use egui::{
    Align, Button, Color32, Context, Event, Id, Key, KeyboardShortcut, Layout, Modifiers,
    ProgressBar, TextEdit, TextStyle, Ui, UiBuilder, vec2,
};
use filters::FilterBar;
use grid::Grid;
use sets::SetList;

const SIMILAR: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::L);
const COPY: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::C);
const SETS_WIDTH: f32 = 250.0;
const FOOTER_HEIGHT: f32 = 36.0;

/// What can be done with the chosen image.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ImageCommand {
    Open,
    CopyReference,
    Similar,
}

#[derive(Default)]
pub struct FolderBrowser {
    gallery: Gallery,
    filters: FilterBar,
    sets: SetList,
    grid: Grid,
    /// It waits for the matches of the last keystroke.
    pending: Option<ImageCommand>,
    /// The reference, for as long as its image stays the chosen one.
    copied: Option<String>,
    /// A drop-down had the keys in the last frame. It has closed by the time that we see Escape.
    was_in_menu: bool,
    pub is_opening: bool,
}

impl FolderBrowser {
    pub fn new() -> Self {
        Self { is_opening: true, ..Self::default() }
    }

    pub fn is_busy(&self) -> bool {
        self.gallery.is_busy()
    }

    pub fn show(&mut self, ctx: &Context, question: &Question) -> Option<Answer> {
        let Question::Folder(overview) = question else { return None };
        let (window, search) = (ctx.content_rect(), Id::unique("folder search"));
        modal(ctx, &file_name(overview.watch.live.root()), window.width(), |ui| {
            let is_closed =
                !ui.is_sizing_pass() && !self.was_in_menu && self.read_input(ui, search);
            // Typing always searches, whatever was clicked last.
            let is_unfocused = ctx.memory(|memory| memory.focused().is_none());
            if !ui.is_sizing_pass() && (std::mem::take(&mut self.is_opening) || is_unfocused) {
                widgets::focus_at_end(ctx, search, &self.gallery.filter.text);
            }
            let size = vec2(ui.available_width(), (window.height() - 116.0).max(200.0));
            let whole = ui.allocate_space(size).1;
            let (body, footer) = whole.split_top_bottom_at_y(whole.bottom() - FOOTER_HEIGHT);
            let (left, right) =
                body.split_left_right_at_x(body.left() + SETS_WIDTH.min(size.x / 3.0));
            let right = right.with_min_x(right.left() + 12.0);
            let mut part = |name, rect| ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
            let [mut left, mut right, mut footer] =
                [part("sets", left), part("images", right), part("footer", footer)];
            self.filters.show(&mut right, search, &mut self.gallery);
            self.gallery.refresh(&repaint::waker(ctx), overview);
            let opened = self.sets.show(&mut left, overview, &mut self.gallery);
            self.images(&mut right, overview);
            let layout = Layout::right_to_left(Align::Max);
            let answer = footer.with_layout(layout, |ui| self.footer(ui, overview)).inner;
            self.was_in_menu = ctx.any_popup_open();
            let answer =
                answer.or(opened).or(self.perform(ctx)).or(is_closed.then_some(Answer::Cancel));
            // A click may have changed what is looked for.
            self.gallery.refresh(&repaint::waker(ctx), overview);
            answer
        })
    }

    /// Takes its keys before the search field does. True if the gallery is to close.
    fn read_input(&mut self, ui: &Ui, search: Id) -> bool {
        let selection =
            TextEdit::load_state(ui.ctx(), search).and_then(|it| it.cursor.char_range());
        let has_selected_text = selection.is_some_and(|range| !range.is_empty());
        // Someone who tabs through the controls needs Enter and the arrows for those.
        let is_tabbing = ui.memory(|memory| memory.focused().is_some_and(|id| id != search));
        if !is_tabbing {
            self.grid.read_keys(ui, &self.gallery);
        }
        ui.input_mut(|input| {
            if let Some(file) = input.raw.dropped_files.first() {
                self.gallery.look_for(Some(ExampleSource::File(file.path().to_owned())));
            }
            for event in &input.events {
                match event {
                    Event::Copy if !has_selected_text => {
                        self.pending = Some(ImageCommand::CopyReference)
                    }
                    Event::PasteImage(picture) => {
                        let picture = picture.clone();
                        self.gallery.look_for(Some(ExampleSource::Pasted(Box::new(move || {
                            let rgba =
                                picture.pixels().iter().flat_map(Color32::to_srgba_unmultiplied);
                            Texture::from_rgba(
                                picture.width() as u32,
                                picture.height() as u32,
                                rgba.collect(),
                            )
                        }))));
                    }
                    _ => {}
                }
            }
            if input.consume_shortcut(&SIMILAR) {
                self.pending = Some(ImageCommand::Similar);
            } else if !is_tabbing && input.consume_key(Modifiers::NONE, Key::Enter) {
                self.pending = Some(ImageCommand::Open);
            }
            input.consume_key(Modifiers::NONE, Key::Escape)
        })
    }

    fn images(&mut self, ui: &mut Ui, overview: &Overview) {
        let live = &overview.watch.live;
        if let Some((_, Err(error))) = live.last() {
            ui.colored_label(ui.visuals().error_fg_color, error.to_string());
        } else if self.gallery.matches().is_none() {
            ui.add(ProgressBar::new(live.fraction()).desired_height(8.0));
            ui.ctx().request_repaint_after_secs(0.1);
        } else {
            let (shown, is_opened) = self.grid.show(ui, &self.gallery);
            self.gallery.bring_into_sight(&repaint::waker(ui.ctx()), overview, shown);
            self.pending = self.pending.or(is_opened.then_some(ImageCommand::Open));
        }
    }

    fn footer(&mut self, ui: &mut Ui, overview: &Overview) -> Option<Answer> {
        let add = |ui: &mut Ui, is_enabled, button: Button<'_>| {
            ui.add_enabled(is_enabled, button.min_size(vec2(76.0, 26.0))).clicked()
        };
        let mut answer = add(ui, true, Button::new(t("Close"))).then_some(Answer::Cancel);
        let chosen = self.grid.chosen(&self.gallery);
        let with_keys =
            |label, keys| Button::new(label).shortcut_text(ui.ctx().format_shortcut(keys));
        for (command, button) in [
            (ImageCommand::Open, widgets::main_button(t("Open"))),
            (ImageCommand::CopyReference, with_keys(t("Copy Reference"), &COPY)),
            (ImageCommand::Similar, with_keys(t("Similar"), &SIMILAR)),
        ] {
            if add(ui, chosen.is_some(), button) {
                self.pending = Some(command);
            }
        }
        if let Some(set) = &self.gallery.filter.set
            && add(ui, true, Button::new(t("Open Imageset")))
        {
            answer = Some(Answer::Set(set.clone(), None));
        }
        let Some(matches) = self.gallery.matches() else { return answer };
        if self.copied.is_some()
            && self.copied != chosen.and_then(|it| matches.catalogue.reference(it))
        {
            self.copied = None;
        }
        let index = &matches.catalogue.index;
        let status = match (&self.copied, index.unsearched().next()) {
            (Some(reference), _) => tr!("Copied {}", reference),
            _ if self.gallery.needs_textures() && overview.is_reading() => {
                t("Textures are still being read, so more may come.").into()
            }
            (None, Some(first)) => tr!(
                "{n} file was not searched: {}."
                    | "{n} files were not searched. The first is {}." % index.unsearched().count(),
                first.brief()
            ),
            (None, None) => t("Paste or drop a picture to find it by its look.").into(),
        };
        let room = ui.available_rect_before_wrap();
        let room = room.with_min_y(room.bottom() - 26.0);
        let is_cut = widgets::paint_line_of_text(
            ui,
            room,
            &status,
            TextStyle::Body,
            ui.visuals().weak_text_color(),
        );
        let response = ui.allocate_rect(room, egui::Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &status));
        if is_cut {
            response.on_hover_text(status);
        }
        answer
    }

    fn perform(&mut self, ctx: &Context) -> Option<Answer> {
        let command = self.pending.take_if(|_| self.gallery.is_current())?;
        let (catalogue, place) =
            (&self.gallery.matches()?.catalogue, self.grid.chosen(&self.gallery)?);
        let (path, name) = catalogue.identity(place)?;
        ctx.request_repaint();
        match command {
            ImageCommand::Open => return Some(Answer::Set(path, Some(name))),
            ImageCommand::CopyReference => {
                ctx.copy_text(self.copied.insert(catalogue.reference(place)?).clone())
            }
            ImageCommand::Similar => {
                // The filters have served to find the example, and would hide what is like it.
                self.gallery.filter = Default::default();
                self.gallery.look_for(Some(ExampleSource::Image(path, name)));
            }
        }
        None
    }
}
