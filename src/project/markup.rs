//! Reading an XML file for what it defines and what it refers to.

use super::contents::{Contents, Root};
use super::elements::{Element, Scan};
use super::file_text::FileText;
use super::quoting::Quoting;
use super::value::Value;
use crate::base::language::{t, tr};
use crate::xml::{BYTE_ORDER_MARK, LineIndex};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

/// The error names the line and the cause.
pub fn read(file: &FileText, root: Root) -> Result<Contents, String> {
    let text = &file.text;
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    let (base, mut reader) = (text.len() - body.len(), Reader::from_str(body));
    // Several of CEGUI's parsers take a lone `&`.
    reader.config_mut().allow_dangling_amp = true;
    let broken = |offset, cause: &dyn std::fmt::Display| {
        tr!("line {}: the XML is broken ({cause})", LineIndex::of(text).number_at(offset), cause)
    };
    let (mut scan, mut text_start) = (Scan::new(root), base);
    loop {
        let start = base + reader.buffer_position() as usize;
        let event = reader.read_event();
        let event = event.map_err(|it| broken(base + reader.error_position() as usize, &it))?;
        if matches!(event, Event::Text(_) | Event::GeneralRef(_)) {
            continue;
        }
        let end = base + reader.buffer_position() as usize;
        let written = text[text_start..start].trim_ascii();
        scan.text(Value { file, written, quoting: Quoting::Text });
        text_start = end;
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                scan.enter(&element_of(tag, file).map_err(|cause| broken(start, &cause))?, start);
                if matches!(event, Event::Empty(_)) {
                    scan.leave();
                }
            }
            Event::CData(_) => {
                let written = text[start + "<![CDATA[".len()..end - "]]>".len()].trim_ascii();
                scan.text(Value { file, written, quoting: Quoting::Verbatim(']') });
            }
            Event::End(_) => scan.leave(),
            Event::Eof => return scan.finish().ok_or_else(|| broken(start, &t("it is cut off"))),
            _ => {}
        }
    }
}

fn element_of<'a>(tag: &'a BytesStart<'_>, file: &'a FileText) -> quick_xml::Result<Element<'a>> {
    let (text, mut attributes) = (&file.text, Vec::with_capacity(8));
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        let start = attribute.value.as_ptr() as usize - text.as_ptr() as usize;
        let quoting = Quoting::Attribute(text.as_bytes()[start - 1].into());
        let written = &text[start..start + attribute.value.len()];
        attributes.push((attribute.key.0, Value { file, written, quoting }));
    }
    Ok(Element { name: tag.name().0, attributes })
}
