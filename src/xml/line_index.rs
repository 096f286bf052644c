//! Line numbers for byte offsets.

/// The offset of each line end in a text, for finding line numbers by binary search.
pub(crate) struct LineIndex(pub Vec<usize>);

impl LineIndex {
    pub fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
        };
        Self((0..bytes.len()).filter(ends_line).collect())
    }

    /// The number of the line that has `offset`, counted from 1.
    pub fn number_at(&self, offset: usize) -> usize {
        1 + self.0.partition_point(|&end| end < offset)
    }
}
