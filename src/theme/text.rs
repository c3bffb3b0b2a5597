//! The typeface and the text styles.

use bevy::{
    prelude::*,
    text::{FontFeatureTag, FontFeatures, LetterSpacing, LineHeight},
};

use super::{
    binding::{self, Words},
    palette,
    widget::Widget,
};
use crate::{assets::Preloaded, frames::AppSystems};

pub fn plugin(app: &mut App) {
    let paths = ["fonts/Inter-Medium.otf", "fonts/Inter-SemiBold.otf", "fonts/Inter-ExtraBold.otf"];
    let fonts = paths.map(|path| Preloaded::load(app.world_mut(), path));
    app.insert_resource(Fonts(fonts));
    app.add_systems(
        Update,
        update_screen_readers.after(binding::refresh).in_set(AppSystems::Refresh),
    );
}

/// Bevy hands a text to screen readers when its `Label` changes, not when its words do.
fn update_screen_readers(mut labels: Query<&mut Label, Changed<Text>>) {
    labels.iter_mut().for_each(|mut label| label.set_changed());
}

#[derive(Clone, Copy)]
enum Weight {
    Medium,
    SemiBold,
    ExtraBold,
}

/// A font for each [`Weight`].
#[derive(Resource)]
struct Fonts([Handle<Font>; 3]);

/// The sizes that text comes in. Each one in use, in each weight, takes an atlas of 2 MB.
const SCALE: [f32; 10] = [12.0, 13.0, 14.0, 15.0, 16.0, 18.0, 22.0, 26.0, 36.0, 44.0];

/// How a piece of text is set.
#[derive(Clone, Copy)]
pub struct Style {
    size: f32,
    weight: Weight,
    pub(super) color: Color,
    spacing: f32,
    leading: f32,
    layout: TextLayout,
    /// Whether digits are all one width, so that a running clock does not jiggle.
    tabular: bool,
}

impl Style {
    pub const BODY: Self = Self {
        size: 16.0,
        weight: Weight::Medium,
        color: palette::TEXT,
        spacing: 0.0,
        leading: 1.3,
        layout: TextLayout::new(Justify::Left, LineBreak::WordOrCharacter),
        tabular: false,
    };
    pub const CAPTION: Self = Self { size: 13.0, color: palette::SECONDARY_TEXT, ..Self::BODY };
    pub const LABEL: Self = Self { weight: Weight::SemiBold, leading: 1.2, ..Self::BODY };
    pub const FIGURE: Self = Self { size: 26.0, tabular: true, ..Self::LABEL }.one_line();
    pub const HEADING: Self = Self { size: 26.0, weight: Weight::ExtraBold, ..Self::LABEL };
    /// Dark text on a light fill, which needs a heavier weight to look the same.
    pub const ON_LIGHT: Self =
        Self { weight: Weight::ExtraBold, color: palette::DARK_TEXT, ..Self::LABEL };
    pub const OVERLINE: Self =
        Self { size: 12.0, spacing: 1.2, color: palette::GOLD, ..Self::LABEL };
    pub const LOGO: Self =
        Self { size: 112.0, leading: 0.95, spacing: 2.0, ..Self::HEADING }.one_line();

    /// The nearest size of the scale that is no larger. Text beyond the scale is rare enough to
    /// have any size.
    pub fn size(self, wanted: f32) -> Self {
        let on_scale = SCALE.into_iter().rfind(|&size| size <= wanted).unwrap_or(SCALE[0]);
        Self { size: if wanted > 44.0 { wanted } else { on_scale }, ..self }
    }

    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub const fn spacing(self, spacing: f32) -> Self {
        Self { spacing, ..self }
    }

    pub const fn centered(self) -> Self {
        Self { layout: self.layout.with_justify(Justify::Center), ..self }
    }

    pub const fn one_line(self) -> Self {
        Self { layout: self.layout.with_no_wrap(), ..self }
    }

    /// The components that set text in this style.
    pub(super) fn components(self, world: &World) -> impl Bundle + use<> {
        let features =
            FontFeatures::builder().set(FontFeatureTag::TABULAR_FIGURES, self.tabular.into());
        let font = TextFont {
            font: world.resource::<Fonts>().0[self.weight as usize].clone().into(),
            font_size: self.size.into(),
            font_features: features.build(),
            ..default()
        };
        let spacing = (LetterSpacing::Px(self.spacing), LineHeight::RelativeToFont(self.leading));
        (font, TextColor(self.color), self.layout, spacing)
    }
}

/// Tells whether the typeface has a character.
pub fn can_draw(world: &World) -> impl Fn(char) -> bool + Send + Sync + use<> {
    let font = world
        .resource::<Assets<Font>>()
        .get(&world.resource::<Fonts>().0[Weight::SemiBold as usize]);
    let data = font.map(|font| font.data.clone());
    move |character| {
        let font = data.as_ref().and_then(|data| swash::FontRef::from_index(data.data(), 0));
        !character.is_control() && font.is_some_and(|font| font.charmap().map(character) != 0)
    }
}

/// The colour that text or an icon has while its control is enabled.
#[derive(Component, PartialEq)]
pub struct Ink(pub Color);

pub fn text(words: impl Into<Words>, style: Style) -> Widget {
    let words = words.into();
    // Unclipped, the height that it would have at its narrowest counts toward a list's scrolling.
    Widget::new(Node { overflow: Overflow::clip_y(), ..default() })
        .with((Text::default(), Label, Ink(style.color), Pickable::IGNORE))
        .then(move |entity| _ = entity.insert(style.components(entity.world())))
        .bind(move |world| Text(words.read(world)))
}
