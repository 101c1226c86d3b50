//! camrig for Bevy.
