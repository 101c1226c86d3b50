//! A camera that can hit nothing says so, once.

use std::fmt::Debug;
use std::sync::{Arc, Mutex};

use bevy::log::tracing::field::Field;
use bevy::log::tracing::{Event, Level, Subscriber, subscriber};
use bevy::log::tracing_subscriber::layer::{Context, SubscriberExt};
use bevy::log::tracing_subscriber::{Layer, registry};
use bevy::prelude::*;
use bevy_camrig::prelude::*;

use crate::backends::{Backend, for_each_backend};
use crate::harness::Game;

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<String>>>);

impl<S: Subscriber> Layer<S> for Log {
    fn on_event(&self, event: &Event, _: Context<S>) {
        if *event.metadata().level() == Level::WARN && event.metadata().target().starts_with("bevy_camrig") {
            event.record(&mut |_: &Field, text: &dyn Debug| self.0.lock().unwrap().push(format!("{text:?}")));
        }
    }
}

/// Those of twelve seconds with a camera on these layers, and perhaps a wall on the first.
fn warnings(backend: Backend, layers: u32, has_wall: bool) -> Vec<String> {
    let mut game = Game::new(backend);
    let mut settings = Settings::orbit();
    settings.collision.layers = layers;
    let target = game.spawn(Transform::IDENTITY);
    game.spawn(CameraRig::with_settings(target, settings).unwrap());
    let log = Log::default();
    subscriber::with_default(registry().with(log.clone()), || {
        for frame in 0..48 {
            if has_wall && frame == 8 {
                game.wall_at(30.0);
            }
            game.step(0.25);
        }
    });
    log.0.lock().unwrap().clone()
}

for_each_backend!(a_blind_camera_warns_once);

fn a_blind_camera_warns_once(backend: Backend) {
    assert_eq!(warnings(backend, 0b11, true), [""; 0]);
    for (layers, has_wall, advice) in [(0, true, "layers"), (0b10, true, "layers"), (1, false, "CameraSolid")] {
        let found = warnings(backend, layers, has_wall);
        assert!(matches!(&found[..], [only] if only.contains(advice)), "{found:?}");
    }
}
