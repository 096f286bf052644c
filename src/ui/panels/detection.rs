//! The detection settings. Changing one starts a preview.

use crate::base::language::{t, tr};
use crate::detect::{Cells, Fit, Grid, Method, Settings};
use crate::document::edits::redetect::Scope;
use crate::session::{Detection, Operation, PreviewAction, Session};
use crate::texture::Background;
use crate::ui::commands::Outbox;
use crate::ui::look::widgets::{choice, number, row, row_with_help};
use egui::emath::Numeric;
use egui::{Button, Color32, Ui};

pub fn show(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    let (before, is_previewing) = match session.operation() {
        Some(Operation::Detect(detection)) => (detection.clone(), true),
        _ => (Detection::with(session.texture().settings().clone()), false),
    };
    let preview = session.previews().result().and_then(|preview| preview.as_ref().ok());
    let previewed = preview.and_then(|preview| preview.rule);
    let in_force = previewed.or(session.art().map(|art| art.rule)).unwrap_or_default();
    let guessed_grid = preview.and_then(|preview| preview.grid);

    let mut detection = before.clone();
    let methods = [
        (Method::Smart, t("Smart")),
        (Method::Merge, t("Merge")),
        (Method::Islands, t("Islands")),
        (Method::Grid, t("Grid")),
    ];
    choice(ui, &mut detection.settings.method, &methods);
    if matches!(detection.settings.method, Method::Smart | Method::Grid) {
        let fits = [(Fit::Auto, t("Auto")), (Fit::Art, t("Sprite")), (Fit::Cells, t("Cell"))];
        let help = t(
            "Fit each box to its sprite or to its grid cell. Auto uses cells if the texture is clearly a grid",
        );
        row_with_help(ui, t("Fit to"), help, |ui| {
            _ = choice(ui, &mut detection.settings.fit, &fits)
        });
    }
    row(ui, t("Background"), |ui| background(ui, &mut detection, in_force.background));
    let Settings { method, tolerance, alpha, gap, min_size, grid, .. } = &mut detection.settings;
    optional(
        ui,
        t("Tolerance"),
        tolerance,
        in_force.tolerance,
        t("How much a colour may differ from the background and still count as background"),
    );
    optional(
        ui,
        t("Alpha cutoff"),
        alpha,
        in_force.alpha,
        t("Alpha threshold: pixels up to this alpha count as transparent"),
    );
    if *method == Method::Grid {
        grid_fields(ui, grid, guessed_grid, session.room().width, session.room().height);
    } else {
        optional(
            ui,
            t("Join gaps"),
            gap,
            0,
            t("Pieces up to this many pixels apart are one sprite"),
        );
        optional(ui, t("Min size"), min_size, 0, t("Smaller boxes are dropped"));
    }
    if is_previewing {
        scope(ui, &mut detection, session);
    }
    if detection != before {
        out.act(PreviewAction::Show(Operation::Detect(detection)));
    }
}

fn background(ui: &mut Ui, detection: &mut Detection, in_force: Option<[u8; 3]>) {
    ui.spacing_mut().item_spacing.x = 2.0;
    if choice(
        ui,
        &mut detection.settings.background,
        &[(Background::Auto, t("Auto")), (Background::None, t("None"))],
    ) {
        detection.is_picking = false;
    }
    let is_picked = matches!(detection.settings.background, Background::Colour(_));
    ui.spacing_mut().button_padding.x = 6.0;
    let button = ui.add(Button::new(t("Pick")).selected(is_picked || detection.is_picking));
    if let Some([r, g, b]) = in_force {
        let strip = button.rect.shrink(2.0).split_top_bottom_at_y(button.rect.bottom() - 5.0).1;
        ui.painter().rect_filled(strip, 1.0, Color32::from_rgb(r, g, b));
    }
    detection.is_picking ^=
        button.on_hover_text(t("Then click the background colour on the texture")).clicked();
}

/// A setting that the method chooses for itself until it is changed.
fn optional<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    setting: &mut Option<N>,
    automatic: N,
    help: &str,
) {
    row_with_help(ui, label, help, |ui| {
        let mut value = setting.unwrap_or(automatic);
        if number(ui, label, &mut value, N::MIN..=N::MAX) {
            *setting = Some(value);
        }
        if setting.is_none() {
            ui.weak(t("auto"));
        } else if ui.button(t("Reset")).accessible_name(tr!("Reset {label}", label)).clicked() {
            *setting = None;
        }
    });
}

fn grid_fields(
    ui: &mut Ui,
    setting: &mut Option<Grid>,
    guessed: Option<Grid>,
    width: i32,
    height: i32,
) {
    let before = setting.or(guessed).unwrap_or(Grid::new(Cells::Size([32, 32])));
    let (mut grid, most) = (before, crate::base::limits::TEXTURE_SIDE as u16);
    let pair =
        |ui: &mut Ui, caption: &str, labels: [&str; 2], values: &mut [u16; 2], least: u16| {
            row(ui, caption, |ui| {
                number(ui, labels[0], &mut values[0], least..=most)
                    | number(ui, labels[1], &mut values[1], least..=most)
            })
        };
    let (mut size, mut counts) = grid.size_and_counts([width, height]);
    if pair(ui, t("Cell size"), [t("Cell width"), t("Cell height")], &mut size, 1) {
        grid.cells = Cells::Size(size);
    }
    if pair(ui, t("Cell count"), [t("Columns"), t("Rows")], &mut counts, 1) {
        grid.cells = Cells::Count(counts);
    }
    pair(ui, t("Margin"), [t("Left margin"), t("Top margin")], &mut grid.margin, 0);
    pair(ui, t("Spacing"), [t("Horizontal spacing"), t("Vertical spacing")], &mut grid.spacing, 0);
    if grid != before {
        *setting = Some(grid);
    }
    if setting.is_some() && row(ui, "", |ui| ui.button(t("Detect Grid")).clicked()) {
        *setting = None;
    }
}

fn scope(ui: &mut Ui, detection: &mut Detection, session: &Session) {
    let mut scopes = vec![(Scope::Sheet, t("Whole texture"))];
    scopes.extend(
        (!session.selection().ids().is_empty())
            .then(|| (Scope::Boxes(session.selection().ids().to_vec()), t("Selection"))),
    );
    scopes.extend(
        matches!(detection.scope, Scope::Area(_)).then(|| (detection.scope.clone(), t("Area"))),
    );
    choice(ui, &mut detection.scope, &scopes);
    let checkbox =
        ui.checkbox(&mut detection.replaces_hand_work, t("Replace hand-edited boxes too"));
    checkbox.on_hover_text(t("Boxes from a file count as hand-edited"));
    if ui.is_visible()
        && !ui.clip_rect().contains_rect(ui.min_rect())
        && session.previews().result().is_none()
    {
        ui.scroll_to_rect(ui.min_rect(), None);
    }
}
