//! Whether anything piles up over 200 matches.

use std::time::Duration;

use bevy::prelude::*;
use bevy_rapier3d::prelude::{RapierContextColliders, RapierRigidBodySet};
use set3d::{CardMaterial, SurfaceMaterial};
use set3d_session::Seat;
use set3d_storage::data::GameData;

use crate::{resident_mb, stage};

pub fn play() {
    let dir = tempfile::tempdir().expect("a scratch folder");
    stage::run(dir.path(), Duration::from_millis(250), |stage| {
        let tiers = GameData::load(None).0.tiers;
        let rival = Seat::ai("Rival", tiers.seat(&tiers.all()[0], false));
        println!("matches  MB  entities  meshes  images  materials  bodies  colliders");
        let mut settled = None;
        for number in 1..=200 {
            stage.deal(number, vec![rival.clone(); number as usize % 4]);
            stage.frames(3);
            stage.frames_until("the end", || !stage.take_a_set());
            stage.frames_until("the results", || stage.find("Menu").is_some());
            stage.click("Menu");
            stage.frames(4);
            if number == 1 || number % 25 == 0 {
                let counts = stage.with(counts);
                println!("{number:>7} {} {counts}", resident_mb(std::process::id()));
                assert!(
                    number < 100 || counts == *settled.get_or_insert(counts.clone()),
                    "something piles up"
                );
            }
        }
    });
}

fn counts(world: &mut World) -> String {
    let entities = world.query::<Entity>().iter(world).count();
    let mut physics = world.query::<(&RapierRigidBodySet, &RapierContextColliders)>();
    let (bodies, colliders) = physics.single(world).expect("one simulation");
    format!(
        "{entities:>9} {:>7} {:>7} {:>10} {:>7} {:>10}",
        world.resource::<Assets<Mesh>>().len(),
        world.resource::<Assets<Image>>().len(),
        world.resource::<Assets<CardMaterial>>().len()
            + world.resource::<Assets<SurfaceMaterial>>().len(),
        bodies.bodies.len(),
        colliders.colliders.len(),
    )
}
