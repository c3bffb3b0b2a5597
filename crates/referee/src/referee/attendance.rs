//! Whether the invited players came and stayed, so that a match that never deals can blame one.

#[derive(Debug)]
pub(super) struct Attendance(Vec<Guest>);

#[derive(Debug)]
struct Guest {
    user_id: String,
    has_come: bool,
    /// When they went, unless they are back for the first time.
    went_at: Option<u64>,
    has_returned: bool,
}

impl Attendance {
    pub fn of(users: &[String]) -> Self {
        let guest = |user_id: &String| Guest {
            user_id: user_id.clone(),
            has_come: false,
            went_at: None,
            has_returned: false,
        };
        Self(users.iter().map(guest).collect())
    }

    pub fn is_yet_to_come(&self, user_id: &str) -> bool {
        self.0.iter().any(|guest| guest.user_id == user_id && !guest.has_come)
    }

    /// One lost connection is forgiven. More would be a way to put the deal off for ever.
    pub fn arrive(&mut self, user_id: &str) {
        let Some(guest) = self.0.iter_mut().find(|it| it.user_id == user_id) else { return };
        guest.has_come = true;
        if guest.went_at.is_some() && !std::mem::replace(&mut guest.has_returned, true) {
            guest.went_at = None;
        }
    }

    pub fn go(&mut self, user_id: &str, now: u64) {
        if let Some(guest) = self.0.iter_mut().find(|it| it.user_id == user_id) {
            guest.went_at.get_or_insert(now);
        }
    }

    /// Whoever never came, or else went first.
    pub fn dodger(&self) -> Option<&str> {
        let absent = self.0.iter().filter(|guest| !guest.has_come || guest.went_at.is_some());
        absent.min_by_key(|guest| guest.went_at).map(|guest| &*guest.user_id)
    }
}
