//! A follow camera in integers alone, for ports and lockstep games.
