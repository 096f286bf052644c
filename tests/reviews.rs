//! Reviewing what became of the art, with no window.

use crate::support::driver::Driver;
use crate::support::game::{SET, game};
use crate::support::painting::{CLEAR, Painting};
use crate::support::{Folder, imageset, rect, wait_until};
use atlasbox::Rect;
use atlasbox::document::follow::Kind;
use atlasbox::session::{
    Answer, EditAction, Field, ListAction, Lock, NamingAction, Question, ReviewAction,
};
use image::imageops::{Triangle, resize};

const BOXES: [Rect; 2] = [rect([10, 10, 20, 20]), rect([50, 10, 30, 24])];

fn sheet(down: i32) -> Painting {
    let mut sheet = Painting::new(100, 80, CLEAR);
    (1..)
        .zip(BOXES)
        .for_each(|(seed, place)| sheet.icon(Rect { y: place.y + down, ..place }, seed));
    sheet
}

fn opened() -> Driver {
    let mut driver = Driver::start(Folder::new());
    sheet(0).save(driver.folder.path("sheet.png"));
    Painting(resize(&sheet(0).0, 200, 160, Triangle)).save(driver.folder.path("large.png"));
    driver.folder.write("a.imageset", imageset(&[("A", BOXES[0]), ("B", BOXES[1])]));
    driver.open("a.imageset");
    driver
}

fn repaint(driver: &mut Driver, painting: &Painting, file: &str) {
    painting.save(driver.folder.path(file));
    wait_until(|| {
        driver.frame();
        driver.front().review().is_some()
    });
    driver.settle();
}

fn point_at(driver: &mut Driver, file: &str) {
    driver.act(NamingAction::Type(Field::Imagefile, file.into()));
    driver.act(NamingAction::Confirm);
}

fn rects(driver: &Driver) -> Vec<Rect> {
    driver.front().content().images().map(|image| image.rect).collect()
}

fn listed(driver: &Driver) -> Vec<(Kind, bool)> {
    let items = driver.front().review().into_iter().flat_map(|review| &review.items);
    items.map(|item| (item.change.kind, item.is_wanted)).collect()
}

#[test]
fn a_locked_box_keeps_the_review_open_until_it_is_released() {
    let mut driver = opened();
    driver.act(ListAction::SelectFirst);
    driver.act(EditAction::ToggleLock(Lock::Locked));
    repaint(&mut driver, &sheet(40), "sheet.png");
    driver.act(ReviewAction::Accept);
    assert!(driver.front().notices().message().unwrap().starts_with("A is locked"));
    assert_eq!((rects(&driver), listed(&driver)), (BOXES.into(), vec![(Kind::Moved, true); 2]));
    driver.act(EditAction::ReleaseAll);
    driver.act(ReviewAction::Accept);
    assert_eq!(driver.front().notices().message(), Some("Accepted 2 changes."));
    assert_eq!(rects(&driver), BOXES.map(|it| Rect { y: it.y + 40, ..it }));
    assert!(driver.front().review().is_none());
}

#[test]
fn declining_to_delete_an_image_in_use_keeps_the_review() {
    let mut driver = Driver::start(game());
    driver.open(SET);
    repaint(&mut driver, &Painting::of_blocks(240, 200, &[]), "data/imagesets/sheet.png");
    driver.act(ReviewAction::Tick(None, true));
    for (answer, images, changes) in [(Answer::Cancel, 5, 5), (Answer::Yes, 0, 0)] {
        driver.act(ReviewAction::Accept);
        assert!(matches!(driver.workspace.question(), Some(Question::InUse { .. })));
        driver.answer(answer);
        assert_eq!((rects(&driver).len(), listed(&driver).len()), (images, changes));
        let is_accepted =
            driver.front().notices().message().is_some_and(|it| it.starts_with("Accepted"));
        assert_eq!(is_accepted, changes == 0);
    }
}

#[test]
fn ticks_outlast_a_change_of_language_and_another_search() {
    let mut driver = opened();
    repaint(&mut driver, &sheet(40), "sheet.png");
    driver.act(ReviewAction::Tick(Some(1), false));
    driver.act(ReviewAction::Show(1));
    driver.workspace.follow_language();
    driver.settle();
    assert_eq!(listed(&driver), [(Kind::Moved, true), (Kind::Moved, false)]);
    assert_eq!(driver.front().review().unwrap().current, Some(1));

    let mut more = sheet(40);
    more.icon(rect([60, 2, 12, 30]), 7);
    more.save(driver.folder.path("sheet.png"));
    wait_until(|| {
        driver.frame();
        listed(&driver).len() == 3
    });
    assert_eq!(listed(&driver), [(Kind::Moved, true), (Kind::Moved, false), (Kind::New, true)]);
}

#[test]
fn choosing_a_scaled_copy_of_the_texture_offers_the_scaling_and_undoing_that_does_not() {
    let mut driver = opened();
    point_at(&mut driver, "large.png");
    assert_eq!(listed(&driver), [(Kind::Scaled(2.0), true)]);
    driver.act(ReviewAction::Accept);
    assert_eq!(rects(&driver), [rect([20, 20, 40, 40]), rect([100, 20, 60, 48])]);
    driver.act(EditAction::Undo);
    driver.act(EditAction::Undo);
    assert_eq!(driver.front().art().unwrap().bounds(), rect([0, 0, 100, 80]));
    assert_eq!((rects(&driver), listed(&driver)), (BOXES.into(), vec![]));
}

#[test]
fn no_scaling_is_offered_for_other_art_or_for_the_texture_that_the_boxes_fit() {
    let mut driver = opened();
    point_at(&mut driver, "large.png");
    driver.act(ReviewAction::Dismiss);
    Painting::of_blocks(200, 160, &[rect([5, 100, 90, 40])]).save(driver.folder.path("other.png"));
    for file in ["sheet.png", "other.png"] {
        point_at(&mut driver, file);
        assert!(driver.front().review().is_none(), "{file}");
    }
}
