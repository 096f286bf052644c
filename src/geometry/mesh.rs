//! The points of a mesh file: OBJ, STL of both kinds, or lines of `x y z`.

use super::OrientedBox;
use crate::base::{FileError, limits, words};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::Path;

type Point = [f64; 3];

const STL_HEADER_BYTES: u64 = 84;
const STL_TRIANGLE_BYTES: u64 = 50;
/// No line of a mesh is near this long, and a file with no line ends must not fill the memory.
const LONGEST_LINE: u64 = 1 << 24;

/// The content decides the format.
pub fn read_points(path: &Path) -> Result<Vec<Point>, FileError> {
    let unreadable = |error| FileError::reading(path, &error);
    let mut file = File::open(path).map_err(unreadable)?;
    let mut header = Vec::new();
    (&mut file).take(STL_HEADER_BYTES).read_to_end(&mut header).map_err(unreadable)?;
    file.rewind().map_err(unreadable)?;
    // A binary STL may begin with "solid" too, but text has no zero where it has its count.
    let points = match header.get(80..).and_then(|count| <[u8; 4]>::try_from(count).ok()) {
        Some(count @ [.., 0]) => binary_stl(file, u32::from_le_bytes(count).into()),
        Some(count) if is_exactly_stl(&file, u32::from_le_bytes(count).into()) => Err(too_many()),
        _ => text(BufReader::new(file)),
    };
    points.map_err(|cause| FileError::new(path, cause))
}

fn is_exactly_stl(file: &File, triangles: u64) -> bool {
    file.metadata()
        .is_ok_and(|about| about.len() == STL_HEADER_BYTES + STL_TRIANGLE_BYTES * triangles)
}

fn too_many() -> String {
    format!("it has more than the limit of {} vertices", words::grouped(limits::VERTICES))
}

fn binary_stl(file: File, triangles: u64) -> Result<Vec<Point>, String> {
    if 3 * triangles > limits::VERTICES as u64 {
        return Err(too_many());
    }
    let mut bytes = Vec::new();
    let length = STL_HEADER_BYTES + STL_TRIANGLE_BYTES * triangles;
    file.take(length)
        .read_to_end(&mut bytes)
        .map_err(|error| format!("it can't be read: {error}"))?;
    // Without its header, which is free text, the reader can't take the file for the other kind.
    bytes[..80].fill(0);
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
    let mut bytes = Vec::new();
    for number in 1.. {
        bytes.clear();
        let length = (&mut reader).take(LONGEST_LINE).read_until(b'\n', &mut bytes);
        if length.map_err(|error| format!("it can't be read: {error}"))? == 0 {
            break;
        }
        let point = point_on(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'));
        points.extend(point.map_err(|cause| format!("line {number}: {cause}"))?);
        if points.len() > limits::VERTICES {
            return Err(too_many());
        }
    }
    Ok(points)
}

/// The statements of OBJ and of text STL that hold no point.
const OTHER_STATEMENTS: &str = "f vn vt vp l p o g s mg usemtl mtllib usemap maplib cstype deg bmat \
    step curv curv2 surf parm trim hole scrv sp end con bevel c_interp d_interp lod shadow_obj \
    trace_obj ctech stech solid facet outer endloop endfacet endsolid";

fn point_on(line: &str) -> Result<Option<Point>, String> {
    let line = line.split('#').next().unwrap_or_default();
    let mut words =
        line.split([' ', '\t', '\r', '\n', ',']).filter(|word| !word.is_empty()).peekable();
    let Some(first) = words.peek() else { return Ok(None) };
    let is = |statement: &str| statement.eq_ignore_ascii_case(first);
    if is("v") || is("vertex") {
        words.next();
    } else if first.starts_with(char::is_alphabetic) && OTHER_STATEMENTS.split(' ').any(is) {
        return Ok(None);
    }
    let mut coordinate = || {
        let word = words.next().ok_or("a point needs three numbers: x, y and z")?;
        let value =
            word.parse().ok().filter(|value: &f64| value.abs() <= OrientedBox::LARGEST_COORDINATE);
        value.ok_or_else(|| {
            format!("\"{:.40}\" is not a finite number", word.escape_debug().to_string())
        })
    };
    Ok(Some([coordinate()?, coordinate()?, coordinate()?]))
}
