//! A plain `World` over parry3d, as a game with a physics engine would write one. It keeps no cache.

use camrig::{ColliderId, Contact, Hit, Probe, Sweep, Swept, Unavailable, World};
use parry3d::math::{Pose, Vector};
use parry3d::query::{PointQuery, ShapeCastOptions, cast_shapes};
use parry3d::shape::{Ball, TriMesh};

const LEVEL: ColliderId = ColliderId(0);

pub struct Adapter<'a>(pub &'a TriMesh);

impl World for Adapter<'_> {
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        let (start, ball) = (Pose::from_translation(sweep.from.position.into()), Ball::new(sweep.radius));
        let options = ShapeCastOptions::with_max_time_of_impact(sweep.length());
        let cast = cast_shapes(&start, sweep.direction().into(), &ball, &Pose::IDENTITY, Vector::ZERO, self.0, options);
        let hit = cast.map_err(|_| Unavailable)?.map(|hit| {
            if hit.time_of_impact > 0.0 {
                Hit::new(LEVEL, hit.time_of_impact, hit.witness2, hit.normal2)
            } else {
                Hit::at_start(LEVEL, sweep)
            }
        });
        Ok(Swept::new(hit))
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        let center = Vector::from(probe.center.position);
        let point = self.0.project_local_point_with_max_dist(center, false, probe.radius)?.point;
        Some(Contact::new(LEVEL, center.distance(point), point, probe))
    }
}
