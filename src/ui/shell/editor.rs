//! The editor as a whole, and the order of a frame.

use super::keyboard::Keyboard;
use super::localization::Localization;
use super::pacing::Pacer;
use super::panics::Panics;
use super::window::Window;
use super::{canvas_area, perform};
use crate::base::files::file_name;
use crate::document::Document;
use crate::session::{Session, Workspace};
use crate::ui::commands::{Command, Outbox, Request};
use crate::ui::dialogs::{self, Dialog};
use crate::ui::look::{repaint, theme};
use crate::ui::panels::{layout, menus, welcome};
use egui::{CentralPanel, Context, Event, Key, Modifiers, Panel, Pos2, Ui, ViewportCommand};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows no progress, which would only flicker.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);

#[derive(Clone, Default)]
pub struct Options {
    /// The folder for settings and recovery files; `None` stores nothing.
    pub storage: Option<PathBuf>,
    /// A tag such as `zh-CN`.
    pub system_language: Option<String>,
}

/// A frame is [`Self::pace`] on its input, then [`Self::poll`] and [`Self::show`].
pub struct Editor {
    window: Window,
    outbox: Outbox,
    keyboard: Keyboard,
    pacer: Pacer,
    localization: Localization,
    panics: Panics,
    /// What every file dialog starts from. With `None`, paths are typed.
    pub(super) system_dialog: Option<rfd::FileDialog>,
    title: String,
}

impl Editor {
    pub fn new(ctx: &Context, Options { storage, system_language }: Options) -> Self {
        let workspace = Workspace::new(storage, repaint::waker(ctx));
        let localization = Localization::new(system_language.as_deref(), &workspace);
        theme::install(ctx, workspace.prefs().theme);
        Self {
            window: Window::new(ctx, workspace),
            outbox: Outbox::default(),
            keyboard: Keyboard::default(),
            pacer: Pacer::default(),
            localization,
            panics: Panics::default(),
            system_dialog: None,
            title: String::new(),
        }
    }

    /// From now on, a panic on any other thread of the process is shown in this window.
    pub fn show_panics(&self) {
        self.panics.listen(&self.window.ctx);
    }

    pub fn open(&mut self, path: PathBuf) {
        self.outbox.ask(Request::Open(path));
    }

    pub fn run(&mut self, command: Command) {
        self.outbox.run(command);
    }

    /// Starts opening the first file while the window opens. That has to wait for the search for
    /// unsaved work, which takes a moment if there is none.
    pub(super) fn start_first_request(&mut self) {
        let (asked, start) = (self.outbox.requests.len(), Instant::now());
        while asked > 0
            && self.outbox.requests.len() == asked
            && start.elapsed() < PROGRESS_DELAY / 10
        {
            std::thread::yield_now();
            self.poll();
        }
    }

    pub fn workspace(&self) -> &Workspace {
        &self.window.workspace
    }

    /// Of the tab in front.
    pub fn document(&self) -> Option<&Document> {
        self.workspace().session().map(Session::document)
    }

    /// Where a point of the texture is in the window.
    pub fn screen_from_texture(&self, point: Pos2) -> Option<Pos2> {
        Some(self.window.scene()?.view.screen_from_texture(point))
    }

    /// Whether anything is still being worked out.
    pub fn is_busy(&self) -> bool {
        let is_waiting = self.pacer.has_backlog() || !self.takes_input();
        is_waiting
            || self.workspace().is_busy()
            || self.window.dialog.as_ref().is_some_and(Dialog::is_busy)
    }

    /// Whether some input is being held back for a later frame.
    pub fn has_backlog(&self) -> bool {
        self.pacer.has_backlog()
    }

    /// Leaves in `events` what the next frame should see, and keeps the rest.
    pub fn pace(&mut self, events: &mut Vec<Event>) {
        self.pacer.pace(events, self.takes_input(), self.window.ctx.text_edit_focused());
    }

    /// False for the moment in which input would go astray, and had better wait.
    fn takes_input(&self) -> bool {
        let workspace = self.workspace();
        match (&self.window.dialog, workspace.job()) {
            (Some(dialog), _) => !dialog.is_opening(),
            (None, Some(job)) => job.age > PROGRESS_DELAY,
            (None, None) => {
                let typing = workspace.session().and_then(|it| it.naming().typing());
                let is_focusing = typing.is_some_and(|typing| typing.wants_focus);
                workspace.is_free() && self.outbox.requests.is_empty() && !is_focusing
            }
        }
    }

    /// Polls background work and handles a close request. It also runs while the window is minimised.
    pub fn poll(&mut self) {
        let ctx = self.window.ctx.clone();
        let is_closing = ctx.input(|input| input.viewport().close_requested());
        if is_closing && !self.workspace().has_quit() {
            self.window.workspace.interrupt();
            (self.window.dialog, self.outbox) = (None, Outbox::default());
            self.run(Command::Quit);
        }
        self.window.workspace.poll();
        self.serve_requests();
        if self.workspace().has_quit() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        } else if is_closing {
            // There is a question to answer, or a save to wait for.
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            ctx.send_viewport_cmd(ViewportCommand::Focus);
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.read_window();
        if self.window.is_free() {
            self.keyboard.read(&mut self.window, &mut self.outbox);
        }
        self.serve_requests();
        self.localization.update(ui, &mut self.window.workspace);
        self.keyboard.end_held_input(&mut self.window);
        if self.window.is_free() && self.window.shown.toolbox.is_idle() {
            self.window.workspace.follow_textures();
        }
        self.window.workspace.refresh();
        self.window.pictures.follow(&self.window.ctx, self.window.workspace.session());
        self.lay_out(ui);
        self.show_dialog();
        self.end_frame();
    }

    fn serve_requests(&mut self) {
        self.window.sync_front_tab();
        while self.window.is_free()
            && let Some(request) = self.outbox.requests.pop_front()
        {
            perform::serve(&mut self.window, request);
        }
    }

    fn do_actions(&mut self) {
        for action in self.outbox.actions.drain(..) {
            self.window.act(action);
            self.window.ctx.request_repaint();
        }
    }

    fn read_window(&mut self) {
        let Window { ctx, workspace, .. } = &mut self.window;
        let (viewport, dropped) =
            ctx.input(|input| (input.viewport().clone(), input.raw.dropped_files.clone()));
        let prefs = workspace.prefs_mut();
        prefs.is_maximized = viewport.maximized.unwrap_or(false);
        if !prefs.is_maximized && viewport.minimized != Some(true) {
            prefs.window_size = ctx.viewport_rect().size().round().into();
        }
        // The gallery looks for what is dropped on it.
        if !dropped.is_empty() && !matches!(self.window.dialog, Some(Dialog::Folder(_))) {
            self.outbox
                .ask(Request::Drop(dropped.iter().map(|file| file.path().to_owned()).collect()));
        }
    }

    fn lay_out(&mut self, ui: &mut Ui) {
        let (workspace, tab, out) = (&self.window.workspace, self.window.tab(), &mut self.outbox);
        Panel::top("menus").show(ui, |ui| menus::bar(ui, tab, workspace.prefs(), out));
        self.localization.show_missing_font(ui);
        self.panics.show(ui);
        let Some(tab) = tab else {
            CentralPanel::default_margins().show(ui, |ui| {
                // Whoever has just opened a texture is not asked for one.
                if workspace.job().is_none() {
                    welcome::show(ui, &workspace.prefs().recent, out);
                }
            });
            return;
        };
        layout::around_canvas(ui, tab, workspace.sessions(), out);
        // An operation that starts with a job has no field to focus until that has ended.
        self.window.shown.focus.take_if(|_| self.window.workspace.job().is_none());
        self.do_actions();
        CentralPanel::no_frame()
            .show(ui, |ui| canvas_area::show(ui, &mut self.window, &mut self.outbox));
    }

    fn show_dialog(&mut self) {
        let (ctx, dialog) = (self.window.ctx.clone(), self.window.dialog.take());
        let question = self.window.workspace.question();
        let dialog = dialog.filter(|dialog| question.is_some() || !dialog.is_for_question());
        if dialog.is_none() && question.is_some() {
            // The Enter that has raised a question is not its answer.
            ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        }
        let for_question =
            || Some(Dialog::for_question(&ctx, question?, self.system_dialog.as_ref()));
        let Some(mut dialog) = dialog.or_else(for_question) else { return self.show_progress() };
        match dialog.show(&ctx, question, self.window.tab(), &mut self.outbox) {
            None => return self.window.dialog = Some(dialog),
            Some(answer) if dialog.is_for_question() => self.window.workspace.answer(answer),
            Some(_) => {}
        }
        ctx.request_repaint();
    }

    fn show_progress(&mut self) {
        let Window { ctx, workspace, .. } = &mut self.window;
        let Some(job) = workspace.job() else { return };
        ctx.request_repaint_after(Duration::from_millis(100));
        if job.age > PROGRESS_DELAY && dialogs::progress(ctx, &job) {
            workspace.cancel_job();
            self.outbox.requests.retain(|request| !matches!(request, Request::Open(_)));
        }
    }

    fn end_frame(&mut self) {
        self.do_actions();
        self.window.sync_front_tab();
        self.window.workspace.store();
        let ctx = &self.window.ctx;
        self.keyboard.end_frame(ctx);
        if let Some(text) = self.window.workspace.take_copied() {
            ctx.copy_text(text);
        }
        let has_requests = self.window.is_free() && !self.outbox.requests.is_empty();
        if has_requests || self.pacer.has_backlog() || self.workspace().has_quit() {
            ctx.request_repaint();
        }
        let title = self.workspace().session().map_or("atlasbox".into(), |session| {
            let mark = if session.is_unsaved() { "*" } else { "" };
            format!("{}{mark} - atlasbox", file_name(session.document().path()))
        });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
