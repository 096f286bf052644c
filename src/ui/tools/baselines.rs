//! The pointer while a font is made: dragging a row's baseline.

use super::tool::{Event, Feedback, Pointer, REACH, Tool};
use crate::base::language::t;
use crate::geometry::{Axis, Rect};
use crate::session::{Action, FontDraft, Operation, PreviewAction};
use crate::ui::canvas::{Mark, Marks, Scene};
use egui::CursorIcon;

#[derive(Default)]
pub struct Baselines {
    /// The row, with the baselines to go back to.
    held: Option<(usize, Vec<i32>)>,
}

impl Tool for Baselines {
    fn handle(&mut self, event: Event, pointer: Pointer, scene: Scene<'_>) -> Option<Action> {
        let mut draft = draft(scene)?.clone();
        let baselines = &mut draft.settings.baselines;
        match (event, self.held.take()) {
            (Event::Press, _) => {
                self.held = row_at(pointer, scene).map(|row| (row, baselines.clone()))
            }
            (Event::Drag, Some((row, before))) => {
                let shift = pointer.to.y.round() as i32 - before[row];
                let moved = |(at, line): (usize, &i32)| {
                    if at == row || pointer.has_shift { line + shift } else { *line }
                };
                *baselines = before.iter().enumerate().map(moved).collect();
                self.held = Some((row, before));
            }
            (Event::Cancel, Some((_, before))) => *baselines = before,
            _ => {}
        }
        let changed = Operation::Font(draft);
        (scene.session.operation() != Some(&changed)).then_some(PreviewAction::Show(changed).into())
    }

    fn feedback(&self, pointer: Option<Pointer>, scene: Scene<'_>) -> Feedback {
        let on_top = Vec::from_iter(lines(scene).map(|line| Mark::Line {
            axis: Axis::Y,
            line,
            overhang: 12.0,
        }));
        let is_on_one =
            self.held.is_some() || pointer.and_then(|pointer| row_at(pointer, scene)).is_some();
        let hint = match on_top.is_empty() {
            true => t("Enter applies, Esc cancels."),
            false => t("Drag a green baseline. Shift moves them all. Enter applies, Esc cancels."),
        };
        let cursor = if is_on_one { CursorIcon::ResizeVertical } else { CursorIcon::Default };
        Feedback::new(hint, cursor).with(Marks { on_top, ..Marks::default() })
    }
}

fn draft(scene: Scene<'_>) -> Option<&FontDraft> {
    match scene.session.operation()? {
        Operation::Font(draft) => Some(draft),
        _ => None,
    }
}

/// The baselines of the rows. A font with metrics of its own has none.
fn lines(scene: Scene<'_>) -> impl Iterator<Item = Rect> {
    let settings = draft(scene).map(|draft| &draft.settings).filter(|it| !it.has_metrics);
    let rows = settings.into_iter().flat_map(|it| it.rows.iter().zip(&it.baselines));
    rows.map(|(row, &baseline)| Axis::Y.line(row.bounds, baseline))
}

fn row_at(pointer: Pointer, scene: Scene<'_>) -> Option<usize> {
    let screen = scene.view.screen_from_texture(pointer.from);
    let distance = |line: Rect| {
        scene.view.exact_screen_rect(Rect { height: 0, ..line }).distance_to_pos(screen)
    };
    let nearest = lines(scene).map(distance).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
    nearest.filter(|(_, distance)| *distance <= 2.0 * REACH).map(|(row, _)| row)
}
