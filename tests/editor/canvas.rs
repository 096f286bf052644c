use super::user::{A, B, C, User, middle, moved};
use crate::support::painting::Painting;
use crate::support::rect;
use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase, vec2,
};

#[test]
fn a_box_is_selected_moved_deleted_and_brought_back() {
    let mut user = User::new();
    user.click(middle(B));
    assert_eq!(user.selected(), ["Bread"]);
    user.drag_by(middle(B), [17, 25]);
    assert_eq!(user.rects(), [A, moved(B, 17, 25), C]);
    user.press("Delete");
    assert_eq!(user.rects(), [A, C]);
    user.press("Ctrl+Z Ctrl+Z");
    assert!(user.rects() == [A, B, C] && !user.document().is_modified());
    user.press("Ctrl+Y");
    assert_eq!(user.rects()[1], moved(B, 17, 25));
}

#[test]
fn each_of_eight_handles_moves_its_own_edges() {
    let mut user = User::new();
    user.click(middle(A));
    for (column, row) in (0..9).filter(|&place| place != 4).map(|place| (place % 3, place / 3)) {
        user.drag_by([A.x + column * 20, A.y + row * 20], [7, 7]);
        let span = |side: i32| [(27, 33), (20, 40), (20, 47)][side as usize];
        let ((x, width), (y, height)) = (span(column), span(row));
        assert_eq!(user.rects()[0], rect([x, y, width, height]));
        user.press("Ctrl+Z");
    }
}

#[test]
fn a_drag_on_empty_ground_draws_a_box_and_the_draw_tool_draws_over_others() {
    let mut user = User::new();
    user.drag([160, 120], [190, 170]);
    assert_eq!((user.rects()[3], user.selected()), (rect([160, 120, 30, 50]), vec!["image_001"]));
    user.press("B");
    user.drag([50, 50], [30, 28]);
    assert_eq!(user.rects()[4], rect([30, 28, 20, 22]));
}

#[test]
fn escape_cancels_a_gesture() {
    let mut user = User::new();
    for from in [middle(A), [A.x, A.y], [200, 180]] {
        let to = user.on_screen([170, 100]);
        user.start_drag(user.on_screen(from), to);
        user.press("Escape");
        user.button(to, PointerButton::Primary, false);
        assert!(!user.document().is_modified());
    }
}

#[test]
fn a_two_by_two_box_can_be_grabbed_at_any_zoom() {
    for zoom in ["Ctrl+0", "Ctrl+1"] {
        let mut user = User::with_boxes(&[("Dot", rect([120, 100, 2, 2]))]);
        user.press(zoom);
        user.click([121, 101]);
        user.drag_by([121, 101], [30, 30]);
        assert_eq!(user.rects(), [rect([150, 130, 2, 2])]);
    }
}

#[test]
fn shift_click_a_band_and_select_all_take_several_that_move_as_one() {
    let mut user = User::new();
    user.click(middle(A));
    user.holding(Modifiers::SHIFT, |user| user.click(middle(C)));
    assert_eq!(user.selected(), ["Apple", "Cheese"]);
    user.drag([5, 5], [120, 70]);
    assert_eq!(user.selected(), ["Apple", "Bread"]);
    user.press("Ctrl+A");
    user.drag_by(middle(A), [10, 12]);
    assert_eq!(user.rects(), [A, B, C].map(|rect| moved(rect, 10, 12)));
    user.press("Ctrl+Z");
    assert_eq!(user.rects(), [A, B, C]);
}

#[test]
fn q_cycles_through_the_boxes_under_the_pointer() {
    let mut user = User::with_boxes(&[("Large", A), ("Small", rect([30, 30, 20, 20]))]);
    user.click(middle(A));
    for expected in ["Small", "Large", "Small"] {
        assert_eq!(user.selected(), [expected]);
        user.press("Q");
    }
}

#[test]
fn the_context_menu_acts_on_the_box_under_the_pointer() {
    let mut user = User::new();
    user.click_times(user.on_screen(middle(B)), PointerButton::Secondary, 1);
    user.choose(&["Delete"]);
    assert_eq!(user.names(), ["Apple", "Cheese"]);
}

#[test]
fn edges_snap_to_the_art_and_to_neighbours_unless_ctrl_is_held() {
    let mut user =
        User::with_boxes(&[("Loose", rect([20, 20, 50, 40])), ("Far", rect([81, 10, 5, 70]))]);
    user.click(middle(A));
    user.drag([70, 40], [61, 40]);
    assert_eq!(user.rects()[0], A);
    user.drag([60, 40], [80, 40]);
    assert_eq!(user.rects()[0].right(), 81);
    user.holding(Modifiers::COMMAND, |user| user.drag([81, 40], [61, 40]));
    assert_eq!(user.rects()[0].right(), 61);
}

#[test]
fn a_click_on_bare_art_boxes_it() {
    let mut user = User::with_boxes(&[("Apple", A)]);
    user.click(middle(C));
    assert_eq!(user.rects(), [A, C]);
}

#[test]
fn the_wheel_and_a_pinch_zoom_under_the_pointer_and_a_touchpad_scrolls() {
    let mut user = User::new();
    let scroll = |unit, source, delta| Event::MouseWheel {
        unit,
        delta,
        source,
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
    };
    let pointer = user.on_screen(middle(B));
    user.send(Event::PointerMoved(pointer));
    for zoom in
        [scroll(MouseWheelUnit::Line, MouseWheelSource::Wheel, vec2(0.0, 1.0)), Event::Zoom(1.3)]
    {
        let before = user.scale();
        user.send(zoom);
        assert!(user.scale() > 1.2 * before && user.on_screen(middle(B)).distance(pointer) <= 1.0);
    }
    let before = user.on_screen([0, 0]);
    user.send(scroll(MouseWheelUnit::Point, MouseWheelSource::Trackpad, vec2(0.0, 40.0)));
    assert_eq!(user.on_screen([0, 0]) - before, vec2(0.0, 40.0));
}

#[test]
fn the_middle_button_and_space_pan_without_touching_a_box() {
    let mut user = User::new();
    let (start, way) = (user.on_screen(middle(A)), vec2(50.0, 30.0));
    user.button(start, PointerButton::Middle, true);
    user.button(start + way, PointerButton::Middle, false);
    user.key(Key::Space, true);
    user.drag_on_screen(start + way, start + 2.0 * way);
    assert_eq!(user.on_screen(middle(A)), start + 2.0 * way);
    assert!(!user.document().is_modified());
}

#[test]
fn a_fitted_texture_fills_the_canvas_whatever_its_size() {
    for side in [16, 100, 256, 300, 512, 700] {
        let user = User::with_texture(&Painting::of_blocks(side, side, &[rect([2, 2, 9, 9])]));
        let (room, shown) = (user.control("Canvas").rect().size(), user.scale() * side as f32);
        assert!((0.84..1.0).contains(&(shown / room.min_elem())), "{side}: {shown}");
    }
}

#[test]
fn the_view_fits_on_opening_and_zooms_to_actual_size_the_selection_or_a_listed_box() {
    let mut user = User::new();
    let (canvas, fitted) = (user.control("Canvas").rect(), user.scale());
    assert!(
        fitted == 3.0
            && canvas.contains(user.on_screen([0, 0]))
            && canvas.contains(user.on_screen([240, 200]))
    );
    user.press("Ctrl+1");
    assert_eq!(user.scale(), 1.0);
    user.click(middle(A));
    user.press("Z");
    assert!(user.scale() > 10.0 && user.on_screen(middle(A)).distance(canvas.center()) < 2.0);
    user.click_times(user.control("Cheese").rect().center(), PointerButton::Primary, 2);
    assert!(user.scale() > 10.0 && user.on_screen(middle(C)).distance(canvas.center()) < 2.0);
    user.press("Ctrl+0");
    assert_eq!(user.scale(), fitted);
}

#[test]
fn a_large_texture_is_drawn_from_a_copy_of_up_to_twice_its_size_on_screen() {
    let mut user = User::with_texture(&Painting::of_blocks(4096, 64, &[A]));
    for _ in 0..6 {
        let on_screen = (user.on_screen([4096, 0]).x - user.on_screen([0, 0]).x) as usize;
        let textures = user.window.ctx.tex_manager();
        let textures = textures.read().allocated().map(|(_, it)| it.clone()).collect::<Vec<_>>();
        let overviews = textures.iter().filter(|it| it.name == "overview");
        let smallest = overviews.map(|it| it.resolution[0]).min().unwrap();
        assert!((on_screen..=2 * on_screen + 2).contains(&smallest), "{smallest} for {on_screen}");
        user.press("Minus");
    }
}
