//! The gallery of a data folder.

use super::user::{A, B, C, User, sheet};
use crate::support::game::game;
use crate::support::painting::Painting;
use crate::support::{imageset, rect};
use egui::{ColorImage, Event};

const OLD: &str = r#"<Imageset Name="Old" Imagefile="old.png"><Image Name="Coin" XPos="0" YPos="0" Width="9" Height="9"/></Imageset>"#;

/// With the sets Food, Skin and Old, whose texture is missing.
fn at_the_gallery() -> User {
    let mut user = User::in_folder(game());
    let food = imageset(&[("Apple", A), ("Bread", B), ("Cheese", C)]);
    user.folder.write("data/food/food.imageset", food.replace("name=\"Set\"", "name=\"Food\""));
    sheet().save(user.folder.path("data/food/sheet.png"));
    user.folder.write("data/old/old.imageset", OLD);
    user.drop_file("data");
    user.watch_until(|user| user.sees(". Missing texture"));
    user
}

fn copy(user: &mut User) -> String {
    user.send(Event::Copy);
    user.settle();
    user.clipboard.clone()
}

#[test]
fn the_keys_choose_an_image_copy_its_reference_in_its_version_and_open_it() {
    let mut user = at_the_gallery();
    assert!(
        user.sees("Skin/Arrow, 9 uses, 30×30")
            && user.sees("Old/Coin, No use found, Missing texture")
    );
    user.press("End");
    assert_eq!(copy(&mut user), "set:Old image:Coin");
    user.press("Home ArrowRight");
    assert_eq!(copy(&mut user), "Food/Bread");
    user.press("Enter");
    assert_eq!(user.selected(), ["Bread"]);
}

#[test]
fn the_filters_narrow_the_images_down() {
    let mut user = at_the_gallery();
    user.click_on("Unused only");
    assert!(user.sees("Food/Apple") && !user.sees("Skin/Arrow"));
    user.click_on("Longer side");
    user.click_on("33 to 64 pixels");
    assert!(user.sees("Food/Apple") && !user.sees("Old/Coin"));
    user.write("chee");
    assert!(user.sees("Food/Cheese") && !user.sees("Food/Apple"));
}

#[test]
fn a_dropped_or_pasted_picture_and_similar_put_the_nearest_first() {
    let mut user = at_the_gallery();
    let mut crop = Painting::new(56, 30, [90, 20, 20, 255]);
    crop.copy(&sheet(), C, [2, 4]);
    crop.save(user.folder.path("crop.png"));
    user.drop_file("crop.png");
    assert_eq!(copy(&mut user), "Food/Cheese");
    let bread = ColorImage::from_rgba_unmultiplied(
        [60, 30],
        sheet().part(rect([90, 30, 60, 30])).as_flattened(),
    );
    user.send(Event::PasteImage(bread.into()));
    assert_eq!(copy(&mut user), "Food/Bread");
    user.folder.write("notes.txt", "no picture");
    user.drop_file("notes.txt");
    assert!(user.sees("notes.txt") && user.sees("Food/Apple"));
    user.write("gem");
    user.press("Ctrl+L");
    assert!(copy(&mut user).starts_with("Skin/") && user.sees("Food/Apple"));
    user.press("Escape");
    assert!(user.tabs().is_empty(), "what was dropped on the gallery is not opened after it");
}
