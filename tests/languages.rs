//! Every catalogue in `locales` has exactly the texts that the code shows.

use crate::support::Folder;
use atlasbox::base::language::{ENGLISH, Language};
use std::collections::{BTreeMap, BTreeSet};

/// The string that `text` starts with, in Rust or in a catalogue, and what follows it.
fn literal(text: &str) -> Option<(String, &str)> {
    let (mut rest, mut value) = (text.trim_start().strip_prefix('"')?.chars(), String::new());
    loop {
        match rest.next()? {
            '"' => return Some((value, rest.as_str().trim_start())),
            '\\' => match rest.next()? {
                'n' => value.push('\n'),
                '\n' | '\r' => rest = rest.as_str().trim_start().chars(),
                other => value.push(other),
            },
            other => value.push(other),
        }
    }
}

/// An English text, and its plural if it has one.
type Key = (String, Option<String>);

/// The key that `text` starts with, where `separator` comes before a plural.
fn key(text: &str, separator: &str) -> Option<Key> {
    let (one, rest) = literal(text)?;
    Some((one, rest.strip_prefix(separator).and_then(literal).map(|(many, _)| many)))
}

/// What follows each call of `name`.
fn calls<'a>(code: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    let is_in_a_name = |it: char| it.is_alphanumeric() || "_.".contains(it);
    let starts =
        code.match_indices(name).filter(move |(at, _)| !code[..*at].ends_with(is_in_a_name));
    starts.map(|(at, _)| &code[at + name.len()..])
}

/// The last argument of `count`.
fn noun(arguments: &str) -> Option<Key> {
    let mut depth = 0;
    let (at, _) = arguments.char_indices().find(|&(_, it)| {
        depth += i32::from(it == '(') - i32::from(it == ')');
        depth < 0 || depth == 0 && it == ','
    })?;
    let one = format!("{{n}} {}", literal(&arguments[at + 1..])?.0);
    let many = format!("{one}{}", if one.ends_with('x') { "es" } else { "s" });
    Some((one, Some(many)))
}

fn keys_in_code() -> BTreeSet<Key> {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).into_iter();
    let files = files.filter_entry(|it| it.file_name() != "cli").flatten();
    let mut keys = BTreeSet::new();
    for code in files.filter_map(|file| std::fs::read_to_string(file.path()).ok()) {
        let is_comment = |line: &str| line.trim_start().starts_with("//");
        let code = Vec::from_iter(code.lines().filter(|line| !is_comment(line))).join("\n");
        let texts = ["t(", "tr!(", "mark("].iter().flat_map(|name| calls(&code, name));
        keys.extend(texts.filter_map(|text| key(text, "|")));
        keys.extend(calls(&code, "count(").filter_map(noun));
    }
    keys
}

fn catalogue(language: &Language) -> BTreeMap<Key, String> {
    let path = format!("{}/locales/{}.po", env!("CARGO_MANIFEST_DIR"), language.tag);
    // A long text may go on over several lines.
    let text = std::fs::read_to_string(path).unwrap().replace('\r', "").replace("\"\n\"", "");
    let entry = |entry: &str| {
        let (_, translated) = entry.split_once("\nmsgstr")?;
        Some((key(entry, "msgid_plural")?, literal(translated.trim_start_matches("[0]"))?.0))
    };
    text.split("\nmsgid ").filter_map(entry).filter(|((text, _), _)| !text.is_empty()).collect()
}

/// With numbers for those that have no name.
fn placeholders(text: &str) -> BTreeSet<String> {
    let (mut numbers, names) = (0.., text.split('{').skip(1).filter_map(|it| it.split_once('}')));
    names
        .map(
            |(name, _)| {
                if name.is_empty() { numbers.next().unwrap().to_string() } else { name.into() }
            },
        )
        .collect()
}

#[test]
fn no_text_is_missing_or_unused_and_each_has_its_values() {
    let wanted = keys_in_code();
    for language in Language::all().filter(|it| **it != ENGLISH) {
        let (catalogue, tag) = (catalogue(language), language.tag);
        let given = BTreeSet::from_iter(
            catalogue.iter().filter(|(_, it)| !it.is_empty()).map(|(key, _)| key.clone()),
        );
        let (missing, unused) = (wanted.difference(&given), given.difference(&wanted));
        assert_eq!(Vec::from_iter(missing), Vec::<&Key>::new(), "missing from {tag}");
        assert_eq!(Vec::from_iter(unused), Vec::<&Key>::new(), "unused in {tag}");
        for ((one, many), translated) in catalogue {
            let english = many.as_ref().unwrap_or(&one);
            assert_eq!(placeholders(english), placeholders(&translated), "{english}");
            match many {
                Some(many) => assert_eq!(language.plural(1, &one, &many), translated),
                None => assert_eq!(language.translate(one.leak()), translated),
            }
        }
    }
}

#[test]
fn the_systems_tag_chooses_the_nearest_language() {
    let names =
        ["zh-Hans-CN", "zh_CN.UTF-8", "de-DE", "en-US"].map(|tag| Language::nearest(tag).name());
    assert_eq!(names, ["简体中文", "简体中文", "English", "English"]);
}

#[test]
fn the_command_line_stays_in_english() {
    let folder = Folder::new();
    folder.write("home/settings.json", r#"{"version": 1, "language": "zh-CN"}"#);
    let mut command = folder.command("check a.imageset");
    command.env("LC_ALL", "zh_CN.UTF-8").env("ATLASBOX_HOME", folder.path("home"));
    let run = crate::support::Run::of(&mut command);
    assert!((run.out + &run.err).contains("there is no such file"));
}
