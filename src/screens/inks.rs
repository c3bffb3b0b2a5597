//! Choosing the cards' three inks, with a warning when two are hard to tell apart.

use bevy::{color::color_difference::EuclideanDistance, prelude::*};
use set3d_rules::Card;
use set3d_storage::save::Ink;

use super::{preview::with_preview, wording::ink_key};
use crate::{
    navigation::{Menu, Screen, back},
    saving::Preferences,
    table::Example,
    theme::prelude::*,
};

/// A card in each ink, in their order.
const SAMPLE: [usize; 3] = [27, 40, 53];

/// The least distance in Oklab at which two inks are told apart at a glance.
const LEAST_DISTANCE: f32 = 0.15;

/// The same for colour-blind eyes, to which all colours lie closer together.
const LEAST_COLORBLIND_DISTANCE: f32 = 0.12;

/// Protanopia, deuteranopia and tritanopia, as rows over linear RGB (Machado, Oliveira and Fernandes, 2009).
const COLOR_BLINDNESS: [[[f32; 3]; 3]; 3] = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
];

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Inks, page);
    app.add_systems(OnEnter(Menu::Inks), |mut example: ResMut<Example>| {
        example.0 = SAMPLE.map(|id| Card::ALL[id]).into()
    });
    app.add_systems(OnExit(Menu::Inks), |mut example: ResMut<Example>| example.0.clear());
}

fn inks(world: &World) -> [Ink; 3] {
    world.resource::<Preferences>().inks()
}

fn page(form: Res<Form>, screen: Res<State<Screen>>) -> Widget {
    let verdict = Words::new(|world, strings| {
        let Some((key, pair)) = warning(inks(world)) else {
            return strings.get("inks.distinct").into();
        };
        let [a, b] = pair.map(|ink| strings.get(ink_key(ink)));
        strings.format(key, &[("a", &a), ("b", &b)])
    });
    let verdict =
        text(verdict, Style::LABEL.size(14.0).centered()).with(Role::Status).bind(|world| {
            TextColor(match warning(inks(world)) {
                Some(("inks.too_close", _)) => palette::WRONG,
                _ => palette::SECONDARY_TEXT,
            })
        });
    let body = (0..3).map(ink_row).chain([row([verdict]).centered().height(56.0)]);
    let reset =
        button("keys.reset", |mut preferences: ResMut<Preferences>| preferences.own_inks = None);
    with_preview(
        *form,
        **screen,
        sheet(*form, "inks.title", body, [reset, primary_button("ui.done", back)]),
    )
}

/// Steps one of the three through the inks that the other two are not.
fn ink_row(place: usize) -> Widget {
    let step = move |In(steps): In<isize>, mut preferences: ResMut<Preferences>| {
        let (mut inks, count) = (preferences.inks(), Ink::ALL.len() as isize);
        let onward = (1..count)
            .map(|by| Ink::ALL[(inks[place] as isize + by * steps).rem_euclid(count) as usize]);
        inks[place] = onward.into_iter().find(|ink| !inks.contains(ink)).unwrap_or(inks[place]);
        preferences.own_inks = Some(inks);
    };
    let name =
        Words::new(move |_, strings| strings.format("inks.place", &[("number", &(place + 1))]));
    let value = Words::new(move |world, strings| strings.get(ink_key(inks(world)[place])).into());
    let swatch = Widget::default().width(28.0).height(28.0).fill(Color::NONE, 14.0);
    let swatch = swatch.bind(move |world| BackgroundColor(palette::hex(inks(world)[place].rgb())));
    row([
        row([swatch]).centered().width(56.0).height(TARGET).fill(palette::PAPER, 12.0),
        stepper(name, value, step).grow(),
    ])
}

/// The key of the warning that three inks call for, and the two that it is about.
fn warning([a, b, c]: [Ink; 3]) -> Option<(&'static str, [Ink; 2])> {
    let too_close = |eye: Mat3, least: f32| {
        let seen = |ink: Ink| {
            let light = eye * palette::hex(ink.rgb()).to_linear().to_vec3();
            Oklaba::from(LinearRgba::from_vec3(light.max(Vec3::ZERO)))
        };
        [[a, b], [a, c], [b, c]].into_iter().find(|&[a, b]| seen(a).distance(&seen(b)) < least)
    };
    let mut eyes = COLOR_BLINDNESS.iter().map(|rows| Mat3::from_cols_array_2d(rows).transpose());
    too_close(Mat3::IDENTITY, LEAST_DISTANCE).map(|pair| ("inks.too_close", pair)).or_else(|| {
        eyes.find_map(|eye| too_close(eye, LEAST_COLORBLIND_DISTANCE))
            .map(|pair| ("inks.colorblind_close", pair))
    })
}

#[cfg(test)]
mod tests {
    use set3d_rules::Attribute;

    use super::{Ink::*, *};

    #[test]
    fn close_inks_are_warned_of_and_the_colour_blind_ones_are_not() {
        assert_eq!(warning([Red, Orange, Blue]), Some(("inks.too_close", [Red, Orange])));
        assert_eq!(warning([Gold, Navy, Purple]), Some(("inks.too_close", [Navy, Purple])));
        assert_eq!(warning(Ink::STANDARD), Some(("inks.colorblind_close", [Red, Green])));
        assert_eq!(warning(Ink::COLORBLIND), None);
        assert_eq!(SAMPLE.map(|id| Card::ALL[id].digit(Attribute::Color)), [0, 1, 2]);
    }
}
