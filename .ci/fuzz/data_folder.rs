//! Any file of a data folder is indexed or named, and a rename and its reverse keep its bytes.
#![no_main]

use atlasbox::base::Progress;
use atlasbox::project::{Index, Renames, Rewrite, findings_beside_images};

const SET: &str =
    r#"<Imageset version="2" name="S" imagefile="s.png"><Image name="I"/></Imageset>"#;

// The first byte chooses the file's ending.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((kind, bytes)) = bytes.split_first() else { return };
    let folder = tempfile::tempdir().unwrap();
    let ending = ["layout", "lua", "cpp", "py"][usize::from(kind % 4)];
    let (set, file) = (folder.path().join("s.imageset"), folder.path().join(format!("a.{ending}")));
    std::fs::write(&set, SET).unwrap();
    std::fs::write(&file, bytes).unwrap();
    for (old, new) in [("I", "Qx7Zw9Kj"), ("Qx7Zw9Kj", "I")] {
        let index = Index::of(folder.path(), None, &Progress::default()).unwrap();
        findings_beside_images(&index);
        let images = [(old.into(), new.into())].into();
        let renames = Renames { set: "S".into(), new_set: None, images };
        let Ok(rewrite) = Rewrite::plan(&index, &set, &renames) else { return };
        for change in rewrite.files(|_| true) {
            std::fs::write(change.path, change.new.unwrap()).unwrap();
        }
        std::fs::write(&set, SET.replace("\"I\"", &format!("\"{new}\""))).unwrap();
    }
    // A name that was written with an escape comes back plain.
    let is_plain = !bytes.windows(2).any(|it| it == b"&#" || it == b"Qx");
    assert!(!is_plain || std::fs::read(&file).unwrap() == bytes);
});
