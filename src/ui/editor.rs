//! The editor as a whole: what is open, what is running, and the order of a frame.

use super::command::Command;
use super::dialogs::{self, Dialog};
use super::files::Then;
use super::picker::Picker;
use super::preferences::PreferenceStore;
use super::task::{Poll, Task};
use super::workspace::Workspace;
use super::{canvas, keyboard, menus, panels, theme};
use crate::base::Progress;
use crate::base::files::file_name;
use crate::document::recovery::Keeper;
use crate::document::{Document, Edit};
use crate::imageset::Format;
use egui::{Context, Ui, ViewportCommand};
use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows no progress, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Clone, Default)]
pub struct Options {
    /// The folder for settings and recovery files; `None` stores nothing.
    pub storage: Option<PathBuf>,
    /// What every file dialog starts from. With `None`, paths are typed.
    pub system_dialog: Option<rfd::FileDialog>,
}

/// What a panel asks of the editor. It is done once nothing else is running.
pub(super) enum Request {
    Run(Command),
    Open(PathBuf),
    Paste(String),
    Convert(Format),
    ApplyPreview,
    /// An edit that takes time to work out.
    Compute(Box<dyn FnOnce(&Progress) -> Edit + Send>),
}

/// What every panel may use besides the workspace.
pub(super) struct Shared {
    pub prefs: PreferenceStore,
    requests: VecDeque<Request>,
    /// Whether a widget had the keys in the last frame. Escape takes them away before we see it.
    pub was_focused: bool,
}

impl Shared {
    pub fn ask(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    pub fn drop_requests(&mut self) {
        self.requests.clear();
    }

    pub fn run(&mut self, command: Command) {
        self.ask(Request::Run(command));
    }
}

type Ending = Box<dyn FnOnce(&mut Editor) + Send>;

/// Work that the user waits for.
pub(super) struct Job {
    title: String,
    task: Task<Ending>,
    started: Instant,
    /// A save can't be given up half way: the editor has to learn how it ended.
    pub can_cancel: bool,
    /// Whether its result is still right after the document has changed.
    pub allows_edits: bool,
}

pub struct Editor {
    pub(super) ctx: Context,
    pub(super) options: Options,
    pub(super) shared: Shared,
    pub(super) work: Option<Workspace>,
    pub(super) job: Option<Job>,
    pub(super) dialog: Option<Dialog>,
    pub(super) picker: Option<Picker>,
    pub(super) keeper: Option<Keeper>,
    /// The revision that the recovery file holds.
    pub(super) kept: Option<u64>,
    pub(super) has_quit: bool,
    title: String,
}

impl Editor {
    pub fn new(ctx: &Context, options: Options) -> Self {
        let prefs = PreferenceStore::open(options.storage.as_deref());
        theme::install(ctx, prefs.current.theme);
        let mut editor = Self {
            ctx: ctx.clone(),
            shared: Shared { prefs, requests: VecDeque::new(), was_focused: false },
            options,
            work: None,
            job: None,
            dialog: None,
            picker: None,
            keeper: None,
            kept: None,
            has_quit: false,
            title: String::new(),
        };
        editor.start_recovery();
        editor
    }

    pub fn open(&mut self, path: PathBuf) {
        self.shared.ask(Request::Open(path));
    }

    pub fn run(&mut self, command: Command) {
        self.shared.run(command);
    }

    pub fn document(&self) -> Option<&Document> {
        self.work.as_ref().map(|work| &work.document)
    }

    /// Where a point of the texture is in the window.
    pub fn screen_from_texture(&self, point: egui::Pos2) -> Option<egui::Pos2> {
        Some(self.work.as_ref()?.view.screen_from_texture(point))
    }

    /// Whether anything is still being worked out.
    pub fn is_busy(&self) -> bool {
        let has_requests = !self.shared.requests.is_empty() && self.dialog.is_none();
        let is_planning = matches!(&self.dialog, Some(Dialog::Rename(rename)) if rename.is_busy());
        self.job.is_some()
            || has_requests
            || is_planning
            || self.work.as_ref().is_some_and(Workspace::is_busy)
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// False for the moment in which input would go astray, and had better wait.
    pub(super) fn takes_input(&self) -> bool {
        match &self.job {
            Some(job) => job.started.elapsed() > PATIENCE,
            None if self.picker.as_ref().is_some_and(Picker::may_be_missing) => false,
            None if self.dialog.is_some() => !self.dialog.as_ref().is_some_and(Dialog::is_opening),
            None => {
                let is_focusing = self.work.as_ref().is_some_and(Workspace::is_focusing);
                self.shared.requests.is_empty() && !is_focusing
            }
        }
    }

    /// What must go on while the window is minimised, when nothing is shown. Call before `show`.
    pub fn tend(&mut self) {
        let is_closing = self.ctx.input(|input| input.viewport().close_requested());
        if is_closing && !self.has_quit {
            self.job.take_if(|job| job.can_cancel);
            (self.dialog, self.picker) = (None, None);
            self.shared.drop_requests();
            self.run(Command::Quit);
        }
        self.poll_job();
        self.serve_requests();
        self.keep_unsaved_work();
        if is_closing && !self.has_quit {
            // There is a question to answer, or a save to wait for.
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.ctx.send_viewport_cmd(ViewportCommand::Focus);
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = self.ctx.clone();
        self.read_window();
        self.poll_picker();
        if self.is_free() {
            keyboard::read(&ctx, self.work.as_mut(), &mut self.shared);
        }
        self.serve_requests();
        self.follow_texture();
        if let Some(work) = &mut self.work {
            work.is_locked = self.job.as_ref().is_some_and(|job| !job.allows_edits);
            work.begin_frame(&ctx, &self.shared.prefs.current);
        }
        self.lay_out(ui);
        dialogs::show(self);
        self.show_progress();
        self.end_frame();
    }

    fn lay_out(&mut self, ui: &mut Ui) {
        let shared = &mut self.shared;
        egui::Panel::top("menus").show(ui, |ui| menus::bar(ui, self.work.as_ref(), shared));
        let Some(work) = &mut self.work else {
            egui::CentralPanel::default_margins().show(ui, |ui| panels::welcome::show(ui, shared));
            return;
        };
        panels::around_canvas(ui, work, shared);
        egui::CentralPanel::no_frame().show(ui, |ui| canvas::show(ui, work, shared));
    }

    pub(super) fn is_free(&self) -> bool {
        self.job.is_none() && self.dialog.is_none() && self.picker.is_none()
    }

    fn serve_requests(&mut self) {
        while self.is_free()
            && let Some(request) = self.shared.requests.pop_front()
        {
            self.serve(request);
        }
    }

    fn read_window(&mut self) {
        let (viewport, dropped) = self
            .ctx
            .input(|input| (input.viewport().clone(), input.raw.dropped_files.first().cloned()));
        let prefs = &mut self.shared.prefs.current;
        prefs.is_maximized = viewport.maximized.unwrap_or(false);
        if !prefs.is_maximized && viewport.minimized != Some(true) {
            prefs.window_size = self.ctx.viewport_rect().size().round().into();
        }
        if let Some(file) = dropped {
            self.open(file.path().to_owned());
        }
    }

    /// Runs `work` on another thread, and then `finish` with its result on this one.
    pub(super) fn start<T: Send + 'static>(
        &mut self,
        title: impl Into<String>,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) -> &mut Job {
        let task = Task::start(&self.ctx, |progress| {
            let result = work(progress);
            Box::new(|editor: &mut Self| finish(editor, result)) as Ending
        });
        self.job.insert(Job {
            title: title.into(),
            task,
            started: Instant::now(),
            can_cancel: true,
            allows_edits: false,
        })
    }

    fn poll_job(&mut self) {
        let Some(job) = self.job.take() else { return };
        if let Some(work) = &mut self.work {
            work.is_locked = false;
        }
        match job.task.poll() {
            Poll::Running => self.job = Some(job),
            Poll::Done(finish) => finish(self),
            Poll::Broken => self.report(
                &format!("{} failed", job.title),
                "This is a fault in atlasbox. Your work is still open.",
            ),
        }
    }

    fn show_progress(&mut self) {
        let Some(job) = &self.job else { return };
        self.ctx.request_repaint_after(Duration::from_millis(50));
        if job.started.elapsed() > PATIENCE
            && dialogs::progress(
                &self.ctx,
                &job.title,
                job.task.progress.fraction(),
                job.can_cancel,
            )
        {
            self.job = None;
        }
    }

    pub(super) fn report(&mut self, title: &str, text: impl ToString) {
        self.dialog = Some(Dialog::Message { title: title.to_owned(), text: text.to_string() });
    }

    fn end_frame(&mut self) {
        self.shared.was_focused = self.ctx.memory(|memory| memory.focused().is_some());
        self.shared.prefs.write_changes();
        self.keep_unsaved_work();
        if self.is_free() && !self.shared.requests.is_empty() {
            self.ctx.request_repaint();
        }
        let title = match self.document() {
            Some(document) => {
                let mark = if document.is_modified() || !document.has_file() { "*" } else { "" };
                format!("{}{mark} - atlasbox", file_name(document.path()))
            }
            None => "atlasbox".to_owned(),
        };
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Run(command) => self.perform(command),
            Request::Open(path) => self.leave(Then::Open(path)),
            Request::Paste(text) => self.paste(&text),
            Request::Convert(format) => self.convert(format),
            Request::ApplyPreview => self.apply_preview(),
            Request::Compute(compute) => self.compute(compute),
        }
    }
}
