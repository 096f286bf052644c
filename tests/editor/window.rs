//! What is shown, and what is remembered.

use super::user::{A, B, User, middle};
use crate::support::Folder;
use atlasbox::ui::shortcut_table;
use egui::{Shape, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};

/// The corners of the flat shapes in the last frame, which is how boxes and grids are drawn.
fn corners(user: &User) -> Vec<egui::epaint::Vertex> {
    let meshes = user.window.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Mesh(mesh) if mesh.texture_id == egui::TextureId::default() => Some(mesh),
        _ => None,
    });
    meshes.flat_map(|mesh| mesh.vertices.clone()).collect()
}

fn times_written(user: &User, text: &str) -> usize {
    let shapes = user.window.output().shapes.iter();
    shapes
        .filter(
            |clipped| matches!(&clipped.shape, Shape::Text(shape) if shape.galley.text() == text),
        )
        .count()
}

#[test]
fn boxes_are_translucent_red_on_whole_pixels_and_a_key_hides_them() {
    let mut user = User::new();
    let drawn = corners(&user);
    assert!(
        drawn
            .iter()
            .all(|corner| corner.pos == corner.pos.round()
                && corner.color.r() > 3 * corner.color.g())
    );
    assert!(
        drawn
            .iter()
            .any(|corner| corner.pos == user.on_screen([A.x, A.y]) && corner.color.a() < 128)
    );
    user.press("H");
    assert_eq!(corners(&user), []);
}

#[test]
fn hovered_and_selected_boxes_have_heavier_outlines_and_faulty_ones_a_badge() {
    let mut user = User::with_boxes(&[("Twin", A), ("Twin", B)]);
    assert_eq!(times_written(&user, "!"), 2, "on the canvas and in the list");
    let plain = corners(&user).len();
    user.send(egui::Event::PointerMoved(user.on_screen(middle(A))));
    let hovered = corners(&user).len();
    user.click(middle(A));
    assert!(plain < hovered && hovered < corners(&user).len());
}

#[test]
fn names_show_on_the_canvas_where_they_fit() {
    let mut user = User::new();
    assert_eq!(times_written(&user, "Cheese"), 2);
    user.press("Ctrl+1");
    assert_eq!(times_written(&user, "Cheese"), 1);
}

#[test]
fn the_pixel_grid_and_art_with_no_box_can_be_shown() {
    let mut user = User::with_boxes(&[("Apple", A)]);
    let marks_b =
        |user: &User| corners(user).iter().any(|corner| corner.pos == user.on_screen([B.x, B.y]));
    assert!(!marks_b(&user));
    user.press("Shift+U");
    assert!(marks_b(&user));
    user.press("Shift+U Ctrl+A Z H");
    assert!(corners(&user).len() > 4 * 80);
    user.press("P");
    assert_eq!(corners(&user), []);
}

#[test]
fn the_xml_view_marks_the_selections_lines() {
    let mut user = User::new();
    user.click(middle(B));
    user.press("F9 Right");
    let is_marked = |text| {
        user.window.get_by_label_contains(text).accesskit_node().toggled() == Some(true.into())
    };
    assert!(is_marked(r#"<Image name="Bread" xPos="91""#) && !is_marked(r#"<Image name="Apple""#));
}

#[test]
fn settings_are_stored_and_version_1_of_their_file_opens() {
    let folder = Folder::new();
    folder.write(
        "home/settings.json",
        r#"{"version": 1, "recent": ["Old.imageset"], "theme": "Light", "opacity": 55}"#,
    );
    let mut user = User::in_folder(folder);
    assert!(user.sees("Old.imageset") && user.window.ctx.theme() == egui::Theme::Light);
    user.click_on("View");
    user.choose(&["Backdrop", "Magenta"]);
    user.window.set_size(egui::vec2(1100.0, 700.0));
    user.settle();
    drop(user.window);
    let stored: serde_json::Value =
        serde_json::from_str(&user.folder.read("home/settings.json")).unwrap();
    let expected = serde_json::json!(["Magenta", 55, [1100.0, 700.0]]);
    assert_eq!(
        serde_json::json!([stored["backdrop"], stored["opacity"], stored["window_size"]]),
        expected
    );
}

#[test]
fn an_idle_window_draws_nothing() {
    let mut user = User::new();
    user.click(middle(A));
    for keys in ["F9", "N"] {
        user.press(keys);
        user.window.run_steps(100);
        assert_eq!(
            user.window.output().viewport_output[&ViewportId::ROOT].repaint_delay,
            std::time::Duration::MAX
        );
    }
}

#[test]
fn f1_and_the_manual_list_the_same_shortcuts() {
    let mut user = User::in_folder(Folder::new());
    user.press("F1");
    let manual = include_str!("../../docs/shortcuts.md").replace('\r', "");
    let mut tables = String::new();
    for (menu, rows) in shortcut_table(false) {
        tables += &format!("\n## {menu}\n\n| Command | Keys |\n|---|---|\n");
        for [label, keys] in rows {
            assert!(user.sees(&label) && user.sees(&keys), "{label}");
            tables += &format!("| {label} | `{keys}` |\n");
        }
    }
    assert!(manual.ends_with(&tables), "docs/shortcuts.md should end with:\n{tables}");
}
