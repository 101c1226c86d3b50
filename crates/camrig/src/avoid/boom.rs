//! The last leg, from the shoulder to the eye.

use glam::Vec2;

use super::detour::{Detour, Whereabouts};
use super::forecast::{Forecast, Slot};
use super::leg::{Foresight, Leg, Outlook};
use super::line::Line;
use super::passing::{PassersBy, Passes, Passing, Standing};
use super::room::{Obstacle, is_thin};
use super::slide::{Range, Slide, Votes};
use crate::input::Tick;
use crate::math::damping::smoothstep;
use crate::math::tolerance::SETTLED;
use crate::world::scene::{Reach, Scene, Spot};
use crate::{Hit, ProbeKind, Unavailable};

/// Seconds. The slide serves what is this near in time, and fades out for what is up to half as far again.
const SLIDE_AHEAD: f32 = 0.3;
/// Metres. A glide is not planned closer than this for a wall that is this many seconds off, so that a false alarm does
/// not fade the subject.
const LEAST_PLANNED: f32 = 1.3;
const LEAST_PLANNED_TIME: f32 = 0.3;
/// The share of that which holds even for the next instant.
const LEAST_SHARE: f32 = 0.6;
/// Metres. The boom grows to this, whatever may be coming.
const LEAST_CEILING: f32 = 1.0;
/// Metres a second. A surface that closes in no faster than this is ridden along the chain.
const RIDING_SPEED: f32 = 2.0;
/// The share of its speed that a push by a surface leaves the boom with.
const PUSH_KEPT: f32 = 0.15;
/// Shares of the longest hidden time, after which the eye looks for a way to see past, and stops waiting.
const PEEK_AFTER: f32 = 0.3;
const PATIENCE: f32 = 0.7;
/// Seconds. Paces the glide that gives up a sideways slide.
const CENTRING_TIME: f32 = 0.3;
/// The slides that a peek tries.
const PEEKS: [f32; 2] = [0.08, 0.2];

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Boom {
    pub leg: Leg,
    pub slide: Slide,
    pub last: Whereabouts,
    pub passers_by: PassersBy,
    /// A wall stopped the slide while all was still. It stays there until something moves.
    slide_is_held: bool,
}

impl Boom {
    /// Takes an eye that was placed without the chain, from which the boom carries on.
    pub fn rest(&mut self, eye: Spot, full: f32, length: f32) {
        *self = Self { leg: Leg::new(full, length), last: Whereabouts::on_chain(eye, eye.at), ..Self::default() };
    }

    /// Moves the eye, and returns what is in the boom's way.
    pub fn place(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        line: &Line<'_>,
        forecast: &Forecast,
    ) -> Result<Option<Hit>, Unavailable> {
        let mut straight = None;
        if self.is_undisturbed(forecast) {
            let reach = line.sweep(scene, Vec2::ZERO)?;
            if reach.is_free() {
                self.leg.extend_to(line.full);
                self.stay_on_chain(scene, line, &reach, Vec2::ZERO, line.full);
                return Ok(None);
            }
            straight = Some(reach);
        }
        self.last.leave_behind(tick.motion);
        let before = (self.slide.value(), self.leg.length().min(line.full));
        let standing = Standing {
            eye: self.last.eye,
            length: before.1,
            radius: line.radius,
            hidden_for: self.last.hidden_for,
            is_broken: self.last.is_off_chain,
        };
        let passes = Passes::find(scene, tick, forecast, standing);
        let centred_room = self.choose_slide(scene, tick, line, forecast, &passes)?;
        let peeks = self.peek(scene, tick, line, before.1);
        self.slide.ease(tick);
        if line.slides.clamp(self.slide.value()) != self.slide.value() && !tick.camera.may_turn {
            self.slide.stop_within(Range::on_screen(line.raw));
        }

        let mut slide = self.slide.value();
        let reach = straight.map_or_else(|| line.sweep(scene, slide), Ok)?;
        let (passing, room) = self.passing(scene, tick, line, &reach, before.1, &passes)?;
        let mut outlook = self.outlook(tick, forecast, &passes, &reach);
        outlook.arrive(&self.leg, CENTRING_TIME, centred_room);
        if passing == Passing::No && self.last.hidden_for > 0.0 && !peeks {
            let left = (tick.settings.calm.max_hidden_time - self.last.hidden_for).max(0.0);
            outlook.arrive(&self.leg, left, reach.room);
        }
        let mut length = self.leg.ease(tick, line.full, room, outlook);

        let stride = tick.settings.calm.glide_speed * tick.scale * tick.input.real_dt;
        let is_in_reach = length <= reach.room
            || (passing == Passing::No && length - reach.room <= RIDING_SPEED * tick.scale * tick.input.dt);
        if (!is_in_reach || self.last.is_off_chain) && may_leave_chain(tick, line, passing) {
            let detour = Detour {
                scene,
                tick,
                line,
                last: self.last,
                passing,
                stride,
                last_length: before.1,
                may_wait: outlook.foresight == Foresight::Foreseen,
            };
            if let Some(next) = detour.find(slide, length, reach.room) {
                let offset = next.eye.at - line.start.at;
                if next.eye.at != line.at(slide, length) {
                    (slide, length) = (line.axes.slide_along(offset).unwrap_or(slide), offset.length());
                }
                self.settle(tick, line, before, slide, length);
                self.last = next;
                return Ok(reach.hit);
            }
        }
        length = length.min(reach.room);
        self.settle(tick, line, before, slide, length);
        self.leg.limit(reach.room);
        self.stay_on_chain(scene, line, &reach, slide, length);
        Ok(reach.hit)
    }

    /// Nothing has been in the way of late, and nothing is coming. In the open, one sweep is then all that it takes.
    fn is_undisturbed(&self, forecast: &Forecast) -> bool {
        forecast.is_open() && self.slide.is_centred() && !self.last.is_off_chain && self.leg.is_free()
    }

    fn stay_on_chain(&mut self, scene: &mut Scene<'_>, line: &Line<'_>, reach: &Reach, slide: Vec2, length: f32) {
        let eye = if length == line.reach { reach.end } else { scene.walk(line.start, line.at(slide, length)) };
        self.last = Whereabouts::on_chain(eye, line.start.at);
    }

    /// Sets the slide's goal, and returns the room that the boom must come in to before the slide can end.
    fn choose_slide(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        line: &Line<'_>,
        forecast: &Forecast,
        passes: &Passes,
    ) -> Result<f32, Unavailable> {
        self.slide_is_held &= line.is_still;
        if forecast.active {
            let mut votes = Votes::default();
            for Slot { time, room, .. } in forecast.blocked(passes.0).take_while(|slot| slot.time < 1.5 * SLIDE_AHEAD) {
                votes.add(room.wanted_slide * smoothstep(3.0 - 2.0 * time / SLIDE_AHEAD));
            }
            self.slide.goal = line.slides.clamp(votes.result());
            return Ok(f32::INFINITY);
        }
        let (slide, length) = (self.slide.value(), self.leg.length().min(line.full));
        if (slide, self.slide.goal) == (Vec2::ZERO, Vec2::ZERO) || tick.input.dt == 0.0 && !line.is_still {
            return Ok(f32::INFINITY);
        }
        // At rest the subject comes back to the middle. The eye stays under a ceiling, or every halt would be a dive.
        let mut home = line.slides.clamp(self.slide.goal).with_x(0.0);
        if home != Vec2::ZERO && line.sweep(scene, Vec2::ZERO)?.room >= length {
            home = Vec2::ZERO;
        }
        let room = if slide.x == 0.0 { f32::INFINITY } else { line.sweep(scene, home)?.room };
        if length > room + line.radius {
            (self.slide.goal, self.slide_is_held) = (home.with_x(slide.x), false);
        } else if !self.slide_is_held {
            self.slide.goal = home;
        }
        Ok(room)
    }

    /// While the subject is hidden, slides toward the nearest place from which it is not. Says whether there is one.
    fn peek(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, line: &Line<'_>, length: f32) -> bool {
        if self.last.hidden_for <= PEEK_AFTER * tick.settings.calm.max_hidden_time || line.slides.is_empty() {
            return false;
        }
        let (slide, radius) = (self.slide.value(), line.radius - scene.skin.margin);
        let onward = Vec2::X.copysign(self.slide.goal - slide).with_y(0.0);
        let steps = PEEKS.into_iter().flat_map(|step| [onward, -onward, Vec2::NEG_Y].map(|way| way * step));
        let found = steps.map(|step| line.slides.clamp(slide + step)).find(|&aside| {
            let eye = line.at(aside, length);
            scene.sees(line.start, eye) && scene.travel(ProbeKind::Sight, self.last.eye, eye, radius).is_some()
        });
        if let Some(aside) = found {
            // Twice as far, so as to get there before the hidden time runs out.
            self.slide.goal = line.slides.clamp(2.0 * aside - slide);
        }
        found.is_some()
    }

    /// Whether the eye stays behind what the boom has met, and the room that then counts.
    fn passing(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        line: &Line<'_>,
        reach: &Reach,
        length: f32,
        passes: &Passes,
    ) -> Result<(Passing, f32), Unavailable> {
        let (settings, behind) = (tick.settings, length - 2.0 * line.radius);
        let blocked = Ok((Passing::No, reach.room));
        let Some(hit) = reach.hit.filter(|_| reach.room < behind && !tick.restart) else { return blocked };
        if tick.camera.avoidance.lets_things_pass && !settings.collision.pull_in_for_occlusion {
            return Ok((Passing::Faded, f32::INFINITY));
        }
        if self.passers_by.include(scene, tick, line.start, line.axes, &hit) {
            let end = line.at(self.slide.value(), line.reach);
            let beyond = scene.sweep_still(ProbeKind::Chain, line.start, end, line.radius)?;
            let room = if beyond.hit.is_some_and(|hit| hit.moving) { f32::INFINITY } else { beyond.room };
            return if room < behind { blocked } else { Ok((Passing::Faded, room)) };
        }
        let is_foreseen = passes.0 & 1 != 0 && hit.moving == tick.motion.carried;
        let is_patient = self.last.hidden_for < PATIENCE * settings.calm.max_hidden_time;
        if is_foreseen || (is_patient && is_thin(scene, tick, line.start, line.axes, length, &hit)) {
            return Ok((Passing::Briefly, f32::INFINITY));
        }
        blocked
    }

    fn outlook(&self, tick: &Tick<'_>, forecast: &Forecast, passes: &Passes, now: &Reach) -> Outlook {
        let mut outlook = Outlook::open(match now.hit {
            Some(hit) if hit.moving != tick.motion.carried => Foresight::Fleeting,
            _ if forecast.active || self.slide.value().x != 0.0 => Foresight::Foreseen,
            _ => Foresight::AtRest,
        });
        // What is that close already is no false alarm.
        let (least, is_centred) = ((LEAST_PLANNED * tick.scale).min(now.room), self.slide.is_centred());
        for Slot { time, room, .. } in forecast.blocked(passes.0) {
            if room.obstacle == Obstacle::Moving {
                continue;
            }
            // There is time yet to make any slide that a later instant asks for.
            let asked = room.wanted_slide;
            let slide = if is_centred { Vec2::ZERO } else { self.slide.after(time) };
            let slide =
                if asked == Vec2::ZERO { slide } else { slide.lerp(asked, smoothstep(time / SLIDE_AHEAD - 0.5)) };
            let room = room.boom_at(slide);
            outlook.ceiling = outlook.ceiling.min(room.max(LEAST_CEILING * tick.scale));
            let room = room.max(least * (time / LEAST_PLANNED_TIME).clamp(LEAST_SHARE, 1.0));
            if tick.camera.avoidance.lets_things_pass {
                outlook.expect(tick, &self.leg, time, room);
            } else {
                outlook.require(tick, &self.leg, time, room);
            }
        }
        outlook
    }

    /// Takes the slide and the length at which the eye was really placed. What pushed it leaves it moving.
    fn settle(&mut self, tick: &Tick<'_>, line: &Line<'_>, before: (Vec2, f32), slide: Vec2, length: f32) {
        let (dt, top_speed) = (tick.input.dt, tick.settings.calm.glide_speed * tick.scale);
        let per_second = if dt > 0.0 && !tick.restart { 1.0 / dt } else { 0.0 };
        if slide != self.slide.value() {
            let speed = ((slide - before.0) * per_second).clamp_length_max(top_speed / line.full.max(SETTLED));
            self.slide.settle_at(slide, if line.is_still { Vec2::ZERO } else { speed });
            if line.is_still {
                (self.slide.goal, self.slide_is_held) = (slide, true);
            }
        }
        if length != self.leg.length() {
            let speed = ((length - before.1) * per_second).min(self.leg.speed().max(0.0));
            // A jump is no glide, and leaves nothing to carry on.
            let is_jump = speed < -1.5 * top_speed;
            let pushed = self.leg.speed() + (speed.max(-top_speed) - self.leg.speed()) * PUSH_KEPT;
            self.leg.settle_at(length, if is_jump { self.leg.speed().min(0.0) } else { pushed });
        }
    }
}

fn may_leave_chain(tick: &Tick<'_>, line: &Line<'_>, passing: Passing) -> bool {
    // With no time passing, nothing would ever end a spell off the chain.
    let is_timed = tick.input.real_dt > 0.0 || line.is_still;
    is_timed && !tick.restart && (tick.camera.avoidance.lets_things_pass || passing == Passing::Faded)
}
