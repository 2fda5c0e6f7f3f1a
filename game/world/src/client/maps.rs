//! Where a client gets its maps, and telling the server whether it has the one that is needed.

use std::{sync::Arc, task::Poll};

use super::{Client, Ending};
use crate::{Digest, HookError, Map, protocol::ToServer};

/// A machine's own maps. A server only ever names one; nothing that it sends is loaded.
///
/// A source whose checksums take time implements [`names`](Self::names) and
/// [`digest`](Self::digest), and is then never asked for [`digests`](Self::digests).
pub trait MapSource {
    /// The name and checksum of each.
    fn digests(&self) -> Vec<(String, Digest)>;

    /// The name of each, in the order in which a lobby lists them.
    fn names(&self) -> Vec<String> {
        self.digests().into_iter().map(|(name, _)| name).collect()
    }

    /// The checksum of one map, or `None` if there is no such map or it cannot be read. Asked again
    /// and again, without blocking, until it is ready; no deadline runs meanwhile. `name` comes from
    /// the server: look it up, and never use it as a path.
    fn digest(&mut self, name: &str) -> Poll<Option<Digest>> {
        let mut all = self.digests().into_iter();
        Poll::Ready(all.find_map(|(known, digest)| (known == name).then_some(digest)))
    }

    /// Asked again and again for one of those names, without blocking, until the map is ready and
    /// its level can be shown. Each match asks anew.
    fn load(&mut self, name: &str) -> Poll<Result<Arc<Map>, HookError>>;
}

/// Maps that are already loaded.
impl MapSource for Vec<Arc<Map>> {
    fn digests(&self) -> Vec<(String, Digest)> {
        self.iter()
            .map(|map| (map.name().into(), map.digest()))
            .collect()
    }

    fn load(&mut self, name: &str) -> Poll<Result<Arc<Map>, HookError>> {
        let map = self.iter().find(|map| map.name() == name).cloned();
        Poll::Ready(map.ok_or_else(|| format!("there is no map `{name}`").into()))
    }
}

/// The map that the server has named last.
pub(super) struct MapCheck {
    pub name: String,
    /// Ready once the server has been told.
    pub digest: Poll<Option<Digest>>,
}

impl MapCheck {
    pub fn of(name: String) -> Self {
        Self {
            name,
            digest: Poll::Pending,
        }
    }
}

impl Client {
    /// Answers for the map that the server has named, and then loads it if the session is there.
    pub(super) fn check_and_load_map(&mut self) -> Result<(), Ending> {
        if let Some(check) = self.map_check.as_mut().filter(|it| it.digest.is_pending()) {
            check.digest = self.maps.digest(&check.name);
            if let Poll::Ready(digest) = check.digest {
                let answer = ToServer::MapDigest(check.name.clone(), digest);
                self.send(&answer);
            }
        }
        let travel = self.visit.as_ref().map(|visit| &visit.travel);
        let Some((name, opened_at)) = travel.and_then(|it| Some((it.map.as_ref()?, it.opened_at)))
        else {
            return self.load_map();
        };
        let check = self.map_check.as_ref().filter(|check| check.name == *name);
        match check.map(|check| check.digest) {
            Some(Poll::Ready(Some(_))) => self.load_map(),
            Some(Poll::Ready(None)) => Err(self.mismatch(name.clone(), opened_at)),
            Some(Poll::Pending) | None => Ok(()),
        }
    }
}
