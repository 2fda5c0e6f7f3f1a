//! The people who join this machine's first player by pressing Start on a gamepad.

use std::collections::{BTreeMap, VecDeque};

use muster_world::{Application, Client, Event, EventKind, LocalSlot};

use super::input::{Inputs, PadId};

#[derive(Debug, Default)]
pub(super) struct Guests {
    /// Those whom the server has not answered, the earliest first.
    applying: VecDeque<LocalSlot>,
    /// Everyone at this machine who is in, with their names.
    seated: BTreeMap<LocalSlot, String>,
}

impl Guests {
    /// Gives a gamepad that nobody has to a player who lacks one, or else to a new guest. The error
    /// is for the screen.
    pub fn welcome(
        &mut self,
        pad: PadId,
        client: &mut Client,
        inputs: &mut Inputs,
    ) -> Result<(), &'static str> {
        let mut guests = self.seated.keys().filter(|slot| **slot != LocalSlot::FIRST);
        if let Some(&slot) = guests.find(|slot| !inputs.has_pad(**slot)) {
            inputs.assign(pad, slot);
            return Ok(());
        }
        let application = Application::new(name_of(client, LocalSlot::FIRST).unwrap_or_default());
        let slot = client.add_player(application);
        let slot = slot.ok_or("Four players is the most that one machine can have")?;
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
    ) -> Vec<String> {
        let mut news = Vec::new();
        self.applying.retain(|slot| client.player(*slot).is_none());
        for event in events {
            if let EventKind::Rejected(refusal) = &event.kind {
                self.applying
                    .pop_front()
                    .inspect(|slot| inputs.release(*slot));
                news.push(format!("A guest could not join: {refusal}"));
            }
        }
        let is_gone = |slot: &LocalSlot, _: &mut String| client.player(*slot).is_none();
        for (slot, name) in self.seated.extract_if(.., is_gone) {
            inputs.release(slot);
            news.push(format!("{name} was removed from the game"));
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
