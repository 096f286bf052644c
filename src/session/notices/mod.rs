//! What a session has to say to the user: questions, banners and the status line's message.

mod banner;
mod question;

pub use banner::Banner;
pub use question::{Answer, Goal, Purpose, Question};

use super::effect::{Effect, OnAnswer};
use crate::base::FileError;
use crate::base::files::same_file;
use crate::base::language::{t, tr};
use std::collections::VecDeque;
use std::path::PathBuf;

pub struct Notices {
    questions: VecDeque<(Question, OnAnswer)>,
    /// Only the first is shown.
    banners: VecDeque<Banner>,
    message: Option<String>,
}

impl Notices {
    pub fn new(banners: Vec<Banner>, message: Option<String>) -> Self {
        Self { questions: VecDeque::new(), banners: banners.into(), message }
    }

    pub fn question(&self) -> Option<&Question> {
        self.questions.front().map(|(question, _)| question)
    }

    pub fn banner(&self) -> Option<&Banner> {
        self.banners.front()
    }

    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    pub fn set_message(&mut self, message: Option<String>) {
        self.message = message;
    }

    pub fn show_banner(&mut self, banner: Banner) {
        self.banners.push_front(banner);
    }

    pub fn dismiss_banner(&mut self) {
        self.banners.pop_front();
    }

    pub fn hide_banners(&mut self, is_outdated: impl Fn(&Banner) -> bool) {
        self.banners.retain(|banner| !is_outdated(banner));
    }

    pub fn ask(&mut self, question: Question, then: OnAnswer) {
        self.questions.push_back((question, then));
    }

    pub fn drop_questions(&mut self) {
        self.questions.clear();
    }

    /// Answers the first question. A path to write must not be among the files `open` in other tabs.
    pub fn answer(&mut self, mut answer: Answer, open: &[PathBuf]) -> Effect {
        let Some((question, then)) = self.questions.pop_front() else { return Effect::None };
        if let Question::Path { purpose, .. } = question
            && let Some(extension) = purpose.extension_to_write()
            && let Answer::Paths { paths, may_replace } = &mut answer
            && let Some(path) = paths.last_mut()
        {
            if path.extension().is_none() && !extension.is_empty() {
                // The system's dialog has asked about the name as it was typed.
                (*path, *may_replace) = (path.with_extension(extension), false);
            }
            if open.iter().any(|other| same_file(other, path)) {
                let cause = t("it is open in another tab; close that, or choose another name");
                return not_saved(&FileError::new(path, cause));
            }
        }
        then(answer)
    }
}

/// The dialog for a file that could not be written.
pub fn not_saved(cause: &FileError) -> Effect {
    Effect::alert(t("The file was not saved"), tr!("{cause}\n\nYour work is still open.", cause))
}
