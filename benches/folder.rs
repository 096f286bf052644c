//! Indexing a large game's data folder, beside `xmllint --noout` on its XML files.

mod support;

use atlasbox::base::Progress;
use atlasbox::project::{Index, findings_beside_images};
use std::path::Path;
use std::process::Command;
use support::game::write_game;
use support::{at_most, best_of};

fn time_index(root: &Path, scale: usize) -> f64 {
    best_of(5, || {
        let index = Index::of(root, None, &Progress::default()).expect("the folder is read");
        assert!(index.sets().count() == 700 * scale && findings_beside_images(&index).is_empty());
        index
    })
}

fn main() {
    let [small, large] = [(); 2].map(|()| tempfile::tempdir().expect("a temporary folder"));
    let xml = write_game(small.path(), 1);
    write_game(large.path(), 10);
    let xmllint = best_of(5, || {
        assert!(
            Command::new("xmllint")
                .arg("--noout")
                .args(&xml)
                .status()
                .expect("xmllint runs")
                .success()
        );
    });
    let (once, tenfold) = (time_index(small.path(), 1), time_index(large.path(), 10));
    println!("700 imagesets, 300 layouts and 300 scripts");
    at_most(&format!("indexing, {once:.0} ms / xmllint, {xmllint:.0} ms"), once / xmllint, 1.0);
    at_most(&format!("ten times the folder, {tenfold:.0} ms / {once:.0} ms"), tenfold / once, 12.0);
}
