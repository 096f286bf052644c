//! Which language the window speaks.

use crate::base::language::{ENGLISH, Language, t, tr};
use crate::session::Workspace;
use egui::{FontId, Panel, Sides, Ui};

pub struct Speech {
    system: &'static Language,
    /// The last one that the fonts were asked about.
    checked: &'static Language,
    /// That one can't be shown, and the user has not dismissed this.
    lacks_font: bool,
}

impl Speech {
    /// It comes before anything makes a message, and so has to trust that there is a font.
    pub fn new(system_tag: Option<&str>, workspace: &Workspace) -> Self {
        let system = system_tag.map_or(&ENGLISH, Language::nearest);
        let speech = Self { system, checked: &ENGLISH, lacks_font: false };
        speech.wanted(workspace).make_current();
        speech
    }

    fn wanted(&self, workspace: &Workspace) -> &'static Language {
        workspace.prefs().language.as_deref().map_or(self.system, Language::nearest)
    }

    /// Within a frame, since only then can the fonts be asked.
    pub fn follow(&mut self, ui: &Ui, workspace: &mut Workspace) {
        let wanted = self.wanted(workspace);
        if std::mem::replace(&mut self.checked, wanted) == wanted {
            return;
        }
        self.lacks_font =
            !ui.fonts_mut(|fonts| fonts.has_glyphs(&FontId::default(), wanted.name()));
        let spoken = if self.lacks_font { &ENGLISH } else { wanted };
        if spoken != Language::current() {
            spoken.make_current();
            workspace.follow_language();
        }
    }

    pub fn explain(&mut self, ui: &mut Ui) {
        if self.lacks_font {
            let tag = self.checked.tag;
            let text = tr!(
                "The window stays in English, since no installed font has the characters for {tag}. Install one, and start atlasbox again.",
                tag
            );
            Panel::top("no font").show(ui, |ui| {
                let dismiss = |ui: &mut Ui| self.lacks_font = !ui.button(t("Dismiss")).clicked();
                Sides::new().shrink_left().wrap().show(ui, |ui| ui.label(text), dismiss);
            });
        }
    }
}
