//! Loading the assets that a scene's nodes refer to.

use fyrox::{
    asset::{Resource, untyped::UntypedResource},
    core::{futures::executor::block_on, pool::Handle},
    resource::model::Model,
    scene::node::Node,
};

use super::tree::Tree;
use crate::scene::content::{
    Content, LoadError, LoadFault,
    reading::{Asset, prefabs_in},
};

impl Content {
    /// This folder's own copy of `asset`, to which `node` refers, loaded.
    pub(super) fn referred<T: Asset>(
        &self,
        tree: Tree<'_>,
        node: Handle<Node>,
        asset: &UntypedResource,
    ) -> Result<Resource<T>, LoadError> {
        let (kind, uuid) = (T::KIND, asset.resource_uuid());
        let missing = || tree.error(node, LoadFault::Missing { kind, uuid });
        let own = match self.resources().uuid_to_resource_path(uuid) {
            Some(path) => self.resources().request_untyped(path),
            None if asset.is_embedded() && asset.is_ok() => asset.clone(),
            None => return Err(missing()),
        };
        let name = Some(tree.name(node));
        block_on(self.reader.wait_for::<T>(own.clone(), tree.file, name))?;
        own.try_cast().ok_or_else(missing)
    }

    /// Each node, enabled or not, that is an instance of a prefab that does not load, or whose
    /// scripts refer to one.
    pub(super) fn broken_references(&self, tree: Tree<'_>) -> Vec<(Handle<Node>, LoadError)> {
        // Unlike a prefab, a model has nothing that the engine could have dropped in silence.
        let is_sound_model = |asset: &UntypedResource| {
            let file = self.reader.file_of(asset.resource_uuid());
            asset.is_ok() && file.is_some_and(|file| !Self::is_scene(&file))
        };
        let mut broken = Vec::new();
        for handle in tree.even_disabled() {
            let node = tree.node(handle);
            let instance = node.resource().filter(|_| node.is_resource_instance_root());
            let instance = instance
                .map(Resource::into_untyped)
                .filter(|asset| !is_sound_model(asset));
            let assets = instance
                .into_iter()
                .chain(node.scripts().flat_map(prefabs_in));
            let faults = assets.filter_map(|it| self.referred::<Model>(tree, handle, &it).err());
            broken.extend(faults.map(|fault| (handle, fault)));
        }
        broken
    }
}
