//! Way-finding: the eye gets to where a blend wants it by moves that are all swept.
//!
//! RRT-Connect finds a way round what blocks the blend, and an elastic band makes that short and round.

mod elastic_band;
mod follower;
mod intent;
mod pace;
mod planner;
mod ride;
mod rrt_connect;
mod sweeper;

pub(crate) use follower::RouteFollower;
pub(crate) use intent::{Intent, NoWay};
pub(crate) use rrt_connect::Trees;
