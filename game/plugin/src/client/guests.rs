//! The people who join this machine's first player by pressing Start on a gamepad.

use std::collections::{BTreeMap, VecDeque};

use muster_world::{Application, Client, Event, EventKind, LocalSlot, Status};

use super::{
    input::{Inputs, PadId},
    session::Notice,
};

#[derive(Debug, Default)]
pub(super) struct Guests {
    /// Those whom the server has not answered, the earliest first.
    applying: VecDeque<LocalSlot>,
    /// Everyone at this machine who is in, with their names.
    seated: BTreeMap<LocalSlot, String>,
}

impl Guests {
    /// Gives a gamepad that nobody has to a player who lacks one, or else to a new guest.
    pub fn welcome(
        &mut self,
        pad: PadId,
        client: &mut Client,
        inputs: &mut Inputs,
    ) -> Result<(), Notice> {
        let mut guests = self.seated.keys().filter(|slot| **slot != LocalSlot::FIRST);
        if let Some(&slot) = guests.find(|slot| !inputs.has_pad(**slot)) {
            inputs.assign(pad, slot);
            return Ok(());
        }
        let application = Application::new(name_of(client, LocalSlot::FIRST).unwrap_or_default());
        let slot = client.add_player(application);
        let slot = slot.ok_or(Notice::MachineFull)?;
        inputs.assign(pad, slot);
        self.applying.push_back(slot);
        Ok(())
    }

    pub fn remove(&mut self, slot: LocalSlot, client: &mut Client, inputs: &mut Inputs) {
        client.remove_player(slot);
        inputs.release(slot);
        self.seated.remove(&slot);
        self.applying.retain(|applicant| *applicant != slot);
    }

    /// Frees the gamepads of those who have been refused or removed, and says what happened to them.
    pub fn follow(
        &mut self,
        client: &Client,
        events: &[Event],
        inputs: &mut Inputs,
    ) -> Vec<Notice> {
        let mut news = Vec::new();
        self.applying.retain(|slot| client.player(*slot).is_none());
        // When the whole machine is refused, the session's ending says so.
        let has_ended = matches!(client.status(), Status::Ended(_));
        for event in events.iter().filter(|_| !has_ended) {
            if let EventKind::Rejected(refusal) = &event.kind {
                self.applying
                    .pop_front()
                    .inspect(|slot| inputs.release(*slot));
                news.push(Notice::GuestRefused(refusal.clone()));
            }
        }
        let is_gone = |slot: &LocalSlot, _: &mut String| client.player(*slot).is_none();
        for (slot, name) in self.seated.extract_if(.., is_gone) {
            inputs.release(slot);
            news.push(Notice::GuestRemoved(name));
        }
        for (slot, _) in client.players() {
            if let Some(name) = name_of(client, slot) {
                self.seated.entry(slot).or_insert_with(|| name.into());
            }
        }
        news
    }
}

fn name_of(client: &Client, slot: LocalSlot) -> Option<&str> {
    Some(&client.game_state()?.player(client.player(slot)?)?.name)
}
