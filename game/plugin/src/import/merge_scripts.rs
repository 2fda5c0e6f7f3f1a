//! Giving a node in a scene the scripts and fields that the file asks for. What the designer has
//! changed holds until the file changes it too.

use std::collections::HashSet;

use fyrox::{
    core::{pool::Handle, reflect::GetField},
    graph::SceneGraph,
    scene::{
        base::{Base, ScriptRecord},
        graph::Graph,
        node::Node,
    },
    script::Script,
};

use super::{
    fields,
    fitting::Fitting,
    record::{FIELD, SCRIPTS, property, set_property},
    values::OF_A_PIECE,
};
use crate::scene::scripts::PlayerStart;

/// The nodes of a level in a scene.
pub(super) struct Merged {
    /// The node of each piece.
    pub handles: Vec<Handle<Node>>,
    /// Those that this import has added.
    pub fresh: HashSet<Handle<Node>>,
}

impl Merged {
    pub fn fit(&self, graph: &mut Graph, node: Handle<Node>, fitting: &Fitting) {
        let is_new = attach(&mut graph[node], fitting) || self.fresh.contains(&node);
        let recorded = graph[node].properties.iter();
        let recorded = recorded.filter_map(|it| Some(it.name.strip_prefix(FIELD)?.to_owned()));
        let mut gone: Vec<_> = recorded.collect();
        gone.retain(|path| fitting.fields.iter().all(|(kept, _)| kept != path));
        for path in gone {
            self.copy(graph, node, fitting, &path, true);
            set_property(&mut graph[node], &format!("{FIELD}{path}"), None);
        }
        for (path, _) in fitting.implied.iter().filter(|_| is_new) {
            self.copy(graph, node, fitting, path, true);
        }
        for (path, text) in &fitting.fields {
            let name = format!("{FIELD}{path}");
            let has_changed = is_new || property(&graph[node], &name) != Some(text);
            self.copy(graph, node, fitting, path, has_changed);
            set_property(&mut graph[node], &name, text.as_str());
        }
    }

    /// Gives a field the file's value if that `has_changed`, or names a node that has come back.
    fn copy(
        &self,
        graph: &mut Graph,
        node: Handle<Node>,
        fitting: &Fitting,
        path: &str,
        mut has_changed: bool,
    ) -> Option<()> {
        let mut all = fitting.scripts.iter();
        let (wanted, mut value) =
            all.find_map(|it| Some((it, fields::get(&mut it.script.clone(), path)?)))?;
        let model = graph[node].resource();
        let in_instance = |original: Handle<Node>| {
            let is_copy = &mut |it: &Node| {
                it.original_handle_in_resource() == original && it.resource() == model
            };
            graph.find(node, is_copy).map(|(handle, _)| handle)
        };
        fields::each_part(&mut *value, &mut |part| {
            part.as_handle_mut(&mut |handle| {
                let Some(handle) = handle.filter(|it| it.reflect_is_some()) else {
                    return;
                };
                let (index, generation) = (handle.reflect_index(), handle.reflect_generation());
                let real = match generation {
                    OF_A_PIECE => self.handles.get(index as usize).copied(),
                    _ => in_instance(Handle::new(index, generation)),
                };
                let real = real.unwrap_or_default();
                has_changed |= self.fresh.contains(&real);
                handle.reflect_set_index(real.index());
                handle.reflect_set_generation(real.generation());
            });
        });
        let holder = wanted.within.map_or(Some(node), in_instance)?;
        let mut scripts = graph[holder].scripts_mut().filter(|_| has_changed);
        let script = scripts.find(|it| it.id() == wanted.script.id())?;
        fields::put(script, path, value);
        Some(())
    }
}

/// Adds the scripts that the file has gained, removes those that it has lost, and says whether it
/// added any.
fn attach(node: &mut Node, fitting: &Fitting) -> bool {
    let own = fitting.scripts.iter().filter(|it| it.within.is_none());
    let ids: Vec<_> = own.clone().map(|it| it.script.id().to_string()).collect();
    let before = property(node, SCRIPTS).unwrap_or_default().to_owned();
    let is_lost = |script: &Script| {
        let id = script.id().to_string();
        before.contains(&id) && !ids.contains(&id)
    };
    if node.scripts().any(is_lost) {
        // The engine's way leaves an empty slot until the game runs.
        let base: &mut Base = node;
        base.get_field_mut::<Vec<ScriptRecord>>("scripts", &mut |scripts| {
            (scripts.into_iter())
                .for_each(|all| all.retain(|it| !it.as_ref().is_some_and(is_lost)));
        });
    }
    let mut has_added = false;
    for (wanted, id) in own.zip(&ids) {
        if !before.contains(id) && node.scripts().all(|it| it.id() != wanted.script.id()) {
            add_script(node, wanted.script.clone());
            has_added = true;
        }
    }
    let ids = ids.join(" ");
    set_property(
        node,
        SCRIPTS,
        Some(ids.as_str()).filter(|it| !it.is_empty()),
    );
    has_added
}

/// The engine adds only a script whose type is known when compiling.
pub(super) fn add_script(node: &mut Node, script: Script) {
    node.add_script(PlayerStart::default());
    if let Some(last) = node.scripts_mut().last() {
        *last = script;
    }
}
