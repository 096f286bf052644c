//! Where the data folder uses the selected images.

use super::drawer;
use crate::base::language::{t, tr};
use crate::base::words::grouped;
use crate::project::Reference;
use crate::session::Session;
use crate::ui::commands::{Command, Outbox};
use crate::ui::look::widgets::{self, paint_line_of_text};
use egui::{Id, Role, ScrollArea, Sense, TextStyle, Ui, WidgetInfo, vec2};

pub const ROW_HEIGHT: f32 = 20.0;
/// Of the selected images.
const MOST_LISTED: usize = 1000;

pub fn show(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    let (usage, selected) = (session.folder().usage(), session.selection().ids());
    let of_image = |&id| usage.map_or(&[][..], |usage| usage.of_image(id));
    let mut uses: Vec<_> = selected.iter().take(MOST_LISTED).flat_map(of_image).collect();
    let title = match session.document().primary() {
        None => t("Uses").into(),
        Some((_, image)) if selected.len() == 1 => {
            tr!("{n} use of {}" | "{n} uses of {}" % uses.len(), widgets::excerpt(&image.name))
        }
        Some(_) if selected.len() > MOST_LISTED => tr!(
            "{n} use of the first {} selected images"
                | "{n} uses of the first {} selected images" % uses.len(),
            grouped(MOST_LISTED)
        ),
        Some(_) => {
            tr!("{n} use of the selected images" | "{n} uses of the selected images" % uses.len())
        }
    };
    drawer::head(ui, &title, Command::Uses, out, |_| {});
    let Some(usage) = usage else {
        ui.weak(match (session.folder().root(), session.folder().failure()) {
            (None, _) => {
                t("This set has no data folder. Set one with File > Choose Data Folder.").into()
            }
            (_, Some(failure)) => failure.to_string(),
            (_, None) => t("Searching the data folder…").into(),
        });
        return;
    };
    let found = uses.len();
    uses.extend(
        session.document().primary().iter().flat_map(|(_, it)| usage.built_names(&it.name)),
    );
    if selected.is_empty() {
        ui.weak(t("Select an image to see where it is used."));
    } else if uses.is_empty() {
        ui.weak(t("No use found. A name that a script builds from variables alone can't be seen."));
    }
    let list = (Id::unique(("uses", session.id())), ScrollArea::vertical());
    widgets::long_list(ui, list, (uses.len(), ROW_HEIGHT), None, |ui, index| {
        let place =
            format!("{}:{}", usage.index().relative(uses[index].path()), uses[index].line());
        let remark = match index < found {
            true => uses[index].owner().unwrap_or_default(),
            false => t("Possible use: name built at run time"),
        };
        row(ui, &place, remark, uses[index]);
    });
}

/// Its place, a remark, and its line's text.
pub fn row(ui: &mut Ui, place: &str, remark: &str, reference: &Reference) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    let whole = format!("{place}  {remark}\n{}", reference.line_text());
    response.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, &whole));
    let (first, rest) = rect.split_left_right_at_fraction(0.3);
    let (second, third) = rest.split_left_right_at_fraction(0.33);
    let (visuals, gap) = (ui.visuals(), vec2(4.0, 0.0));
    widgets::paint_name(ui, first.shrink2(gap), place, visuals.text_color());
    widgets::paint_name(ui, second.shrink2(gap), remark, visuals.text_color());
    paint_line_of_text(
        ui,
        third.shrink2(gap),
        reference.line_text(),
        TextStyle::Small,
        visuals.weak_text_color(),
    );
    response.on_hover_text(&whole).context_menu(|ui| {
        if ui.button(t("Copy the Path and Line")).clicked() {
            ui.copy_text(format!("{}:{}", reference.path().display(), reference.line()));
        }
    });
}
