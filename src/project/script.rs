//! The strings of a script that are a whole reference, judged by the function that each is given to.

use super::literals::{Language, Literal, literals};
use super::markup::Contents;
use super::mention::{Mention, Named, Sureness};
use super::value::Holds;

/// How far back the function is looked for that a string is given to, in bytes.
const LONGEST_CALL: usize = 200;
/// These take a widget's type or a window's path.
const FOR_WINDOWS: [&str; 7] = [
    "createWindow",
    "createChild",
    "getWindow",
    "getChild",
    "getChildRecursive",
    "isChild",
    "isWindowPresent",
];
/// These make an image or a set at run time.
const MAKERS: [&str; 3] =
    ["addFromImageFile", "createFromImageFile", "createImagesetFromImageFile"];

/// A string where it stands.
struct Argument<'a> {
    literal: &'a Literal<'a>,
    /// The string before it, and the text between them.
    previous: Option<(&'a Literal<'a>, &'a str)>,
    function: &'a str,
    /// What the function is called on.
    receiver: &'a str,
    /// The first string in the same brackets, if that is another.
    first: Option<&'a str>,
    /// The text that follows.
    after: &'a str,
}

pub fn read(text: &str, language: Language) -> Contents {
    let (literals, mut found) = (literals(text, language), Contents::default());
    for (index, literal) in literals.iter().enumerate() {
        let tags = found.mentions.len();
        found.mentions.extend(literal.value.tags());
        if found.mentions.len() == tags && !is_part_of_more(text, literal, language) {
            Argument::at(text, &literals[..=index], language).add_to(&mut found);
        }
    }
    // Unless an image has that very name, it is filled in at run time.
    let patterns = found.mentions.iter_mut().filter(|it| it.word().text.contains(['%', '{']));
    patterns.for_each(|mention| mention.sureness = Sureness::Possible);
    found
}

/// Whether the string is joined to another, or filled in.
fn is_part_of_more(text: &str, Literal { span, .. }: &Literal<'_>, language: Language) -> bool {
    let (before, after) =
        (text[..span.start].trim_ascii_end(), text[span.end..].trim_ascii_start());
    let has_neighbour = before.ends_with('"') || after.starts_with('"');
    ["..", "+", "+="].iter().any(|sign| before.ends_with(sign))
        || ["..", "+", "<<", ".format"].iter().any(|sign| after.starts_with(sign))
        || has_neighbour && language == Language::Cpp
}

impl<'a> Argument<'a> {
    /// For the last of `literals`.
    fn at(text: &'a str, literals: &'a [Literal<'a>], language: Language) -> Self {
        let (literal, earlier) = (&literals[literals.len() - 1], &literals[..literals.len() - 1]);
        let (start, mut depth) = (literal.span.start, 0);
        let from = text.ceil_char_boundary(start.saturating_sub(LONGEST_CALL));
        let bracket = text[from..start].bytes().rposition(|byte| {
            depth += i32::from(byte == b')') - i32::from(byte == b'(');
            depth < 0
        });
        let is_in_name = |it: char| it.is_ascii_alphanumeric() || it == '_';
        // Lua needs no brackets round a single string.
        let is_bare_call = language == Language::Lua
            && text[from..start]
                .trim_ascii_end()
                .rsplit(|it| !is_in_name(it))
                .next()
                .is_some_and(|it| it.starts_with("set"));
        let open = if is_bare_call { start } else { from + bracket.unwrap_or(0) };
        let call = text[from..open].trim_ascii_end();
        let (receiver, function) = call.split_at(call.trim_end_matches(is_in_name).len());
        let between =
            |it: &Literal<'_>| text.get(it.span.end..start).unwrap_or_default().trim_ascii();
        let previous = earlier.last().filter(|it| !is_part_of_more(text, it, language));
        Self {
            literal,
            previous: previous.map(|it| (it, between(it))),
            function,
            receiver: receiver.rsplit([';', '\n']).next().unwrap_or_default(),
            first: earlier
                .iter()
                .rev()
                .take_while(|it| it.span.start > open)
                .last()
                .map(|it| it.value.written),
            after: text[literal.span.end..].trim_ascii_start(),
        }
    }

    fn add_to(&self, found: &mut Contents) {
        let (value, likely) = (self.literal.value, |named| Mention {
            sureness: Sureness::Likely,
            ..Mention::certain(named)
        });
        if MAKERS.contains(&self.function) && self.first.is_none()
            || self.first == Some("BasicImage")
        {
            found.pictures.push(value.word().text);
        } else if self.function == "getImageset"
            || self.function == "get" && self.receiver.contains("Imageset")
        {
            found.mentions.push(likely(Named::Set(value.word())));
        } else if let Some(set) = self.set_before().map(|it| it.value.word()) {
            found.mentions.pop_if(|last| last.word().span == set.span);
            found.mentions.push(likely(Named::Pair { set, image: value.word() }));
            // The first of two may also be a window's name, before an `S/I`.
            found.mentions.extend(value.whole(Holds::Unknown, Sureness::Possible));
        } else {
            found.mentions.extend(value.whole(self.holds(), Sureness::Possible));
        }
    }

    /// The set, in `getImage("S", "I")` and in `get("S").getImage("I")`.
    fn set_before(&self) -> Option<&Literal<'a>> {
        let written = &self.literal.value.written;
        let names_its_set = written.starts_with("set:") && written.contains(" image:");
        let (previous, between) = self.previous.filter(|_| !names_its_set)?;
        let is_link = |it: char| it.is_ascii_whitespace() || ".:->".contains(it);
        let is_chained = between
            .strip_prefix(')')
            .is_some_and(|it| it.trim_start_matches(is_link) == "getImage(");
        let is_second = between == ","
            && Holds::of_property(self.function) == Holds::Image
            && self.is_accessor();
        (is_chained || is_second).then_some(previous)
    }

    fn is_accessor(&self) -> bool {
        self.function.starts_with("set") || self.function.starts_with("get")
    }

    fn holds(&self) -> Holds {
        let holds = match self.first {
            Some(property) if self.function.contains("Property") => Holds::of_property(property),
            _ if FOR_WINDOWS.contains(&self.function) => Holds::Other,
            _ if self.is_accessor() => Holds::of_property(self.function),
            _ => Holds::Unknown,
        };
        // Such a function may take a window's path first, or a bare word that is something else.
        let may_be_image = self.literal.value.written.contains('/') && !self.after.starts_with(',');
        if holds == Holds::Image && !may_be_image { Holds::Unknown } else { holds }
    }
}
