//! Splitting a script into names, strings and signs, without its comments.

use super::file_text::FileText;
use super::quoting::Quoting;
use super::value::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Lua,
    Cpp,
    Python,
    /// JSON, and the other languages that have C's comments and strings.
    LikeC,
}

impl Language {
    /// In lower case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "lua" => Some(Self::Lua),
            "c" | "cc" | "cpp" | "cxx" | "h" | "hh" | "hpp" | "hxx" | "inl" | "mm" => {
                Some(Self::Cpp)
            }
            "py" => Some(Self::Python),
            "json" | "js" | "cs" | "java" | "as" | "nut" => Some(Self::LikeC),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Token<'a> {
    /// Or a number.
    Name(&'a str),
    /// What is between its quotes.
    String(Value<'a>),
    Sign(&'a str),
}

impl<'a> Token<'a> {
    pub fn is_sign(&self, signs: &[&str]) -> bool {
        matches!(self, Self::Sign(sign) if signs.contains(sign))
    }

    pub fn name(&self) -> Option<&'a str> {
        if let Self::Name(name) = *self { Some(name) } else { None }
    }

    pub fn string(&self) -> Option<Value<'a>> {
        if let Self::String(value) = *self { Some(value) } else { None }
    }
}

const LONG_SIGNS: [&str; 7] = ["...", "..=", "..", "+=", "<<", "::", "->"];
/// Before a quote, these only say what kind of string it is.
const STRING_PREFIXES: [&str; 13] =
    ["l", "u", "u8", "r", "lr", "ur", "u8r", "b", "br", "rb", "f", "fr", "rf"];
/// These only convert the string that they are called with.
const CONVERSIONS: [&str; 4] = ["String", "string", "_T", "TEXT"];

struct Lexer<'a> {
    file: &'a FileText,
    language: Language,
    rest: &'a str,
    tokens: Vec<Token<'a>>,
    /// In a line of the C preprocessor, which needs no `;`.
    is_in_directive: bool,
}

/// Casts such as `(utf8*)` and calls such as `CEGUI::String(…)` are left out round a string.
pub fn tokens(file: &FileText, language: Language) -> Vec<Token<'_>> {
    let mut lexer =
        Lexer { file, language, rest: &file.text, tokens: Vec::new(), is_in_directive: false };
    while let Some(first) = lexer.rest.chars().next() {
        if !lexer.skip_comment() {
            lexer.read_token(first);
        }
    }
    lexer.tokens
}

impl<'a> Lexer<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length.min(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// What lies between an opening of this length and `closing`, or else the file's end.
    fn take_between(&mut self, opening: usize, closing: &str) -> &'a str {
        self.take(opening);
        let inside = self.take(self.rest.find(closing).unwrap_or(self.rest.len()));
        self.take(closing.len());
        inside
    }

    fn skip_line(&mut self) {
        self.take(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()));
    }

    fn skip_comment(&mut self) -> bool {
        use Language::{Cpp, LikeC, Lua, Python};
        match (self.language, self.rest.as_bytes()) {
            (Lua, [b'-', b'-', ..]) => match long_bracket(&self.rest[2..]) {
                Some(closing) => _ = self.take_between(2 + closing.len(), &closing),
                None => self.skip_line(),
            },
            (Cpp | LikeC, [b'/', b'/', ..]) | (Python, [b'#', ..]) => self.skip_line(),
            (Cpp | LikeC, [b'/', b'*', ..]) => _ = self.take_between(2, "*/"),
            (Cpp, [b'#', rest @ ..]) if rest.trim_ascii_start().starts_with(b"include") => {
                self.skip_line()
            }
            // A line that goes on in the next.
            (Cpp | Python, [b'\\', b'\n', ..]) => _ = self.take(2),
            (Cpp | Python, [b'\\', b'\r', b'\n', ..]) => _ = self.take(3),
            _ => return false,
        }
        true
    }

    fn read_token(&mut self, first: char) {
        match first {
            '\n' if std::mem::take(&mut self.is_in_directive) => self.tokens.push(Token::Sign(";")),
            _ if first.is_whitespace() => _ = self.take(first.len_utf8()),
            '@' if self.rest.starts_with("@\"") && self.language == Language::LikeC => {
                self.read_verbatim(2, "\"")
            }
            // A quote that was misjudged, as in a regular expression, must not hide a reference.
            's' if starts_spaced(self.rest) => {
                let end = self.rest.find(['"', '\'', '\r', '\n']).unwrap_or(self.rest.len());
                let written = self.take(end);
                self.push_string(written, Quoting::Bare)
            }
            '"' | '\'' => self.read_string(first, false),
            '`' if self.language == Language::LikeC => self.read_verbatim(1, "`"),
            '[' if self.language == Language::Lua
                && let Some(closing) = long_bracket(self.rest) =>
            {
                // Lua drops a line end right after the opening.
                let after = &self.rest[closing.len()..];
                let dropped = after.len() - after.trim_start_matches(['\r', '\n']).len();
                self.read_verbatim(closing.len() + dropped, &closing)
            }
            _ if first.is_ascii_alphanumeric() || first == '_' => self.read_name(first),
            _ => {
                let long = LONG_SIGNS.iter().find(|sign| self.rest.starts_with(**sign));
                let sign = self.take(long.map_or(first.len_utf8(), |sign| sign.len()));
                self.is_in_directive |= sign == "#" && self.language == Language::Cpp;
                if sign != ")" || !self.drop_conversion() {
                    self.tokens.push(Token::Sign(sign));
                }
            }
        }
    }

    fn read_name(&mut self, first: char) {
        // As in 1'000.
        let has_quotes = self.language == Language::Cpp && first.is_ascii_digit();
        let is_in_name =
            |it: char| it.is_ascii_alphanumeric() || it == '_' || has_quotes && it == '\'';
        let name = self.take(self.rest.find(|it| !is_in_name(it)).unwrap_or(self.rest.len()));
        let quote = self.rest.chars().next().filter(|it| matches!(it, '"' | '\''));
        let is_prefix = || STRING_PREFIXES.iter().any(|it| it.eq_ignore_ascii_case(name));
        if let Some(quote) = quote.filter(|_| self.language != Language::Lua && is_prefix()) {
            return self.read_string(quote, name.contains(['r', 'R']));
        }
        let is_defined = matches!(self.tokens[..], [.., Token::Sign("#"), Token::Name("define")]);
        self.tokens.push(Token::Name(name));
        // So that a macro's name is not joined to its own value.
        self.tokens.extend(is_defined.then_some(Token::Sign("=")));
    }

    fn read_string(&mut self, quote: char, is_raw: bool) {
        let rest = self.rest;
        if self.language == Language::Python
            && (rest.starts_with("\"\"\"") || rest.starts_with("'''"))
        {
            return self.read_verbatim(3, &rest[..3]);
        } else if self.language == Language::Cpp
            && let Some(open) = is_raw.then(|| rest.find('(')).flatten()
        {
            return self.read_verbatim(open + 1, &format!("){}\"", &rest[1..open]));
        }
        self.take(1);
        let mut is_escaped = false;
        let length = self.rest.bytes().position(|byte| {
            let ends = !is_escaped && (char::from(byte) == quote || byte == b'\n');
            // The backslash before a line end of two bytes is for both.
            is_escaped = if is_escaped { byte == b'\r' } else { byte == b'\\' };
            ends
        });
        let written = self.take(length.unwrap_or(self.rest.len()));
        self.take(usize::from(self.rest.starts_with(quote)));
        let quoting = if is_raw { Quoting::Verbatim(quote) } else { Quoting::Literal(quote) };
        self.push_string(written, quoting);
    }

    fn read_verbatim(&mut self, opening: usize, closing: &str) {
        let written = self.take_between(opening, closing);
        self.push_string(written, Quoting::Verbatim(closing.as_bytes()[0].into()));
    }

    fn push_string(&mut self, written: &'a str, quoting: Quoting) {
        if let [before @ .., Token::Sign("*"), Token::Sign(")")] = &self.tokens[..] {
            let is_in_type = |token: &Token<'_>| token.name().is_some() || token.is_sign(&["::"]);
            let open = before.iter().rposition(|token| !is_in_type(token));
            if let Some(open) = open.filter(|&open| before[open].is_sign(&["("])) {
                self.tokens.truncate(open);
            }
        }
        self.tokens.push(Token::String(Value { file: self.file, written, quoting }));
    }

    /// Says whether a closing bracket ends a conversion, of which only the string stays.
    fn drop_conversion(&mut self) -> bool {
        let [.., Token::Name(function), Token::Sign("("), string @ Token::String(_)] =
            self.tokens[..]
        else {
            return false;
        };
        if !CONVERSIONS.contains(&function) {
            return false;
        }
        self.tokens.truncate(self.tokens.len() - 3);
        while let [.., Token::Name(_), Token::Sign("::" | ".")] = self.tokens[..] {
            self.tokens.truncate(self.tokens.len() - 2);
        }
        self.tokens.push(string);
        true
    }
}

/// What closes the `[[` or `[=[` that `text` starts with.
fn long_bracket(text: &str) -> Option<String> {
    let rest = text.strip_prefix('[')?;
    let level = rest.len() - rest.trim_start_matches('=').len();
    rest[level..].starts_with('[').then(|| format!("]{}]", "=".repeat(level)))
}

fn starts_spaced(text: &str) -> bool {
    let second_word =
        text.strip_prefix("set:").and_then(|rest| rest.split_ascii_whitespace().nth(1));
    second_word.is_some_and(|word| word.starts_with("image:"))
}
