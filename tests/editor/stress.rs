use super::user::{User, sheet};
use crate::imagesets::meaning;
use atlasbox::imageset::store;
use atlasbox::ui::{Command, shortcut_table};
use egui::{Event, Modifiers, PointerButton, pos2};
use fastrand::Rng;

fn act(user: &mut User, random: &mut Rng, chords: &[String]) {
    // Clear of the menu bar, whose File menu leads out of the temporary folder.
    let mut place = || match random.u8(..3) {
        0 => pos2(random.f32() * 1280.0, 40.0 + random.f32() * 860.0),
        _ => user
            .on_screen([random.i32(0..170), random.i32(0..150)])
            .clamp(pos2(0.0, 40.0), pos2(1280.0, 900.0)),
    };
    let (from, to) = (place(), place());
    let held =
        [Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND][random.usize(..4)];
    let chord = &chords[random.usize(..chords.len())];
    match random.u8(..16) {
        0..3 => user.holding(held, |user| {
            user.click_times(from, PointerButton::Primary, random.usize(1..3))
        }),
        3 => user.click_times(from, PointerButton::Secondary, 1),
        4..7 => user.holding(held, |user| user.drag_on_screen(from, to)),
        7 => {
            user.start_drag(from, to);
            user.press(chord);
            user.button(to, PointerButton::Primary, false);
        }
        8 => user.write(&crate::support::edits::name(random)),
        9 => user.write(&random.i32(-3..12).to_string()),
        10 => user.send(
            [Event::Copy, Event::Cut, Event::Paste(user.clipboard.clone())][random.usize(..3)]
                .clone(),
        ),
        11..13 => user.press(["Enter", "Escape", "Escape", "Ctrl+0"][random.usize(..4)]),
        _ => user.press(chord),
    }
}

fn run(seed: u64, rounds: usize) {
    let rows = shortcut_table(false)
        .into_iter()
        .filter(|(menu, _)| *menu != "File")
        .flat_map(|(_, rows)| rows);
    let chords = Vec::from_iter(rows.map(|[_, keys]| keys));
    let (mut user, mut random) = (User::with_texture(&sheet()), Rng::with_seed(seed));
    user.press("Ctrl+S Enter");
    for _ in 0..rounds {
        (0..100).for_each(|_| act(&mut user, &mut random, &chords));
        user.press("Escape Escape Escape");
        user.window.state_mut().as_mut().unwrap().run(Command::Save);
        user.settle();
        assert!(!user.document().is_modified(), "seed {seed}");
        let (saved, open) = (
            store::load(user.document().path(), None).unwrap().set,
            user.document().content().to_imageset(),
        );
        assert_eq!(meaning(&saved), meaning(&open), "seed {seed}");
        assert!(
            saved.images.iter().zip(&open.images).all(|(a, b)| a.oriented == b.oriented),
            "seed {seed}"
        );
    }
}

#[test]
fn random_clicks_drags_and_keys_always_save_a_file_that_opens_the_same() {
    run(0, 3);
}

#[test]
#[ignore = "takes a minute or two"]
fn thousands_of_them_do_too() {
    (1..=10).for_each(|seed| run(seed, 4));
}
