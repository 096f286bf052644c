//! Things to know that need no answer now, in a strip above the canvas.

use crate::base::FileError;
use crate::base::files::file_name;
use crate::document::Edit;
use crate::ui::command::Command;
use crate::ui::editor::{Request, Shared};
use crate::ui::widgets::{excerpt, main_button};
use crate::ui::workspace::Workspace;
use egui::{Frame, Label, Panel, Sides, Ui};
use std::path::PathBuf;

#[derive(Clone)]
pub enum Banner {
    Notice(String),
    /// Why the encoding may be the wrong one.
    Encoding(FileError),
    ImagesetBeside(PathBuf),
    NoTexture,
    /// Why the file of the texture on show can no longer be read.
    LostTexture(FileError),
    /// What `imagefile` would have to say to lead to the texture that the user located.
    OtherPath(String),
}

impl Banner {
    pub fn is_about_texture(&self) -> bool {
        matches!(self, Self::NoTexture | Self::LostTexture(_) | Self::OtherPath(_))
    }

    /// Its text, and its button if it has one.
    fn wording(&self, work: &Workspace) -> (String, Option<&'static str>) {
        let header = work.document.header();
        match (self, &work.texture_state.failure) {
            (Self::Notice(text), _) => (text.clone(), None),
            (Self::Encoding(doubt), _) => (format!("{}.", doubt.brief()), Some("Encoding…")),
            (Self::ImagesetBeside(path), _) => (
                format!("{} already has boxes for this texture.", file_name(path)),
                Some("Open It"),
            ),
            (Self::NoTexture, _) if header.is_svg() => {
                ("An SVG set has no preview. Its names and numbers can be edited.".into(), None)
            }
            (Self::NoTexture, Some(failure)) => {
                (format!("The texture can't be shown. {failure}"), Some("Locate…"))
            }
            (Self::NoTexture, None) => {
                (format!("The texture \"{}\" was not found.", header.imagefile), Some("Locate…"))
            }
            (Self::LostTexture(error), _) => (
                format!("{}. The texture is shown as it last was.", error.brief()),
                Some("Locate…"),
            ),
            (Self::OtherPath(path), _) => (
                format!(
                    "This texture is \"{path}\", but the set still says \"{}\".",
                    header.imagefile
                ),
                Some("Use the New Path"),
            ),
        }
    }
}

pub fn show(ui: &mut Ui, work: &mut Workspace, shared: &mut Shared) {
    let Some(banner) = work.banners.first().cloned() else { return };
    let (text, action) = banner.wording(work);
    let fill = ui.visuals().panel_fill.lerp_to_gamma(crate::ui::theme::ATTENTION, 0.16);
    let (mut acts, mut dismisses) = (false, false);
    Panel::top("banner")
        .frame(Frame::side_top_panel(ui.style()).inner_margin(6.0).fill(fill))
        .show(ui, |ui| {
            let buttons = |ui: &mut Ui| {
                dismisses = ui.button("Dismiss").clicked();
                acts = action.is_some_and(|label| ui.add(main_button(label)).clicked());
            };
            Sides::new().shrink_left().wrap().show(
                ui,
                |ui| ui.add(Label::new(excerpt(&text)).wrap()),
                buttons,
            );
        });
    match banner {
        _ if dismisses => _ = work.banners.remove(0),
        Banner::ImagesetBeside(path) if acts => shared.ask(Request::Open(path)),
        Banner::NoTexture | Banner::LostTexture(_) if acts => shared.run(Command::LocateTexture),
        Banner::Encoding(_) if acts => shared.run(Command::ReopenWithEncoding),
        Banner::OtherPath(path) if acts => {
            work.apply(Edit::of_header("Change the Texture", work.document.content(), |header| {
                header.imagefile = path
            }));
        }
        _ => {}
    }
}
