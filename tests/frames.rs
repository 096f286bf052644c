//! Which images are a frame, and what states are called.

use crate::support::{document_of, imageset, rect, shared};
use atlasbox::Rect;
use atlasbox::cegui::nine_slice::{Borders, NineSlices, Suffixes};
use atlasbox::cegui::states;
use atlasbox::document::Document;
use atlasbox::document::edits::nine_slice;
use atlasbox::document::edits::panels::Panel;
use atlasbox::document::edits::rename;
use atlasbox::imageset::names::successor;
use atlasbox::imageset::render;

/// The names in a 3×3 or a 3×1 block, with gaps of 2.
fn block(names: &str) -> Document {
    let place = |n: i32| rect([10 * (n % 3), 10 * (n / 3), 8, 8]);
    let images = Vec::from_iter(
        names.split(' ').zip(0..).filter(|(it, _)| *it != "-").map(|(it, n)| (it, place(n))),
    );
    document_of(&imageset(&images))
}

fn found(document: &Document) -> Vec<(String, usize)> {
    NineSlices::of(document.content())
        .all()
        .iter()
        .map(|it| (it.name(), it.parts().len()))
        .collect()
}

fn names(document: &Document) -> String {
    Vec::from_iter(document.content().images().map(|it| &*it.name)).join(" ")
}

#[test]
fn every_style_of_naming_gives_one_frame() {
    for (parts, name, count) in [
        ("ATopLeft ATop ATopRight ALeft ACentre ARight ABottomLeft ABottom ABottomRight", "A", 9),
        (
            "WTopLeft WTopEdge WTopRight WLeftEdge - WRightEdge WBottomLeft WBottomEdge WBottomRight",
            "W",
            8,
        ),
        (
            "PUpperLeft PUpper PUpperRight PLeft PMiddle PRight PLowerLeft PLower PLowerRight",
            "P",
            9,
        ),
        ("ELeftTop ETop ERightTop ELeft EMid ERight ELeftBot EBot ERightBot", "E", 9),
        ("BUpLeft BUp BUpRight BLeft - BRight BDownLeft BDown BDownRight", "B", 8),
        ("TTopLeft TTop TTopRight TLeft TFill TRight TBottomLeft TBottom TBottomRight", "T", 9),
        ("a_topleft a_top a_topright a_left - a_right a_bottomleft a_bottom a_bottomright", "a", 8),
        ("a_nw a_n a_ne a_w a_c a_e a_sw a_s a_se", "a", 9),
        ("BarLeftCap BarMiddle BarRightCap BarFill BarUp BarDown", "Bar", 3),
        ("HUDTL HUDT HUDTR HUDL HUDM HUDR HUDBL HUDB HUDBR", "HUD", 9),
        ("ButtonLeftNormal ButtonMiddleNormal ButtonRightNormal", "ButtonNormal", 3),
        ("bar_left.png bar_center.png bar_right.png", "bar.png", 3),
        ("按钮_l 按钮_m 按钮_r", "按钮", 3),
        ("BarTopLeft BarTopCentre BarTopRight", "BarTop", 3),
        ("ThumbTop - - ThumbMiddle - - ThumbBottom", "Thumb", 3),
    ] {
        assert_eq!(found(&block(parts)), [(name.into(), count)], "{parts}");
    }
}

#[test]
fn names_alone_make_no_frame() {
    for parts in [
        "ArrowLeft ArrowRight ArrowTop ArrowBottom",
        "ARight ACentre ALeft",
        "ALeft - - - AMiddle - - - ARight",
        "Bell Helm Spear",
        "GoUp GoDown GoLeft GoRight GoUpLeft GoUpRight GoDownLeft GoDownRight",
        "GoUp - - GoCentre - - GoDown",
    ] {
        assert_eq!(found(&block(parts)), [], "{parts}");
    }
}

#[test]
fn a_renamed_frame_keeps_its_style() {
    for (parts, name, expected) in [
        (
            "ALeftNormal AMiddleNormal ARightNormal",
            "TabHover",
            "TabLeftHover TabMiddleHover TabRightHover",
        ),
        ("ALeftNormal AMiddleNormal ARightNormal", "Tab", "TabLeft TabMiddle TabRight"),
        ("a_left_up a_mid_up a_right_up", "tab_up", "tab_left_up tab_mid_up tab_right_up"),
        ("AL AM AR", "TabHover", "TabHoverL TabHoverM TabHoverR"),
    ] {
        let mut document = block(parts);
        let frames = NineSlices::of(document.content());
        let edit =
            rename::each(document.content(), &frames, &[(frames.all()[0].lead(), name.into())]);
        document.apply(edit.unwrap()).unwrap();
        assert_eq!((names(&document), found(&document)), (expected.into(), vec![(name.into(), 3)]));
    }
}

#[test]
fn moving_a_guide_keeps_the_gaps() {
    let mut document = block("AL AM AR");
    let frame = NineSlices::of(document.content()).all()[0].clone();
    let mut borders = Borders::of_slice(&frame, document.content());
    borders.start[0] -= 3;
    let edit = nine_slice::cut(
        document.content(),
        &[(&Panel::Cut(frame), "A".into())],
        borders,
        Suffixes::Words,
        false,
    );
    document.apply(edit).unwrap();
    let rects = Vec::from_iter(document.content().images().map(|it| it.rect));
    assert_eq!(
        (names(&document), rects),
        ("AL AM AR".into(), [[0, 5], [7, 11], [20, 8]].map(|[x, w]| Rect::new(x, 0, w, 8)).into())
    );
}

#[test]
fn a_frame_that_is_cut_keeps_its_place_in_the_set_and_in_the_file() {
    let line = |name: &str, x: i32, width: i32| {
        format!(
            "  <Image name=\"{name}\" xPos=\"{x}\" yPos=\"0\" width=\"{width}\" height=\"8\"/>\n"
        )
    };
    let whole = line("Bar", 10, 8);
    let parts = [line("BarL", 10, 2), line("BarM", 12, 4), line("BarR", 16, 2)].concat();
    let file = |middle: &str| {
        let (first, last) = (line("A", 0, 8), line("Z", 20, 8));
        format!(
            "<Imageset version=\"2\" name=\"S\" imagefile=\"s.png\">\n{first}  <!-- Bars -->\n{middle}  <!-- Rest -->\n{last}</Imageset>\n"
        )
    };
    let text = |document: &Document| render(&document.content().to_imageset()).text;
    for (keeps_whole, order, lines) in [
        (false, "A BarL BarM BarR Z", parts.clone()),
        (true, "A Bar BarL BarM BarR Z", format!("{whole}{parts}")),
    ] {
        let mut document = document_of(&file(&whole));
        let panel = Panel::Whole(document.content().ids().nth(1).unwrap());
        let (panels, borders) = ([(&panel, "Bar".into())], Borders { start: [2, 0], end: [2, 0] });
        let edit =
            nine_slice::cut(document.content(), &panels, borders, Suffixes::Letters, keeps_whole);
        document.apply(edit).unwrap();
        assert_eq!((names(&document), text(&document)), (order.into(), file(&lines)));
        document.undo();
        assert_eq!(text(&document), file(&whole));
    }
}

#[test]
#[ignore = "needs the corpus in ../shared"]
fn real_skins_spell_the_places_in_many_ways() {
    for (file, name, parts) in [
        ("cegui/TaharezLook", "TabContentPane", 9),
        ("cegui/TaharezLook", "TabButtonNormal", 9),
        ("cegui/GameMenuSample", "Editbox", 9),
        ("cegui/SampleBrowser", "ProgessBarOver", 9),
        ("cegui/WindowsLook", "Titlebar", 9),
        ("opendungeons/ODMainMenuButtons", "ButtonHover", 8),
    ] {
        let path = shared(&format!("corpus/scored/{file}.imageset"));
        let all = found(&Document::new(atlasbox::imageset::open(&path).unwrap().set, path, None));
        assert!(all.contains(&(name.into(), parts)), "{name} in {all:?}");
    }
}

#[test]
fn endings_follow_the_set() {
    for (names, expected) in [
        ("Sword ArrowUp ArrowDown", "Normal Hover Pushed Disabled"),
        ("ANormal AHighlight BHighlight CHover APressed", "Normal Highlight Pressed Disabled"),
        ("ok_up ok_over ok_down", "_up _over _down _disabled"),
    ] {
        assert_eq!(states::endings_among(names.split(' ')).join(" "), expected);
    }
}

#[test]
fn a_numbered_name_has_a_successor() {
    let next = ["Walk01", "Walk09", "a99", "row2_7.png", "Sword"].map(successor);
    assert_eq!(
        next.each_ref().map(Option::as_deref),
        [Some("Walk02"), Some("Walk10"), Some("a100"), Some("row2_8.png"), None]
    );
}

#[test]
#[ignore = "needs the corpus in ../shared"]
fn a_real_skins_frames_are_found_and_reopening_them_changes_nothing() {
    let path = shared("projects/cegui-0.7/imagesets/TaharezLook.imageset");
    let document = Document::new(atlasbox::imageset::open(&path).unwrap().set, path, None);
    let (content, all) = (document.content(), found(&document));
    for (name, parts) in [
        ("Window", 8),
        ("Static", 9),
        ("ButtonPushed", 3),
        ("MiniVertScrollThumbHover", 3),
        ("Tooltip", 9),
    ] {
        assert!(all.contains(&(name.into(), parts)), "{name} in {all:?}");
    }
    for frame in NineSlices::of(content).all() {
        let (panel, borders) = (Panel::Cut(frame.clone()), Borders::of_slice(frame, content));
        let edit =
            nine_slice::cut(content, &[(&panel, frame.name())], borders, Suffixes::Words, false);
        assert!(edit.checked_against(content).is_empty(), "{}", frame.name());
    }
}
