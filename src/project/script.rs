//! The references in a script's strings, each judged by the call that it is an argument of.

use super::contents::{Contents, WholePicture};
use super::file_text::FileText;
use super::mention::{Built, Mention, Named, Sureness};
use super::spaced::{self, Joined, PLACEHOLDERS};
use super::tokens::{Language, Token, tokens};
use super::value::{Holds, OTHER_PROPERTIES, Value};

/// How many tokens before a function's name tell what it is called on.
const RECEIVER_TOKENS: usize = 10;
/// These take a widget's type, or the path of a window or a module.
const FOR_PATHS: [&str; 13] = [
    "require",
    "import",
    "destroyChild",
    "removeChild",
    "destroyWindow",
    "getChildElement",
    "createWindow",
    "createChild",
    "getWindow",
    "getChild",
    "getChildRecursive",
    "isChild",
    "isWindowPresent",
];
/// These make an image or a set at run time, from its name and a picture's file.
const MAKERS: [&str; 4] = [
    "addFromImageFile",
    "addBitmapImageFromFile",
    "createFromImageFile",
    "createImagesetFromImageFile",
];
/// `ImageManager::create` takes one of these, and then the new image's name.
const IMAGE_TYPES: [&str; 3] = ["BasicImage", "BitmapImage", "SVGImage"];
/// A manager's functions that take the name of what it manages.
const LOOKUPS: [&str; 3] = ["get", "isDefined", "destroy"];
const FOR_SETS: [&str; 6] = [
    "getTexture",
    "isTextureDefined",
    "getImageset",
    "isImagesetPresent",
    "destroyImageset",
    "destroyImageCollection",
];
const FOR_FONTS: [&str; 2] = ["isFontPresent", "destroyFont"];

/// The innermost open bracket.
#[derive(Clone, Copy, Default)]
struct Call<'a> {
    /// Empty if the bracket is no call's.
    function: &'a str,
    /// The tokens before the function's name.
    before: &'a [Token<'a>],
    /// The number of the present argument, from 0.
    argument: usize,
    /// The argument before it, if that is just a string.
    previous: Option<Value<'a>>,
}

/// A string where it stands.
struct Argument<'a> {
    value: Value<'a>,
    language: Language,
    call: Call<'a>,
    before: &'a [Token<'a>],
    after: &'a [Token<'a>],
}

pub fn read(file: &FileText, language: Language) -> Contents {
    let (tokens, mut found) = (tokens(file, language), Contents::default());
    let (mut call, mut outer) = (Call::default(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        match *token {
            // Brackets with no function before them only group a part of an argument.
            Token::Sign("(") => outer.push({
                let inner = Call::after(before).unwrap_or(call);
                std::mem::replace(&mut call, inner)
            }),
            Token::Sign("{" | "[") => outer.push(std::mem::take(&mut call)),
            Token::Sign(")" | "}" | "]") => call = outer.pop().unwrap_or_default(),
            Token::Sign(",") => {
                call.argument += 1;
                call.previous = match before {
                    [.., Token::Sign("(" | ","), last] => last.string(),
                    _ => None,
                };
            }
            Token::Name("function" | "lambda") => call = Call::default(),
            Token::String(value) => {
                // Lua needs no brackets round a single string.
                let bare = Call::after(before).filter(|_| language == Language::Lua);
                let call = bare.unwrap_or(call);
                Argument { value, language, call, before, after }.add_to(&mut found);
            }
            _ => {}
        }
    }
    found
}

impl<'a> Call<'a> {
    /// Of the function whose name ends `tokens`.
    fn after(tokens: &'a [Token<'a>]) -> Option<Self> {
        let (last, before) = tokens.split_last()?;
        let function = last.name().filter(|it| !matches!(*it, "and" | "or" | "if" | "else"))?;
        Some(Self { function, before, ..Self::default() })
    }

    /// Whether it looks a name up in a manager whose own name has `word`, in lower case, in it.
    fn asks_manager_of(&self, word: &str) -> bool {
        LOOKUPS.contains(&self.function) && self.is_called_on(word)
    }

    fn makes_set(&self) -> bool {
        self.function == "createImageset"
            || self.function == "create" && self.is_called_on("imageset")
    }

    fn is_called_on(&self, word: &str) -> bool {
        let is_in_receiver = |token: &&Token<'_>| {
            token.name().is_some() || token.is_sign(&[".", ":", "::", "->", "(", ")"])
        };
        let receiver = self.before.iter().rev().take(RECEIVER_TOKENS).take_while(is_in_receiver);
        let mut names =
            receiver.filter_map(Token::name).filter(|it| !it.starts_with("getSingleton"));
        names.next().is_some_and(|name| name.to_lowercase().contains(word))
    }

    /// What a function such as `setImage` or `getFont` takes.
    fn accessor_holds(&self) -> Holds {
        match self.function.starts_with("set") || self.function.starts_with("get") {
            true if self.function.contains("Icon") => Holds::Unknown,
            true => Holds::of_property(self.function),
            false => Holds::Unknown,
        }
    }

    fn takes_set(&self) -> bool {
        FOR_SETS.contains(&self.function) || self.asks_manager_of("imageset")
    }
}

impl<'a> Argument<'a> {
    fn add_to(&self, found: &mut Contents) {
        // Unlike code, the game's own data may be about anything.
        let alone =
            if self.language == Language::LikeC { Sureness::Likely } else { Sureness::Certain };
        let (value, first) = (self.value, found.mentions.len());
        found.mentions.extend(spaced::inside(value, alone, self.joined_after()));
        if MAKERS.contains(&self.call.function)
            && self.call.argument == 1
            && self.is_joined_before()
        {
            let file = value.word().text.trim_start_matches(['/', '\\']).into();
            found.pictures.push(WholePicture { name: "".into(), file: Some(file) });
        } else if found.mentions.len() == first {
            match self.is_joined_before() || self.joined_after() != Joined::Nothing {
                true => found.mentions.extend(self.built()),
                false => self.add_whole(found),
            }
        }
        if self.holds() != Holds::Other {
            found.mentions.extend(value.quoted());
        }
        // Unless an image has that very name, it is filled in at run time.
        for at in first..found.mentions.len() {
            if let Named::Joined(word) = &found.mentions[at].named
                && word.text.contains(PLACEHOLDERS)
            {
                let format = value.part(&value.file.text[word.span.clone()]);
                found.mentions[at].sureness = Sureness::Possible;
                found.mentions.extend(filled_in(format));
            }
        }
    }

    /// For a string that is joined to nothing.
    fn add_whole(&self, found: &mut Contents) {
        let (Self { value, call, .. }, likely) =
            (self, |named| Mention::new(named, Sureness::Likely));
        let in_set = || Mention::built(Built::InSet { set: value.word(), start: "".into() });
        let is_first = call.argument == 0;
        let possible = || value.whole(Holds::Unknown, Sureness::Possible);
        if MAKERS.contains(&call.function) {
            match (call.argument, found.pictures.last_mut(), call.previous) {
                (0, ..) => {
                    found.pictures.push(WholePicture { name: value.word().text, file: None })
                }
                (1, Some(picture), Some(_)) => picture.file = Some(value.word().text),
                (1, ..) => found
                    .pictures
                    .push(WholePicture { name: "".into(), file: Some(value.word().text) }),
                _ => {}
            }
        } else if call.previous.is_some_and(|it| IMAGE_TYPES.contains(&it.written))
            || is_first && self.is_before_comma() && call.makes_set()
        {
            found.pictures.push(WholePicture { name: value.word().text, file: None });
        } else if is_first && call.function == "defineImage" {
            found.defined_images.push(value.word().text);
        } else if is_first && (FOR_FONTS.contains(&call.function) || call.asks_manager_of("font")) {
            found.mentions.push(likely(Named::Font(value.word())));
        } else if let Some(set) = self.set_before().map(Value::word) {
            found.mentions.pop_if(|last| last.word().span == set.span);
            found.mentions.push(likely(Named::Pair { set, image: value.word() }));
            // The first of two may also be a window's name, before an `S/I`.
            found.mentions.extend(possible());
        } else if is_first && call.takes_set() {
            let gives_images = matches!(call.function, "get" | "getImageset");
            found.mentions.push(if gives_images {
                in_set()
            } else {
                likely(Named::Set(value.word()))
            });
        } else if is_first && call.accessor_holds() == Holds::Image && self.is_before_comma() {
            found.mentions.extend(possible().into_iter().chain([in_set()]));
        } else {
            let pair = |set: Value<'_>| Named::Pair { set: set.word(), image: value.word() };
            found.mentions.extend(
                self.maybe_set_before().map(|set| Mention::new(pair(set), Sureness::Possible)),
            );
            found.mentions.extend(value.whole(self.holds(), Sureness::Possible));
        }
    }

    /// For a string that is joined to something.
    fn built(&self) -> Option<Mention> {
        let (written, value) = (self.value.written, self.value);
        let is_in_tag = written.contains("[image");
        if self.holds() == Holds::Other && !is_in_tag {
            return None;
        } else if self.holds() == Holds::Image
            && !self.is_joined_before()
            && let Some((set, start)) = written.split_once('/')
        {
            let (set, start) = (value.part(set).word(), value.part(start).word().text);
            return Some(Mention::built(Built::InSet { set, start }));
        } else if self.joined_after() != Joined::Nothing || !written.starts_with('/') {
            let start = written.rsplit(['\'', '"']).next().unwrap_or(written);
            if start.rfind('/').is_some_and(|slash| slash > 0) {
                return Some(Mention::built(Built::Start(value.part(start).word())));
            }
        }
        let image = written.strip_prefix('/').or(written.trim_ascii_start().strip_prefix("image:"));
        let image = image.filter(|_| self.is_joined_before())?;
        Some(Mention::built(Built::End(value.part(image).word())))
    }

    fn is_joined_before(&self) -> bool {
        self.before.last().is_some_and(|token| {
            token.is_sign(&["..", "..=", "+", "+="]) || self.joins_by_standing_beside(token)
        })
    }

    fn joined_after(&self) -> Joined {
        let next = match self.after {
            [sign, rest @ ..] if sign.is_sign(&["..", "+", "<<"]) => rest.first(),
            [next, ..] if self.joins_by_standing_beside(next) => Some(next),
            _ => return Joined::Nothing,
        };
        match next.and_then(Token::string) {
            Some(next) if next.written.starts_with(spaced::is_separator) => Joined::Separator,
            _ => Joined::Anything,
        }
    }

    /// C++ joins a string to the string or the macro next to it.
    fn joins_by_standing_beside(&self, token: &Token<'_>) -> bool {
        let is_macro = |name: &str| !name.contains(|it: char| it.is_ascii_lowercase());
        self.language == Language::Cpp
            && (token.string().is_some() || token.name().is_some_and(is_macro))
    }

    fn is_before_comma(&self) -> bool {
        self.after.first().is_some_and(|token| token.is_sign(&[","]))
    }

    /// The set, in `getImage("S", "I")` and in `get("S").getImage("I")`.
    fn set_before(&self) -> Option<Value<'a>> {
        match (self.call.argument, self.call.before) {
            (0, [.., Token::Sign("("), set, Token::Sign(")"), Token::Sign("." | ":" | "->")]) => {
                set.string().filter(|_| {
                    self.call.function.starts_with("getImage") || self.call.function == "draw"
                })
            }
            _ => self.call.previous.filter(|_| self.call.accessor_holds() == Holds::Image),
        }
    }

    /// The set, in a game's own `show("S", "I")` or `{imageset = "S", image = "I"}`.
    fn maybe_set_before(&self) -> Option<Value<'a>> {
        let is_image_key = |key: &Token<'_>| {
            key.name()
                .or(key.string().map(|it| it.written))
                .is_some_and(|it| it.eq_ignore_ascii_case("image"))
        };
        let set = match self.before {
            [.., set, Token::Sign(","), key, Token::Sign("=" | ":")] if is_image_key(key) => {
                set.string()
            }
            [.., set, Token::Sign(",")] if !self.call.function.contains("Property") => set.string(),
            _ => None,
        };
        let is_name = |it: Value<'_>| !it.written.is_empty() && !it.written.contains([' ', '/']);
        set.filter(|&set| is_name(set) && is_name(self.value) && self.holds() != Holds::Other)
    }

    fn holds(&self) -> Holds {
        let call = &self.call;
        let holds = match call.previous.map(|previous| previous.written) {
            Some(property) if call.function == "setProperty" => Holds::of_property(property),
            // A game's own function may take a window's name there.
            Some(property) if call.function.contains("Property") => {
                match Holds::of_property(property) {
                    Holds::Other if !OTHER_PROPERTIES.contains(&property) => Holds::Unknown,
                    holds => holds,
                }
            }
            _ if self.before.last().and_then(Token::name) == Some("from") => Holds::Other,
            _ if FOR_PATHS.contains(&call.function) && call.argument < 2 => Holds::Other,
            _ => match call.accessor_holds() {
                Holds::Other if call.argument > 0 || self.is_before_comma() => Holds::Unknown,
                holds => holds,
            },
        };
        // Such a function may take a window's path first, or a bare word that is something else.
        let may_be_image = self.value.written.contains('/') && !self.is_before_comma();
        if holds == Holds::Image && !may_be_image { Holds::Unknown } else { holds }
    }
}

/// What is known of an `S/I` with placeholders in it.
fn filled_in(format: Value<'_>) -> Option<Mention> {
    let start = &format.written[..format.written.find(PLACEHOLDERS)?];
    let (_, end) = format.written.split_once('/')?;
    Some(Mention::built(match start.contains('/') {
        true => Built::Start(format.part(start).word()),
        false => Built::End(format.part(end).word()),
    }))
}
