//! The open sessions, and which one is in front.

use crate::session::id::SessionId;
use crate::session::state::Session;

#[derive(Default)]
pub struct Tabs {
    pub all: Vec<Session>,
    front: usize,
}

impl Tabs {
    pub fn front(&self) -> Option<&Session> {
        self.all.get(self.front)
    }

    pub fn front_mut(&mut self) -> Option<&mut Session> {
        self.all.get_mut(self.front)
    }

    pub fn get(&self, id: SessionId) -> Option<&Session> {
        self.all.get(self.place_of(id)?)
    }

    /// Brings it to the front.
    pub fn show(&mut self, id: SessionId) -> Option<&mut Session> {
        self.front = self.place_of(id)?;
        self.front_mut()
    }

    /// The tab this far from the one in front, going round at the ends.
    pub fn beside(&self, step: isize) -> Option<SessionId> {
        let place = (self.front as isize + step).checked_rem_euclid(self.all.len() as isize)?;
        Some(self.all[place as usize].id())
    }

    /// In front, and in the place of a session with the same id if there is one.
    pub fn put(&mut self, session: Session) {
        match self.show(session.id()) {
            Some(old) => *old = session,
            None => {
                self.front = self.all.len();
                self.all.push(session);
            }
        }
    }

    pub fn remove(&mut self, id: SessionId) {
        let Some(place) = self.place_of(id) else { return };
        self.all.remove(place);
        if place < self.front || self.front == self.all.len() {
            self.front = self.front.saturating_sub(1);
        }
    }

    fn place_of(&self, id: SessionId) -> Option<usize> {
        self.all.iter().position(|session| session.id() == id)
    }
}
