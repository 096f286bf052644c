//! Tabs, jobs and questions, with no window.

use crate::support::driver::Driver;
use crate::support::painting::Painting;
use crate::support::{Folder, imageset, rect, set_of, wait_until};
use atlasbox::Rect;
use atlasbox::document::edits::shape;
use atlasbox::session::{
    Answer, EditAction, Goal, ListAction, Question, ReviewAction, SaveAction, Sort,
};
use atlasbox::xml::Encoding;

const BOX: Rect = rect([10, 10, 30, 30]);
const ART: Rect = rect([14, 14, 20, 20]);

impl Driver {
    /// Each set has one loose box.
    fn with(files: &[&str]) -> Self {
        let mut driver = Self::start(Folder::new());
        Painting::of_blocks(100, 100, &[ART]).save(driver.folder.path("sheet.png"));
        for file in files {
            driver.workspace.open(driver.folder.write(file, imageset(&[("Icon", BOX)])));
        }
        driver.settle();
        driver
    }

    fn nudge(&mut self) {
        self.workspace.act(ListAction::SelectAll);
        self.workspace.act(EditAction::make(|now| {
            shape::shift(&now.content, &now.selected, [1, 0], now.room)
        }));
    }

    fn nudge_every_tab(&mut self) {
        for _ in 0..self.workspace.sessions().len() {
            self.workspace.step_through_tabs(1);
            self.nudge();
        }
    }

    fn start_trimming(&mut self) {
        self.workspace.act(ListAction::SelectAll);
        self.workspace.act(EditAction::make_from_pixels(|now, art, _| {
            shape::trim(&now.content, &now.selected, art, false)
        }));
    }

    /// The left edge of each tab's first box.
    fn lefts(&self) -> Vec<i32> {
        let sessions = self.workspace.sessions().iter();
        sessions.map(|session| session.content().images().next().unwrap().rect.x).collect()
    }

    fn left_on_disk(&self, file: &str) -> i32 {
        set_of(&self.folder.read(file)).images[0].rect.x
    }
}

#[test]
fn a_late_result_goes_to_its_own_tab() {
    let mut driver = Driver::with(&["a.imageset", "b.imageset"]);
    driver.start_trimming();
    driver.workspace.step_through_tabs(1);
    wait_until(|| {
        driver.frame();
        driver.workspace.sessions()[1].job().is_none()
    });
    assert_eq!(driver.lefts(), [BOX.x, ART.x]);
}

#[test]
fn a_result_for_an_earlier_revision_is_dropped_and_said_to_be() {
    let mut driver = Driver::with(&["a.imageset"]);
    driver.start_trimming();
    driver.nudge();
    driver.settle();
    assert_eq!(driver.lefts(), [BOX.x + 1]);
    assert!(driver.front().notices().message().unwrap().contains("changed meanwhile"));
}

#[test]
fn a_reload_loses_no_edit_that_came_while_it_ran_and_none_if_it_fails() {
    let mut driver = Driver::with(&["a.imageset"]);
    driver.workspace.request(Goal::Reload(driver.front().id()));
    driver.nudge();
    driver.settle();
    assert_eq!(driver.lefts(), [BOX.x + 1]);

    driver.folder.write("a.imageset", "<Imageset");
    driver.workspace.request(Goal::Reload(driver.front().id()));
    driver.answer(Answer::Yes);
    assert!(driver.is_told("a.imageset") && driver.lefts() == [BOX.x + 1]);
}

#[test]
fn a_reload_keeps_the_encoding_that_the_user_named() {
    let mut driver = Driver::with(&[]);
    let (text, gbk) = (imageset(&[("@", BOX)]), Encoding::from_label("gbk").unwrap());
    let (before, after) = text.split_once('@').unwrap();
    let bytes = [before.as_bytes(), b"\xC6\xBB\xB9\xFB", after.as_bytes()].concat();
    driver.workspace.open(driver.folder.write("a.imageset", bytes));
    driver.settle();
    driver.answer(Answer::Encoding(gbk));
    driver.workspace.request(Goal::Reload(driver.front().id()));
    driver.settle();
    assert!(driver.workspace.is_free() && driver.front().document().header().encoding() == gbk);
}

#[test]
fn quitting_stops_at_a_save_that_is_refused_with_that_tab_in_front() {
    let mut driver = Driver::with(&["a.imageset", "b.imageset", "c.imageset"]);
    driver.nudge_every_tab();
    driver.folder.write("b.imageset", imageset(&[("Theirs", ART)]));
    driver.workspace.request(Goal::Quit);
    driver.answer(Answer::Yes);
    assert!(matches!(driver.workspace.question(), Some(Question::Replace { was_ours: true, .. })));
    driver.answer(Answer::Cancel);
    assert!(driver.workspace.is_free() && driver.front().document().path().ends_with("b.imageset"));
    let files = ["a.imageset", "b.imageset", "c.imageset"];
    assert_eq!(files.map(|file| driver.left_on_disk(file)), [BOX.x + 1, ART.x, BOX.x]);

    driver.workspace.request(Goal::Quit);
    assert!(
        matches!(driver.workspace.question(), Some(Question::Unsaved { files, .. }) if files.len() == 2)
    );
    driver.answer(Answer::Yes);
    driver.answer(Answer::Yes);
    assert!(driver.workspace.has_quit());
    assert_eq!(files.map(|file| driver.left_on_disk(file)), [BOX.x + 1; 3]);
}

#[test]
fn an_edit_to_a_tab_that_is_being_saved_keeps_it_from_closing() {
    let mut driver = Driver::with(&["a.imageset"]);
    driver.nudge();
    driver.workspace.request(Goal::Close(driver.front().id()));
    driver.workspace.answer(Answer::Yes);
    driver.nudge();
    driver.settle();
    assert_eq!((driver.lefts(), driver.left_on_disk("a.imageset")), (vec![BOX.x + 2], BOX.x + 1));
}

#[test]
fn save_all_asks_where_a_new_set_goes() {
    let mut driver = Driver::with(&[]);
    driver.workspace.open(driver.folder.path("sheet.png"));
    driver.settle();
    driver.workspace.save_all();
    driver.answer_path("new");
    assert_eq!(driver.left_on_disk("new.imageset"), ART.x);
}

#[test]
fn nothing_is_saved_over_the_file_of_another_tab() {
    let mut driver = Driver::with(&["a.imageset", "b.imageset"]);
    driver.nudge();
    driver.workspace.act(SaveAction::SaveAs);
    driver.answer_path("a.imageset");
    assert!(driver.is_told("open in another tab") && driver.left_on_disk("a.imageset") == BOX.x);
}

#[test]
fn each_unsaved_tab_has_a_recovery_copy_until_it_is_saved_or_given_up() {
    let mut driver = Driver::with(&["a.imageset", "b.imageset", "c.imageset"]);
    driver.nudge_every_tab();
    driver.settle();
    wait_until(|| driver.copies() == 3);
    driver.workspace.act(SaveAction::Save);
    driver.settle();
    wait_until(|| driver.copies() == 2);
    driver.workspace.request(Goal::Close(driver.workspace.sessions()[0].id()));
    driver.answer(Answer::Other);
    wait_until(|| driver.copies() == 1);
    driver.workspace.request(Goal::Quit);
    driver.answer(Answer::Other);
    wait_until(|| driver.copies() == 0);
}

#[test]
fn a_repaint_is_reviewed_in_every_tab_on_that_texture_and_is_not_closed_unasked() {
    let mut driver = Driver::with(&["a.imageset", "b.imageset"]);
    Painting::of_blocks(100, 100, &[Rect { x: ART.x + 50, ..ART }])
        .save(driver.folder.path("sheet.png"));
    wait_until(|| {
        driver.frame();
        driver.workspace.sessions().iter().all(|session| session.review().is_some())
    });
    let front = driver.front().id();
    for goal in [Goal::Close(front), Goal::Reload(front), Goal::Quit] {
        driver.workspace.request(goal);
        assert!(matches!(driver.workspace.question(), Some(Question::Unreviewed { .. })));
        driver.answer(Answer::Cancel);
    }
    for action in [ReviewAction::Accept, ReviewAction::Dismiss] {
        driver.workspace.step_through_tabs(1);
        driver.settle();
        driver.workspace.act(action);
        assert!(driver.front().review().is_none());
    }
    assert_eq!(driver.lefts(), [BOX.x + 50, BOX.x]);
}

#[test]
fn a_large_set_is_edited_and_sorted_on_other_threads() {
    let names: Vec<_> = (0..12_000).rev().map(|number| format!("icon_{number}")).collect();
    let mut driver = Driver::with(&[]);
    let text = imageset(&Vec::from_iter(names.iter().map(|name| (name.as_str(), BOX))));
    driver.workspace.open(driver.folder.write("large.imageset", text));
    driver.settle();
    let first_row = |driver: &Driver| driver.front().list().images()[0].index();
    driver.workspace.prefs_mut().sort = Sort::Name;
    driver.workspace.refresh();
    assert_eq!(first_row(&driver), 0);
    driver.nudge();
    assert_eq!(driver.lefts(), [BOX.x]);
    driver.settle();
    assert_eq!((driver.lefts(), first_row(&driver)), (vec![BOX.x + 1], 11_999));
}
