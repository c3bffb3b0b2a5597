//! The launch that a link asks for.

use std::{fmt::Display, str::FromStr};

use set3d_session::online::{InvitationError, ServerAddress, Site, fragment_value};
use set3d_storage::ghost_code;

use super::{Intent, Launch, MatchOptions};

/// The longest link that is read, in bytes.
const MAX_BYTES: usize = 4096;

impl Intent {
    /// The room or the race that an invitation's link, or a bare code of either kind, leads to.
    pub fn of_invitation(text: &str) -> Result<Self, String> {
        match ghost_code::read(text) {
            Ok(run) => Ok(Self::Race(run)),
            Err(error) if fragment_value(text, "ghost").is_some() => Err(error.to_string()),
            Err(_) => text.parse().map(Self::Join).map_err(|it: InvitationError| it.to_string()),
        }
    }
}

impl Launch {
    /// The launch of the page at `url`, which plays online on `server` unless the link names
    /// another. A link with a mistake opens the main menu, which says what is wrong.
    pub fn of_link(url: &str, server: Option<ServerAddress>) -> Self {
        let mut launch = Self { site: Site::of_url(url), server, ..Self::default() };
        launch.link_fault = launch.follow(url).err();
        launch
    }

    fn follow(&mut self, url: &str) -> Result<(), String> {
        if url.len() > MAX_BYTES {
            return Err(format!("the link is longer than {MAX_BYTES} characters"));
        }
        let query = Query::of(url);
        self.describe = query.text("describe").is_some();
        self.server = query.value("server")?.or(self.server.take());
        let options = MatchOptions {
            mode: query.value("mode")?,
            preset: query.text("preset"),
            variant: query.value("variant")?,
            ai: query.text("ai"),
            players: query.value("players")?,
        };
        self.seed = query.value("seed")?;
        let is_invitation = ["room", "ghost"].iter().any(|it| fragment_value(url, it).is_some());
        self.intent = match is_invitation {
            true => Intent::of_invitation(url)?,
            false => options.intent(&self.data)?,
        };
        // A room's link that names no server means the site's, which may not be at its origin.
        if let (Intent::Join(invitation), Some(server), None) =
            (&mut self.intent, &self.server, fragment_value(url, "server"))
        {
            invitation.server = Some(server.clone());
        }
        Ok(())
    }
}

/// A link's query. Names that the game does not know are left alone, since sites add their own.
struct Query<'a>(form_urlencoded::Parse<'a>);

impl<'a> Query<'a> {
    fn of(url: &'a str) -> Self {
        let before_fragment = url.split('#').next().unwrap_or_default();
        Self(form_urlencoded::parse(
            before_fragment.split_once('?').unzip().1.unwrap_or("").as_bytes(),
        ))
    }

    fn text(&self, name: &str) -> Option<String> {
        self.0.filter(|(key, _)| key == name).last().map(|(_, value)| value.trim().into())
    }

    fn value<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, String> {
        let parse = |text: String| text.parse().map_err(|error| format!("{name}={text}: {error}"));
        self.text(name).map(parse).transpose()
    }
}

#[cfg(test)]
mod tests {
    use set3d_storage::save::MatchChoices;

    use super::*;

    fn launch(rest: &str) -> Launch {
        Launch::of_link(&format!("https://a.example/{rest}"), "a.example".parse().ok())
    }

    #[test]
    fn a_link_takes_the_command_lines_options() {
        let launch = launch("?mode=Solo&preset=quick&seed=3&describe&utm_source=x#top");
        let quick = MatchChoices { preset: "quick".into(), opponents: 0, ..Default::default() };
        assert_eq!((launch.intent, launch.seed), (Intent::Match(quick), Some(3)));
        assert_eq!((launch.describe, launch.link_fault), (true, None));
    }

    #[test]
    fn an_invitation_comes_before_the_options() {
        for (rest, server) in [
            ("?mode=solo#room=bcdfg", "a.example"),
            ("?server=b.example#room=BCDFG", "b.example"),
            ("?server=b.example#room=BCDFG&server=c.example", "c.example"),
        ] {
            let invitation = format!("https://{server}/#room=BCDFG").parse().unwrap();
            assert_eq!(launch(rest).intent, Intent::Join(invitation));
        }
    }

    #[test]
    fn a_mistake_opens_the_menu_and_is_named() {
        for (rest, advice) in [
            ("?mode=chess", "choose from solo, ai"),
            ("?preset=fast", "choose from classic"),
            ("?mode=ai&players=0", "1 to 4 players"),
            ("?seed=-1", "seed=-1"),
            ("?server=a%20b", "such as 192.168.1.20"),
            ("#room=BC", "five-letter code"),
            ("#ghost=SET-abc", "cut short"),
            (&format!("?{}", "x".repeat(MAX_BYTES)), "longer than"),
        ] {
            let launch = launch(rest);
            assert_eq!(launch.intent, Launch::default().intent);
            assert!(
                launch.link_fault.as_ref().unwrap().contains(advice),
                "{:?}",
                launch.link_fault
            );
        }
    }
}
