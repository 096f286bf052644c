//! What each request and each command does.

// A command with no arm of its own must not compile.
#![deny(clippy::wildcard_enum_match_arm)]

use super::pasted_picture;
use super::window::Window;
use crate::base::language::tr;
use crate::document::edits::add;
use crate::document::edits::redetect::Scope;
use crate::document::edits::shape::{self, EdgeMoves};
use crate::document::{Edit, EditKind};
use crate::geometry::Rect;
use crate::session::{
    Action, ClipboardAction, EditAction, ExportAction, FolderAction, Goal, LinkAction, ListAction,
    NamingAction, Operation, PictureAction, PreviewAction, Purpose, SaveAction, SelectAction,
    Session, SessionId, SkinAction, Snapshot, TextureAction, Workspace,
};
use crate::ui::commands::{Command, Drawer, Focus, Needs, Request, SkinPanel};
use crate::ui::dialogs::Dialog;
use crate::ui::look::theme;
use crate::ui::tools::{move_pixels, oriented};
use egui::ViewportCommand;
use std::path::Path;

pub fn serve(window: &mut Window, request: Request) {
    match request {
        Request::Run(command) => run(window, command),
        Request::Open(path) => window.workspace.open(path),
        Request::OpenInstead(path) => window.workspace.open_instead(path),
        Request::Drop(files) if window.workspace.session().is_some() => {
            change(window, PictureAction::Drop(files))
        }
        Request::Drop(files) => files.into_iter().for_each(|file| window.workspace.open(file)),
        Request::Paste(text) => change(window, window.workspace.paste_action(text)),
        Request::PastePicture(picture) => change(
            window,
            ClipboardAction::PastePicture(Box::new(move || pasted_picture::read(&picture))),
        ),
        Request::ShowTab(id) => window.workspace.show_tab(id),
        Request::CloseTab(id) => window.workspace.request(Goal::Close(id)),
        Request::ZoomTo(rect) => window.shown.view.zoom_to(rect),
        Request::FillOpacity(percent) => window.workspace.prefs_mut().opacity = percent,
    }
    window.sync_front_tab();
}

fn run(window: &mut Window, command: Command) {
    window.act(Action::Tell(None));
    window.act(NamingAction::Finish);
    window.ctx.memory_mut(|memory| memory.stop_text_input());
    let session = window.workspace.session();
    if command.is_possible(session) {
        perform(window, command);
    } else if let Some(why_unavailable) =
        session.and_then(|session| why_unavailable(command, session))
    {
        window.act(Action::Tell(Some(why_unavailable)));
    }
}

/// The status message for a command that can't run now.
fn why_unavailable(command: Command, session: &Session) -> Option<String> {
    let spec = command.spec();
    let name = spec.label.trim_end_matches('…');
    let lacks_texture = session.art().is_none();
    Some(match spec.needs {
        Needs::Texture | Needs::SelectionAndTexture if lacks_texture => {
            tr!("{name} needs the texture.", name)
        }
        Needs::Selection | Needs::SelectionAndTexture => tr!("{name} needs a selected box.", name),
        Needs::Texture => tr!("{name} needs at least one image.", name),
        Needs::TwoSelected => tr!("{name} needs two or more selected boxes.", name),
        Needs::File => tr!("{name} needs an imageset that has been saved.", name),
        Needs::DataFolder => {
            tr!("{name} needs a data folder. Set one with File > Choose Data Folder.", name)
        }
        Needs::Nothing | Needs::Document | Needs::Images => return None,
    })
}

fn perform(window: &mut Window, command: Command) {
    let Window { ctx, workspace, shown, .. } = window;
    let is_previewing = workspace.session().is_some_and(|session| session.operation().is_some());
    match command {
        Command::NewFromPictures => workspace.ask_what_to_open(Purpose::NewFromPictures),
        Command::Open => workspace.ask_what_to_open(Purpose::Open),
        Command::OpenTypedPath => {
            workspace.ask_what_to_open(Purpose::Open);
            window.dialog = workspace.question().map(|it| Dialog::for_question(ctx, it, None));
        }
        Command::OpenFolder => workspace.ask_what_to_open(Purpose::OpenFolder),
        Command::BrowseFolder => {
            let root = workspace.session().and_then(|it| it.folder().root()).map(Path::to_owned);
            root.into_iter().for_each(|root| workspace.open(root));
        }
        Command::ChooseDataFolder => window.act(FolderAction::Choose),
        Command::OpenSample => workspace.open_sample(),
        Command::Reload => request_for_front_tab(workspace, Goal::Reload),
        Command::ReopenWithEncoding => workspace.ask_for_encoding(),
        Command::Save => window.act(SaveAction::Save),
        Command::SaveAs => window.act(SaveAction::SaveAs),
        Command::SaveAll => workspace.save_all(),
        Command::Export(export) => window.act(ExportAction::Set(export)),
        Command::LocateTexture => window.act(TextureAction::Locate),
        Command::FollowOlderTexture => window.act(TextureAction::CompareWithOlder),
        Command::Close => request_for_front_tab(workspace, Goal::Close),
        Command::Quit => workspace.request(Goal::Quit),
        Command::NextTab => workspace.step_through_tabs(1),
        Command::PreviousTab => workspace.step_through_tabs(-1),

        Command::Undo | Command::Redo if is_previewing => cancel_pending(window),
        Command::Undo => change(window, EditAction::Undo),
        Command::Redo => change(window, EditAction::Redo),
        Command::Copy => change(window, ClipboardAction::Copy),
        Command::CopyAs(snippet) => window.act(ClipboardAction::CopyAs(snippet)),
        Command::Cut => {
            window.act(ClipboardAction::CopyForCut);
            edit(window, |now| Edit { kind: EditKind::Cut, ..add::delete(&now.selected) });
        }
        Command::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
        Command::PasteBoxes => match workspace.copied_text() {
            Some(text) => change(window, ClipboardAction::PasteText(text)),
            None => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
        },
        Command::MoveToSet => change(window, FolderAction::ChooseSetToMoveTo),
        Command::Duplicate => {
            edit(window, |now| add::duplicate(&now.content, &now.selected, now.room))
        }
        Command::Delete => edit(window, |now| add::delete(&now.selected)),
        Command::SelectAll => window.act(ListAction::SelectAll),
        Command::Cycle => cycle_under_pointer(window),
        Command::Find => shown.focus = Some(Focus::Filter),
        Command::Rename => change(window, NamingAction::Rename),
        Command::NamingRun => change(window, NamingAction::StartRun { only_unnamed: false }),
        Command::NameUnnamed => change(window, NamingAction::StartRun { only_unnamed: true }),
        Command::BatchRename => {
            change(window, ListAction::CatchUp);
            window.dialog = window.workspace.session().map(Dialog::batch_rename);
        }

        Command::Nudge(arrow) if shown.toolbox.chosen() == &move_pixels::TOOL => {
            change(window, PictureAction::Move(arrow.pixels()))
        }
        Command::Nudge(arrow) => edit(window, move |now| {
            shape::shift(&now.content, &now.selected, arrow.pixels(), now.room).continuing()
        }),
        Command::Stretch(arrow) => {
            resize(window, EditKind::Resize, EdgeMoves { start: [0; 2], end: arrow.pixels() })
        }
        Command::Grow => resize(window, EditKind::Grow, EdgeMoves::outwards(1)),
        Command::Shrink => resize(window, EditKind::Shrink, EdgeMoves::outwards(-1)),
        Command::Trim => trim(window, false),
        Command::TrimInPlace => trim(window, true),
        Command::Join => edit(window, |now| add::join(&now.content, &now.selected)),
        Command::SameSize => {
            edit(window, |now| shape::same_size(&now.content, &now.selected, now.room))
        }
        Command::HotSpot(anchor) => edit(window, move |now| {
            shape::set_offset(&now.content, &now.selected, |it| anchor.offset_in(it.rect))
        }),
        Command::RemoveOriented => {
            edit(window, |now| shape::set_oriented(&now.content, &now.selected, |_| None))
        }
        Command::FitOriented => {
            shown.toolbox.choose(&oriented::TOOL);
            change(
                window,
                EditAction::make_from_pixels(|now, art, _| {
                    shape::fit_oriented(&now.content, &now.selected, art)
                }),
            );
        }
        Command::GrowBy => start_operation(window, PreviewAction::Show(Operation::Grow(2))),
        Command::Divide => start_operation(window, PreviewAction::Divide),
        Command::Frame => {
            let wholes = |it: &Session| {
                Vec::from_iter(it.selection().ids().iter().flat_map(|&id| it.frames().whole(id)))
            };
            let bounds = workspace.session().and_then(|it| it.content().bounds_of(&wholes(it)));
            shown.view.zoom_temporarily(bounds.unwrap_or_default());
            let suffixes = workspace.prefs().suffixes;
            start_operation(window, PreviewAction::Slice { suffixes, are_parts: None });
        }
        Command::Animate => start_operation(window, PreviewAction::Animate),
        Command::Font => start_operation(window, PreviewAction::Font),
        Command::ToggleLock(how) => change(window, EditAction::ToggleLock(how)),
        Command::ReleaseAll => window.act(EditAction::ReleaseAll),

        Command::AddPictures => change(window, PictureAction::Choose),
        Command::ReplacePicture => change(window, PictureAction::ChooseReplacement),
        Command::LinkToFolder => change(window, LinkAction::Choose),
        Command::Sync => change(window, LinkAction::Check),
        Command::Unlink => change(window, LinkAction::Unlink),
        Command::Repack => change(window, PreviewAction::Repack),
        Command::KeyOut => change(window, PreviewAction::KeyOut),

        Command::SkinSlots => toggle_skin_panel(window, SkinPanel::Slots),
        Command::WriteSkin => change(window, SkinAction::Write),
        Command::SaveAsVariant => change(window, SkinAction::SaveAsVariant),
        Command::SelectionWidgets => shown.hides_widgets ^= true,
        Command::AllWidgets => toggle_skin_panel(window, SkinPanel::AllWidgets),
        Command::MarkParts => shown.marks_parts ^= true,

        Command::Use(tool) => {
            cancel_pending(window);
            window.shown.toolbox.choose(tool);
        }
        Command::Detect => continue_preview(window, PreviewAction::Detect(Scope::Sheet)),
        Command::DetectSelected => {
            let selected = workspace.session().map_or(&[][..], |session| session.selection().ids());
            let scope = Scope::Boxes(selected.to_vec());
            continue_preview(window, PreviewAction::Detect(scope));
        }
        Command::FewerBoxes => continue_preview(window, PreviewAction::Regroup(1)),
        Command::MoreBoxes => continue_preview(window, PreviewAction::Regroup(-1)),
        Command::ApplyToSimilar => change(window, PreviewAction::RepeatExample),
        Command::NextUnsure => window.act(SelectAction::NextUnsure),

        Command::Fit => shown.view.fit(),
        Command::ActualSize => shown.view.zoom_to_actual_size(),
        Command::ZoomIn => shown.view.step_zoom(1, None),
        Command::ZoomOut => shown.view.step_zoom(-1, None),
        Command::ZoomToSelection => shown.view.zoom_to(selected_bounds(workspace.session())),
        Command::ShowBoxes => shown.hides_boxes ^= true,
        Command::ShowUncovered => window.act(Action::ToggleUncovered),
        Command::Problems => toggle_drawer(window, Drawer::Problems),
        Command::Uses => toggle_drawer(window, Drawer::Uses),
        Command::Waste => toggle_drawer(window, Drawer::Waste),
        Command::Xml => toggle_drawer(window, Drawer::Xml),
        Command::History => toggle_drawer(window, Drawer::History),
        Command::ShowNames => workspace.prefs_mut().shows_names ^= true,
        Command::ShowPixelGrid => workspace.prefs_mut().shows_pixel_grid ^= true,
        Command::Snap => workspace.prefs_mut().snaps ^= true,
        Command::Sort(sort) => workspace.prefs_mut().sort = sort,
        Command::Backdrop(backdrop) => workspace.prefs_mut().backdrop = backdrop,
        Command::Theme(choice) => {
            workspace.prefs_mut().theme = choice;
            theme::install(ctx, choice);
        }
        Command::Language(language) => {
            workspace.prefs_mut().language = language.map(|it| it.tag.into())
        }
        Command::Shortcuts => window.dialog = Some(Dialog::Shortcuts),
    }
}

fn request_for_front_tab(workspace: &mut Workspace, goal: fn(SessionId) -> Goal) {
    if let Some(id) = workspace.session().map(Session::id) {
        workspace.request(goal(id));
    }
}

fn cancel_pending(window: &mut Window) {
    window.cancel_gesture();
    window.act(PreviewAction::Close);
    window.act(NamingAction::AbandonRun);
}

/// Cancels any gesture, preview or naming run, and then does `action`.
fn change(window: &mut Window, action: impl Into<Action>) {
    cancel_pending(window);
    window.act(action);
}

fn edit(window: &mut Window, make: impl FnOnce(&Snapshot) -> Edit + Send + 'static) {
    change(window, EditAction::make(make));
}

fn resize(window: &mut Window, kind: EditKind, moves: EdgeMoves) {
    edit(window, move |now| {
        Edit { kind, ..shape::resize(&now.content, &now.selected, moves, now.room) }.continuing()
    });
}

fn trim(window: &mut Window, keeps_place: bool) {
    change(
        window,
        EditAction::make_from_pixels(move |now, art, _| {
            shape::trim(&now.content, &now.selected, art, keeps_place)
        }),
    );
}

fn start_operation(window: &mut Window, action: impl Into<Action>) {
    change(window, action);
    window.shown.focus = Some(Focus::Operation);
}

/// Does an action that builds on the current preview, and so keeps it.
fn continue_preview(window: &mut Window, action: impl Into<Action>) {
    window.cancel_gesture();
    window.act(action);
}

fn cycle_under_pointer(window: &mut Window) {
    let Some(scene) = window.scene() else { return };
    let stack = scene.boxes_at(window.shown.toolbox.pointer().0);
    let current = stack.iter().position(|&id| Some(id) == scene.session.selection().primary());
    if let Some(&next) = stack.get(current.map_or(0, |index| (index + 1) % stack.len())) {
        window.act(SelectAction::Set(vec![next]));
    }
}

fn selected_bounds(session: Option<&Session>) -> Rect {
    session.and_then(|it| it.content().bounds_of(it.selection().ids())).unwrap_or_default()
}

fn toggle<T: Copy + PartialEq>(shown: &mut Option<T>, wanted: T) {
    *shown = (*shown != Some(wanted)).then_some(wanted);
}

fn toggle_drawer(window: &mut Window, wanted: Drawer) {
    toggle(&mut window.shown.drawer, wanted);
    window.act(FolderAction::ShowWaste(window.shown.drawer == Some(Drawer::Waste)));
}

fn toggle_skin_panel(window: &mut Window, wanted: SkinPanel) {
    toggle(&mut window.shown.skin_panel, wanted);
    window.act(SkinAction::ShowSlots(window.shown.skin_panel == Some(SkinPanel::Slots)));
}
