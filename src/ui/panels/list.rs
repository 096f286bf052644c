//! The list of images.

use crate::document::{Document, ImageId};
use crate::geometry::sort_in_reading_order;
use crate::imageset::names;
use crate::ui::editor::Shared;
use crate::ui::preferences::Sort;
use crate::ui::typing::Field;
use crate::ui::workspace::Workspace;
use crate::ui::{menus, theme, widgets};
use egui::{
    Align2, Id, Modifiers, Role, ScrollArea, Sense, TextEdit, TextStyle, Ui, UiBuilder, WidgetInfo,
    vec2,
};

const ROW_HEIGHT: f32 = 30.0;

#[derive(Default)]
pub struct ListState {
    filter: String,
    rows: Vec<ImageId>,
    /// The document's revision, the filter and the order that `rows` stands for.
    made_for: Option<(u64, String, Sort)>,
    /// The selection's revision that the list has scrolled to.
    followed: u64,
    to_reveal: Option<ImageId>,
    /// Where a range taken with Shift starts.
    anchor: Option<ImageId>,
    /// The list was clicked last, so Up and Down step through it.
    pub has_keys: bool,
    pub wants_filter_focus: bool,
}

impl ListState {
    pub fn rows(&self) -> &[ImageId] {
        &self.rows
    }

    pub fn refresh(&mut self, document: &Document, sort: Sort) {
        let wanted = Some((document.revision(), self.filter.to_lowercase(), sort));
        let Some((_, filter, _)) = wanted.as_ref().filter(|_| wanted != self.made_for) else {
            return;
        };
        let listed = document
            .content()
            .iter()
            .filter(|(_, image)| filter.is_empty() || image.name.to_lowercase().contains(filter));
        let mut listed: Vec<_> = listed.collect();
        match sort {
            Sort::File => {}
            Sort::Name => listed.sort_by_cached_key(|(_, image)| name_key(&image.name)),
            Sort::Position => sort_in_reading_order(&mut listed, |(_, image)| image.rect),
            Sort::Size => listed.sort_by_key(|(_, image)| -image.rect.area()),
        }
        self.rows = listed.into_iter().map(|(id, _)| id).collect();
        self.made_for = wanted;
    }

    /// Scrolls to the image, and lifts a filter that hides it.
    pub fn reveal(&mut self, id: ImageId) {
        if self.row_of(id).is_none() {
            self.filter.clear();
        }
        self.to_reveal = Some(id);
    }

    fn row_of(&self, id: ImageId) -> Option<usize> {
        self.rows.iter().position(|&other| other == id)
    }
}

/// Puts `icon_9` before `icon_10`.
fn name_key(name: &str) -> (String, u64) {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    (stem.to_lowercase(), name[stem.len()..].parse().unwrap_or(0))
}

impl Workspace {
    pub fn step_through_list(&mut self, step: i32, extends: bool) {
        let current = self.document.selection.primary().and_then(|id| self.list.row_of(id));
        let next = current.map_or(0, |row| row.saturating_add_signed(step as isize));
        if let Some(&id) = self.list.rows.get(next) {
            self.choose_row(id, if extends { Modifiers::SHIFT } else { Modifiers::NONE });
        }
    }

    fn choose_row(&mut self, id: ImageId, modifiers: Modifiers) {
        let (list, selection) = (&mut self.list, &mut self.document.selection);
        let anchor =
            list.anchor.filter(|&anchor| selection.contains(anchor)).or(selection.primary());
        match (anchor.and_then(|anchor| list.row_of(anchor)), list.row_of(id)) {
            (Some(from), Some(to)) if modifiers.shift => {
                let mut range = list.rows[from.min(to)..=from.max(to)].to_vec();
                if to < from {
                    range.reverse();
                }
                selection.set(range);
                list.anchor = anchor;
            }
            _ if modifiers.command => selection.toggle(id),
            _ => {
                list.anchor = Some(id);
                self.go_to(id);
            }
        }
        (self.list.has_keys, self.message) = (true, None);
    }
}

pub fn show(ui: &mut Ui, work: &mut Workspace, shared: &mut Shared) {
    ui.add_space(4.0);
    let is_confirmed = filter_and_order(ui, &mut work.list, &mut shared.prefs.current.sort);
    work.list.refresh(&work.document, shared.prefs.current.sort);
    if let Some(&first) = work.list.rows.first().filter(|_| is_confirmed) {
        work.choose_row(first, Modifiers::NONE);
    }
    let (list, selection) = (&mut work.list, &work.document.selection);
    if std::mem::replace(&mut list.followed, selection.revision()) != selection.revision() {
        list.to_reveal = list.to_reveal.or(selection.primary());
    }
    if list.rows.is_empty() {
        ui.weak(if list.filter.is_empty() {
            "No images yet. Drag on the texture to draw a box."
        } else {
            "No name holds that text."
        });
        return;
    }
    let mut scroll = ScrollArea::vertical().id_salt("images").auto_shrink(false);
    if let Some(row) = list.to_reveal.take().and_then(|id| list.row_of(id)) {
        scroll = widgets::scrolled_to_row(ui, scroll, "images", row, ROW_HEIGHT);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let shown = scroll.show_rows(ui, ROW_HEIGHT, list.rows.len(), |ui, rows| {
        for index in rows {
            row(ui, work, shared, work.list.rows[index]);
        }
    });
    widgets::remember_scroll(ui, "images", shown.state.clamped_offset().y);
}

/// Says whether Enter was pressed in the filter.
fn filter_and_order(ui: &mut Ui, list: &mut ListState, sort: &mut Sort) -> bool {
    let filter_id = Id::unique("filter");
    if std::mem::take(&mut list.wants_filter_focus) {
        widgets::focus_and_select(ui.ctx(), filter_id, &list.filter);
    }
    let mut is_confirmed = false;
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.menu_button("Sort", |ui| {
                for (order, label) in [
                    (Sort::File, "As in the File"),
                    (Sort::Name, "By Name"),
                    (Sort::Position, "By Position"),
                    (Sort::Size, "Largest First"),
                ] {
                    ui.selectable_value(sort, order, label);
                }
            });
            let field =
                TextEdit::singleline(&mut list.filter).id(filter_id).hint_text("Filter (Ctrl+F)");
            let field = ui.add(field.desired_width(ui.available_width())).accessible_name("Filter");
            list.has_keys |= field.changed();
            is_confirmed =
                field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        });
    });
    is_confirmed
}

fn row(ui: &mut Ui, work: &mut Workspace, shared: &mut Shared, id: ImageId) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let Some(image) = work.document.content().get(id).cloned() else { return };
    let response = ui.interact(rect, Id::unique(("row", id)), Sense::CLICK);
    let is_selected = work.document.selection.contains(id);
    response
        .widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, is_selected, &image.name));
    let (painter, visuals) = (ui.painter(), ui.visuals());
    if is_selected || response.hovered() {
        painter.rect_filled(
            rect,
            4.0,
            if is_selected {
                visuals.selection.bg_fill
            } else {
                visuals.widgets.inactive.weak_bg_fill
            },
        );
    }
    let (picture, mut words) =
        rect.shrink(2.0).split_left_right_at_x(rect.left() + ROW_HEIGHT - 2.0);
    words.min.x += 6.0;
    painter.rect_filled(picture, 3.0, theme::checkers(visuals)[0]);
    if let Some(sheet) = work.sheet.as_mut().filter(|_| !image.is_on_other_texture()) {
        sheet.thumbnails.paint_fitted(painter, image.rect, picture.shrink(1.0));
    }
    let is_faulty = work.analysis.get().is_some_and(|analysis| analysis.faulty.contains(&id));
    if is_faulty || image.origin.is_unsure() {
        let (sign, colour) =
            if is_faulty { ("!", visuals.error_fg_color) } else { ("?", visuals.warn_fg_color) };
        words.max.x = painter
            .text(
                words.right_center() - vec2(6.0, 0.0),
                Align2::RIGHT_CENTER,
                sign,
                TextStyle::Heading.resolve(ui.style()),
                colour,
            )
            .left()
            - 4.0;
    }
    if work.typing.as_ref().is_some_and(|typing| typing.field == Field::NameInList(id)) {
        let mut ui = ui.new_child(
            UiBuilder::new()
                .max_rect(words)
                .layout(egui::Layout::left_to_right(egui::Align::Center)),
        );
        return work.text_field(&mut ui, Field::NameInList(id), "New name");
    }
    // Names that nobody has chosen are dim, so that what is left to do shows.
    let colour = match names::is_default(&image.name) {
        _ if is_selected => visuals.selection.stroke.color,
        true => visuals.weak_text_color(),
        false => visuals.text_color(),
    };
    let is_cut = widgets::paint_line_of_text(ui, words, &image.name, TextStyle::Body, colour);
    let response =
        if is_cut { response.on_hover_text(widgets::excerpt(&image.name)) } else { response };
    if response.double_clicked() && work.selected_ids() == [id] {
        work.view.zoom_to(image.rect);
    } else if response.clicked() || response.secondary_clicked() && !is_selected {
        work.choose_row(id, ui.input(|input| input.modifiers));
    }
    response.context_menu(|ui| menus::context(ui, work, shared));
}
