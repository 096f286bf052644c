use crate::support::{Folder, imageset, rect};
use atlasbox::base::Progress;
use atlasbox::document::edits::{add, shape};
use atlasbox::document::recovery::{Abandoned, RecoveryWriter};
use atlasbox::document::{self, Document, SaveFailure};
use atlasbox::imageset::{oriented, render};
use atlasbox::{OrientedRect, Settings};
use std::path::Path;

const SIDE_FILE: &str = "a.imageset.oriented.json";
const DIAMOND: OrientedRect =
    OrientedRect { center: [4.5, 4.0], half_extents: [3.0, 1.5], degrees: 30.0 };

fn original() -> String {
    imageset(&[("Sword", rect([0, 0, 9, 9]))])
}

fn open(path: &Path) -> Document {
    document::open(path, None, &Settings::default(), &Progress::default())
        .unwrap()
        .remove(0)
        .document
}

fn edited(path: &Path) -> Document {
    let mut document = open(path);
    document.apply(add::new_box(document.content(), rect([10, 0, 5, 5]))).unwrap();
    document
}

fn save(document: &mut Document) -> Result<(), SaveFailure> {
    let saved = document.save_request(document.path(), None).run()?;
    document.mark_saved(saved);
    Ok(())
}

fn set_oriented(document: &mut Document, oriented: Option<OrientedRect>) {
    let ids = Vec::from_iter(document.content().ids());
    document.apply(shape::set_oriented(document.content(), &ids, |_| oriented)).unwrap();
}

#[test]
fn a_file_changed_on_disk_is_replaced_only_when_asked() {
    let folder = Folder::new();
    let path = folder.write("a.imageset", original());
    let mut document = edited(&path);
    let theirs = original().replace("Sword", "Sabre");
    folder.write("a.imageset", &theirs);
    assert_eq!(save(&mut document), Err(SaveFailure::Changed(path.clone())));
    assert_eq!(folder.read("a.imageset"), theirs);

    let mut request = document.save_request(&path, None);
    request.may_replace = true;
    request.run().unwrap();
    assert!(folder.read("a.imageset").contains("image_001"));
    assert_eq!(folder.list(""), ["a.imageset"]);
}

#[test]
fn a_read_only_file_is_left_as_it_was() {
    let folder = Folder::new();
    let path = folder.write("a.imageset", original());
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    let mut document = edited(&path);
    set_oriented(&mut document, Some(DIAMOND));
    let Err(SaveFailure::File(error)) = save(&mut document) else { panic!("it was saved") };
    assert!(error.path() == path && error.to_string().contains("read-only"));
    assert!(document.is_modified());
    assert_eq!((folder.read("a.imageset"), folder.list("").len()), (original(), 1));
}

#[cfg(unix)]
#[test]
fn saving_keeps_permissions_and_follows_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let real = folder.write("real/a.imageset", original());
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real/a.imageset", folder.path("link.imageset")).unwrap();
    save(&mut edited(&folder.path("link.imageset"))).unwrap();
    assert!(folder.path("link.imageset").is_symlink());
    assert!(folder.read("real/a.imageset").contains("image_001"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn running_out_of_room_half_way_leaves_the_old_file() {
    let folder = Folder::new();
    let text = imageset(&[("a", rect([0, 0, 1, 1])); 99]);
    folder.write("a.imageset", &text);
    // The limit on a file's size fails a write just as a full disk does.
    let line = "convert a.imageset --cegui 0.7 -o a.imageset --force";
    folder
        .run_after("trap '' XFSZ; ulimit -f 1", line)
        .fails_saying(&["a.imageset", "can't be written"]);
    assert_eq!((folder.read("a.imageset"), folder.list("").len()), (text, 1));
}

#[test]
fn oriented_boxes_have_a_side_file_only_while_there_are_any() {
    let folder = Folder::new();
    let path = folder.write("a.imageset", original());
    let mut document = open(&path);
    set_oriented(&mut document, Some(DIAMOND));
    save(&mut document).unwrap();
    assert_eq!(folder.read("a.imageset"), original());
    assert_eq!(folder.list(""), ["a.imageset", SIDE_FILE]);

    let mut document = open(&path);
    assert_eq!(document.content().images().next().unwrap().oriented, Some(DIAMOND));
    set_oriented(&mut document, None);
    save(&mut document).unwrap();
    assert_eq!(folder.list(""), ["a.imageset"]);
}

#[test]
fn an_oriented_box_comes_back_to_the_last_digit() {
    let (mut set, mut random) = (crate::support::set_of(&original()), fastrand::Rng::with_seed(13));
    for _ in 0..200 {
        let mut reopened = crate::support::set_of(&original());
        set.images[0].oriented = Some(OrientedRect { degrees: 180.0 * random.f64(), ..DIAMOND });
        oriented::attach(&mut reopened, &oriented::write(&set).unwrap()).unwrap();
        assert_eq!(reopened, set);
    }
}

#[test]
fn version_1_of_the_side_file_opens_and_a_later_version_is_left_alone() {
    let folder = Folder::new();
    let path = folder.write("a.imageset", original());
    let side = r#"{"version": 1, "boxes": [{"image": "Sword", "center": [4.5, 4], "half_extents": [3, 1.5], "degrees": 30}]}"#;
    folder.write(SIDE_FILE, side);
    assert_eq!(open(&path).content().images().next().unwrap().oriented, Some(DIAMOND));

    let later = side.replace(": 1,", ": 5,");
    folder.write(SIDE_FILE, &later);
    let opening = document::open(&path, None, &Settings::default(), &Progress::default()).unwrap();
    assert!(opening[0].notices[0].contains("version 5"));
    save(&mut edited(&path)).unwrap();
    assert_eq!(folder.read(SIDE_FILE), later);
}

#[test]
fn only_the_work_of_an_editor_that_has_ended_is_offered() {
    let folder = Folder::new();
    let mut document = edited(&folder.write("a.imageset", original()));
    set_oriented(&mut document, Some(DIAMOND));
    let recovery = folder.path("recovery");
    let [first, second] = [(); 2].map(|()| RecoveryWriter::new(recovery.clone()));
    first.keep(0, &document);
    second.keep(0, &document);
    let copies = || folder.list("recovery").iter().filter(|name| name.ends_with(".json")).count();
    crate::support::wait_until(|| copies() == 2);
    assert!(Abandoned::find(&recovery).is_empty());

    second.forget(0);
    drop((first, second));
    assert_eq!(copies(), 1);
    let mut found = None;
    // A child process that another test is starting shares the lock for a moment.
    crate::support::wait_until(|| {
        found = Abandoned::find(&recovery).pop();
        found.is_some()
    });
    let restored = &mut found.as_mut().unwrap().document;
    let text = |document: &Document| render(&document.content().to_imageset()).text;
    assert_eq!(text(restored), text(&document));
    assert!(
        restored.is_modified()
            && restored.content().images().all(|image| image.oriented == Some(DIAMOND))
    );
    save(restored).unwrap();
}

#[test]
fn version_1_of_the_recovery_file_opens_and_saves_over_the_file_that_it_came_from() {
    let folder = Folder::new();
    let path = folder.write("a.imageset", "<Imageset/>");
    let stamps = serde_json::json!({"imageset": 3421020465461751145_u64, "oriented": null});
    let stored = serde_json::json!({"version": 1, "path": path, "stamps": stamps, "imageset": original(), "oriented": null});
    folder.write("1-1.json", stored.to_string());
    save(&mut Abandoned::find(&folder.path(""))[0].document).unwrap();
    assert_eq!(folder.read("a.imageset"), original());
}

#[test]
fn version_2_of_the_recovery_file_opens_and_saves_in_its_encoding() {
    const STORED: &str = r#"{
  "version": 2,
  "path": PATH,
  "stamps": {
    "imageset": 3421020465461751145,
    "oriented": null
  },
  "imageset": "<Imageset name=\"苹果\"/>",
  "oriented": null,
  "encoding": "GBK"
}
"#;
    let folder = Folder::new();
    let path = folder.write("a.imageset", "<Imageset/>");
    let mut spellings = vec![serde_json::json!(path)];
    if cfg!(unix) {
        spellings.push(serde_json::json!({"Unix": path.as_os_str().as_encoded_bytes()}));
    }
    for (number, spelling) in spellings.iter().enumerate() {
        folder.write("a.imageset", "<Imageset/>");
        folder.write(&format!("{number}/1-1.json"), STORED.replace("PATH", &spelling.to_string()));
        save(&mut Abandoned::find(&folder.path(&number.to_string()))[0].document).unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"<Imageset name=\"\xC6\xBB\xB9\xFB\"/>");
    }
}
