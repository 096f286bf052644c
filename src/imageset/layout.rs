use std::ops::Range;

/// A file's text, and where its tags were. Whatever lies between them is written back as it is.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub text: String,
    pub root_tag: Range<usize>,
    pub slots: Vec<Slot>,
    /// Where new images go: after everything in the root but its last white space.
    pub end_of_content: usize,
}

/// Where one `Image` element was.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub tag: Range<usize>,
    /// Past its children and its end tag, if it has them.
    pub end: usize,
}

impl Layout {
    pub fn blank() -> Self {
        let declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
        Self {
            text: format!("{declaration}\n</Imageset>\n"),
            root_tag: declaration.len()..declaration.len(),
            slots: Vec::new(),
            end_of_content: declaration.len(),
        }
    }

    pub fn line_end(&self) -> &'static str {
        match self.text.find(['\r', '\n']).map(|at| &self.text[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        }
    }

    /// The line end and indent that go before a new image: those of the last one.
    pub fn separator(&self) -> String {
        match self.slots.last() {
            Some(last) => self.text[self.indent_start(last)..last.tag.start].to_owned(),
            None => format!("{}    ", self.line_end()),
        }
    }

    /// Where the line end and indent before a slot begin.
    fn indent_start(&self, slot: &Slot) -> usize {
        let before = self.text[..slot.tag.start].trim_end_matches([' ', '\t']);
        let before = before.strip_suffix('\n').unwrap_or(before);
        before.strip_suffix('\r').unwrap_or(before).len()
    }

    /// What goes when a slot's image is deleted: its whole line, if it is alone there.
    pub fn deleted_span(&self, slot: &Slot) -> Range<usize> {
        let after = self.text[slot.end..].trim_start_matches([' ', '\t']);
        let start =
            if after.starts_with(['\r', '\n']) { self.indent_start(slot) } else { slot.tag.start };
        start..slot.end
    }
}
