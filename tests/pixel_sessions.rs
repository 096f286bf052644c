//! Unsaved pixels among tabs, paint programs, saves and crashes.

use crate::support::driver::Driver;
use crate::support::painting::Painting;
use crate::support::{Folder, imageset, rect, wait_until};
use atlasbox::document::Obstacle;
use atlasbox::session::{
    Action, Answer, Banner, ClipboardAction, EditAction, Export, ExportAction, ListAction,
    PictureAction, PreviewAction, Purpose, Question, SaveAction, TextureAction,
};
use atlasbox::{Rect, Texture};

const OLD: Rect = rect([30, 30, 20, 20]);

/// With `a.imageset` open, and `New.png` to add.
fn start() -> Driver {
    let mut driver = Driver::start(Folder::new());
    let mut sheet = Painting::of_blocks(64, 64, &[]);
    sheet.picture(OLD, 1);
    sheet.save(driver.folder.path("sheet.png"));
    driver.folder.write("a.imageset", imageset(&[("Old", OLD)]));
    driver.folder.noise("New.png", [9, 7], 2);
    driver.open("a.imageset");
    driver
}

impl Driver {
    fn drop_file(&mut self, file: &str) {
        self.act(PictureAction::Drop(vec![self.folder.path(file)]));
    }

    fn shows(&self, name: &str) -> Texture {
        let image = self.front().content().images().find(|it| &*it.name == name).unwrap();
        self.front().art().unwrap().texture.cropped(image.rect).unwrap()
    }

    fn repack(&mut self) {
        self.act(PreviewAction::Repack);
        self.act(PreviewAction::Apply);
    }

    fn watch_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        wait_until(|| {
            self.frame();
            is_done(self)
        });
    }

    fn obstacle(&self) -> &Obstacle {
        let Some(Question::Texture { obstacle, .. }) = self.workspace.question() else { panic!() };
        obstacle
    }

    fn crash(self) -> Self {
        let Self { workspace, folder } = self;
        drop(workspace);
        let mut driver = Self::start(folder);
        driver.answer(Answer::Yes);
        driver
    }
}

#[test]
fn our_own_save_is_no_repaint_in_any_tab_and_can_be_undone() {
    let mut driver = start();
    let before = driver.folder.picture("sheet.png");
    driver.folder.write("b.imageset", imageset(&[("Theirs", OLD)]));
    driver.open("b.imageset");
    driver.drop_file("New.png");
    driver.act(SaveAction::Save);
    assert_eq!(driver.folder.pixels_of("b.imageset", "New"), driver.folder.picture("New.png"));
    driver.watch_until(|it| *it.workspace.sessions()[0].art().unwrap().texture != before);
    assert!(driver.workspace.sessions().iter().all(|it| it.review().is_none() && !it.is_unsaved()));
    driver.act(EditAction::Undo);
    driver.act(SaveAction::Save);
    assert_eq!(driver.folder.picture("sheet.png"), before);
}

#[test]
fn a_repack_leaves_the_texture_to_the_other_set_that_uses_it() {
    let mut driver = start();
    driver.folder.write("b.imageset", imageset(&[("Theirs", OLD)]));
    let before = driver.folder.bytes("sheet.png");
    driver.repack();
    driver.act(SaveAction::Save);
    assert!(matches!(driver.obstacle(), Obstacle::Shared(names) if names == "b.imageset"));
    driver.answer(Answer::Yes);
    assert_eq!(driver.folder.bytes("sheet.png"), before);
    assert_eq!(driver.folder.set("a.imageset").header.imagefile, "sheet-2.png");
    assert_eq!(
        driver.folder.pixels_of("a.imageset", "Old"),
        driver.folder.pixels_of("b.imageset", "Theirs")
    );
    assert!(!driver.front().is_unsaved() && driver.front().review().is_none());
}

#[test]
fn a_paint_programs_save_and_unsaved_pixels_both_survive() {
    let mut driver = start();
    driver.drop_file("New.png");
    let theirs = driver.folder.noise("sheet.png", [64, 64], 9);
    driver.watch_until(|it| matches!(it.front().notices().banner(), Some(Banner::RepaintHeld)));
    assert_eq!(driver.shows("New"), driver.folder.picture("New.png"));
    driver.act(SaveAction::Save);
    assert_eq!(driver.obstacle(), &Obstacle::Changed);
    driver.answer(Answer::Cancel);
    driver.act(EditAction::Undo);
    driver.watch_until(|it| *it.front().art().unwrap().texture == theirs);
    assert_eq!(driver.front().document().to_redo(), None, "that step was for the old texture");
}

#[test]
fn copied_images_bring_their_pixels_unless_the_texture_has_them() {
    let mut driver = start();
    let old = driver.shows("Old");
    driver.act(ListAction::SelectAll);
    driver.act(ClipboardAction::Copy);
    let text = driver.workspace.take_copied().unwrap();
    driver.act(driver.workspace.paste_action(text.clone()));
    assert!(driver.front().content().images().all(|it| it.rect == OLD));
    driver.open("New.png");
    driver.act(driver.workspace.paste_action(text.replace('\n', "\r\n")));
    assert_eq!(driver.shows("Old"), old);
    driver.act(driver.workspace.paste_action(text.replace("Old", "Typed")));
    assert_eq!(driver.front().content().images().last().unwrap().rect, OLD);
}

#[test]
fn a_taken_name_and_shared_pixels_are_asked_about() {
    let mut driver = start();
    driver.act(ClipboardAction::PasteText(imageset(&[("Part", rect([31, 31, 2, 2]))])));
    let (part, new) = (driver.shows("Part"), driver.folder.noise("Old.png", [5, 5], 3));
    driver.drop_file("Old.png");
    driver.answer(Answer::Other);
    assert_eq!(driver.shows("Old_2"), new);
    driver.drop_file("Old.png");
    driver.answer(Answer::Yes);
    assert!(matches!(driver.workspace.question(), Some(Question::SharedPixels { .. })));
    driver.answer(Answer::Yes);
    assert_eq!([driver.shows("Old"), driver.shows("Part")], [new, part]);
}

#[test]
fn nothing_may_refer_to_a_texture_file_that_lacks_the_pixels() {
    let mut driver = start();
    driver.repack();
    let export = ExportAction::Set(Export::Atlas(atlasbox::formats::ALL[0]));
    for action in [Action::from(TextureAction::Locate), export.into()] {
        driver.act(action);
        assert!(
            driver.workspace.question().is_none()
                && driver.front().notices().message().unwrap().contains("Save")
        );
    }
}

#[test]
fn unsaved_pixels_are_recovered_and_leave_nothing_behind() {
    let mut driver = start();
    driver.drop_file("New.png");
    driver.repack();
    let mut driver = driver.crash();
    driver.act(SaveAction::Save);
    assert_eq!(driver.folder.pixels_of("a.imageset", "New"), driver.folder.picture("New.png"));
    wait_until(|| driver.folder.list("home/recovery").is_empty());
}

#[test]
fn a_new_set_from_pictures_outlives_a_crash_and_overwrites_no_picture() {
    let mut driver = start();
    let new = driver.folder.picture("New.png");
    driver.workspace.ask_what_to_open(Purpose::NewFromPictures);
    driver.answer_path("New.png");
    driver.act(PreviewAction::Apply);
    assert_eq!(driver.front().problems(), (0, 0));
    let mut driver = driver.crash();
    driver.act(SaveAction::Save);
    driver.answer_path("sheet.imageset");
    assert_eq!(driver.folder.set("sheet.imageset").header.imagefile, "sheet-2.png");
    assert_eq!(driver.folder.pixels_of("sheet.imageset", "New"), new);
}

#[test]
fn version_3_of_the_recovery_file_opens_with_its_pixels() {
    let folder = Folder::new();
    let pixels = folder.noise("home/recovery/1-1.00000000000000ff.png", [4, 4], 1);
    let stored = serde_json::json!({
        "version": 3, "path": folder.path("a.imageset"), "stamps": null, "encoding": "UTF-8",
        "imageset": imageset(&[("All", rect([0, 0, 4, 4]))]), "oriented": null,
        "pixels": {"print": 255, "on_disk": null}, "source": null,
    });
    folder.write("home/recovery/1-1.json", stored.to_string());
    let mut driver = Driver::start(folder);
    driver.answer(Answer::Yes);
    assert_eq!(driver.shows("All"), pixels);
}

#[test]
fn each_page_of_an_atlas_is_a_new_set_that_cannot_replace_it() {
    let mut driver = start();
    let text = "sheet.png\nsize:64,64\nOld\nbounds:30,30,20,10\nrotate:90\n\nNew.png\nsize:9,7\nNew\nbounds:0,0,9,7\n";
    driver.folder.write("game.atlas", text);
    driver.open("game.atlas");
    driver.open("game.atlas");
    assert_eq!(driver.workspace.sessions().len(), 3);
    assert!(
        driver.front().is_unsaved()
            && matches!(driver.front().notices().banner(), Some(Banner::Turned(1)))
    );
    driver.repack();
    assert_eq!(driver.shows("Old").width(), 20);
    driver.act(SaveAction::Save);
    driver.answer_path("game.atlas");
    assert!(driver.is_told("game.atlas") && driver.front().is_unsaved());
    assert_eq!(driver.folder.read("game.atlas"), text);
}
