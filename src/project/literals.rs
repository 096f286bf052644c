//! Finding the strings in Lua, C++ and Python.

use super::quoting::Quoting;
use super::value::Value;
use std::ops::Range;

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

pub struct Literal<'a> {
    pub value: Value<'a>,
    /// With its quotes, and whatever only converts it.
    pub span: Range<usize>,
}

/// Outside comments.
pub fn literals(text: &str, language: Language) -> Vec<Literal<'_>> {
    let (bytes, mut at, mut found) = (text.as_bytes(), 0, Vec::new());
    let may_start = |byte: &u8| matches!(byte, b'"' | b'\'' | b'-' | b'[' | b'/' | b'#');
    while let Some(skipped) = bytes[at..].iter().position(may_start) {
        let start = at + skipped;
        at = match token_at(text, start, language) {
            Token::Skip(end) => end,
            Token::Text(inside, quoting, end) => {
                let value = Value { start: inside.start, written: &text[inside], quoting };
                found.push(Literal { value, span: with_conversions(text, start..end) });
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
        (Language::Cpp, [b'#', ..]) if rest[1..].trim_ascii_start().starts_with("include") => {
            line()
        }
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
                // The backslash before a line end of two bytes is for both.
                is_escaped = if is_escaped { byte == b'\r' } else { byte == b'\\' };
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

/// Takes in a cast such as `(utf8*)` and a call such as `CEGUI::String(…)`, as C++ has them.
fn with_conversions(text: &str, mut span: Range<usize>) -> Range<usize> {
    let is_in_name = |it: char| it.is_ascii_alphanumeric() || matches!(it, '_' | ':');
    loop {
        let (before, after) =
            (text[..span.start].trim_ascii_end(), text[span.end..].trim_ascii_start());
        let cast = before
            .strip_suffix("*)")
            .map(|it| it.trim_end_matches(|it| is_in_name(it) || it == ' '));
        let call = before.strip_suffix('(').filter(|_| after.starts_with(')')).unwrap_or_default();
        let start = call.trim_end_matches(is_in_name).len();
        if let Some(start) = cast.and_then(|it| it.strip_suffix('(')) {
            span.start = start.len();
        } else if matches!(call[start..].rsplit(':').next(), Some("String" | "string")) {
            span = start..text.len() - after.len() + 1;
        } else {
            return span;
        }
    }
}
