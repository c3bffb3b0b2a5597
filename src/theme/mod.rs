//! The look of the interface, and the widgets that every screen is made of.

mod action;
mod avatar;
mod binding;
mod button;
mod chart;
mod controls;
mod field;
mod focus;
mod form;
mod icon;
mod modifiers;
mod motion;
mod page;
pub mod palette;
mod qr_code;
mod role;
mod scroll;
mod slider;
mod text;
mod widget;

use bevy::prelude::*;

pub use action::{Action, Clicked};
pub use avatar::avatars;
pub use field::replace_text;
#[cfg(test)]
pub use focus::Adjust;
pub use focus::Navigate;
pub use form::Form;
pub use modifiers::{is_modified, was_held};
pub use page::TopPage;
pub use scroll::visible_part;

/// What a screen needs.
pub mod prelude {
    pub use super::{
        Form,
        action::triggers,
        avatar::{avatar, seat_avatar},
        binding::{LocalizationService, Words, rebuilt_on},
        button::{button, cell, chip_button, primary_button, tile},
        chart::{block, line_chart, progress_bar, time_chart},
        controls::{chooser, link, stepper, toggle},
        field::text_field,
        focus::{AutoFocus, Focusable, OwnFocusRing},
        icon::{Icon, icon, symbol},
        page::{AddPage, dialog, figure, over_all, panel, screen, section, sheet, side_by_side},
        palette,
        qr_code::qr_code,
        role::Role,
        slider::slider,
        text::{Ink, Style, text},
        widget::{GAP, TARGET, Widget, column, grid, row},
    };
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        action::plugin,
        form::plugin,
        text::plugin,
        page::plugin,
        binding::plugin,
        button::plugin,
        motion::plugin,
        focus::plugin,
        scroll::plugin,
    ));
}
