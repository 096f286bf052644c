//! The text that would be saved, and its problems.

use crate::document::{Content, ImageId};
use crate::imageset::{Finding, Severity, TextureState, check, render};
use std::collections::HashSet;
use std::ops::Range;

pub struct Analysis {
    text: String,
    lines: Vec<Range<usize>>,
    /// For each line, the image whose tag is on it.
    pub owners: Vec<Option<ImageId>>,
    /// Errors first.
    pub findings: Vec<(Finding, Option<ImageId>)>,
    pub faulty: HashSet<ImageId>,
    pub errors: usize,
    pub unsure: usize,
}

impl Analysis {
    pub fn of(content: &Content, texture: &TextureState) -> Self {
        let (set, ids): (_, Vec<_>) = (content.to_imageset(), content.ids().collect());
        let rendered = render(&set);
        let findings = check(&set, &rendered, texture).into_iter();
        let mut findings: Vec<_> = findings
            .map(|finding| {
                let id = finding.image.map(|index| ids[index]);
                (finding, id)
            })
            .collect();
        findings.sort_by_key(|(finding, _)| finding.severity);
        let lines = rendered.line_spans();
        let mut owners = vec![None; lines.len()];
        for (&id, numbers) in ids.iter().zip(rendered.image_lines()) {
            owners[numbers.start() - 1..*numbers.end()].fill(Some(id));
        }
        Self {
            text: rendered.text,
            lines,
            owners,
            faulty: findings.iter().filter_map(|(_, id)| *id).collect(),
            errors: findings
                .iter()
                .filter(|(finding, _)| finding.severity == Severity::Error)
                .count(),
            findings,
            unsure: content.images().filter(|image| image.origin.is_unsure()).count(),
        }
    }

    /// Counted from 0.
    pub fn line(&self, index: usize) -> &str {
        self.text[self.lines[index].clone()].trim_end_matches('\r').trim_start_matches('\u{feff}')
    }
}
