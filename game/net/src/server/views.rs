//! An entity's collections as each access sees them.

use crate::wire::layout::Access;
use crate::{Collections, Member, Shape};

/// A place for each [`Access`].
pub(super) struct Views(pub [Collections; 3]);

impl Views {
    pub fn new(shape: &Shape) -> Self {
        Self(Access::ALL.map(|_| shape.default.clone()))
    }

    /// Takes new collections, which must have the shape, and counts a revision for each access that
    /// sees a change. So none learns of the changes that only another sees.
    pub fn update(&mut self, shape: &Shape, all: &Collections, revisions: &mut [u32; 3]) {
        let mut view = all.clone();
        for access in Access::ALL.into_iter().rev() {
            if shape.any(&|it: &Member| Access::needed_for(it.audience) > access) {
                let mut words = Vec::new();
                shape.redact(all, access, &mut words);
                if *view != words {
                    view = words.into();
                }
            }
            let known = &mut self.0[access as usize];
            revisions[access as usize] += u32::from(*known != view);
            *known = view.clone();
        }
    }
}
