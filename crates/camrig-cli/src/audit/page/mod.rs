//! `report.html`: one file, which loads nothing. maud escapes all that is not marked `PreEscaped`.

mod map;
mod walls;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::RgbImage;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rayon::prelude::*;

use self::map::Frame;
use super::findings::Kind;
use super::report::{Entry, Report};
use super::survey::Survey;
use crate::floor::geometry::Triangle;
use crate::render::png_bytes;
use crate::words::{coordinates, counted};

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// What the page shows of a finding, beyond its entry.
pub(super) struct Exhibit {
    pub picture: String,
    /// The scenario's path, as a word of a shell command.
    pub scenario: String,
}

pub(super) fn data_url(image: &RgbImage) -> String {
    format!("data:image/png;base64,{}", STANDARD.encode(png_bytes(image)))
}

/// `exhibits` are in the order of the findings' numbers, and `kept` in that of the places.
pub(super) fn page(report: &Report, exhibits: &[Exhibit], survey: &Survey, level: &[Triangle], kept: &[f32]) -> String {
    let (frame, heat) = (Frame::new(survey), map::spread(survey, kept));
    let walls = walls::outlines(level, survey, &frame).into_par_iter().enumerate();
    let maps: Vec<_> = walls.map(|(storey, walls)| (data_url(&frame.draw(survey, &heat, storey)), walls)).collect();
    let (focus, zoom) = frame.focus(survey, kept);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { "Camera audit: " (report.level) }
                style { (PreEscaped(map::palette())) (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header {
                    h1 { "Camera audit: " (report.level) }
                    p.tally {
                        strong.clean[report.findings.is_empty()] { (report.verdict()) }
                        @for kind in Kind::ALL {
                            @let count = report.findings.iter().filter(|entry| entry.kind == kind).count();
                            span.none[count == 0] { i.pin.(kind.name()) {} (count) " " (kind.name()) }
                        }
                    }
                    small { "Sampled " (report.sampled) "." }
                    @for warning in &report.warnings { p.warning { "Warning: " (warning) } }
                }
                main {
                    section #maps data-x=(focus.x) data-y=(focus.y) {
                        nav aria-label="Storeys" {
                            @for storey in 1..=maps.len() { (tab(report, survey, storey)) }
                            label { "Zoom" input #zoom type="range" min="1" max="8" step="any" value=(zoom); }
                        }
                        @for (storey, map) in (1..).zip(&maps) { (plan(report, &frame, storey, map)) }
                        (legend(&frame))
                    }
                    section #findings {
                        @for entry in &report.findings { (card(entry, &exhibits[entry.number - 1])) }
                        @if !report.accepted.is_empty() { h2 { "Accepted by the baseline" } }
                        @for entry in &report.accepted { (card(entry, &exhibits[entry.number - 1])) }
                        (not_sampled(report))
                    }
                }
                script { (PreEscaped(include_str!("script.js"))) }
            }
        }
    };
    page.into_string()
}

fn tab(report: &Report, survey: &Survey, storey: usize) -> Markup {
    let [low, high] = survey.storeys.heights[storey - 1].map(|y| y.round() + 0.0);
    let findings = report.findings.iter().filter(|entry| entry.storey == storey).count();
    html! {
        button data-storey=(storey) {
            "Storey " (storey)
            small { (low) @if high > low { " to " (high) } " m, " (counted(findings, "finding")) }
        }
    }
}

fn plan(report: &Report, frame: &Frame, storey: usize, (heat, walls): &(String, String)) -> Markup {
    let new = report.findings.iter().map(|entry| (entry, false));
    let entries = new.chain(report.accepted.iter().map(|entry| (entry, true)));
    html! {
        figure data-storey=(storey) {
            .plan style={ "--aspect:" (frame.metres().x / frame.metres().y) } {
                img src=(heat) alt={ "Heat map of storey " (storey) };
                svg viewBox={ "0 0 " (walls::EXTENT) " " (walls::EXTENT) } preserveAspectRatio="none" aria-hidden="true" {
                    path d=(walls) {}
                }
                // The worst come last, to lie on top.
                @for (entry, is_accepted) in entries.rev().filter(|(entry, _)| entry.storey == storey) {
                    @if let Some(gap) = entry.gap {
                        i.gap style=(placed(frame, gap)) title={ "The gap of finding " (entry.number) } {}
                    }
                    a.pin.(entry.kind.name()).accepted[is_accepted] href={ "#finding-" (entry.number) }
                        style=(placed(frame, entry.position))
                        title={ (entry.kind.name()) ": " (entry.summary) } { (entry.number) }
                }
            }
        }
    }
}

fn placed(frame: &Frame, point: [f32; 3]) -> String {
    let at = frame.fraction(point.into()) * 100.0;
    format!("left:{:.2}%;top:{:.2}%", at.x, at.y)
}

fn legend(frame: &Frame) -> Markup {
    html! {
        p.legend {
            span { "Camera distance kept: none" i.heat {} "all" }
            span { i.unreached {} "not reached" }
            span { i.other {} "other storeys" }
            span { i.gap {} "a gap" }
            span { "+X is right, +Z is down" }
            span { i #yardstick data-share=(frame.yardstick() / frame.metres().x) {} (frame.yardstick()) " m" }
        }
    }
}

fn card(entry: &Entry, exhibit: &Exhibit) -> Markup {
    html! {
        details id={ "finding-" (entry.number) } name="finding" data-storey=(entry.storey) {
            summary {
                b.pin.(entry.kind.name()) { (entry.number) }
                span { strong { (entry.kind.name()) } " " (entry.summary.replace(" m", "\u{a0}m")) }
            }
            img src=(exhibit.picture) alt="What the camera sees";
            @if let Some(part) = &entry.part { p { "Part: " strong { (part) } } }
            @if let Some(camera) = &entry.camera { p { "Camera: " strong { (camera) } } }
            p.where {
                @if let Some(gap) = entry.gap { "The gap is at " (coordinates(gap).replace(',', ", ")) ". " }
                "Feet at " (coordinates(entry.position).replace(',', ", ")) " on storey " (entry.storey) "; "
                (counted(entry.sightings, "sighting")) "; pictured at " (format!("{:.1}", entry.t)) " s."
            }
            p { (entry.kind.advice()) }
            @if let Some(note) = &entry.note { p { "Note: " (note) } }
            code { "camrig run " (exhibit.scenario) }
            code { "camrig render " (exhibit.scenario) " -o replay.gif" }
        }
    }
}

fn not_sampled(report: &Report) -> Markup {
    let Report { character, sampled, not_sampled: left, .. } = report;
    html! {
        h2 { "Not sampled" }
        ul {
            @if left.islands > 0 {
                li {
                    (format!("{:.0}", left.area)) " m² of floor, in " (counted(left.islands, "piece"))
                    ", cannot be reached on foot. If the player jumps or rides there, add a start on each floor to audit."
                    ul {
                        @for island in &left.largest {
                            li {
                                (format!("{:.0}", island.area)) " m²" @if island.roof { ", a roof" }
                                @if island.backdrop { " or more, a backdrop" } ": "
                                code { "--start=" (coordinates(island.position)) }
                            }
                        }
                    }
                }
            }
            @if left.open_ground > 0.0 {
                li { (format!("{:.0}", left.open_ground)) " m² of open ground, far from any wall." }
            }
            li {
                "Anywhere that a character " (character.radius) " m in radius and " (character.height)
                " m tall does not fit, slopes over " (character.slope_degrees) "°, and steps over " (character.step) " m."
            }
            li { "The floor between places, which are about " (sampled.spacing) " m apart." }
            li { "Speeds over " (sampled.walk_speed) " m/s, jumps, falls, zoom, moving things, shots and shake." }
        }
    }
}
