/// Turns offsets into line numbers.
pub(crate) struct Lines(pub Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
        };
        Self((0..bytes.len()).filter(ends_line).collect())
    }

    /// Counted from 1.
    pub fn number_at(&self, offset: usize) -> usize {
        1 + self.0.partition_point(|&end| end < offset)
    }
}
