//! Links into the game: the address of the site that serves it, and invitations to rooms.

use std::{fmt, str::FromStr};

use set3d_protocol::RoomCode;

use super::ServerAddress;

/// Where the game is served to browsers: a URL without its query and fragment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    url: String,
    origin: ServerAddress,
}

impl Site {
    /// The site of an `http` or `https` URL. Unlike a typed address, `http` means port 80 here.
    pub fn of_url(url: &str) -> Option<Self> {
        let url = url.split(['?', '#']).next()?;
        let (scheme, rest) = url.split_once("://")?;
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let has_port = authority.rsplit_once(':').is_some_and(|(_, port)| !port.ends_with(']'));
        let port = match &*scheme.to_ascii_lowercase() {
            "http" if !has_port => ":80",
            "http" | "https" => "",
            _ => return None,
        };
        let origin = format!("{scheme}://{authority}{port}").parse().ok()?;
        Some(Self { url: format!("{scheme}://{authority}/{path}"), origin })
    }

    /// The site that a server serves.
    pub fn of_server(server: &ServerAddress) -> Self {
        let origin = server.without_key();
        let usual_port = if origin.is_secure() { ":443" } else { ":80" };
        let url = origin.origin();
        Self { url: format!("{}/", url.strip_suffix(usual_port).unwrap_or(&url)), origin }
    }

    /// The server at the site's own origin.
    pub fn server(&self) -> &ServerAddress {
        &self.origin
    }

    /// The link that races the ghost of this code.
    pub fn ghost_link(&self, code: &str) -> String {
        format!("{}#ghost={code}", self.url)
    }

    /// The link to a room. It names the room's server only if that is not the site's own.
    pub fn room_link(&self, server: &ServerAddress, code: &RoomCode) -> String {
        let mut link = format!("{}#room={code}", self.url);
        if *server != self.origin {
            link += "&server=";
            link.extend(form_urlencoded::byte_serialize(server.to_string().as_bytes()));
        }
        link
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.url)
    }
}

/// The value of a name in a link's fragment.
pub fn fragment_value(link: &str, name: &str) -> Option<String> {
    let mut pairs = form_urlencoded::parse(link.split_once('#')?.1.as_bytes());
    pairs.find(|(key, _)| key == name).map(|(_, value)| value.into())
}

/// What a guest needs to enter a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// The room's server. A bare code names none.
    pub server: Option<ServerAddress>,
    /// The room's code.
    pub code: RoomCode,
}

/// Text that is not an [`Invitation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "give a room's link, such as https://play.example.com/#room=BCDFG, or its five-letter code"
)]
pub struct InvitationError;

impl Invitation {
    /// The longest text that is looked through for one, in characters.
    pub const MAX_CHARS: usize = 1000;

    fn of_link(link: &str) -> Option<Self> {
        let server = match fragment_value(link, "server") {
            Some(server) => server.parse().ok()?,
            // An address bar shows a link without its scheme.
            None if !link.contains("://") => link.split(['/', '?', '#']).next()?.parse().ok()?,
            None => Site::of_url(link)?.origin,
        };
        Some(Self { server: Some(server), code: fragment_value(link, "room")?.parse().ok()? })
    }
}

impl FromStr for Invitation {
    type Err = InvitationError;

    /// Finds a link or a code among the words and punctuation of a message.
    fn from_str(text: &str) -> Result<Self, InvitationError> {
        if text.chars().nth(Self::MAX_CHARS).is_some() {
            return Err(InvitationError);
        }
        let words = text.split(|it: char| it.is_whitespace() || "<>()\"“”".contains(it));
        let mut links = words.map(|word| word.trim_end_matches(['.', ',', '!', '?', ';']));
        // A link that cannot be read may be to another server, and "https" looks like a code.
        let bare = || {
            (!text.contains(['/', '#']))
                .then_some(Self { server: None, code: RoomCode::find_in(text)? })
        };
        links.find_map(Self::of_link).or_else(bare).ok_or(InvitationError)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<(String, String)> {
        let Invitation { server, code } = text.parse().ok()?;
        Some((server.map(|it| it.to_string()).unwrap_or_default(), code.to_string()))
    }

    #[test]
    fn an_invitation_reads_as_people_paste_it() {
        for (text, server) in [
            ("https://play.example.com/#room=BCDFG", "https://play.example.com:443"),
            ("http://192.168.1.20:7350/#room=bcdfg\r\n", "http://192.168.1.20:7350"),
            ("http://den/#room=BCDFG", "http://den:80"),
            ("http://[::1]/?describe#room=BCDFG", "http://[::1]:80"),
            ("Come and play (https://a.example#room=BCDFG)!", "https://a.example:443"),
            ("play.example.com/#room=BCDFG.", "https://play.example.com:443"),
            ("https://a.example/set/#room=BCDFG&server=K@b.example", "https://K@b.example:443"),
            (" bcd-fg ", ""),
            ("Room code: BCDFG", ""),
            ("Hello there, the code is “bcdfg”.", ""),
        ] {
            assert_eq!(read(text), Some((server.into(), "BCDFG".into())), "{text}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        let long = format!("{} https://a.example/#room=BCDFG", "x".repeat(Invitation::MAX_CHARS));
        for text in [
            "",
            "https://a.example/",
            "https://a.example/#room=BCD",
            "ftp://a.example/#room=BCDFG",
            "https://a.example/#room=BCDFG&server=a+b",
            "BCDFG or BCDFH",
            &long,
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn a_rooms_link_is_short_and_leads_back_to_its_server() {
        let code = "BCDFG".parse().unwrap();
        let pages = Site::of_url("https://a.example/set/?describe#ghost=x").unwrap();
        for (server, own_link) in [
            ("play.example.com", "https://play.example.com/#room=BCDFG"),
            ("192.168.1.20", "http://192.168.1.20:7350/#room=BCDFG"),
            ("den:80", "http://den/#room=BCDFG"),
            ("den:443", "http://den:443/#room=BCDFG"),
            ("K&y@den:80", "http://den/#room=BCDFG&server=http%3A%2F%2FK%26y%40den%3A80"),
        ] {
            let server: ServerAddress = server.parse().unwrap();
            assert_eq!(Site::of_server(&server).room_link(&server, &code), own_link);
            for link in [own_link, &pages.room_link(&server, &code)] {
                assert_eq!(read(link), Some((server.to_string(), "BCDFG".into())));
            }
        }
    }
}
