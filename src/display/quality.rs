//! Picks the graphics quality.

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};
use set3d_storage::save::GraphicsQuality;
use wgpu_types::DeviceType;

use crate::{frames::AppSystems, platform::DeviceTraits, saving::Preferences};

pub fn plugin(app: &mut App) {
    app.init_resource::<Quality>();
    app.add_systems(
        Update,
        choose.run_if(resource_changed::<Preferences>).in_set(AppSystems::Input),
    );
}

/// The quality in force.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// One texture sample a pixel, and edges smoothed by the shaders.
    #[default]
    Low,
    /// Relief in the felt and varnish on the rim as well, and on a desktop multisampling.
    High,
}

impl Quality {
    fn of(setting: GraphicsQuality, device: Option<DeviceType>) -> Self {
        use DeviceType::{DiscreteGpu, IntegratedGpu, Other};
        // WebGL and OpenGL know software renderers and integrated GPUs by name. The rest are `Other`.
        match (setting, device) {
            (GraphicsQuality::High, _)
            | (GraphicsQuality::Auto, Some(DiscreteGpu | IntegratedGpu | Other)) => Self::High,
            _ => Self::Low,
        }
    }
}

fn choose(
    preferences: Res<Preferences>,
    adapter: Option<Res<RenderAdapterInfo>>,
    device: Res<DeviceTraits>,
    mut quality: ResMut<Quality>,
) {
    // A phone's GPU calls itself integrated, but has a battery to think of.
    let gpu = adapter.filter(|_| !device.saves_power).map(|it| it.device_type);
    quality.set_if_neq(Quality::of(preferences.graphics_quality, gpu));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_gpu_raises_the_quality_unless_the_player_says_otherwise() {
        assert_eq!(
            Quality::of(GraphicsQuality::Auto, Some(DeviceType::IntegratedGpu)),
            Quality::High
        );
        assert_eq!(Quality::of(GraphicsQuality::Auto, Some(DeviceType::Cpu)), Quality::Low);
        assert_eq!(Quality::of(GraphicsQuality::Low, Some(DeviceType::DiscreteGpu)), Quality::Low);
        assert_eq!(Quality::of(GraphicsQuality::High, Some(DeviceType::Cpu)), Quality::High);
    }
}
