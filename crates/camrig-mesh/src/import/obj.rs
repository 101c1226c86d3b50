//! Wavefront OBJ: its vertices, faces and names.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use earcut::Earcut;
use glam::{DVec2, DVec3, Vec3};

use super::contents::{Contents, Material, NameId, Piece};
use super::error::{LoadError, Result, quoted, refuse};
use super::limits::{MOST_CORNERS, MOST_ITEMS, MOST_VERTICES, check_triangles, push, room_for};
use super::space::Space;
use crate::Triangle;

pub fn read(text: &str, space: &Space) -> Result<Contents> {
    let (mut vertices, mut faces, mut parts) = (Vec::new(), Faces::default(), Parts::default());
    each_statement(text, |line, keyword, words| match keyword {
        "v" if vertices.len() == MOST_VERTICES => {
            refuse!("there are more than {MOST_VERTICES} vertices, which is the limit")
        }
        "v" => push(&mut vertices, space.place(vertex(words)?)?),
        "f" => {
            faces.add(line, words, vertices.len())?;
            parts.extend_to(faces.triangle_count as usize)
        }
        "o" | "g" | "usemtl" => parts.rename(keyword, words),
        _ if keyword.contains('\0') => refuse!("this is not text in UTF-8, nor in UTF-16 with a byte-order mark"),
        _ if is_mistyped(keyword) => refuse!("{} should be `v` or `f`, and then a plain space", quoted(keyword)),
        _ => Ok(()),
    })?;
    let triangles = faces.triangles(&vertices)?;
    Ok(Contents { triangles, warnings: faces.warning().into_iter().collect(), ..parts.contents })
}

/// Cuts the faces into pieces, wherever the object, the group or the material changes.
#[derive(Default)]
struct Parts {
    contents: Contents,
    known: HashMap<String, NameId>,
    object: Option<NameId>,
    group: Option<NameId>,
    material: Material,
}

impl Parts {
    fn rename(&mut self, keyword: &str, words: Words<'_>) -> Result<()> {
        let name = match self.known.entry(words.collect::<Vec<_>>().join(" ")) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let name = self.contents.add_name(entry.key(), None)?;
                *entry.insert(name)
            }
        };
        match keyword {
            "o" => (self.object, self.group) = (Some(name), None),
            "g" => self.group = Some(name),
            _ => self.material.name = Some(name),
        }
        if self.known.len() > MOST_ITEMS {
            refuse!("there are more than {MOST_ITEMS} names, which is the limit");
        }
        Ok(())
    }

    /// Gives the present names to the triangles that have none yet, up to `end`.
    fn extend_to(&mut self, end: usize) -> Result<()> {
        let Self { object, group: mesh, material, .. } = *self;
        let pieces = &mut self.contents.pieces;
        let start = pieces.last().map_or(0, |last| last.triangles.end);
        match pieces.last_mut() {
            _ if start == end => {}
            Some(last) if (last.object, last.mesh, last.material) == (object, mesh, material) => {
                last.triangles.end = end
            }
            _ => push(pieces, Piece { triangles: start..end, object, mesh, material })?,
        }
        Ok(())
    }
}

/// Faces wait for the end of the file, since one may name a vertex that comes later.
#[derive(Default)]
struct Faces {
    /// The corners of every face, in order.
    indices: Vec<u32>,
    corner_counts: Vec<u16>,
    triangle_count: u64,
    /// Each index of a vertex not yet read that is greater than all before it, with its line.
    ahead: Vec<(u32, u64)>,
    /// Of the faces that have two corners: the first one's line, and how many there are.
    edges: Option<(u64, u64)>,
}

impl Faces {
    fn add(&mut self, line: u64, words: Words<'_>, seen: usize) -> Result<()> {
        let corners = match words.clone().count() {
            // Old exporters write a loose edge so.
            2 => {
                self.edges.get_or_insert((line, 0)).1 += 1;
                return words.into_iter().try_for_each(|word| corner(word, seen).map(drop));
            }
            corners @ 0..2 => refuse!("a face needs 3 corners or more, and this has {corners}"),
            corners @ 3..=MOST_CORNERS => corners as u16,
            corners => refuse!("this face has {corners} corners, and the limit is {MOST_CORNERS}"),
        };
        self.triangle_count += u64::from(corners) - 2;
        check_triangles(self.triangle_count)?;
        for word in words {
            let index = corner(word, seen)?;
            if index as usize >= seen && self.ahead.last().is_none_or(|&(furthest, _)| index > furthest) {
                push(&mut self.ahead, (index, line))?;
            }
            push(&mut self.indices, index)?;
        }
        push(&mut self.corner_counts, corners)
    }

    fn warning(&self) -> Option<String> {
        self.edges.map(|(line, count)| format!("line {line}: a face of two corners is skipped ({count} in all)"))
    }

    fn triangles(&self, vertices: &[[f32; 3]]) -> Result<Vec<Triangle>> {
        if let Some((index, line)) = self.ahead.iter().find(|&&(index, _)| index as usize >= vertices.len()) {
            let (number, count) = (index + 1, vertices.len());
            let error =
                LoadError::new(format_args!("vertex {number} is out of range: there are {count}, numbered from 1"));
            return Err(error.at(format_args!("line {line}")));
        }
        let mut triangles = room_for(self.triangle_count)?;
        let (mut indices, mut corners) = (self.indices.iter(), Vec::new());
        for &count in &self.corner_counts {
            corners.clear();
            corners.extend(indices.by_ref().take(count.into()).map(|&index| vertices[index as usize]));
            triangulate(&corners, &mut triangles);
        }
        Ok(triangles)
    }
}

type Words<'a> = std::str::SplitAsciiWhitespace<'a>;

/// Calls `read` with each statement's line, keyword and other words. A backslash at a line's end joins it to the next.
fn each_statement(text: &str, mut read: impl FnMut(u64, &str, Words<'_>) -> Result<()>) -> Result<()> {
    // ZBrush ends a file with a NUL, and old DOS programs with a Ctrl-Z.
    let text = text.trim_end_matches(['\0', '\u{1a}', '\r', '\n']);
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let mut lines = lines.map(|line| without_comment(line.strip_prefix('\0').unwrap_or(line))).zip(1_u64..);
    while let Some((line, number)) = lines.next() {
        let mut statement = Cow::Borrowed(line);
        // A name or a Windows path may end in a backslash too, and must not swallow the next line.
        while statement.ends_with('\\') && matches!(line.as_bytes(), [b'v' | b'f', b' ' | b'\t' | b'\\', ..]) {
            let joined = statement.to_mut();
            joined.pop();
            joined.extend([" ", lines.next().map_or("", |(line, _)| line)]);
        }
        // Files that were joined end to end have byte-order marks in the middle, and NULs.
        let mut words = statement.trim_start_matches('\u{feff}').split_ascii_whitespace();
        if let Some(keyword) = words.next() {
            read(number, keyword, words).map_err(|error| error.at(format_args!("line {number}")))?;
        }
    }
    Ok(())
}

fn without_comment(line: &str) -> &str {
    match line.split_once('#') {
        // Old Windows programs write a NaN or an infinity as `1.#QNAN` or `1.#INF`, which must not be read as 1.
        Some((statement, comment)) if !(statement.ends_with("1.") && comment.starts_with(['I', 'Q', 'S'])) => statement,
        _ => line,
    }
    .trim()
}

/// Other statements are skipped. To skip a vertex would give every later one the wrong number.
fn is_mistyped(keyword: &str) -> bool {
    let rest = keyword.strip_prefix(['v', 'f', 'V', 'F']);
    rest.is_some_and(|rest| !rest.starts_with(|letter: char| letter.is_ascii_alphabetic()))
}

/// The first three numbers. A weight or a colour may follow.
fn vertex(mut words: Words<'_>) -> Result<DVec3> {
    let mut coordinate = || {
        let Some(word) = words.next() else { refuse!("a vertex needs 3 coordinates") };
        word.parse().map_err(|_| {
            let hint =
                if word.contains(',') { "; write decimals with a point, and put spaces between numbers" } else { "" };
            LoadError::new(format_args!("{} is not a number{hint}", quoted(word)))
        })
    };
    Ok(DVec3::new(coordinate()?, coordinate()?, coordinate()?))
}

/// The index meant by `7`, `7/2/3` or `-1`. A negative number counts back from the last vertex `seen`.
fn corner(word: &str, seen: usize) -> Result<u32> {
    let number = word.split_once('/').map_or(word, |(number, _)| number);
    let Ok(number) = number.parse::<isize>() else { refuse!("{} is not a vertex number", quoted(word)) };
    let index = if number < 0 { seen.checked_add_signed(number) } else { number.unsigned_abs().checked_sub(1) };
    match index {
        Some(index) if index < MOST_VERTICES => Ok(index as u32),
        _ if number < 0 => refuse!("vertex {number} is out of range: only {seen} come before this face"),
        _ => refuse!("vertex {number} is out of range: they are numbered from 1, and the limit is {MOST_VERTICES}"),
    }
}

/// Adds two triangles fewer than there are corners: a fan, as other programs make it, unless that would fold over.
fn triangulate(corners: &[[f32; 3]], triangles: &mut Vec<Triangle>) {
    let end = triangles.len() + corners.len() - 2;
    match cut_concave(corners) {
        Some(indices) => {
            triangles.extend(indices.as_chunks().0.iter().map(|ear| ear.map(|index: u32| corners[index as usize])))
        }
        None => triangles.extend(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]])),
    }
    // Corners in a straight line yield no ear. Triangles of no area stand for them, so that the count is the file's.
    triangles.resize(end, [corners[0]; 3]);
}

/// `None` if a fan from the first corner covers just the face.
fn cut_concave(corners: &[[f32; 3]]) -> Option<Vec<u32>> {
    if corners.len() == 3 {
        return None;
    }
    let offset = |corner: [f32; 3]| Vec3::from(corner).as_dvec3() - Vec3::from(corners[0]).as_dvec3();
    let blades = || corners[1..].windows(2).map(|pair| offset(pair[0]).cross(offset(pair[1])));
    let normal = blades().sum::<DVec3>().try_normalize()?;
    if blades().all(|blade| blade.dot(normal) >= 0.0) {
        return None;
    }
    // Dropping an axis is exact, so corners that are in line stay so.
    let dropped = normal.abs().max_position();
    let flat = |point: DVec3| DVec2::new(point[(dropped + 1) % 3], point[(dropped + 2) % 3]).to_array();
    let mut indices = Vec::new();
    Earcut::new().earcut(corners.iter().map(|&corner| flat(offset(corner))), &[], &mut indices);
    Some(indices).filter(|indices| !indices.is_empty())
}
