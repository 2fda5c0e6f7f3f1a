//! What must hold of a graph that has just been read.

use fyrox::{
    core::{
        Uuid,
        pool::Handle,
        visitor::{Visit, Visitor},
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

use crate::scene::content::LoadFault;

/// How deeply nodes may nest. The engine recurses through them.
const DEEPEST: usize = 256;

/// What the engine's types of node call the region of the type that they extend.
const BASES: [&str; 3] = ["Base", "Common", "BaseLight"];

/// Checks that the nodes form a tree, so that following links ends and finds a node each time.
pub(super) fn check_links(graph: &Graph) -> Result<(), LoadFault> {
    let damaged = |cause: &str| Err(LoadFault::Damaged(cause.into()));
    let mut left = graph.pair_iter().count();
    let mut open = vec![(graph.get_root(), Handle::NONE, 0)];
    while let Some((handle, parent, depth)) = open.pop() {
        let node = graph.try_get_node(handle).ok();
        let Some(node) = node.filter(|node| left > 0 && node.parent() == parent) else {
            return damaged("its nodes do not form a tree");
        };
        if depth > DEEPEST {
            return damaged(&format!("its nodes are nested more than {DEEPEST} deep"));
        }
        left -= 1;
        open.extend(
            node.children()
                .iter()
                .map(|&child| (child, handle, depth + 1)),
        );
    }
    Ok(())
}

/// Each node that has fewer scripts than the file gives it, and the type of the first that is lost.
/// `scene` is the region that `graph` was read from.
pub(super) fn lost_scripts(graph: &Graph, scene: &mut Visitor) -> Vec<(Handle<Node>, Uuid)> {
    let lost = within(scene, &["Graph", "Pool", "Records"], |records| {
        let lost = graph.pair_iter().filter_map(|(handle, node)| {
            let path = [
                &format!("Item{}", handle.index()),
                "Payload",
                "Data",
                "NodeData",
            ];
            let script = within(records, &path, |data| {
                saved_script(data, node.script_count())
            })?;
            Some((handle, script))
        });
        Some(lost.collect())
    });
    lost.unwrap_or_default()
}

/// What `read` makes of the first script of the type `wanted` in a scene's file.
pub(in crate::scene::content) fn find_script<T>(
    file: &mut Visitor,
    wanted: Uuid,
    read: &impl Fn(&mut Visitor) -> T,
) -> Option<T> {
    let in_script = |script: &mut Visitor| {
        type_of(script).filter(|found| *found == wanted)?;
        within(script, &["ScriptData", "Data"], |data| Some(read(data)))
    };
    within(file, &["Scene", "Graph", "Pool", "Records"], |records| {
        find_item(records, |record| {
            within(record, &["Payload", "Data", "NodeData"], |node| {
                in_scripts(node, &|scripts| find_item(scripts, in_script))
            })
        })
    })
}

fn find_item<T>(list: &mut Visitor, read: impl Fn(&mut Visitor) -> Option<T>) -> Option<T> {
    let items = (0..).map_while(|index| {
        let mut item = list.enter_region(&format!("Item{index}")).ok()?;
        Some(read(&mut item))
    });
    items.flatten().next()
}

fn saved_script(node: &mut Visitor, index: usize) -> Option<Uuid> {
    in_scripts(node, &|scripts| {
        within(scripts, &[&format!("Item{index}")], type_of)
    })
}

fn in_scripts<T>(node: &mut Visitor, read: &impl Fn(&mut Visitor) -> Option<T>) -> Option<T> {
    if node.has_region("Scripts") {
        return within(node, &["Scripts"], read);
    }
    BASES
        .iter()
        .find_map(|base| within(node, &[base], |base| in_scripts(base, read)))
}

fn type_of(script: &mut Visitor) -> Option<Uuid> {
    let mut uuid = Uuid::nil();
    uuid.visit("TypeUuid", script).ok().map(|()| uuid)
}

fn within<T>(
    visitor: &mut Visitor,
    path: &[&str],
    read: impl FnOnce(&mut Visitor) -> Option<T>,
) -> Option<T> {
    match path.split_first() {
        Some((name, rest)) => within(&mut *visitor.enter_region(name).ok()?, rest, read),
        None => read(visitor),
    }
}
