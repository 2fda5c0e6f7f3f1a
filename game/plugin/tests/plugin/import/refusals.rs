//! A file that cannot be imported gets an error, and nothing is written.

use std::fs;

use fyrox::core::rand::{Rng, SeedableRng, rngs::StdRng};
use fyrox_muster::map::ImportError;
use serde_json::{Value, json};

use super::export::{Export, MAP, PNG, exported, import};
use crate::project::{Project, Stranger, named, pivot};

/// A project with an imported map, which no refusal may change.
struct Guarded(Project, Vec<u8>);

impl Guarded {
    fn new() -> Self {
        let project = Project::new();
        Export::yard().import(&project).unwrap();
        let map = fs::read(project.path(MAP)).unwrap();
        Self(project, map)
    }

    #[track_caller]
    fn refuses(&self, bytes: impl AsRef<[u8]>, words: &str) {
        let error = import(&self.0, "bad.glb", bytes).unwrap_err().to_string();
        assert!(
            error.contains("bad.glb: ") && error.contains(words),
            "{error}"
        );
        assert!(fs::read(self.0.path(MAP)).unwrap() == self.1);
        assert!(!self.0.path("textures").exists());
    }

    /// Refuses the yard, with a texture, once the value at `pointer` is `value`.
    #[track_caller]
    fn refuses_with(&self, pointer: &str, value: Value, words: &str) {
        let mut export = textured();
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        export.json.pointer_mut(parent).unwrap()[key] = value;
        self.refuses(export.glb(), words);
    }
}

fn textured() -> Export {
    let mut export = Export::yard();
    let view = export.view(PNG);
    export.texture(json!({"name": "Bricks", "bufferView": view}));
    export
}

#[test]
fn a_file_of_another_format_or_cut_short_is_refused() {
    let (map, glb) = (Guarded::new(), Export::yard().glb());
    for other in [&b""[..], PNG, b"{}", br#"{"asset": {"version": "1.0"}}"#] {
        map.refuses(other, "is not a glTF 2.0 file");
    }
    for length in [4, 11, 12, 19, 60, glb.len() - 1] {
        map.refuses(&glb[..length], "cut short");
    }
    map.refuses(b"glTF\x02\0\0\0\x03\0\0\0", "cut short");
    map.refuses(r#"{"asset": {"version": "2.0"}, "nodes": [{"#, "is damaged");
}

#[test]
fn a_file_that_contradicts_itself_is_refused_with_the_cause() {
    let map = Guarded::new();
    for (pointer, value, words) in [
        ("/nodes/0/mesh", json!(7), "there is no mesh 7"),
        ("/nodes/1/children", json!([1]), "inside itself"),
        ("/nodes/0/scale", json!([1e39, 1, 1]), "is damaged"),
        (
            "/nodes/0/scale",
            json!([1000, 1, 1]),
            "`Floor` reaches more than 4000 m",
        ),
        (
            "/nodes/1/translation",
            json!([0, 5000, 0]),
            "`PlayerStart` reaches",
        ),
        ("/nodes/0/mesh", Value::Null, "has no mesh"),
        (
            "/meshes/0/primitives/0/attributes/POSITION",
            json!(9),
            "no accessor 9",
        ),
        ("/meshes/0/primitives/0/material", json!(4), "no material 4"),
        (
            "/accessors/0/count",
            json!(3),
            "uses a vertex that it does not have",
        ),
        (
            "/accessors/0/count",
            json!(u64::MAX),
            "outside its buffer view",
        ),
        (
            "/bufferViews/0/byteOffset",
            json!(u64::MAX),
            "outside its buffer",
        ),
        (
            "/bufferViews/2/byteLength",
            json!(40),
            "image `Bricks` does not load",
        ),
        (
            "/images/0/bufferView",
            json!(0),
            "`Bricks` is not a PNG, a JPEG or a WebP",
        ),
        (
            "/extensionsRequired",
            json!(["KHR_texture_basisu"]),
            "needs the glTF extension KHR_texture_basisu",
        ),
    ] {
        map.refuses_with(pointer, value, words);
    }
    let mut export = Export::yard();
    export.bin[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    map.refuses(export.glb(), "not a number");
}

#[test]
fn a_file_over_a_limit_is_refused() {
    let map = Guarded::new();
    // An accessor with no view is all zeros, and can claim any length.
    let zeros = json!({"componentType": 5125, "type": "SCALAR", "count": 3_000_003});
    let mut export = Export::yard();
    export.json["accessors"][1] = zeros;
    map.refuses(export.glb(), "1000000 triangles");

    let mut export = Export::yard();
    (0..9_999).for_each(|_| _ = export.node(json!({})));
    map.refuses(export.glb(), "10000 nodes");

    let mut export = Export::yard();
    let leaf = export.push("nodes", json!({}));
    let top = (0..100).fold(leaf, |it, _| {
        export.push("nodes", json!({"children": [it]}))
    });
    export.node(json!({"children": [top]}));
    map.refuses(export.glb(), "100 levels");

    let huge = fs::File::create(exported(&map.0, "huge.bin")).unwrap();
    huge.set_len(256 << 20).unwrap();
    map.refuses(Export::yard().gltf("huge.bin"), "256 MiB");
}

#[test]
fn a_uri_cannot_lead_out_of_the_levels_folder() {
    let (map, export) = (Guarded::new(), Export::yard());
    map.0.write(".art/outside.bin", &export.bin);
    let outside = map.0.path(".art/outside.bin");
    let (absolute, url) = (
        outside.to_str().unwrap(),
        format!("file://{}", outside.display()),
    );
    for uri in [
        "../outside.bin",
        "%2e%2e%2Foutside.bin",
        "..\\outside.bin",
        absolute,
        &url,
    ] {
        map.refuses(export.gltf(uri), "outside its folder");
        map.refuses_with("/images", json!([{"uri": uri}]), "outside its folder");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, exported(&map.0, "link.bin")).unwrap();
        map.refuses(export.gltf("link.bin"), "outside its folder");
    }
    map.refuses(export.gltf("lost.bin"), "needs the file `lost.bin`");
}

#[test]
fn a_map_that_does_not_load_whole_is_not_overwritten() {
    let project = Project::new();
    project.save(MAP, |scene| {
        pivot(scene, named("Door").with_script(Stranger {}));
    });
    for before in [fs::read(project.path(MAP)).unwrap(), b"notes".into()] {
        project.write(MAP, &before);
        let error = textured().import(&project).unwrap_err();
        assert!(matches!(error, ImportError::Load(_)), "{error}");
        assert!(fs::read(project.path(MAP)).unwrap() == before);
        assert!(!project.path("textures").exists());
    }
}

#[test]
fn a_file_with_bytes_changed_at_random_is_imported_or_refused_without_a_panic() {
    let (project, glb) = (Project::new(), textured().glb());
    let mut random = StdRng::seed_from_u64(5);
    let digits: Vec<_> = (0..glb.len())
        .filter(|&at| glb[at].is_ascii_digit())
        .collect();
    let outcomes = (0..300).map(|_| {
        let mut bytes = glb.clone();
        // A changed digit leaves the JSON well formed, and so gets further.
        bytes[digits[random.gen_range(0..digits.len())]] = random.gen_range(b'0'..=b'9');
        if random.gen_bool(0.3) {
            bytes[random.gen_range(0..glb.len())] = random.gen_range(0..=255);
        }
        project.write(".art/exports/level.glb", bytes);
        project.content.read_level(exported(&project, "level.glb"))
    });
    let refused = outcomes.filter(Result::is_err).count();
    assert!((50..290).contains(&refused), "{refused}");
}
