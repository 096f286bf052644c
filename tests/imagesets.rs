use crate::support::{Folder, document_of, edits, rect, set_of};
use atlasbox::base::limits;
use atlasbox::document::edits::{add, rename, shape};
use atlasbox::document::{Document, Edit};
use atlasbox::imageset::names::NameFault;
use atlasbox::imageset::{
    AutoScale, Format, Image, Imageset, Offset, OpenError, TextureState, check, convert,
    is_imageset, open, open_as, parse, parse_as, render, store, to_bytes, to_utf8,
};
use atlasbox::xml::Encoding;

pub const HAND_KEPT: &str = "\u{feff}<?xml version='1.0'?>\r\n<!-- Keep the cursors last. -->\r\n\
<Imageset Name = 'Old' Imagefile='gui\\Sheet.PNG' ResourceGroup='ui' AutoScaled='1' Author='&#233;'>\r\n\
\t<Image XPos='10.7' YPos='2' Name='Button' Width='20' Height='8' Note='x'/> <!-- wide -->\r\n\
\t<Notes><![CDATA[<Image Name='NotOne'/>]]></Notes>\r\n\
\t<Image XPos='-1' YPos='0' Name='Empty' Width='0' Height='0'></Image>\r\n\
\t<Image XPos='40' YPos='2' Name='Cursor' Width='9' Height='9' XOffset='-4' YOffset='-3'/>\r\n\
</Imageset>\r\n<!-- end -->";

fn text_of(document: &Document) -> String {
    render(&document.content().to_imageset()).text
}

#[test]
fn a_hand_kept_file_opens_and_saves_as_the_same_bytes() {
    let set = set_of(HAND_KEPT);
    assert_eq!(set.header.format(), Format::V07);
    assert_eq!(set.header.scaling.mode, Some(AutoScale::Both));
    let rects = [[10, 2, 20, 8], [-1, 0, 0, 0], [40, 2, 9, 9]].map(rect);
    assert_eq!(Vec::from_iter(set.images.iter().map(|image| image.rect)), rects);
    assert_eq!(set.images[2].offset, Offset { x: -4, y: -3 });
    assert_eq!(render(&set).text, HAND_KEPT);
}

#[test]
fn an_edit_changes_only_its_own_text() {
    let after = |edit: &dyn Fn(&Document) -> Edit| {
        let mut document = document_of(HAND_KEPT);
        document.apply(edit(&document)).unwrap();
        text_of(&document)
    };
    let only = |document: &Document, index| [document.content().ids().nth(index).unwrap()];
    assert_eq!(
        after(&|document| shape::shift(
            document.content(),
            &only(document, 0),
            [0, 5],
            rect([0, 0, 99, 99])
        )),
        HAND_KEPT.replace("XPos='10.7' YPos='2'", "XPos='10.7' YPos='7'")
    );
    assert_eq!(
        after(&|document| add::delete(&only(document, 1))),
        HAND_KEPT.replace(
            "\t<Image XPos='-1' YPos='0' Name='Empty' Width='0' Height='0'></Image>\r\n",
            ""
        )
    );
    let added = "\t<Image XPos='1' YPos='2' Name='image_001' Width='3' Height='4'/>\r\n</Imageset>";
    assert_eq!(
        after(&|document| add::new_box(document.content(), rect([1, 2, 3, 4]))),
        HAND_KEPT.replace("</Imageset>", added)
    );
}

#[test]
fn an_image_can_be_added_to_a_set_that_closes_itself() {
    let mut document = document_of(r#"<Imageset version="2" name="a" imagefile="a.png"/>"#);
    document.apply(add::new_box(document.content(), rect([1, 2, 3, 4]))).unwrap();
    assert_eq!(set_of(&text_of(&document)).images[0].rect, rect([1, 2, 3, 4]));
}

/// A file whose one image has a name of these bytes.
fn file_declaring(label: &str, name: &[u8]) -> Vec<u8> {
    let start = format!(
        "<?xml version='1.0' encoding='{label}'?>\n<Imageset version='2' name='s'>\n<Image name='"
    );
    [start.as_bytes(), name, b"'/>\n</Imageset>\n"].concat()
}

const BUTTON_IN_GBK: &[u8] = b"\xb0\xb4\xc5\xa5";

#[test]
fn a_file_is_saved_in_the_encoding_that_it_came_in() {
    let folder = Folder::new();
    let mut files = vec![
        (file_declaring("GB2312", BUTTON_IN_GBK), "按钮"),
        (file_declaring("Shift_JIS", b"\x95\x5c"), "表"),
        (file_declaring("ISO-8859-1", b"\xc9p\xe9e"), "Épée"),
        (file_declaring("US-ASCII", b"\xc9p&#233;e"), "Épée"),
    ];
    let declared = String::from_utf8(file_declaring("UTF-16", "按钮".as_bytes())).unwrap();
    for text in [&declared, declared.split_once('\n').unwrap().1] {
        for text in [text.to_owned(), format!("\u{feff}{text}")] {
            files.push((text.encode_utf16().flat_map(u16::to_le_bytes).collect(), "按钮"));
            files.push((text.encode_utf16().flat_map(u16::to_be_bytes).collect(), "按钮"));
        }
    }
    for (bytes, name) in files {
        let path = folder.write("set.xml", &bytes);
        assert!(is_imageset(&path));
        let loaded = store::load(&path, None).unwrap();
        assert_eq!((&*loaded.set.images[0].name, loaded.encoding_notice), (name, None));
        assert_eq!(store::save(&loaded.set, &path, Some(loaded.stamps)), Ok(loaded.stamps));
        assert_eq!(std::fs::read(&path).unwrap(), bytes);

        let recovered = parse_as(render(&loaded.set).text, loaded.set.header.encoding()).unwrap();
        assert_eq!(to_bytes(&recovered).unwrap(), bytes);

        let (converted, notice) = to_utf8(&loaded.set);
        assert!(notice.unwrap().contains("saved as UTF-8"));
        let reopened = open(&folder.write("new.xml", to_bytes(&converted).unwrap())).unwrap();
        assert_eq!(reopened.set.header.encoding(), Encoding::UTF_8);
        assert_eq!((&*reopened.set.images[0].name, reopened.notice), (name, None));
        assert_eq!(to_utf8(&reopened.set).1, None);
    }
}

#[test]
fn a_missing_or_wrong_declaration_is_named_and_the_user_can_name_the_encoding() {
    let folder = Folder::new();
    let undeclared = [b"<Imageset>\n\n<Image name='", BUTTON_IN_GBK, b"'/></Imageset>"].concat();
    let wide = "\n<Imageset><Image name='a'/></Imageset>".encode_utf16();
    for (bytes, cause, label, name) in [
        (file_declaring("utf-8", BUTTON_IN_GBK), "declares \"utf-8\"", "gbk", "按钮"),
        (file_declaring("ANSI", BUTTON_IN_GBK), "declares \"ANSI\"", "gbk", "按钮"),
        (file_declaring("GB2312", "按".as_bytes()), "line 3: this is not GBK", "utf-8", "按"),
        (undeclared, "no declaration", "gb2312", "按钮"),
        (wide.flat_map(u16::to_le_bytes).collect(), "read as UTF-8", "utf-16", "a"),
    ] {
        let path = folder.write("set.imageset", &bytes);
        let Err(OpenError::Encoding(error)) = open_as(&path, None) else { panic!("{cause}") };
        let message = error.to_string();
        assert!(message.contains(cause) && message.ends_with("name its encoding"), "{message}");
        let opened = open_as(&path, Encoding::from_label(label)).unwrap();
        assert_eq!((&*opened.set.images[0].name, opened.notice), (name, None));
        assert_eq!(to_bytes(&opened.set).unwrap(), bytes);
    }
}

#[test]
fn utf8_under_another_declaration_opens_with_a_notice_and_keeps_its_bytes() {
    let folder = Folder::new();
    for label in ["GB2312", "utf-16", "ISO-8859-1", "ANSI"] {
        let bytes = file_declaring(label, "按钮".as_bytes());
        let path = folder.write("set.imageset", &bytes);
        let opened = open(&path).unwrap();
        assert!(opened.notice.unwrap().contains(label));
        assert_eq!(to_bytes(&opened.set).unwrap(), bytes);
        let named = open_as(&path, Some(Encoding::UTF_8)).unwrap().set;
        assert_eq!(to_bytes(&to_utf8(&named).0), Ok(file_declaring("UTF-8", "按钮".as_bytes())));
    }
}

#[test]
fn a_character_that_the_encoding_cannot_hold_is_saved_as_a_reference() {
    let folder = Folder::new();
    for (label, name, written) in [
        ("GB2312", "按🙂", &b"\xb0\xb4&#128578;"[..]),
        ("Shift_JIS", "¥", b"&#165;"),
        ("US-ASCII", "é", b"&#233;"),
        ("ISO-8859-1", "é€", b"\xe9&#8364;"),
    ] {
        let mut set = open(&folder.write("set.imageset", file_declaring(label, b"a"))).unwrap().set;
        set.images[0].name = name.into();
        let bytes = to_bytes(&set).unwrap();
        assert_eq!(bytes, file_declaring(label, written));
        assert_eq!(&*open(&folder.write("set.imageset", bytes)).unwrap().set.images[0].name, name);
    }
}

#[test]
fn bytes_that_a_save_would_spell_another_way_are_announced() {
    let folder = Folder::new();
    let path = folder.write("set.imageset", file_declaring("Shift_JIS", b"\xed\x40"));
    assert!(open(&path).unwrap().notice.unwrap().contains("other bytes"));
}

#[test]
fn a_set_that_could_not_be_opened_again_is_not_saved() {
    let folder = Folder::new();
    let path = folder.write("set.imageset", "old");
    let long_name = "a".repeat(limits::IMAGESET_BYTES as usize);
    let mut crowded = Imageset::new("a", "a.png");
    crowded.images = vec![Image::new("a", rect([0, 0, 1, 1])); limits::IMAGES + 1];
    for (set, limit) in [(Imageset::new(&long_name, "a.png"), "64 MiB"), (crowded, "250,000")] {
        let error = store::save(&set, &path, Default::default()).unwrap_err();
        assert!(error.to_string().contains(limit), "{error}");
        assert_eq!(folder.read("set.imageset"), "old");
    }
}

#[test]
fn a_git_lfs_pointer_is_named_as_one() {
    let folder = Folder::new();
    folder
        .write("a.imageset", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n");
    folder.run("check a.imageset").fails_saying(&["a.imageset", "Git LFS pointer"]);
}

#[test]
fn converting_renames_every_attribute_and_says_what_is_lost() {
    let (new, notes) = convert(&set_of(HAND_KEPT), Format::V08);
    let text = render(&new).text;
    for expected in [
        "name = 'Old' imagefile='gui\\Sheet.PNG' resourceGroup='ui' autoScaled='true' Author='&#233;' version='2'",
        "xPos='10' yPos='2' name='Button' width='20' height='8' Note='x'/> <!-- wide -->",
        "xOffset='-4' yOffset='-3'",
    ] {
        assert!(text.contains(expected), "{text}");
    }
    assert!(
        matches!(&notes[..], [whole, cut] if whole.contains("full_image") && cut.contains("decimals"))
    );

    let rich = r#"<Imageset version="2" name="a" autoScaled="min"><Image name="b c" nativeHorzRes="9" xOffset="1"/></Imageset>"#;
    let (old, notes) = convert(&set_of(rich), Format::V07);
    let expected =
        r#"<Imageset Name="a" AutoScaled="true"><Image Name="b c" XOffset="1"/></Imageset>"#;
    assert_eq!(render(&old).text, expected);
    for lost in ["\"min\"", "nativeHorzRes", "\"b c\""] {
        assert!(notes.iter().any(|note| note.contains(lost)), "{lost} in {notes:?}");
    }
}

#[test]
fn a_set_with_no_name_opens_in_the_format_that_it_was_converted_to() {
    let nameless = set_of(r#"<Imageset><Image name="a" width="3"/></Imageset>"#);
    let reopened = set_of(&render(&convert(&nameless, Format::V07).0).text);
    assert_eq!((reopened.header.format(), reopened.images[0].rect.width), (Format::V07, 3));
}

#[test]
fn dropping_an_attribute_leaves_a_space_before_the_next() {
    let cramped = set_of(r#"<Imageset version="2"_note="x" name="a"/>"#);
    let text = render(&convert(&cramped, Format::V07).0).text;
    assert_eq!(text, r#"<Imageset _note="x" Name="a"/>"#);
}

pub fn meaning(set: &Imageset) -> impl PartialEq + std::fmt::Debug + use<> {
    let images = set
        .images
        .iter()
        .map(|image| (image.name.clone(), image.rect, image.offset, image.scaling));
    let header = &set.header;
    (
        header.name.clone(),
        header.imagefile.clone(),
        header.scaling,
        header.format(),
        Vec::from_iter(images),
    )
}

#[test]
fn any_names_and_any_run_of_edits_survive_a_save_and_an_open() {
    for seed in 0..150 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut document = document_of(HAND_KEPT);
        for _ in 0..25 {
            document.apply(edits::any(&mut random, document.content())).unwrap();
            let text = text_of(&document);
            assert_eq!(
                meaning(&set_of(&text)),
                meaning(&document.content().to_imageset()),
                "{text}"
            );
            assert!(text.contains("<!-- wide -->") && text.contains("<Notes><![CDATA["));
        }
    }
}

#[test]
fn a_character_that_xml_cannot_hold_is_refused() {
    let document = document_of(HAND_KEPT);
    let id = document.content().ids().next().unwrap();
    for character in ['\0', '\u{1b}', '\u{ffff}'] {
        let fault = rename::one(document.content(), id, &format!("a{character}")).err();
        assert_eq!(fault, Some(NameFault::NotXml(character)));
    }
}

#[test]
fn a_mutated_file_is_refused_with_its_line_or_saves_unchanged() {
    let mut random = fastrand::Rng::with_seed(8);
    let pieces = [
        "<", ">", "/", "'", "\"", "=", "&", " ", "\n", "é", "<Image>", "</Image>", "1e99",
        "\u{feff}", "",
    ];
    for _ in 0..4000 {
        let mut text = HAND_KEPT.to_owned();
        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(..text.len()));
            let end = text.floor_char_boundary(start + random.usize(..6));
            text.replace_range(start..end, pieces[random.usize(..pieces.len())]);
        }
        match parse(text.clone()) {
            Err(cause) => assert!(cause.starts_with("line "), "{cause}"),
            Ok(set) => {
                assert_eq!(render(&set).text, text);
                check(&set, &render(&set), &TextureState::default());
                let converted = convert(&set, Format::V08).0;
                assert_eq!(set_of(&render(&converted).text).images.len(), set.images.len());
            }
        }
    }
}
