use crate::imagesets::HAND_KEPT;
use crate::support::{document_of, edits, imageset, rect};
use atlasbox::document::edits::shape;

#[test]
fn any_run_of_edits_undoes_to_the_start_and_redoes_to_the_end() {
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut document = document_of(HAND_KEPT);
        let mut states = vec![document.content().to_imageset()];
        for _ in 0..30 {
            if states.len() > 1 && random.u8(..6) == 0 {
                document.undo();
                states.pop();
            } else if document.apply(edits::any(&mut random, document.content())).unwrap() {
                states.push(document.content().to_imageset());
            }
        }
        for state in states.iter().rev().skip(1) {
            assert!(document.is_modified());
            document.undo();
            assert_eq!(&document.content().to_imageset(), state);
        }
        assert!(!document.is_modified() && document.to_undo().is_none());
        for state in &states[1..] {
            document.redo();
            assert_eq!(&document.content().to_imageset(), state);
        }
    }
}

#[test]
fn an_undo_steps_memory_follows_the_edit_and_not_the_set() {
    let bytes = |images: usize, moved: usize| {
        let mut document = document_of(&imageset(&vec![("a", rect([0, 0, 1, 1])); images]));
        let ids = Vec::from_iter(document.content().ids().take(moved));
        document.apply(shape::shift(document.content(), &ids, [1, 1], rect([0, 0, 9, 9]))).unwrap();
        document.history_bytes()
    };
    assert_eq!(bytes(10_000, 1), bytes(1, 1));
    assert!(bytes(10_000, 100) <= 100 * bytes(1, 1));
}
