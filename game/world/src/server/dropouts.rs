//! The properties of people whose connection was lost. They outlast a seat, which the lobby does not
//! keep and travel frees.

use muster_rules::time::{Now, TickTimer};

use super::returning::Claim;
use crate::{Authorized, authority::Link};

struct Dropout {
    authorized: Authorized,
    deadline: TickTimer,
    /// Where they have asked to join again.
    link: Option<Link>,
}

#[derive(Default)]
pub(super) struct Dropouts(Vec<Dropout>);

impl Dropouts {
    pub fn keep(&mut self, authorized: &Authorized, deadline: TickTimer) {
        if !authorized.properties.is_empty() {
            self.0.push(Dropout {
                authorized: authorized.clone(),
                deadline,
                link: None,
            });
        }
    }

    pub fn expire(&mut self, now: Now) {
        self.0.retain(|dropout| !dropout.deadline.expired(now));
    }

    /// Notes who is asking to join at `link`. They may still have to pass the authorizer.
    pub fn recognize(&mut self, link: Link, claim: Claim<'_>) {
        for dropout in &mut self.0 {
            if claim.fits(&dropout.authorized) {
                dropout.link = Some(link);
            }
        }
    }

    /// Gives whoever is admitted at `link` the properties that they had.
    pub fn restore(&mut self, link: Link, authorized: &mut Authorized) {
        for dropout in self.0.extract_if(.., |dropout| dropout.link == Some(link)) {
            authorized.properties = dropout.authorized.properties;
        }
    }
}
