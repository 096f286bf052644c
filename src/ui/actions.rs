//! What each command does.

use super::command::{Command, Needs};
use super::dialogs::Dialog;
use super::dialogs::batch_rename::BatchRename;
use super::dialogs::encoding::EncodingPrompt;
use super::editor::Editor;
use super::files::Then;
use super::picker::Purpose;
use super::preferences::Preferences;
use super::recipe::{Framing, Recipe};
use super::theme;
use super::typing::Field;
use super::workspace::{Drawer, Mode, Tool, Workspace};
use crate::base::Progress;
use crate::base::words::count;
use crate::document::edits::cut::Division;
use crate::document::edits::frame::Borders;
use crate::document::edits::redetect::Scope;
use crate::document::edits::shape::EdgeMoves;
use crate::document::edits::{add, file, shape};
use crate::document::{Art, Content, Edit, ImageId};
use crate::imageset::{Format, fragment};

impl Command {
    pub(super) fn is_possible(self, work: Option<&Workspace>) -> bool {
        let needs = self.spec().needs;
        let Some(work) = work else { return needs == Needs::Nothing };
        let (document, selected) = (&work.document, work.selected_ids().len());
        match (self, needs) {
            (Self::Undo, _) => document.undo_label().is_some(),
            (Self::Redo, _) => document.redo_label().is_some(),
            (Self::ReopenWithEncoding, _) => document.has_file(),
            (Self::RemoveOriented, _) => {
                document.selected().any(|(_, image)| image.oriented.is_some())
            }
            (_, Needs::Nothing | Needs::Document) => true,
            (_, Needs::Images) => !document.content().is_empty(),
            (_, Needs::Texture) => work.sheet.is_some(),
            (_, Needs::Selection) => selected > 0,
            (_, Needs::SelectionAndTexture) => selected > 0 && work.sheet.is_some(),
            (_, Needs::TwoSelected) => selected > 1,
        }
    }

    /// `None` for a command that is no switch.
    pub(super) fn is_on(self, work: Option<&Workspace>, prefs: &Preferences) -> Option<bool> {
        Some(match self {
            Self::ShowNames => prefs.shows_names,
            Self::ShowPixelGrid => prefs.shows_pixel_grid,
            Self::Snap => prefs.snaps,
            Self::Backdrop(backdrop) => prefs.backdrop == backdrop,
            Self::Theme(theme) => prefs.theme == theme,
            Self::Use(tool) => work?.tool == tool,
            Self::ShowBoxes => work?.shows_boxes,
            Self::ShowUncovered => work?.shows_uncovered,
            Self::Problems => work?.drawer == Some(Drawer::Problems),
            Self::Xml => work?.drawer == Some(Drawer::Xml),
            _ => return None,
        })
    }
}

impl Editor {
    pub(super) fn perform(&mut self, command: Command) {
        if let Some(work) = &mut self.work {
            work.message = None;
            work.finish_typing();
            self.ctx.memory_mut(|memory| memory.stop_text_input());
        }
        if !command.is_possible(self.work.as_ref()) {
            return self.explain_impossible(command);
        }
        let prefs = &mut self.shared.prefs.current;
        match command {
            Command::Open => self.pick(Purpose::Open),
            Command::OpenTypedPath => self.ask_for_path(Purpose::Open),
            Command::OpenSample => self.leave(Then::OpenSample),
            Command::ReopenWithEncoding => {
                self.dialog = self.document().map(|document| {
                    let reason = format!("It is read as {} now.", document.header().encoding());
                    Dialog::Encoding(EncodingPrompt::new(document.path(), reason, true))
                });
            }
            Command::Save => self.save(Then::Stay),
            Command::SaveAs => self.pick(Purpose::Save(Then::Stay)),
            Command::Export(export) => self.pick(Purpose::Export(export)),
            Command::LocateTexture => self.pick(Purpose::Texture),
            Command::FollowOlderTexture => self.pick(Purpose::OlderTexture),
            Command::Close => self.leave(Then::Close),
            Command::Quit => self.leave(Then::Quit),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::Paste => self.ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::ShowNames => prefs.shows_names ^= true,
            Command::ShowPixelGrid => prefs.shows_pixel_grid ^= true,
            Command::Snap => prefs.snaps ^= true,
            Command::Backdrop(backdrop) => prefs.backdrop = backdrop,
            Command::Theme(choice) => {
                prefs.theme = choice;
                theme::install(&self.ctx, choice);
            }
            _ => self.perform_on_document(command),
        }
    }

    fn explain_impossible(&mut self, command: Command) {
        let Some(work) = &mut self.work else { return };
        let spec = command.spec();
        let lack = match spec.needs {
            Needs::Texture | Needs::SelectionAndTexture if work.sheet.is_none() => "the texture",
            Needs::Selection | Needs::SelectionAndTexture => "a selected box",
            Needs::TwoSelected => "two or more selected boxes",
            _ => return,
        };
        work.tell(format_args!("{} needs {lack}.", spec.label.trim_end_matches('…')));
    }

    fn perform_on_document(&mut self, command: Command) {
        let Some(work) = &mut self.work else { return };
        if work.look(command) {
            return;
        }
        // Anything else changes what a gesture or a preview was working from.
        work.gesture.cancel(&mut work.mode);
        let old_mode = std::mem::replace(&mut work.mode, Mode::Editing);
        work.list.refresh(&work.document, self.shared.prefs.current.sort);
        match command {
            Command::Undo | Command::Redo if matches!(old_mode, Mode::Previewing(_)) => {}
            Command::Undo => work.document.undo(),
            Command::Redo => work.document.redo(),
            Command::Copy | Command::Cut => {
                let mut selected: Vec<_> = work.document.selected().collect();
                selected.sort_by_key(|(id, _)| *id);
                self.ctx.copy_text(fragment(
                    selected.iter().map(|(_, image)| *image),
                    work.document.header().format(),
                ));
                let message = format!("Copied {}.", count(selected.len(), "image"));
                if command == Command::Cut {
                    work.apply(Edit { label: "Cut", ..add::delete(work.selected_ids()) });
                }
                work.tell(message);
            }
            Command::Use(tool) => work.tool = tool,
            Command::Rename => work.rename_primary(),
            Command::NamingRun => work.start_naming(),
            Command::BatchRename => {
                self.dialog = Some(Dialog::Rename(BatchRename::new(work).into()))
            }
            Command::Trim => {
                self.compute_on_art(|content, ids, art| shape::trim(content, ids, art, false))
            }
            Command::TrimInPlace => {
                self.compute_on_art(|content, ids, art| shape::trim(content, ids, art, true))
            }
            Command::FitOriented => {
                work.tool = Tool::Oriented;
                self.compute_on_art(shape::fit_oriented);
            }
            Command::Detect => {
                work.mode = old_mode;
                work.detection().scope = Scope::Sheet;
            }
            Command::DetectSelected => {
                work.mode = old_mode;
                work.detection().scope = Scope::Boxes(work.selected_ids().to_vec());
            }
            Command::Coarser | Command::Finer => {
                work.mode = old_mode;
                work.step_readings(if command == Command::Coarser { 1 } else { -1 });
            }
            Command::Alike => work.preview_offer(),
            Command::GrowBy => work.start_recipe(Recipe::Grow(2)),
            Command::Divide => work.start_dividing(),
            Command::Frame => work.start_framing(&self.shared.prefs.current),
            _ => _ = work.quick_edit(command).map(|edit| work.apply(edit)),
        }
    }

    fn compute_on_art(&mut self, edit: fn(&Content, &[ImageId], &Art) -> Edit) {
        let Some((work, art)) =
            self.work.as_ref().and_then(|work| Some((work, work.art()?.clone())))
        else {
            return;
        };
        let (content, ids) = (work.document.content().clone(), work.selected_ids().to_vec());
        self.compute(Box::new(move |_| edit(&content, &ids, &art)));
    }

    pub(super) fn compute(&mut self, edit: Box<dyn FnOnce(&Progress) -> Edit + Send>) {
        self.start("Working", edit, |editor, edit| {
            if let Some(work) = &mut editor.work
                && !work.apply(edit)
            {
                work.message.get_or_insert_with(|| "That changed nothing.".into());
            }
        });
    }

    pub(super) fn paste(&mut self, text: &str) {
        let Some(work) = &mut self.work else { return };
        work.gesture.cancel(&mut work.mode);
        work.mode = Mode::Editing;
        let (content, text) = (work.document.content().clone(), text.to_owned());
        self.start(
            "Pasting",
            move |_| add::paste(&content, &text),
            |editor, pasted| match (&mut editor.work, pasted) {
                (Some(work), Ok(edit)) => _ = work.apply(edit),
                (Some(work), Err(cause)) => work.tell(cause),
                (None, _) => {}
            },
        );
    }

    /// Asks first if anything would be lost.
    pub(super) fn convert(&mut self, format: Format) {
        let Some(content) = self.document().map(|document| document.content().clone()) else {
            return;
        };
        self.start(
            "Converting",
            move |_| file::convert(&content, format),
            move |editor, (edit, notes)| match &mut editor.work {
                Some(work) if notes.is_empty() => _ = work.apply(edit),
                _ => editor.dialog = Some(Dialog::Convert { format, edit, notes }),
            },
        );
    }
}

impl Workspace {
    /// Does a command that changes only what is shown or selected; false for any other.
    fn look(&mut self, command: Command) -> bool {
        let toggled = |drawer| Some(drawer).filter(|&drawer| self.drawer != Some(drawer));
        match command {
            Command::Fit => self.view.fit(),
            Command::ActualSize => self.view.zoom_to_actual_size(),
            Command::ZoomIn => self.view.step_zoom(1, None),
            Command::ZoomOut => self.view.step_zoom(-1, None),
            Command::ZoomToSelection => {
                self.view.zoom_to(
                    self.document.content().bounds_of(self.selected_ids()).unwrap_or_default(),
                );
            }
            Command::ShowBoxes => self.shows_boxes ^= true,
            Command::ShowUncovered => self.shows_uncovered ^= true,
            Command::Problems => self.drawer = toggled(Drawer::Problems),
            Command::Xml => self.drawer = toggled(Drawer::Xml),
            Command::Find => self.list.wants_filter_focus = true,
            Command::SelectAll => self.document.selection.set(
                self.list
                    .rows()
                    .iter()
                    .copied()
                    .filter(|&id| self.document.content().get(id).is_some())
                    .collect::<Vec<_>>(),
            ),
            Command::Cycle => self.cycle_under_pointer(),
            Command::NextUnsure => self.go_to_next_unsure(),
            _ => return false,
        }
        true
    }

    fn quick_edit(&self, command: Command) -> Option<Edit> {
        let (content, ids, room) = (self.document.content(), self.selected_ids(), self.room());
        let resize =
            |label, moves| Edit { label, ..shape::resize(content, ids, moves, room) }.continuing();
        Some(match command {
            Command::Duplicate => add::duplicate(content, ids, room),
            Command::Delete => add::delete(ids),
            Command::Merge => add::merge(content, ids),
            Command::SameSize => shape::same_size(content, ids, room),
            Command::Nudge(step) => shape::shift(content, ids, step.pixels(), room).continuing(),
            Command::Stretch(step) => {
                resize("Resize", EdgeMoves { start: [0; 2], end: step.pixels() })
            }
            Command::Grow => resize("Grow", EdgeMoves::outwards(1)),
            Command::Shrink => resize("Shrink", EdgeMoves::outwards(-1)),
            Command::HotSpot(anchor) => {
                shape::set_offset(content, ids, |image| anchor.offset_in(image.rect))
            }
            Command::RemoveOriented => shape::set_oriented(content, ids, |_| None),
            _ => return None,
        })
    }

    pub fn rename_primary(&mut self) {
        if let Some(id) = self.document.selection.primary() {
            self.list.reveal(id);
            self.start_typing(Field::NameInList(id));
        }
    }

    fn cycle_under_pointer(&mut self) {
        let stack = super::canvas::boxes_at(self, self.pointer.0);
        let current = stack.iter().position(|&id| Some(id) == self.document.selection.primary());
        if let Some(&next) = stack.get(current.map_or(0, |index| (index + 1) % stack.len())) {
            self.document.selection.set([next]);
        }
    }

    /// Starts with square pieces, which is what a strip of icons usually holds.
    fn start_dividing(&mut self) {
        let Some(rect) = self.document.primary().map(|(_, image)| image.rect) else { return };
        let side = rect.width.min(rect.height).max(1);
        let counts = match [rect.width, rect.height]
            .map(|length| ((length + side / 2) / side).clamp(1, 64))
        {
            [1, 1] => [2, 2],
            counts => counts,
        };
        self.start_recipe(Recipe::Divide(Division { counts, spacing: 0, skips_empty: true }));
    }

    fn start_framing(&mut self, prefs: &Preferences) {
        let Some(rect) = self.document.primary().map(|(_, image)| image.rect) else { return };
        let borders = Borders::guess(self.art().map(|art| &*art.texture), rect);
        let framing = Framing {
            borders,
            stretches: [true; 2],
            stem: String::new(),
            suffixes: prefs.suffixes,
            keeps_whole: false,
        };
        self.view.visit(self.document.content().bounds_of(self.selected_ids()).unwrap_or(rect));
        self.start_recipe(Recipe::Frame(framing));
    }
}
