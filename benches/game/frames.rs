//! Frame times of whole matches in every skin, and of the same scene drawn the stock way.

use std::time::Duration;

use bevy::{
    light::DirectionalLightShadowMap,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use serde_json::json;
use set3d::{CardMaterial, CardPart, SurfaceMaterial};
use set3d_storage::{
    data::{CosmeticKind, GameData},
    save::Save,
};

use crate::{
    desktop::Desktop,
    in_own_process, millis,
    stage::{self, Stage},
};

const STEP: Duration = Duration::from_millis(100);

/// Seeds whose first deal is 12 cards, and 21.
const SEEDS: [u64; 2] = [1, 75_569_293];

/// Enough runs to show every table, back and symbol pack.
pub fn measure(desktop: &Desktop) {
    let catalogue = GameData::load(None).0.catalogue;
    let shelves =
        [CosmeticKind::TableSkin, CosmeticKind::CardBack, CosmeticKind::SymbolPack].map(|kind| {
            Vec::from_iter(
                catalogue.all().iter().filter(|item| item.kind == kind).map(|item| &*item.id),
            )
        });
    for run in 0..shelves.iter().map(Vec::len).max().unwrap_or(0) {
        let [table, back, symbols] = shelves.each_ref().map(|ids| ids[run % ids.len()]);
        in_own_process(desktop, &["play", table, back, symbols]);
    }
}

/// `looks` is `stock`, or the ids of a table, a back and a symbol pack.
pub fn play(looks: &[&str]) {
    let (dir, mut save) = (tempfile::tempdir().expect("a scratch folder"), json!(Save::default()));
    if let [table, back, symbols] = looks {
        save["equippedCosmetics"] =
            json!({ "tableSkin": table, "cardBack": back, "symbolPack": symbols });
    }
    std::fs::write(dir.path().join("set3d_save.json"), save.to_string()).expect("a scratch file");
    let (is_stock, name) = (looks == ["stock"], looks.join(" "));
    stage::run(dir.path(), STEP, move |stage| {
        if is_stock {
            switch_to_stock(stage);
        }
        let [mut deal, mut twelve, mut twenty_one, mut cascade] = [const { Vec::new() }; 4];
        for (seed, playing) in SEEDS.into_iter().zip([&mut twelve, &mut twenty_one]) {
            stage.deal(seed, Vec::new());
            deal.extend(stage.frames(12));
            while stage.take_a_set() {
                playing.extend(stage.frames(5));
            }
            // Long enough for the results to come up over it.
            cascade.extend(stage.frames(36));
        }
        let phases =
            [("deal", deal), ("12 cards", twelve), ("21 cards", twenty_one), ("cascade", cascade)];
        let figures = phases.map(|(phase, times)| {
            let (mean, worst) =
                (times.iter().sum::<Duration>() / times.len() as u32, times.iter().max());
            format!("{phase} {:.0} ({:.0})", millis(mean), millis(*worst.expect("a frame")))
        });
        print!("{name}: mean (worst) ms: {}", figures.join(", "));
        println!("{}", if is_stock { String::new() } else { format!("; {}", selection(stage)) });
    });
}

/// Looks for the gold of a selected card in each frame from the one that a click comes before.
fn selection(stage: &Stage) -> String {
    #[derive(Resource, Default)]
    struct GoldIn(Vec<usize>);

    stage.deal(SEEDS[0], Vec::new());
    stage.frames(15);
    stage.with(|world| world.init_resource::<GoldIn>());
    for frame in 0..4 {
        if frame == 1 {
            stage.click("two ");
        }
        let look = move |shot: On<ScreenshotCaptured>, mut seen: ResMut<GoldIn>| {
            let pixels = shot.image.clone().try_into_dynamic().expect("a plain format").into_rgb8();
            let is_gold = |pixel: [u8; 3]| {
                pixel.iter().zip([0xF5, 0xC4, 0x51]).all(|(it, gold)| it.abs_diff(gold) < 6)
            };
            seen.0.extend(
                (pixels.pixels().filter(|it| is_gold(it.0)).count() > 500).then_some(frame),
            );
        };
        stage.with(move |world| _ = world.spawn(Screenshot::primary_window()).observe(look));
        stage.frame();
    }
    stage.frames(4);
    let first = stage.with(|world| world.resource::<GoldIn>().0.iter().min().copied());
    format!("a selection shows in frame {} after its press", first.expect("a selection"))
}

/// Its shaders are compiled before anything is timed.
fn switch_to_stock(stage: &Stage) {
    stage.with(|world| {
        world.insert_resource(DirectionalLightShadowMap::default());
        let sun = DirectionalLight { shadow_maps_enabled: true, ..default() };
        world.spawn((sun, Transform::from_xyz(1.0, 4.0, -1.0).looking_at(Vec3::ZERO, Vec3::Y)));
        world.resource_mut::<Schedules>().add_systems(PostUpdate, use_stock_drawing);
    });
    stage.frames(20);
}

/// Swaps in `StandardMaterial` and 4x MSAA. Real shadows replace the painted ones.
fn use_stock_drawing(
    mut commands: Commands,
    mut msaa: Single<&mut Msaa>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut standard: Local<Option<Handle<StandardMaterial>>>,
    meshes: Query<
        (Entity, Option<&CardPart>),
        (With<Mesh3d>, Without<MeshMaterial3d<StandardMaterial>>),
    >,
) {
    msaa.set_if_neq(Msaa::Sample4);
    let standard = standard.get_or_insert_with(|| materials.add(Color::WHITE));
    for (entity, part) in &meshes {
        let mut entity = commands.entity(entity);
        entity.remove::<(MeshMaterial3d<CardMaterial>, MeshMaterial3d<SurfaceMaterial>)>();
        match part {
            Some(CardPart::Shadow) => entity.remove::<Mesh3d>(),
            _ => entity.insert(MeshMaterial3d(standard.clone())),
        };
    }
}
