//! The strings in Lua, C++ and Python that are a whole reference.

use super::mention::{Mention, Named, Sureness};
use super::quoting::Quoting;
use super::value::{Holds, Value};
use std::ops::Range;

/// How far back the function is looked for that a string is given to, in bytes.
const LONGEST_CALL: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Lua,
    Cpp,
    Python,
}

impl Language {
    /// In lower case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "lua" => Some(Self::Lua),
            "c" | "cc" | "cpp" | "cxx" | "h" | "hh" | "hpp" | "hxx" | "inl" => Some(Self::Cpp),
            "py" => Some(Self::Python),
            _ => None,
        }
    }
}

struct Literal<'a> {
    value: Value<'a>,
    /// With its quotes.
    span: Range<usize>,
}

pub fn read(text: &str, language: Language) -> Vec<Mention> {
    let (literals, mut found) = (literals(text, language), Vec::new());
    for (index, literal) in literals.iter().enumerate() {
        let tags = found.len();
        found.extend(literal.value.tags());
        if found.len() == tags && !is_part_of_more(text, &literal.span) {
            let previous = index.checked_sub(1).map(|index| &literals[index]);
            found.extend(references_in(text, literal, previous));
        }
    }
    // What a string fills in at run time can't be seen.
    found.retain(|mention| !mention.word().text.contains(['%', '{']));
    found
}

fn references_in(
    text: &str,
    literal: &Literal<'_>,
    previous: Option<&Literal<'_>>,
) -> Vec<Mention> {
    let between = |previous: &Literal<'_>| text[previous.span.end..literal.span.start].trim_ascii();
    let argument_before = previous.filter(|it| between(it) == ",");
    let is_chained = |it: &&Literal<'_>| {
        between(it)
            .strip_prefix(')')
            .is_some_and(|rest| rest.trim_start_matches(['.', ':', '-', '>', ' ']) == "getImage(")
    };
    let function = function_round(text, literal.span.start);
    let by_property = argument_before.filter(|_| function.contains("Property"));
    let holds = by_property.map_or(taken_by(function), |it| Holds::of_property(it.value.written));
    let set = argument_before.filter(|_| by_property.is_none() && holds == Holds::Image);
    let (value, set) = (literal.value, set.or(previous.filter(is_chained)));
    let Some(set) =
        set.filter(|set| !value.written.contains("set:") && !is_part_of_more(text, &set.span))
    else {
        // A bare word given to such a function is a set, a property or a picture's name.
        let is_bare = holds == Holds::Image && !value.written.contains(['/', ':']);
        return Vec::from_iter(value.whole(holds, Sureness::Possible).filter(|_| !is_bare));
    };
    // The first of two may also be a window's name, before an `S/I`.
    let pair = Mention::certain(Named::Pair { set: set.value.word(), image: value.word() });
    let pair = Mention { sureness: Sureness::Likely, ..pair };
    [pair].into_iter().chain(value.whole(Holds::Unknown, Sureness::Possible)).collect()
}

fn taken_by(function: &str) -> Holds {
    let starts_with = |verbs: &[&str]| verbs.iter().any(|verb| function.starts_with(verb));
    match () {
        () if ["createWindow", "createChild"].contains(&function) => Holds::Other,
        () if starts_with(&["set", "get"]) => Holds::of_property(function),
        () => Holds::Unknown,
    }
}

/// The name of the function whose brackets are open at `at`.
fn function_round(text: &str, at: usize) -> &str {
    let lead = &text[text.ceil_char_boundary(at.saturating_sub(LONGEST_CALL))..at];
    let mut depth = 0;
    let open = lead.bytes().rposition(|byte| {
        depth += i32::from(byte == b')') - i32::from(byte == b'(');
        depth < 0
    });
    let before = lead[..open.unwrap_or(0)].trim_ascii_end();
    &before[before.trim_end_matches(|it: char| it.is_ascii_alphanumeric() || it == '_').len()..]
}

/// Whether the string is joined to another, or filled in.
fn is_part_of_more(text: &str, span: &Range<usize>) -> bool {
    let (before, after) =
        (text[..span.start].trim_ascii_end(), text[span.end..].trim_ascii_start());
    ["..", "+", "+="].iter().any(|sign| before.ends_with(sign))
        || ["..", "+", "<<", ".format"].iter().any(|sign| after.starts_with(sign))
}

/// Outside comments.
fn literals(text: &str, language: Language) -> Vec<Literal<'_>> {
    let (bytes, mut at, mut found) = (text.as_bytes(), 0, Vec::new());
    let may_start = |byte: &u8| matches!(byte, b'"' | b'\'' | b'-' | b'[' | b'/' | b'#');
    while let Some(skipped) = bytes[at..].iter().position(may_start) {
        let start = at + skipped;
        at = match token_at(text, start, language) {
            Token::Skip(end) => end,
            Token::Text(inside, quoting, end) => {
                let value = Value { start: inside.start, written: &text[inside], quoting };
                found.push(Literal { value, span: start..end });
                end
            }
        };
    }
    found
}

enum Token {
    /// A comment, or a sign that starts nothing. It ends here.
    Skip(usize),
    /// What is between the quotes, and where the last of those ends.
    Text(Range<usize>, Quoting, usize),
}

fn token_at(text: &str, start: usize, language: Language) -> Token {
    let (rest, last) = (&text[start..], text[..start].bytes().next_back().unwrap_or(b' '));
    let up_to = |opening: usize, closing: &str| {
        let from = start + opening;
        let close = text[from..].find(closing).map_or(text.len(), |length| from + length);
        (from..close, (close + closing.len()).min(text.len()))
    };
    let verbatim = |opening, closing: &str| {
        let (inside, end) = up_to(opening, closing);
        Token::Text(inside, Quoting::Verbatim(closing.as_bytes()[0].into()), end)
    };
    let line = || Token::Skip(rest.find(['\n', '\r']).map_or(text.len(), |length| start + length));
    match (language, rest.as_bytes()) {
        (Language::Lua, [b'-', b'-', ..]) => match long_bracket(&rest[2..]) {
            Some(closing) => Token::Skip(up_to(2 + closing.len(), &closing).1),
            None => line(),
        },
        (Language::Lua, [b'[', ..]) => match long_bracket(rest) {
            Some(closing) => verbatim(closing.len(), &closing),
            None => Token::Skip(start + 1),
        },
        (Language::Cpp, [b'/', b'/', ..]) | (Language::Python, [b'#', ..]) => line(),
        (Language::Cpp, [b'/', b'*', ..]) => Token::Skip(up_to(2, "*/").1),
        (Language::Cpp, [b'"', ..])
            if last == b'R'
                && let Some(open) = rest.find('(') =>
        {
            verbatim(open + 1, &format!("){}\"", &rest[1..open]))
        }
        // As in 1'000.
        (Language::Cpp, [b'\'', ..]) if last.is_ascii_hexdigit() => Token::Skip(start + 1),
        (Language::Python, [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..]) => {
            verbatim(3, &rest[..3])
        }
        (_, [quote @ (b'"' | b'\''), inside @ ..]) => {
            let mut is_escaped = false;
            let length = inside.iter().position(|&byte| {
                let ends = !is_escaped && (byte == *quote || byte == b'\n');
                is_escaped = !is_escaped && byte == b'\\';
                ends
            });
            let is_raw = language == Language::Python && last.eq_ignore_ascii_case(&b'r');
            let quoting =
                if is_raw { Quoting::Verbatim } else { Quoting::Literal }(char::from(*quote));
            match length.filter(|&length| inside[length] == *quote) {
                Some(length) => {
                    Token::Text(start + 1..start + 1 + length, quoting, start + length + 2)
                }
                None => line(),
            }
        }
        _ => Token::Skip(start + 1),
    }
}

/// What closes the `[[` or `[=[` that `text` starts with.
fn long_bracket(text: &str) -> Option<String> {
    let rest = text.strip_prefix('[')?;
    let level = rest.len() - rest.trim_start_matches('=').len();
    rest[level..].starts_with('[').then(|| format!("]{}]", "=".repeat(level)))
}
