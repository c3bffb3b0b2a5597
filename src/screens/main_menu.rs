//! The main menu.

use bevy::prelude::*;
use set3d_session::{GameSession, GameStateProvider};
use set3d_storage::save::{Pastime, StoredMatch};

use super::{
    calendar,
    campaign::{current_level, level_name},
    online,
    quit::quit,
    wording,
};
use crate::{
    data::Data,
    navigation::{Menu, opens},
    online::Servers,
    platform::DeviceTraits,
    play::{self, OWNER, StartMatch},
    saving::{Preferences, Progress, Unfinished},
    table::Area,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Main, page);
}

fn page(
    form: Res<Form>,
    unfinished: Res<Unfinished>,
    servers: Res<Servers>,
    device: Res<DeviceTraits>,
    (preferences, data): (Res<Preferences>, Res<Data>),
) -> Widget {
    let form = *form;
    let again = preferences.last_played.as_ref().map(|pastime| again(pastime, &data));
    let stretch = |widget: Widget| widget.grow().node(|node| node.align_self = AlignSelf::Stretch);
    let fan = stretch(Widget::default().with(Area::Showcase));
    let actions = actions(
        form,
        play::match_to_continue(&unfinished),
        again,
        servers.hosted().is_some(),
        *device,
    );
    let (content, limit) = match form {
        Form::Wide => (
            row([column([logo(104.0), actions]).gap(GAP * 3.0).width(400.0), fan]).gap(GAP * 9.0),
            Vec2::new(1100.0, 620.0),
        ),
        Form::Short => {
            let left = stretch(column([logo(48.0), fan, row([profile_chip()]).centered()]));
            (
                row([left, actions.width(360.0)]).gap(GAP * 2.0).padding(GAP, 0.0),
                Vec2::new(860.0, 420.0),
            )
        }
        Form::Tall => {
            let top = row([logo(56.0), profile_chip()])
                .node(|node| node.justify_content = JustifyContent::SpaceBetween);
            (
                column([top, fan, actions]).gap(GAP * 2.0).padding(GAP, GAP * 2.0),
                Vec2::new(460.0, 780.0),
            )
        }
    };
    let content = content.node(|node| {
        (node.width, node.height) = (percent(100), percent(100));
        (node.max_width, node.max_height) = (px(limit.x), px(limit.y));
    });
    let corner = (form == Form::Wide).then(|| {
        profile_chip().node(|node| {
            (node.position_type, node.top, node.right) = (PositionType::Absolute, px(32), px(56))
        })
    });
    screen(column([content]).children(corner).centered())
}

/// The cloud save can change all of it at any time.
fn profile_chip() -> Widget {
    let shown = |world: &World| {
        let save = world.resource::<Progress>().save();
        (save.profile.clone(), save.coins())
    };
    rebuilt_on(shown, profile_button).node(|node| node.min_width = px(0))
}

fn profile_button(world: &World) -> Widget {
    let (name, save) =
        (world.resource::<Progress>().owner_name(), world.resource::<Progress>().save());
    let picture = avatar(&save.profile.avatar_id, &name, palette::player(OWNER), 36.0);
    let coins = save.coins();
    let coins = Words::new(move |_, strings| strings.format("store.price", &[("number", &coins)]));
    let lines = column([
        text(Words::verbatim(name), Style::LABEL.size(15.0).one_line()),
        text(coins, Style::CAPTION.size(12.0).color(palette::GOLD).one_line()),
    ]);
    let content = row([
        picture,
        lines.gap(0.0).node(|node| (node.overflow, node.min_width) = (Overflow::clip_x(), px(0))),
    ]);
    chip_button(content.padding(12.0, GAP), "profile.title", opens(Menu::Profile))
}

pub fn logo(size: f32) -> Widget {
    let edition = Style::OVERLINE.size(size * 0.19).spacing(size * 0.064).one_line();
    column([text("ui.logo", Style::LOGO.size(size)), text("ui.edition", edition)])
        .gap(0.0)
        .centered()
        .node(|node| node.flex_shrink = 0.0)
}

fn actions(
    form: Form,
    unfinished: Option<&StoredMatch>,
    again: Option<Widget>,
    is_hosting: bool,
    device: DeviceTraits,
) -> Widget {
    let (main, tiles, gap) = match form {
        Form::Wide => (56.0, 58.0, GAP),
        Form::Tall => (52.0, 54.0, 6.0),
        Form::Short => (48.0, 52.0, 5.0),
    };
    let play = triggers(StartMatch::Usual);
    let small = |button: Widget| button.padding(4.0, 0.0).node(|node| node.flex_grow = 1.0);
    let menu_button = |key, menu| small(button(key, opens(menu)));

    let online_detail = if is_hosting { "menu.hosting" } else { "menu.online_detail" };

    let (first, caption) = match unfinished {
        Some(stored) => {
            let caption = what_continue_resumes(stored);
            let resume = primary_button(
                "menu.continue",
                triggers(StartMatch::Continue(stored.record.clone())),
            );
            (vec![resume.with(AutoFocus), button("menu.new_match", play)], caption)
        }
        None => {
            let starts = Words::new(what_play_starts);
            let caption =
                if again.is_some() { Words::pair("ui.play".into(), starts) } else { starts };
            (vec![primary_button("ui.play", play).with(AutoFocus)], caption)
        }
    };
    let modes = [
        tile(
            form,
            Icon::FLAG,
            "menu.campaign",
            Words::new(campaign_progress),
            opens(Menu::Campaign),
        ),
        tile(
            form,
            Icon::CALENDAR,
            "menu.daily",
            Words::new(calendar::status),
            opens(Menu::Calendar),
        ),
        tile(form, Icon::GLOBE, "menu.online", online_detail, online::go_online),
        tile(form, Icon::PEOPLE, "menu.pass", "menu.pass_detail", opens(Menu::PassAndPlay)),
        tile(form, Icon::STOPWATCH, "menu.solo", "menu.solo_detail", opens(Menu::Solo)),
        tile(form, Icon::SLIDERS, "menu.setup", "menu.setup_detail", opens(Menu::Setup)),
        tile(form, Icon::CARDS, "menu.variants", "menu.variants_detail", opens(Menu::Variants)),
        tile(form, Icon::TARGET, "menu.training", "menu.training_detail", opens(Menu::Training)),
    ];
    column([
        row(first.into_iter().chain(again).map(|it| it.height(main).grow().padding(4.0, 0.0)))
            .gap(gap),
        text(caption, Style::BODY.size(14.0).centered())
            .node(|node| node.margin.bottom = px(gap * 2.0 - 10.0)),
        grid(2, modes.map(|it| it.height(tiles))).gap(gap),
        row([
            menu_button("stats.title", Menu::Stats),
            menu_button("menu.store", Menu::Store),
            menu_button("ui.settings", Menu::Settings),
            menu_button("menu.rules", Menu::Rules),
        ])
        .children(device.has_own_window.then(|| small(button("menu.quit", quit))))
        .gap(4.0)
        .node(|node| node.margin.top = px(gap * 2.0 - 10.0)),
    ])
    .gap(gap)
    .node(|node| node.flex_shrink = 0.0)
}

/// A button that plays what was played last.
fn again(pastime: &Pastime, data: &Data) -> Widget {
    let strings = &data.strings;
    match pastime {
        Pastime::Match(choices) => {
            let name = match (choices.variant.is_standard(), choices.opponents) {
                (true, 0) => strings.get("solo.run").into(),
                (true, _) => strings.tier_name(&play::tier_of(choices, data).name).into(),
                (false, _) => wording::about_variant(choices.variant, "", strings),
            };
            button(Words::verbatim(name), triggers(StartMatch::Chosen(choices.clone())))
        }
        Pastime::Solo(mode) => button(wording::solo_key(*mode), triggers(StartMatch::Solo(*mode))),
        Pastime::Campaign => {
            let number = |progress: &Progress, data: &Data| {
                current_level(progress, data).map_or(1, |it| it.number)
            };
            let name = Words::new(move |world, _| {
                level_name(number(world.resource(), world.resource())).read(world)
            });
            button(name, move |progress: Res<Progress>, data: Res<Data>, mut commands: Commands| {
                commands.trigger(StartMatch::Level(number(&progress, &data)))
            })
        }
        Pastime::PassAndPlay => {
            button("menu.pass_again", |preferences: Res<Preferences>, mut commands: Commands| {
                commands.trigger(StartMatch::PassAndPlay(preferences.pass_choices.clone()))
            })
        }
    }
}

fn campaign_progress(world: &World, strings: &LocalizationService) -> String {
    let count =
        world.resource::<Data>().campaign.levels().iter().filter(|level| !level.is_bonus).count();
    match current_level(world.resource(), world.resource()).filter(|level| !level.is_bonus) {
        Some(level) => {
            strings.format("menu.campaign_detail", &[("number", &level.number), ("count", &count)])
        }
        None => strings.get("menu.campaign_done").into(),
    }
}

fn what_continue_resumes(stored: &StoredMatch) -> Words {
    let players =
        GameSession::replay(&stored.record).map(|it| it.snapshot().players).unwrap_or_default();
    let time = wording::clock(stored.record.elapsed_ms / 1000);
    Words::new(move |_, strings| {
        let scores = wording::scores(&players, strings);
        strings.format("menu.unfinished", &[("scores", &scores), ("time", &time)])
    })
}

fn what_play_starts(world: &World, strings: &LocalizationService) -> String {
    let (choices, data) =
        (&world.resource::<Preferences>().match_choices, world.resource::<Data>());
    let key = match choices.opponents {
        0 => "menu.play_solo",
        1 => "menu.play_against_one",
        _ => "menu.play_against_several",
    };
    let rules = wording::chosen_rules(choices, data);
    let tier = strings.tier_name(&play::tier_of(choices, data).name);
    strings.format(key, &[("rules", &rules), ("tier", &tier), ("count", &choices.opponents)])
}
