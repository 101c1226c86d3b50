//! Shows the flood on a picture.

use camrig::CellId;
use camrig_portal::{CellGraph, Visibility};
use embedded_graphics::mono_font::iso_8859_1::FONT_7X13_BOLD as FONT;
use glam::IVec2;
use image::RgbImage;

use super::face::Color;
use super::pen::{Pen, text_size};
use super::rooms::on_grid;

const COLORS: [Color; 6] =
    [[255, 214, 10], [64, 224, 255], [255, 110, 200], [130, 255, 110], [255, 150, 80], [190, 160, 255]];
const TEXT: Color = [20, 22, 28];
const PADDING: IVec2 = IVec2::new(3, 1);

/// Outlines each region, in its cell's colour, and names the cell where there is room.
pub fn draw(image: &mut RgbImage, graph: &CellGraph, seen: &Visibility) {
    let size = [image.width() as usize, image.height() as usize];
    let color = |cell: CellId| COLORS[cell.0 as usize % COLORS.len()];
    let outlines = |cell| {
        seen.regions(cell).map(move |region| {
            region.corners().map(|corner| on_grid(corner, size).round().as_ivec2()).collect::<Vec<_>>()
        })
    };
    let mut pen = Pen(image);
    let Some(root) = seen.cell() else { return label(&mut pen, "outside every cell", IVec2::ZERO, COLORS[0]) };

    for &cell in seen.cells().iter().rev() {
        for corners in outlines(cell) {
            corners
                .iter()
                .zip(corners.iter().cycle().skip(1))
                .for_each(|(&from, &to)| pen.line(from, to, 2, color(cell)));
        }
    }
    let mut taken: Vec<[IVec2; 2]> = Vec::new();
    for &cell in seen.cells() {
        let name = graph.name(cell).unwrap_or_default();
        let extent = text_size(name, &FONT) + 2 * PADDING;
        for corners in outlines(cell) {
            let Some(&at) = corners.iter().min_by_key(|corner| corner.x + corner.y) else { continue };
            let fits = corners.iter().any(|corner| corner.cmpge(at + extent).all());
            let is_free = taken.iter().all(|[min, max]| (at.cmpge(*max) | (at + extent).cmple(*min)).any());
            if cell == root || (fits && is_free) {
                label(&mut pen, name, at, color(cell));
                taken.push([at, at + extent]);
                break;
            }
        }
    }
}

pub fn label(pen: &mut Pen<'_>, text: &str, at: IVec2, color: Color) {
    pen.fill(at, at + text_size(text, &FONT) + 2 * PADDING - 1, color);
    pen.text(text, at + PADDING, &FONT, TEXT);
}
