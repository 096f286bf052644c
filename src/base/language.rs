//! The language of every message. It is English until the window chooses another, which the command
//! line never does. The English text is the key into each `locales/*.po`.
//!
//! `t` translates a plain text, and `tr!` one with values in it. `mark` only makes a text in a
//! static known to the test of the catalogues, and `t` goes where that is shown.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Once, OnceLock};
use tr::{MoTranslator, Translator};

/// Translates a whole sentence and fills in its placeholders, like `format!`.
///
/// `tr!("Cut {n} box." | "Cut {n} boxes." % number)` chooses the plural form for `number`, and
/// writes it as `{n}` with its thousands grouped. Other values may follow the number.
macro_rules! translate {
    ($one:literal | $many:literal % $number:expr $(, $($values:tt)*)?) => {{
        let form = $crate::base::language::plural($number as usize, $one, $many);
        ::tr::runtime_format!(form, $($($values)*)?)
    }};
    ($($text_and_values:tt)*) => {
        ::tr::tr!($($text_and_values)*)
    };
}

pub(crate) use translate as tr;

pub struct Language {
    /// Such as `zh-CN`.
    pub tag: &'static str,
    file: &'static [u8],
    catalogue: OnceLock<Option<MoTranslator>>,
}

include!(concat!(env!("OUT_DIR"), "/languages.rs"));

pub static ENGLISH: Language = Language::new("en", b"");
/// A place in [`Language::all`].
static CURRENT: AtomicUsize = AtomicUsize::new(0);

impl Language {
    const fn new(tag: &'static str, file: &'static [u8]) -> Self {
        Self { tag, file, catalogue: OnceLock::new() }
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        [&ENGLISH].into_iter().chain(&TRANSLATED)
    }

    /// For a tag such as `zh-Hans-CN`. Another region of the same language will do.
    pub fn nearest(tag: &str) -> &'static Self {
        let base = |tag: &str| tag.split(['-', '_', '.']).next().unwrap_or_default().to_lowercase();
        let exact = Self::all().find(|it| it.tag.eq_ignore_ascii_case(tag));
        exact.or_else(|| Self::all().find(|it| base(it.tag) == base(tag))).unwrap_or(&ENGLISH)
    }

    pub fn current() -> &'static Self {
        Self::all().nth(CURRENT.load(Relaxed)).unwrap_or(&ENGLISH)
    }

    /// For the whole process. The first call must come before other threads make messages.
    pub fn make_current(&'static self) {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| tr::set_translator!(Current));
        CURRENT.store(Self::all().position(|it| it == self).unwrap_or(0), Relaxed);
    }

    /// What it calls itself.
    pub fn name(&'static self) -> &'static str {
        self.translate(mark("English"))
    }

    pub fn translate(&'static self, text: &'static str) -> &'static str {
        match self.catalogue().map(|it| it.translate(text, None)) {
            Some(Cow::Borrowed(translated)) => translated,
            _ => text,
        }
    }

    /// The form for this number.
    pub fn plural<'a>(&'a self, number: u64, one: &'a str, many: &'a str) -> Cow<'a, str> {
        let english = if number == 1 { one } else { many };
        self.catalogue().map_or(english.into(), |it| it.ntranslate(number, one, many, None))
    }

    fn catalogue(&self) -> Option<&MoTranslator> {
        let read = || {
            Some(self.file)
                .filter(|it| !it.is_empty())
                .and_then(|it| MoTranslator::from_vec_u8(it.into()).ok())
        };
        self.catalogue.get_or_init(read).as_ref()
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.tag == other.tag
    }
}

impl Eq for Language {}

impl std::fmt::Debug for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.tag)
    }
}

/// Whichever language is current, for `tr!`.
struct Current;

impl Translator for Current {
    fn translate<'a>(&'a self, text: &'a str, context: Option<&'a str>) -> Cow<'a, str> {
        Language::current().catalogue().map_or(text.into(), |it| it.translate(text, context))
    }

    fn ntranslate<'a>(
        &'a self,
        number: u64,
        one: &'a str,
        many: &'a str,
        _: Option<&'a str>,
    ) -> Cow<'a, str> {
        Language::current().plural(number, one, many)
    }
}

pub fn t(text: &'static str) -> &'static str {
    Language::current().translate(text)
}

/// The current language's form for `number`, which takes the place of `{n}`.
pub fn plural(number: usize, one: &str, many: &str) -> String {
    let grouped = indicatif::HumanCount(number as u64).to_string();
    Language::current().plural(number as u64, one, many).replace("{n}", &grouped)
}

pub const fn mark(text: &'static str) -> &'static str {
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_plural_has_the_form_for_its_number_and_groups_thousands() {
        let text = |number: usize| {
            translate!("{n} box in {} at {x}" | "{n} boxes in {} at {x}" % number, "{n}", x = 7)
        };
        assert_eq!([text(1), text(2500)], ["1 box in {n} at 7", "2,500 boxes in {n} at 7"]);
        assert_eq!(translate!("{n} box" | "{n} boxes" % 0), "0 boxes");
    }
}
