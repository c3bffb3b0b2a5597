//! The whole game without a window or a renderer, driven by the events that a window would send.

mod access;
mod club;
mod feel;
mod habit;
mod home;
mod invitations;
mod keeping;
mod learning;
mod modes;
mod monkey;
mod online;
mod phone;
mod platform;
mod playing;
mod recovery;
mod rig;
mod speed_runs;
mod strings;
mod typing;
