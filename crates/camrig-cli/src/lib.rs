//! The camrig command: replays, checks, draws and audits game cameras.
