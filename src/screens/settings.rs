//! Settings. Each takes effect as it is changed.

use bevy::prelude::*;
use set3d_storage::save::{CameraStyle, CardOrientation, CardSize, GraphicsQuality, Ink, Settings};

use super::preview::with_preview;
use crate::{
    data::Data,
    navigation::{Menu, Screen, back, opens},
    platform::DeviceTraits,
    saving::Preferences,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Settings, page);
}

/// Builds a control from its leading arguments and a field of the settings.
macro_rules! setting {
    ($control:ident($($argument:expr),*) => $field:ident) => {
        $control(
            $($argument,)*
            |world: &World| world.resource::<Preferences>().$field.clone(),
            sets(|settings| &mut settings.$field),
        )
    };
}

/// The action of a control that changes one of the settings.
pub fn sets<T>(field: fn(&mut Settings) -> &mut T) -> impl Fn(In<T>, ResMut<Preferences>) {
    move |In(value), mut preferences| *field(&mut preferences) = value
}

fn page(form: Res<Form>, screen: Res<State<Screen>>, data: Res<Data>) -> Widget {
    let body = [
        section("settings.sound", sound()),
        section("settings.cards", cards()),
        section("settings.display", display(&data)),
        section("settings.controls", controls()),
    ];
    let sheet = sheet(
        *form,
        "ui.settings",
        [column(body).gap(GAP * 2.0)],
        [primary_button("ui.done", back)],
    );
    with_preview(*form, **screen, sheet)
}

fn has_keyboard(world: &World) -> bool {
    world.resource::<DeviceTraits>().has_keyboard
}

fn sound() -> [Widget; 3] {
    [
        setting!(slider("settings.music") => music_volume),
        setting!(slider("settings.effects") => sfx_volume),
        setting!(toggle("settings.voice", None) => voice_callouts),
    ]
}

fn cards() -> [Widget; 5] {
    let sizes = [
        (CardSize::Small, "settings.small".into()),
        (CardSize::Medium, "settings.medium".into()),
        (CardSize::Large, "settings.large".into()),
    ];
    let orientations = [
        (CardOrientation::Auto, "settings.auto".into()),
        (CardOrientation::Landscape, "settings.landscape".into()),
        (CardOrientation::Portrait, "settings.portrait".into()),
    ];
    [
        toggle(
            "settings.colorblind",
            Some("settings.colorblind_note".into()),
            |world| world.resource::<Preferences>().inks() == Ink::COLORBLIND,
            |In(is_on): In<bool>, mut preferences: ResMut<Preferences>| {
                (preferences.colorblind_mode, preferences.own_inks) = (is_on, None)
            },
        ),
        link("inks.title", Words::verbatim(""), opens(Menu::Inks)),
        setting!(toggle("settings.shape_assist", Some("settings.shape_assist_note".into())) => shape_assist),
        setting!(chooser("settings.card_size", None, sizes) => card_size),
        setting!(chooser("settings.orientation", None, orientations) => card_orientation),
    ]
}

fn display(data: &Data) -> [Widget; 7] {
    let cameras = [
        (CameraStyle::TopDown, "settings.top_down".into()),
        (CameraStyle::Angled, "settings.angled".into()),
    ];
    let qualities = [
        (GraphicsQuality::Auto, "settings.auto".into()),
        (GraphicsQuality::Low, "settings.low".into()),
        (GraphicsQuality::High, "settings.high".into()),
    ];
    let languages =
        data.strings.languages().iter().map(|it| (it.code.clone(), Words::verbatim(it.name())));
    [
        setting!(chooser("settings.camera", None, cameras) => camera_style),
        setting!(toggle("settings.reduced_motion", Some("settings.reduced_motion_note".into())) => reduced_motion),
        setting!(toggle("settings.hide_clock", Some("settings.hide_clock_note".into())) => hide_clock),
        setting!(toggle("settings.hide_scores", None) => hide_scores),
        setting!(toggle("settings.fullscreen", None) => fullscreen)
            .shown_if(|world| world.resource::<DeviceTraits>().has_own_window),
        setting!(chooser("settings.quality", None, qualities) => graphics_quality),
        setting!(chooser("settings.language", None, languages) => language),
    ]
}

fn controls() -> [Widget; 3] {
    [
        setting!(toggle("settings.haptics", None) => haptics),
        setting!(toggle("settings.key_labels", None) => key_labels).shown_if(has_keyboard),
        link("keys.title", Words::verbatim(""), opens(Menu::Keys)).shown_if(has_keyboard),
    ]
}
