//! What is painted over the texture.

use super::user::{A, B, C, User, middle, moved};
use crate::support::painting::Painting;
use crate::support::{imageset, rect};
use atlasbox::Rect;
use egui::{Color32, Event, Key, Pos2, Shape, vec2};

const RED: Color32 = Color32::from_rgb(255, 48, 48);

fn shapes(user: &User) -> impl Iterator<Item = &Shape> {
    user.window.output().shapes.iter().map(|clipped| &clipped.shape)
}

/// The flat triangles of the last frame, which is how boxes and grids are drawn.
fn triangles(user: &User) -> Vec<([Pos2; 3], Color32)> {
    let meshes = shapes(user).filter_map(|shape| match shape {
        Shape::Mesh(mesh) if mesh.texture_id == egui::TextureId::default() => Some(mesh),
        _ => None,
    });
    let corners =
        meshes.flat_map(|mesh| mesh.triangles().map(|it| it.map(|at| mesh.vertices[at as usize])));
    corners.map(|corners| (corners.map(|corner| corner.pos), corners[0].color)).collect()
}

/// The colours on the screen pixel at `corner`, from the bottom up.
fn coats(user: &User, corner: Pos2) -> Vec<Color32> {
    // Off the middle, so that it is on no triangle's edge.
    let point = corner + vec2(0.371, 0.613);
    let is_left = |a: Pos2, b: Pos2| (b - a).rot90().dot(point - a) > 0.0;
    let holds =
        |[a, b, c]: [Pos2; 3]| is_left(a, b) == is_left(b, c) && is_left(b, c) == is_left(c, a);
    triangles(user).into_iter().filter(|(corners, _)| holds(*corners)).map(|(_, it)| it).collect()
}

fn coats_on(user: &User, pixel: [i32; 2]) -> Vec<Color32> {
    coats(user, user.on_screen(pixel))
}

fn on_canvas(user: &User) -> impl Iterator<Item = &Shape> {
    let canvas = user.control("Canvas").rect();
    shapes(user).filter(move |shape| canvas.contains_rect(shape.visual_bounding_rect()))
}

fn place_of_text(user: &User, text: &str) -> Option<egui::Rect> {
    let is_it = |shape: &&Shape| matches!(shape, Shape::Text(it) if it.galley.text() == text);
    on_canvas(user).find(is_it).map(Shape::visual_bounding_rect)
}

fn handles(user: &User) -> Vec<Pos2> {
    let handles = on_canvas(user).filter_map(|shape| match shape {
        Shape::Rect(it) if it.fill == Color32::WHITE => Some(it.rect.center()),
        _ => None,
    });
    handles.collect()
}

fn shown(user: &User, rect: Rect) -> egui::Rect {
    egui::Rect::from_min_max(
        user.on_screen([rect.x, rect.y]),
        user.on_screen([rect.right(), rect.bottom()]),
    )
}

fn point_at(user: &mut User, pixel: [i32; 2]) {
    user.send(Event::PointerMoved(user.on_screen(pixel)));
}

#[test]
fn boxes_are_translucent_red_on_whole_pixels_and_a_key_hides_them() {
    let mut user = User::new();
    let is_whole = |corners: &[Pos2; 3]| corners.iter().all(|corner| *corner == corner.round());
    assert!(triangles(&user).iter().all(|(corners, it)| is_whole(corners) && it.r() > 3 * it.g()));
    assert!(matches!(coats_on(&user, middle(A))[..], [fill] if fill.a() < 128));
    assert_eq!(coats_on(&user, [A.x, A.y]).last(), Some(&RED));
    user.press("H");
    assert_eq!(triangles(&user), []);
}

#[test]
fn the_fill_is_one_even_coat_however_boxes_overlap_and_spares_the_selected_art() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut any =
        || rect([random.i32(0..150), random.i32(0..120), random.i32(4..80), random.i32(4..70)]);
    let boxes: Vec<_> = (0..25).map(|_| any()).collect();
    let names: Vec<_> = (0..25).map(|number| format!("box{number}")).collect();
    let mut user =
        User::with_boxes(&Vec::from_iter(names.iter().map(String::as_str).zip(boxes.clone())));
    user.click_on("box0");
    for pixel in (0..900).map(|n| [n % 30 * 8, n / 30 * 7]) {
        let is_filled = |rect: &Rect| rect.contains(pixel[0], pixel[1]);
        let expected = usize::from(boxes.iter().any(is_filled) && !is_filled(&boxes[0]));
        let fills = coats_on(&user, pixel).into_iter().filter(|coat| !coat.is_opaque());
        assert_eq!(fills.count(), expected, "{pixel:?}");
    }
}

#[test]
fn the_fill_has_an_opacity() {
    let mut user = User::new();
    user.press("Ctrl+1 Minus Minus");
    user.click_on("View");
    user.choose(&["Fill Opacity"]);
    user.fill("Opacity", "60");
    assert!(coats_on(&user, middle(C))[0].a() > 128);
}

#[test]
fn the_fill_fades_as_the_view_zooms_in_and_stays_translucent_red() {
    let mut user = User::with_boxes(&[("Middle", rect([100, 80, 40, 40]))]);
    let zooms = ["Ctrl+1 Minus Minus", "Ctrl+1", "Plus Plus", "Plus Plus", "Plus"];
    let fills = zooms.map(|keys| {
        user.press(keys);
        let fill = coats_on(&user, [120, 100])[0];
        assert!(fill.r() > 3 * fill.g().max(fill.b()));
        ((100.0 * user.scale()).round() as i32, fill.a())
    });
    assert_eq!(fills, [(50, 51), (100, 26), (200, 13), (400, 10), (600, 10)]);
}

#[test]
fn holding_the_key_hides_every_mark_until_it_is_let_go() {
    let mut user = User::new();
    user.click(middle(A));
    user.press("Alt+5 Z");
    assert!(!triangles(&user).is_empty() && !handles(&user).is_empty());
    let marked = triangles(&user);
    user.key(Key::H, true);
    user.pause();
    assert!(triangles(&user).is_empty() && handles(&user).is_empty());
    user.key(Key::H, false);
    assert_eq!(triangles(&user), marked);
}

#[test]
fn hovered_and_selected_boxes_have_heavier_outlines_and_faulty_ones_a_badge() {
    let mut user = User::with_boxes(&[("Twin", A), ("Twin", B)]);
    assert!(place_of_text(&user, "!").is_some());
    let weight = |user: &User| {
        let across = (-5..5).map(|dx| user.on_screen([A.x, 30]) + vec2(dx as f32, 0.0));
        across.filter(|&at| coats(user, at).iter().any(Color32::is_opaque)).count()
    };
    assert_eq!(weight(&user), 1);
    point_at(&mut user, middle(A));
    assert_eq!(weight(&user), 2);
    user.click(middle(A));
    assert_eq!(weight(&user), 3);
}

#[test]
fn names_keep_off_the_art_and_the_box_under_the_pointer_is_always_named() {
    let mut user = User::new();
    for name in ["Apple", "Bread", "Cheese"] {
        let label = place_of_text(&user, name).unwrap();
        assert!([A, B, C].iter().all(|&art| !shown(&user, art).intersects(label)), "{name}");
        assert!(shown(&user, user.image(name).rect).expand(8.0).intersects(label), "{name}");
    }
    Painting::of_blocks(240, 200, &[rect([0, 0, 240, 199])]).save(user.folder.path("full.png"));
    let text = imageset(&[("Hemmed", B), ("Tiny", rect([9, 9, 2, 2]))]);
    user.folder.write("full.imageset", text.replace("sheet.png", "full.png"));
    user.drop_file("full.imageset");
    for (name, pixel) in [("Hemmed", middle(B)), ("Tiny", [10, 10])] {
        assert_eq!(place_of_text(&user, name), None);
        point_at(&mut user, pixel);
        assert!(place_of_text(&user, name).is_some());
    }
}

#[test]
fn a_selection_has_one_set_of_handles_which_go_to_the_box_under_the_pointer() {
    let mut user = User::new();
    user.press("Ctrl+A");
    for (pointer, holder) in [([200, 180], C), (middle(A), A), (middle(B), B)] {
        point_at(&mut user, pointer);
        assert_eq!(handles(&user).len(), 8);
        assert_eq!(egui::Rect::from_points(&handles(&user)), shown(&user, holder));
    }
    user.drag_by([A.right(), 30], [7, 0]);
    assert_eq!(user.rects(), [A, B, C].map(|it| Rect { width: it.width + 7, ..it }));
}

#[test]
fn a_hot_spot_shows_on_a_box_that_is_not_selected() {
    let text = imageset(&[("Apple", A)]).replace("xPos", "xOffset=\"-7\" yOffset=\"-9\" xPos");
    let user = User::with_text(&text);
    let spot = shown(&user, moved(A, 7, 9)).min;
    let is_on_spot = |shape: &Shape| shape.visual_bounding_rect().center() == spot;
    assert!(user.selected().is_empty() && on_canvas(&user).any(is_on_spot));
}

#[test]
fn a_box_of_one_pixel_gets_a_ring_that_can_be_seen() {
    let mut user = User::with_boxes(&[("Dot", rect([120, 100, 1, 1]))]);
    user.press("Ctrl+1");
    let corners: Vec<_> = triangles(&user).into_iter().flat_map(|(corners, _)| corners).collect();
    assert_eq!(egui::Rect::from_points(&corners), shown(&user, rect([116, 96, 9, 9])));
}

#[test]
fn the_pixel_grid_and_art_with_no_box_can_be_shown() {
    let mut user = User::with_boxes(&[("Apple", A)]);
    assert_eq!(coats_on(&user, middle(B)), []);
    user.press("Shift+U");
    assert_eq!(coats_on(&user, middle(B)).len(), 1);
    user.press("Shift+U Ctrl+A Z H");
    assert!(triangles(&user).len() > 2 * 80);
    user.press("P");
    assert_eq!(triangles(&user), []);
}
