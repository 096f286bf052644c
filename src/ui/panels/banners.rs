//! The banner above the canvas: a notice, with a button that acts on it.

use crate::base::files::file_name;
use crate::base::language::{t, tr};
use crate::document::{Edit, EditKind};
use crate::session::{Action, Banner, FolderAction, LinkAction, SaveAction, Session};
use crate::ui::commands::{Command, Outbox, Request};
use crate::ui::look::theme;
use crate::ui::look::widgets::{excerpt, main_button};
use egui::{Frame, Label, Panel, Sides, Ui};

/// A banner's text, and its button's label if it has one.
fn wording(banner: &Banner, session: &Session) -> (String, Option<&'static str>) {
    let header = session.document().header();
    match (banner, &session.texture().state().failure) {
        (Banner::Notice(text), _) => (text.clone(), None),
        (Banner::Encoding(doubt), _) => (format!("{}.", doubt.brief()), Some(t("Encoding…"))),
        (Banner::ImagesetBeside(path), _) => {
            (tr!("{} already has boxes for this texture.", file_name(path)), Some(t("Open It")))
        }
        (Banner::NoTexture, _) if header.is_svg() => {
            (t("An SVG set has no preview. Its names and numbers can be edited.").into(), None)
        }
        (Banner::NoTexture, Some(failure)) => {
            (tr!("The texture can't be shown. {failure}", failure), Some(t("Locate…")))
        }
        (Banner::NoTexture, None) => {
            (tr!("The texture \"{}\" was not found.", header.imagefile), Some(t("Locate…")))
        }
        (Banner::LostTexture(error), _) => {
            (tr!("{}. The texture is shown as it last was.", error.brief()), Some(t("Locate…")))
        }
        (Banner::LinkFailed(error), _) => (format!("{}.", error.brief()), None),
        (Banner::OtherPages(number), _) => {
            (tr!("{n} linked picture has a change for another page." | "{n} linked pictures have changes for other pages." % *number), Some(t("Save and Sync All Pages")))
        }
        (Banner::PastedCut(from, _), _) => {
            (tr!("The game still looks for these images in {}.", file_name(from)), Some(t("Save and Move the References…")))
        }
        (Banner::Font, _) => (t("This is a font. CEGUI can use it as a pixmap font.").into(), Some(t("Make the Font…"))),
        (Banner::Turned(number), _) => {
            (tr!("{n} image is packed rotated, which CEGUI can't draw upright." | "{n} images are packed rotated, which CEGUI can't draw upright." % *number), Some(t("Repack…")))
        }
        (Banner::Misdrawn, _) => {
            (t("CEGUI can't draw premultiplied alpha or packed channels. A repack gives plain pixels.").into(), Some(t("Repack…")))
        }
        (Banner::Dropped(files), _) => {
            (tr!("Added {n} picture to the texture." | "Added {n} pictures to the texture." % files.len()), Some(t("Open in Tabs Instead")))
        }
        (Banner::RepaintHeld, _) => (
            t("Another program has saved the texture. Your unsaved pixels are shown: undo them to see its version.").into(),
            None,
        ),
        (Banner::OtherPath(path), _) => (
            tr!("This texture is \"{path}\", but the set still says \"{}\".", header.imagefile, path),
            Some(t("Use the New Path")),
        ),
    }
}

pub fn show(ui: &mut Ui, session: &Session, out: &mut Outbox) {
    let Some(banner) = session.notices().banner() else { return };
    let (text, action) = wording(banner, session);
    let fill = ui.visuals().panel_fill.lerp_to_gamma(theme::ATTENTION, 0.16);
    let (mut acts, mut dismisses) = (false, false);
    Panel::top("banner")
        .frame(Frame::side_top_panel(ui.style()).inner_margin(6.0).fill(fill))
        .show(ui, |ui| {
            let buttons = |ui: &mut Ui| {
                dismisses = ui.button(t("Dismiss")).clicked();
                acts = action.is_some_and(|label| ui.add(main_button(label)).clicked());
            };
            Sides::new().shrink_left().wrap().show(
                ui,
                |ui| ui.add(Label::new(excerpt(&text)).wrap()),
                buttons,
            );
        });
    match banner {
        _ if dismisses => out.act(Action::DismissBanner),
        _ if !acts => {}
        Banner::ImagesetBeside(path) => out.ask(Request::OpenInstead(path.clone())),
        Banner::NoTexture | Banner::LostTexture(_) => out.run(Command::LocateTexture),
        Banner::Encoding(_) => out.run(Command::ReopenWithEncoding),
        Banner::OtherPath(path) => {
            out.apply(Edit::of_header(EditKind::ChangeTexture, session.content(), |header| {
                header.imagefile.clone_from(path)
            }))
        }
        Banner::PastedCut(from, renames) => {
            out.act(Action::DismissBanner);
            out.act(SaveAction::SaveThen(
                FolderAction::AdoptReferences(from.clone(), renames.clone()).into(),
            ));
        }
        Banner::Font => out.run(Command::Font),
        Banner::Turned(_) | Banner::Misdrawn => out.run(Command::Repack),
        Banner::Dropped(files) => {
            out.run(Command::Undo);
            files.iter().for_each(|file| out.ask(Request::Open(file.clone())));
        }
        Banner::OtherPages(_) => out.act(LinkAction::SyncFiles),
        Banner::Notice(_) | Banner::RepaintHeld | Banner::LinkFailed(_) => {}
    }
}
