//! The prefab and the scripts that a node's markers give it.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use fyrox::{
    core::{Uuid, pool::Handle},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{collider::Collider, node::Node},
    script::{Script, ScriptTrait},
};
use serde_json::Value;

use super::{
    markers::{NamedObjective, Properties},
    names::{folded, node_name, start_team, without_copy_number},
    notes::Notes,
};
use crate::scene::{
    content::Content,
    scripts::{GameMode, ObjectiveLook, PlayerStart},
};

const START: &str = "Player Start";
/// The scripts whose mesh is not an ordinary solid.
const PURPOSES: [(&str, Purpose); 10] = [
    (START, Purpose::Start),
    ("Kill Volume", Purpose::Volume { is_matter: false }),
    ("Teleporter", Purpose::Volume { is_matter: false }),
    ("Jump Pad", Purpose::Volume { is_matter: false }),
    ("Trigger", Purpose::Volume { is_matter: false }),
    ("Ladder", Purpose::Volume { is_matter: true }),
    ("Water", Purpose::Volume { is_matter: true }),
    ("Lift", Purpose::Mover),
    ("Door", Purpose::Mover),
    ("Mover", Purpose::Mover),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Purpose {
    #[default]
    Scenery,
    Start,
    /// A prefab's instance or an objective, for which the node only marks the place.
    Placed,
    /// Its meshes are sensors. Matter is seen even if it has no material.
    Volume {
        is_matter: bool,
    },
    /// Its meshes move as one body.
    Mover,
    /// It has some other script.
    Scripted,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fitting {
    pub purpose: Purpose,
    pub prefab: Option<Prefab>,
    /// What designers call the script that was asked for.
    pub script: Option<String>,
    /// Each as the file wants it. A property goes to the first that has such a field.
    pub scripts: Vec<Wanted>,
    /// The fields that the name sets. A name never changes, so they are set only once.
    pub implied: Vec<(&'static str, String)>,
    /// The fields that properties have set, and what the file says of each.
    pub fields: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub(super) struct Prefab {
    pub stem: String,
    pub model: ModelResource,
    pub is_solid: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Wanted {
    pub script: Script,
    /// The node of the prefab that brings it; `None` for one that is added to the file's node.
    pub within: Option<Handle<Node>>,
}

/// The game's scripts and the project's prefabs, by their folded names.
pub(super) struct Catalogue<'a> {
    pub content: &'a Content,
    scripts: HashMap<String, (Uuid, String)>,
    prefabs: HashMap<String, PathBuf>,
}

impl<'a> Catalogue<'a> {
    pub fn new(content: &'a Content) -> Self {
        let constructors = content.serialization().script_constructors.map();
        let scripts =
            (constructors.iter()).map(|(&id, it)| (folded(&it.name), (id, it.name.clone())));
        let files = content.prefab_files().into_iter().rev();
        Self {
            content,
            scripts: scripts.collect(),
            prefabs: files.map(|file| (folded(&stem(&file)), file)).collect(),
        }
    }

    /// What the node `name` is to be. It takes the properties that say so.
    pub fn fitting(
        &self,
        node: &Marked<'_>,
        properties: &mut Properties,
        notes: &mut Notes,
    ) -> Fitting {
        let (name, mut fitting) = (node.name, Fitting::default());
        let (script, prefab) = (
            properties.take_text("script"),
            properties.take_text("prefab"),
        );
        let is_by_name = script.is_none() && prefab.is_none();
        let bare = without_copy_number(name);
        let objective = NamedObjective::of(name, node.has_children);
        let mut problems = Vec::new();
        if !is_by_name {
            problems.extend(prefab.and_then(|it| self.place(&mut fitting, &it).err()));
            problems.extend(script.and_then(|it| self.attach(&mut fitting, &it).err()));
        } else if let Some(team) = start_team(name).filter(|_| !node.groups_starts) {
            problems.extend(self.attach(&mut fitting, START).err());
            fitting.implied.push(("team", team.as_ref().into()));
        } else if let Some(objective) = objective.filter(|_| node.is_empty) {
            if self.prefabs.contains_key(&folded(objective.prefab)) {
                problems.extend(self.place(&mut fitting, objective.prefab).err());
            }
            problems.extend(self.attach(&mut fitting, objective.script).err());
            if fitting.prefab.is_none() {
                let (script, within) = (Script::new(ObjectiveLook::default()), None);
                fitting.scripts.push(Wanted { script, within });
            }
            (fitting.purpose, fitting.implied) = (Purpose::Placed, objective.fields);
        } else if node.is_empty && self.prefabs.contains_key(&folded(bare)) {
            problems.extend(self.place(&mut fitting, bare).err());
        }
        problems.into_iter().for_each(|it| notes.about(name, it));
        fitting
    }

    /// The prefab of that stem, or a sentence that says why there is none.
    pub fn prefab(&self, wanted: &str) -> Result<(String, ModelResource), String> {
        let last = wanted.rsplit(['/', '\\']).next().unwrap_or(wanted);
        let file = self.prefabs.get(&folded(last.trim_end_matches(".rgs")));
        let wanted = node_name(wanted);
        let file = file.ok_or_else(|| format!("`prefabs` has no `{wanted}`"))?;
        let asset = file.strip_prefix(self.content.folder()).unwrap_or(file);
        let model = self.content.load_prefab(asset);
        let model = model.map_err(|error| format!("`{wanted}` does not load: {error}"))?;
        Ok((stem(file), model))
    }

    fn place(&self, fitting: &mut Fitting, wanted: &str) -> Result<(), String> {
        let found = self.prefab(wanted);
        let (stem, model) = found.map_err(|cause| format!("No prefab is on {{}}: {cause}."))?;
        let mut is_solid = false;
        {
            let data = model.data_ref();
            let graph = &data.get_scene().graph;
            for (handle, node) in graph.traverse_iter(graph.get_root()) {
                is_solid |= node.cast::<Collider>().is_some_and(|it| !it.is_sensor());
                fitting.scripts.extend(node.scripts().map(|script| Wanted {
                    script: script.clone(),
                    within: Some(handle),
                }));
            }
        }
        fitting.purpose = Purpose::Placed;
        fitting.prefab = Some(Prefab {
            stem,
            model,
            is_solid,
        });
        Ok(())
    }

    fn attach(&self, fitting: &mut Fitting, wanted: &str) -> Result<(), String> {
        let constructors = &self.content.serialization().script_constructors;
        let found = self.scripts.get(&folded(wanted));
        let found = found.and_then(|(id, name)| Some((constructors.try_create(id)?, name)));
        let (mut script, name) = found.ok_or_else(|| {
            let wanted = node_name(wanted);
            format!("The game has no script `{wanted}`, for {{}}. Spell it as the Inspector's list does.")
        })?;
        if let Some(mode) = script.cast_mut::<GameMode>()
            && let Ok(default) = self.content.default_game_mode()
        {
            *mode = default;
        }
        fitting.script = Some(name.clone());
        if fitting.prefab.is_none() {
            let special = PURPOSES.iter().find(|(known, _)| known == name);
            fitting.purpose = special.map_or(Purpose::Scripted, |&(_, purpose)| purpose);
        }
        let scripts = &mut fitting.scripts;
        let wanted = match scripts.iter().position(|it| it.script.id() == script.id()) {
            Some(at) => scripts.remove(at),
            None => Wanted {
                script,
                within: None,
            },
        };
        scripts.insert(0, wanted);
        Ok(())
    }
}

/// What the meaning of a node's name depends on.
pub(super) struct Marked<'a> {
    pub name: &'a str,
    /// Whether it has no mesh, light, camera or collider.
    pub is_empty: bool,
    pub has_children: bool,
    pub groups_starts: bool,
}

impl Fitting {
    pub fn has<S: ScriptTrait>(&self) -> bool {
        self.scripts
            .iter()
            .any(|it| it.script.cast::<S>().is_some())
    }

    pub fn is_start(&self) -> bool {
        self.has::<PlayerStart>()
    }

    /// The fields that the name sets, as if they were properties.
    pub fn implied(&self) -> Vec<(String, Value)> {
        let all = self.implied.iter();
        (all.map(|(key, text)| ((*key).into(), text.as_str().into()))).collect()
    }
}

fn stem(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
