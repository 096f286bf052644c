//! A workspace with no window. A job ends only when a test polls the workspace.

use super::{Folder, wait_until};
use atlasbox::session::{Action, Answer, Question, Session, Workspace};
use std::task::Waker;

pub struct Driver {
    pub workspace: Workspace,
    pub folder: Folder,
}

impl Driver {
    pub fn start(folder: Folder) -> Self {
        let workspace = Workspace::new(Some(folder.path("home")), Waker::noop().clone());
        let mut driver = Self { workspace, folder };
        driver.settle();
        driver
    }

    pub fn frame(&mut self) {
        self.workspace.poll();
        self.workspace.follow_textures();
        self.workspace.refresh();
    }

    pub fn settle(&mut self) {
        wait_until(|| {
            self.frame();
            !self.workspace.is_busy()
        });
    }

    pub fn answer(&mut self, answer: Answer) {
        self.workspace.answer(answer);
        self.settle();
    }

    pub fn answer_path(&mut self, file: &str) {
        self.answer(Answer::Paths { paths: vec![self.folder.path(file)], may_replace: true });
    }

    pub fn front(&self) -> &Session {
        self.workspace.session().unwrap()
    }

    pub fn is_told(&self, words: &str) -> bool {
        matches!(self.workspace.question(), Some(Question::Message { text, .. }) if text.contains(words))
    }

    pub fn copies(&self) -> usize {
        let files = self.folder.path("home/recovery").read_dir().into_iter().flatten().flatten();
        files.filter(|file| file.path().extension().is_some_and(|it| it == "json")).count()
    }

    pub fn open(&mut self, file: &str) {
        self.workspace.open(self.folder.path(file));
        self.settle();
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        self.workspace.act(action);
        self.settle();
    }
}
