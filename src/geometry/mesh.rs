//! The points of a mesh file: OBJ, STL of both kinds, or lines of `x y z`.

use super::OrientedBox;
use crate::base::{FileError, lfs, limits, words};
use encoding_rs_io::DecodeReaderBytes;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

type Point = [f64; 3];

const STL_HEADER_BYTES: u64 = 84;
const STL_TRIANGLE_BYTES: u64 = 50;
/// No line of a mesh is near this long, and a file with no line ends must not fill the memory.
const LONGEST_LINE: usize = 1 << 24;

/// The content decides the format.
pub fn read_points(path: &Path) -> Result<Vec<Point>, FileError> {
    let unreadable = |error| FileError::reading(path, &error);
    let mut file = File::open(path).map_err(unreadable)?;
    let mut header = Vec::new();
    (&mut file).take(STL_HEADER_BYTES).read_to_end(&mut header).map_err(unreadable)?;
    file.rewind().map_err(unreadable)?;
    lfs::refuse_pointer(path, &header)?;
    let length = file.metadata().map_err(unreadable)?.len();
    let has_mark = encoding_rs::Encoding::for_bom(&header).is_some();
    let count = header.get(80..).and_then(|count| <[u8; 4]>::try_from(count).ok());
    // A binary STL may begin with "solid" too, but text has no zero where it has its count.
    let points = match count.filter(|_| !has_mark).map(|count| (count, u32::from_le_bytes(count))) {
        Some(([.., 0], count)) => binary_stl(file, count.into(), length),
        Some((_, count)) if length == stl_length(count.into()) => Err(too_many()),
        _ => text(BufReader::new(DecodeReaderBytes::new(file))),
    };
    points.map_err(|cause| FileError::new(path, cause))
}

fn stl_length(triangles: u64) -> u64 {
    STL_HEADER_BYTES + STL_TRIANGLE_BYTES * triangles
}

fn too_many() -> String {
    format!("it has more than the limit of {} vertices", words::grouped(limits::VERTICES))
}

fn binary_stl(file: File, stated: u64, length: u64) -> Result<Vec<Point>, String> {
    // Exporters that stream their triangles may never go back to write the count.
    let triangles = stated.max(length.saturating_sub(STL_HEADER_BYTES) / STL_TRIANGLE_BYTES);
    if triangles > stated && length != stl_length(triangles) {
        let stated = words::count(stated as usize, "triangle");
        return Err(format!("it states {stated}, but is longer than that; export it again"));
    }
    if 3 * triangles > limits::VERTICES as u64 {
        return Err(too_many());
    }
    let mut bytes = Vec::new();
    file.take(stl_length(triangles))
        .read_to_end(&mut bytes)
        .map_err(|error| format!("it can't be read: {error}"))?;
    // Without its header, which is free text, the reader can't take the file for the other kind.
    bytes[..80].fill(0);
    bytes[80..84].copy_from_slice(&(triangles as u32).to_le_bytes());
    let mut source = std::io::Cursor::new(bytes);
    let damaged = |error| format!("it is cut off, or is no STL file ({error})");
    let mut points = Vec::new();
    for triangle in stl_io::create_stl_reader(&mut source).map_err(damaged)? {
        points.extend(triangle.map_err(damaged)?.vertices.map(|vertex| vertex.0.map(f64::from)));
    }
    Ok(points)
}

/// In all three text formats a point is one line. Reading them here gives an error its line.
fn text(mut reader: impl BufRead) -> Result<Vec<Point>, String> {
    let mut points = Vec::new();
    let (mut bytes, mut is_in_solid) = (Vec::new(), false);
    for number in 1.. {
        if !read_line(&mut reader, &mut bytes).map_err(|error| format!("line {number}: {error}"))? {
            break;
        }
        // An OBJ statement goes on after a backslash, but a comment that ends in a path doesn't.
        if bytes.trim_ascii_end().ends_with(b"\\") && !bytes.contains(&b'#') {
            bytes.truncate(bytes.trim_ascii_end().len() - 1);
            bytes.push(b' ');
            continue;
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').split('#').next().unwrap_or_default().trim();
        let (first, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let is = |statement: &str| statement.eq_ignore_ascii_case(first);
        is_in_solid = is("solid") || is_in_solid && !is("endsolid");
        let numbers = match first {
            _ if is("v") || is("vertex") => Some(rest),
            "" => None,
            _ if first.starts_with(char::is_alphabetic) && OTHER_STATEMENTS.split(' ').any(is) => {
                None
            }
            _ => Some(line),
        };
        let point = numbers.map(point_of).transpose();
        points.extend(point.map_err(|cause| format!("line {number}: {cause}"))?);
        bytes.clear();
        if points.len() > limits::VERTICES {
            return Err(too_many());
        }
    }
    if is_in_solid {
        return Err("it is cut off before \"endsolid\"; copy or export it again".into());
    }
    Ok(points)
}

/// Adds a line that ends in LF, CRLF or CR. False at the end of the file.
fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    let before = line.len();
    while line.len() < LONGEST_LINE {
        let buffer = reader.fill_buf()?;
        let Some(end) = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r')) else {
            let length = buffer.len();
            if length == 0 {
                return Ok(line.len() > before);
            }
            line.extend_from_slice(buffer);
            reader.consume(length);
            continue;
        };
        let is_return = buffer[end] == b'\r';
        line.extend_from_slice(&buffer[..end]);
        reader.consume(end + 1);
        if is_return && reader.fill_buf()?.starts_with(b"\n") {
            reader.consume(1);
        }
        return Ok(true);
    }
    Err(io::Error::other("it is too long to be a line of a mesh"))
}

/// The statements of OBJ and of text STL that hold no point.
const OTHER_STATEMENTS: &str = "f vn vt vp l p o g s mg usemtl mtllib usemap maplib cstype deg bmat \
    step curv curv2 surf parm trim hole scrv sp end con bevel c_interp d_interp lod shadow_obj \
    trace_obj ctech stech solid facet outer endloop endfacet endsolid";

/// Where spaces or semicolons part the numbers, a comma inside one is a decimal comma.
fn point_of(text: &str) -> Result<Point, String> {
    let spaced = || text.split([' ', '\t']).filter(|word| !word.is_empty());
    let is_number = |word: &str| word.matches(',').count() < 2 && word.trim_matches(',') == word;
    let words: Vec<_> = if text.contains(';') {
        text.split(';').take(3).collect()
    } else if spaced().take(3).filter(|word| is_number(word)).count() == 3 || !text.contains(',') {
        spaced().take(3).collect()
    } else {
        text.split(',').take(3).collect()
    };
    let [x, y, z] = words[..] else {
        return Err("a point needs three numbers: x, y and z".into());
    };
    Ok([coordinate(x.trim())?, coordinate(y.trim())?, coordinate(z.trim())?])
}

fn coordinate(word: &str) -> Result<f64, String> {
    if word.is_empty() {
        return Err("one of x, y and z is an empty cell".into());
    }
    let value = word.parse().or_else(|_| word.replace(',', ".").parse());
    value.ok().filter(|value: &f64| value.abs() <= OrientedBox::LARGEST_COORDINATE).ok_or_else(
        || format!("\"{:.40}\" is not a finite number", word.escape_debug().to_string()),
    )
}
