//! The one camera, with all that a table does not need turned off.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::{
        DirectionalLightShadowMap, PointLightShadowMap,
        cluster::{ClusterConfig, GlobalClusterSettings},
    },
    prelude::*,
};

use super::{TableSystems, view::FIELD_OF_VIEW};
use crate::{display::Quality, platform::DeviceTraits};

pub fn plugin(app: &mut App) {
    // Bevy makes both maps even with no lights, and at their usual sizes they take 40 MB.
    app.insert_resource(PointLightShadowMap { size: 1 })
        .insert_resource(DirectionalLightShadowMap { size: 1 });
    app.add_systems(Startup, spawn_camera);
    app.add_systems(
        Update,
        set_multisampling.run_if(resource_changed::<Quality>).in_set(TableSystems::Frame),
    );
}

fn spawn_camera(mut commands: Commands, clusters: Option<ResMut<GlobalClusterSettings>>) {
    if let Some(mut clusters) = clusters {
        // There are no lights to cluster, so the clustering shaders need not be compiled or run.
        clusters.gpu_clustering = None;
    }
    commands.spawn((
        Name::new("Camera"),
        Camera3d::default(),
        Projection::from(PerspectiveProjection { fov: FIELD_OF_VIEW, ..default() }),
        // The inks have to reach the screen exactly as they are, and no material uses Bevy's lights.
        Tonemapping::None,
        DebandDither::Disabled,
        ClusterConfig::Single,
        Msaa::Off,
    ));
}

/// Sets MSAA by quality. Phones get none: it crashes some Android drivers, and dense screens need none.
fn set_multisampling(
    quality: Res<Quality>,
    device: Res<DeviceTraits>,
    mut msaa: Single<&mut Msaa>,
) {
    **msaa =
        if *quality == Quality::High && !device.saves_power { Msaa::Sample4 } else { Msaa::Off };
}
