//! Sessions with no window. A job ends only when a test lets the workspace tend to it.

use crate::support::painting::Painting;
use crate::support::{Folder, imageset, rect, set_of, wait_until};
use atlasbox::Rect;
use atlasbox::document::edits::shape;
use atlasbox::session::{Action, Answer, Goal, Purpose, Question, Session, Sort, Workspace};
use atlasbox::xml::Encoding;
use std::task::Waker;

const BOX: Rect = rect([10, 10, 30, 30]);
const ART: Rect = rect([14, 14, 20, 20]);

struct Desk {
    workspace: Workspace,
    folder: Folder,
}

impl Desk {
    fn start(folder: Folder) -> Self {
        let workspace = Workspace::new(Some(folder.path("home")), Waker::noop().clone());
        let mut desk = Self { workspace, folder };
        desk.settle();
        desk
    }

    /// Each set has one loose box.
    fn with(files: &[&str]) -> Self {
        let mut desk = Self::start(Folder::new());
        Painting::of_blocks(100, 100, &[ART]).save(desk.folder.path("sheet.png"));
        for file in files {
            desk.workspace.open(desk.folder.write(file, imageset(&[("Icon", BOX)])));
        }
        desk.settle();
        desk
    }

    fn frame(&mut self) {
        self.workspace.tend();
        self.workspace.follow_textures();
        self.workspace.refresh();
    }

    fn settle(&mut self) {
        wait_until(|| {
            self.frame();
            !self.workspace.is_busy()
        });
    }

    fn answer(&mut self, answer: Answer) {
        self.workspace.answer(answer);
        self.settle();
    }

    fn answer_path(&mut self, file: &str) {
        self.answer(Answer::Paths { paths: vec![self.folder.path(file)], may_replace: true });
    }

    fn nudge(&mut self) {
        self.workspace.act(Action::SelectListed);
        self.workspace
            .act(Action::edit(|now| shape::shift(&now.content, &now.selected, [1, 0], now.room)));
    }

    fn nudge_every_tab(&mut self) {
        for _ in 0..self.workspace.sessions().len() {
            self.workspace.step_through_tabs(1);
            self.nudge();
        }
    }

    fn start_trimming(&mut self) {
        self.workspace.act(Action::SelectListed);
        self.workspace.act(Action::edit_on_art(|now, art, _| {
            shape::trim(&now.content, &now.selected, art, false)
        }));
    }

    fn front(&self) -> &Session {
        self.workspace.session().unwrap()
    }

    /// The left edge of each tab's first box.
    fn lefts(&self) -> Vec<i32> {
        let sessions = self.workspace.sessions().iter();
        sessions.map(|session| session.content().images().next().unwrap().rect.x).collect()
    }

    fn left_on_disk(&self, file: &str) -> i32 {
        set_of(&self.folder.read(file)).images[0].rect.x
    }

    fn is_told(&self, words: &str) -> bool {
        matches!(self.workspace.question(), Some(Question::Message { text, .. }) if text.contains(words))
    }

    fn copies(&self) -> usize {
        let files = self.folder.path("home/recovery").read_dir().into_iter().flatten().flatten();
        files.filter(|file| file.path().extension().is_some_and(|it| it == "json")).count()
    }
}

#[test]
fn a_late_result_goes_to_its_own_tab() {
    let mut desk = Desk::with(&["a.imageset", "b.imageset"]);
    desk.start_trimming();
    desk.workspace.step_through_tabs(1);
    wait_until(|| {
        desk.frame();
        !desk.workspace.sessions()[1].has_jobs()
    });
    assert_eq!(desk.lefts(), [BOX.x, ART.x]);
}

#[test]
fn a_result_for_an_earlier_revision_is_dropped_and_said_to_be() {
    let mut desk = Desk::with(&["a.imageset"]);
    desk.start_trimming();
    desk.nudge();
    desk.settle();
    assert_eq!(desk.lefts(), [BOX.x + 1]);
    assert!(desk.front().message().unwrap().contains("changed meanwhile"));
}

#[test]
fn a_reload_loses_no_edit_that_came_while_it_ran_and_none_if_it_fails() {
    let mut desk = Desk::with(&["a.imageset"]);
    desk.workspace.reload();
    desk.nudge();
    desk.settle();
    assert_eq!(desk.lefts(), [BOX.x + 1]);

    desk.folder.write("a.imageset", "<Imageset");
    desk.workspace.reload();
    desk.answer(Answer::Yes);
    assert!(desk.is_told("a.imageset") && desk.lefts() == [BOX.x + 1]);
}

#[test]
fn a_reload_keeps_the_encoding_that_the_user_named() {
    let mut desk = Desk::with(&[]);
    let (text, gbk) = (imageset(&[("@", BOX)]), Encoding::from_label("gbk").unwrap());
    let (before, after) = text.split_once('@').unwrap();
    let bytes = [before.as_bytes(), b"\xC6\xBB\xB9\xFB", after.as_bytes()].concat();
    desk.workspace.open(desk.folder.write("a.imageset", bytes));
    desk.settle();
    desk.answer(Answer::Encoding(gbk));
    desk.workspace.reload();
    desk.settle();
    assert!(desk.workspace.is_free() && desk.front().document().header().encoding() == gbk);
}

#[test]
fn quitting_stops_at_a_save_that_is_refused_with_that_tab_in_front() {
    let mut desk = Desk::with(&["a.imageset", "b.imageset", "c.imageset"]);
    desk.nudge_every_tab();
    desk.folder.write("b.imageset", imageset(&[("Theirs", ART)]));
    desk.workspace.aim_for(Goal::Quit);
    desk.answer(Answer::Yes);
    assert!(matches!(desk.workspace.question(), Some(Question::Replace { was_ours: true, .. })));
    desk.answer(Answer::Cancel);
    assert!(desk.workspace.is_free() && desk.front().document().path().ends_with("b.imageset"));
    let files = ["a.imageset", "b.imageset", "c.imageset"];
    assert_eq!(files.map(|file| desk.left_on_disk(file)), [BOX.x + 1, ART.x, BOX.x]);

    desk.workspace.aim_for(Goal::Quit);
    assert!(
        matches!(desk.workspace.question(), Some(Question::Unsaved { files, .. }) if files.len() == 2)
    );
    desk.answer(Answer::Yes);
    desk.answer(Answer::Yes);
    assert!(desk.workspace.has_quit());
    assert_eq!(files.map(|file| desk.left_on_disk(file)), [BOX.x + 1; 3]);
}

#[test]
fn an_edit_to_a_tab_that_is_being_saved_keeps_it_from_closing() {
    let mut desk = Desk::with(&["a.imageset"]);
    desk.nudge();
    desk.workspace.aim_for(Goal::Close(desk.front().id()));
    desk.workspace.answer(Answer::Yes);
    desk.nudge();
    desk.settle();
    assert_eq!((desk.lefts(), desk.left_on_disk("a.imageset")), (vec![BOX.x + 2], BOX.x + 1));
}

#[test]
fn save_all_asks_where_a_new_set_goes() {
    let mut desk = Desk::with(&[]);
    desk.workspace.open(desk.folder.path("sheet.png"));
    desk.settle();
    desk.workspace.save_all();
    desk.answer_path("new");
    assert_eq!(desk.left_on_disk("new.imageset"), ART.x);
}

#[test]
fn nothing_is_saved_over_the_file_of_another_tab() {
    let mut desk = Desk::with(&["a.imageset", "b.imageset"]);
    desk.nudge();
    desk.workspace.act(Action::AskForPath(Purpose::Save));
    desk.answer_path("a.imageset");
    assert!(desk.is_told("open in another tab") && desk.left_on_disk("a.imageset") == BOX.x);
}

#[test]
fn each_unsaved_tab_has_a_recovery_copy_until_it_is_saved_or_given_up() {
    let mut desk = Desk::with(&["a.imageset", "b.imageset", "c.imageset"]);
    desk.nudge_every_tab();
    desk.settle();
    wait_until(|| desk.copies() == 3);
    desk.workspace.act(Action::Save);
    desk.settle();
    wait_until(|| desk.copies() == 2);
    desk.workspace.aim_for(Goal::Close(desk.workspace.sessions()[0].id()));
    desk.answer(Answer::Other);
    wait_until(|| desk.copies() == 1);
    desk.workspace.aim_for(Goal::Quit);
    desk.answer(Answer::Other);
    wait_until(|| desk.copies() == 0);
}

#[test]
fn a_repaint_is_reviewed_in_every_tab_on_that_texture() {
    let mut desk = Desk::with(&["a.imageset", "b.imageset"]);
    Painting::of_blocks(100, 100, &[Rect { x: ART.x + 50, ..ART }])
        .save(desk.folder.path("sheet.png"));
    wait_until(|| {
        desk.frame();
        desk.workspace.sessions().iter().all(|session| session.review().is_some())
    });
    for action in [Action::AcceptReview, Action::DismissReview] {
        desk.workspace.step_through_tabs(1);
        desk.settle();
        desk.workspace.act(action);
        assert!(desk.front().review().is_none());
    }
    assert_eq!(desk.lefts(), [BOX.x + 50, BOX.x]);
}

#[test]
fn a_large_set_is_edited_and_sorted_on_other_threads() {
    let names: Vec<_> = (0..12_000).rev().map(|number| format!("icon_{number}")).collect();
    let mut desk = Desk::with(&[]);
    let text = imageset(&Vec::from_iter(names.iter().map(|name| (name.as_str(), BOX))));
    desk.workspace.open(desk.folder.write("large.imageset", text));
    desk.settle();
    let first_row = |desk: &Desk| desk.front().listing().rows()[0].index();
    desk.workspace.prefs_mut().sort = Sort::Name;
    desk.workspace.refresh();
    assert_eq!(first_row(&desk), 0);
    desk.nudge();
    assert_eq!(desk.lefts(), [BOX.x]);
    desk.settle();
    assert_eq!((desk.lefts(), first_row(&desk)), (vec![BOX.x + 1], 11_999));
}
