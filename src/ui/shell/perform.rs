//! What each request and each command does.

// A command with no arm of its own must not compile.
#![deny(clippy::wildcard_enum_match_arm)]

use super::desk::Desk;
use crate::document::edits::add;
use crate::document::edits::redetect::Scope;
use crate::document::edits::shape::{self, EdgeMoves};
use crate::document::{Edit, EditKind};
use crate::geometry::Rect;
use crate::session::{Action, Goal, Operation, Purpose, Session, Snapshot};
use crate::ui::commands::{Command, Drawer, Focus, Needs, Request};
use crate::ui::dialogs::Dialog;
use crate::ui::look::theme;
use crate::ui::tools::oriented;
use egui::ViewportCommand;

pub fn serve(desk: &mut Desk, request: Request) {
    match request {
        Request::Run(command) => run(desk, command),
        Request::Open(path) => desk.workspace.open(path),
        Request::OpenInstead(path) => desk.workspace.open_instead(path),
        Request::Paste(text) => change(desk, Action::Paste(text)),
        Request::ShowTab(id) => desk.workspace.show_tab(id),
        Request::CloseTab(id) => desk.workspace.aim_for(Goal::Close(id)),
        Request::ZoomTo(rect) => desk.shown.view.zoom_to(rect),
        Request::FillStrength(percent) => desk.workspace.prefs_mut().opacity = percent,
    }
    desk.follow_tabs();
}

fn run(desk: &mut Desk, command: Command) {
    desk.act(Action::Tell(None));
    desk.act(Action::FinishTyping);
    desk.ctx.memory_mut(|memory| memory.stop_text_input());
    let session = desk.workspace.session();
    if command.is_possible(session) {
        perform(desk, command);
    } else if let Some(excuse) = session.and_then(|session| excuse(command, session)) {
        desk.act(Action::Tell(Some(excuse)));
    }
}

fn excuse(command: Command, session: &Session) -> Option<String> {
    let spec = command.spec();
    let lack = match spec.needs {
        Needs::SelectionAndTexture if session.art().is_some() => "a selected box",
        Needs::Texture | Needs::SelectionAndTexture => "the texture",
        Needs::Selection => "a selected box",
        Needs::TwoSelected => "two or more selected boxes",
        Needs::File => "an imageset that has been saved",
        Needs::Nothing | Needs::Document | Needs::Images => return None,
    };
    Some(format!("{} needs {lack}.", spec.label.trim_end_matches('…')))
}

#[rustfmt::skip]
fn perform(desk: &mut Desk, command: Command) {
    let Desk { ctx, workspace, shown, .. } = desk;
    let is_previewing = workspace.session().is_some_and(|session| session.operation().is_some());
    match command {
        Command::Open => workspace.ask_what_to_open(),
        Command::OpenTypedPath => {
            workspace.ask_what_to_open();
            desk.dialog = workspace.question().map(|it| Dialog::for_question(ctx, it, None));
        }
        Command::OpenSample => workspace.open_sample(),
        Command::Reload => workspace.reload(),
        Command::ReopenWithEncoding => workspace.ask_for_encoding(),
        Command::Save => desk.act(Action::Save),
        Command::SaveAs => desk.act(Action::AskForPath(Purpose::Save)),
        Command::SaveAll => workspace.save_all(),
        Command::Export(export) => desk.act(Action::AskForPath(Purpose::Export(export))),
        Command::LocateTexture => desk.act(Action::AskForPath(Purpose::Texture)),
        Command::FollowOlderTexture => desk.act(Action::AskForPath(Purpose::OlderTexture)),
        Command::Close => _ = workspace.session().map(Session::id).map(|id| workspace.aim_for(Goal::Close(id))),
        Command::Quit => workspace.aim_for(Goal::Quit),
        Command::NextTab => workspace.step_through_tabs(1),
        Command::PreviousTab => workspace.step_through_tabs(-1),

        Command::Undo | Command::Redo if is_previewing => break_off(desk),
        Command::Undo => change(desk, Action::Undo),
        Command::Redo => change(desk, Action::Redo),
        Command::Copy => change(desk, Action::Copy),
        Command::Cut => {
            desk.act(Action::Copy);
            edit(desk, |now| Edit { kind: EditKind::Cut, ..add::delete(&now.selected) });
        }
        Command::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
        Command::Duplicate => edit(desk, |now| add::duplicate(&now.content, &now.selected, now.room)),
        Command::Delete => edit(desk, |now| add::delete(&now.selected)),
        Command::SelectAll => desk.act(Action::SelectListed),
        Command::Cycle => cycle_under_pointer(desk),
        Command::Find => shown.focus = Some(Focus::Filter),
        Command::Rename => change(desk, Action::Rename),
        Command::NamingRun => change(desk, Action::StartNaming),
        Command::BatchRename => {
            change(desk, Action::CatchUpList);
            desk.dialog = desk.workspace.session().map(Dialog::batch_rename);
        }

        Command::Nudge(arrow) => edit(desk, move |now| shape::shift(&now.content, &now.selected, arrow.pixels(), now.room).continuing()),
        Command::Stretch(arrow) => resize(desk, EditKind::Resize, EdgeMoves { start: [0; 2], end: arrow.pixels() }),
        Command::Grow => resize(desk, EditKind::Grow, EdgeMoves::outwards(1)),
        Command::Shrink => resize(desk, EditKind::Shrink, EdgeMoves::outwards(-1)),
        Command::Trim => trim(desk, false),
        Command::TrimInPlace => trim(desk, true),
        Command::Join => edit(desk, |now| add::join(&now.content, &now.selected)),
        Command::SameSize => edit(desk, |now| shape::same_size(&now.content, &now.selected, now.room)),
        Command::HotSpot(anchor) => edit(desk, move |now| shape::set_offset(&now.content, &now.selected, |it| anchor.offset_in(it.rect))),
        Command::RemoveOriented => edit(desk, |now| shape::set_oriented(&now.content, &now.selected, |_| None)),
        Command::FitOriented => {
            shown.toolbox.choose(&oriented::TOOL);
            change(desk, Action::edit_on_art(|now, art, _| shape::fit_oriented(&now.content, &now.selected, art)));
        }
        Command::GrowBy => start_operation(desk, Action::Preview(Operation::Grow(2))),
        Command::Divide => start_operation(desk, Action::PreviewDivision),
        Command::Frame => {
            shown.view.visit(selected_bounds(workspace.session()));
            let suffixes = workspace.prefs().suffixes;
            start_operation(desk, Action::PreviewFrame(suffixes));
        }

        Command::Use(tool) => {
            break_off(desk);
            desk.shown.toolbox.choose(tool);
        }
        Command::Detect => go_on_previewing(desk, Action::PreviewDetection(Scope::Sheet)),
        Command::DetectSelected => {
            let selected = workspace.session().map_or(&[][..], |session| session.selection().ids());
            let scope = Scope::Boxes(selected.to_vec());
            go_on_previewing(desk, Action::PreviewDetection(scope));
        }
        Command::Coarser => go_on_previewing(desk, Action::StepReadings(1)),
        Command::Finer => go_on_previewing(desk, Action::StepReadings(-1)),
        Command::Alike => change(desk, Action::PreviewOffer),
        Command::NextUnsure => desk.act(Action::NextUnsure),

        Command::Fit => shown.view.fit(),
        Command::ActualSize => shown.view.zoom_to_actual_size(),
        Command::ZoomIn => shown.view.step_zoom(1, None),
        Command::ZoomOut => shown.view.step_zoom(-1, None),
        Command::ZoomToSelection => shown.view.zoom_to(selected_bounds(workspace.session())),
        Command::ShowBoxes => shown.hides_boxes ^= true,
        Command::ShowUncovered => desk.act(Action::ToggleUncovered),
        Command::Problems => toggle(&mut shown.drawer, Drawer::Problems),
        Command::Xml => toggle(&mut shown.drawer, Drawer::Xml),
        Command::ShowNames => workspace.prefs_mut().shows_names ^= true,
        Command::ShowPixelGrid => workspace.prefs_mut().shows_pixel_grid ^= true,
        Command::Snap => workspace.prefs_mut().snaps ^= true,
        Command::Sort(sort) => workspace.prefs_mut().sort = sort,
        Command::Backdrop(backdrop) => workspace.prefs_mut().backdrop = backdrop,
        Command::Theme(choice) => {
            workspace.prefs_mut().theme = choice;
            theme::install(ctx, choice);
        }
        Command::Shortcuts => desk.dialog = Some(Dialog::Shortcuts),
    }
}

fn break_off(desk: &mut Desk) {
    desk.cancel_gesture();
    desk.act(Action::BreakOff);
}

/// For whatever changes what a gesture, a preview or a naming run was working from.
fn change(desk: &mut Desk, action: Action) {
    break_off(desk);
    desk.act(action);
}

fn edit(desk: &mut Desk, make: impl FnOnce(&Snapshot) -> Edit + Send + 'static) {
    change(desk, Action::edit(make));
}

fn resize(desk: &mut Desk, kind: EditKind, moves: EdgeMoves) {
    edit(desk, move |now| {
        Edit { kind, ..shape::resize(&now.content, &now.selected, moves, now.room) }.continuing()
    });
}

fn trim(desk: &mut Desk, keeps_place: bool) {
    change(
        desk,
        Action::edit_on_art(move |now, art, _| {
            shape::trim(&now.content, &now.selected, art, keeps_place)
        }),
    );
}

fn start_operation(desk: &mut Desk, action: Action) {
    change(desk, action);
    desk.shown.focus = Some(Focus::Operation);
}

/// For an action that builds on the preview that is showing.
fn go_on_previewing(desk: &mut Desk, action: Action) {
    desk.cancel_gesture();
    desk.act(action);
}

fn cycle_under_pointer(desk: &mut Desk) {
    let Some(scene) = desk.scene() else { return };
    let stack = scene.boxes_at(desk.shown.toolbox.pointer().0);
    let current = stack.iter().position(|&id| Some(id) == scene.session.selection().primary());
    if let Some(&next) = stack.get(current.map_or(0, |index| (index + 1) % stack.len())) {
        desk.act(Action::Select(vec![next]));
    }
}

fn selected_bounds(session: Option<&Session>) -> Rect {
    session.and_then(|it| it.content().bounds_of(it.selection().ids())).unwrap_or_default()
}

fn toggle(drawer: &mut Option<Drawer>, wanted: Drawer) {
    *drawer = (*drawer != Some(wanted)).then_some(wanted);
}
