//! Choosing the window's language, with English as the fallback when no font has its glyphs.

use crate::base::language::{ENGLISH, Language, t, tr};
use crate::session::Workspace;
use egui::{FontId, Panel, Sides, Ui};

pub struct Localization {
    system: &'static Language,
    /// The last one that the fonts were asked about.
    checked: &'static Language,
    /// That one can't be shown, and the user has not dismissed this.
    lacks_font: bool,
}

impl Localization {
    /// Sets the language before any message is made. The fonts can't be checked yet.
    pub fn new(system_tag: Option<&str>, workspace: &Workspace) -> Self {
        let system = system_tag.map_or(&ENGLISH, Language::nearest);
        let localization = Self { system, checked: &ENGLISH, lacks_font: false };
        localization.wanted(workspace).make_current();
        localization
    }

    fn wanted(&self, workspace: &Workspace) -> &'static Language {
        workspace.prefs().language.as_deref().map_or(self.system, Language::nearest)
    }

    /// Applies a change of language. Call it within a frame, since only then can the fonts be checked.
    pub fn update(&mut self, ui: &Ui, workspace: &mut Workspace) {
        let wanted = self.wanted(workspace);
        if std::mem::replace(&mut self.checked, wanted) == wanted {
            return;
        }
        self.lacks_font =
            !ui.fonts_mut(|fonts| fonts.has_glyphs(&FontId::default(), wanted.name()));
        let shown = if self.lacks_font { &ENGLISH } else { wanted };
        if shown != Language::current() {
            shown.make_current();
            workspace.follow_language();
        }
    }

    pub fn show_missing_font(&mut self, ui: &mut Ui) {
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
