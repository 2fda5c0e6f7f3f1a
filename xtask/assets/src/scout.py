"""Makes the rigged model that the tests and docs/characters.md make a pawn of, as glTF and as FBX.

    blender -b -P xtask/assets/src/scout.py -- game/examples/arena/tests/stored
"""

import sys
from math import cos, pi, sin, tau

import bpy
from mathutils import Euler, Vector

FOLDER = sys.argv[sys.argv.index("--") + 1]
FPS = 24

# Name, parent, head and tail. It faces -Y, with +X on its left.
BONES = [
    ("Hips", None, (0, 0, 0.95), (0, 0, 1.08)),
    ("Spine", "Hips", (0, 0, 1.08), (0, 0, 1.3)),
    ("Chest", "Spine", (0, 0, 1.3), (0, 0, 1.56)),
    ("Head", "Chest", (0, 0, 1.56), (0, 0, 1.9)),
]
for side, x in (("L", 1), ("R", -1)):
    BONES += [
        (f"Arm.{side}", "Chest", (0.24 * x, 0, 1.47), (0.54 * x, 0, 1.47)),
        (f"Forearm.{side}", f"Arm.{side}", (0.54 * x, 0, 1.47), (0.82 * x, 0, 1.47)),
        (f"Hand.{side}", f"Forearm.{side}", (0.82 * x, 0, 1.47), (0.93 * x, 0, 1.47)),
        (f"Thigh.{side}", "Hips", (0.12 * x, 0, 0.95), (0.12 * x, 0, 0.52)),
        (f"Shin.{side}", f"Thigh.{side}", (0.12 * x, 0, 0.52), (0.12 * x, 0, 0.09)),
        (f"Foot.{side}", f"Shin.{side}", (0.12 * x, 0, 0.09), (0.12 * x, -0.2, 0.04)),
    ]

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = FPS
rig = bpy.data.objects.new("Armature", bpy.data.armatures.new("Armature"))
scene.collection.objects.link(rig)
bpy.context.view_layer.objects.active = rig
bpy.ops.object.mode_set(mode="EDIT")
for name, parent, head, tail in BONES:
    bone = rig.data.edit_bones.new(name)
    bone.head, bone.tail, bone.parent = head, tail, rig.data.edit_bones.get(parent or "")
bpy.ops.object.mode_set(mode="OBJECT")


def skin(name, colour, tubes):
    """A mesh of tubes. Each is its axis and its rings: a centre, two radii, and the bones that share it."""
    points, faces, owners = [], [], []
    for axis, rings in tubes:
        start, (u, v) = len(points), {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
        for centre, wide, deep, bones in sorted(rings, key=lambda ring: ring[0][3 - u - v]):
            for step in range(8):
                point = Vector(centre)
                point[u] += wide * cos(tau * step / 8)
                point[v] += deep * sin(tau * step / 8)
                points.append(point)
                owners.append(bones.split())
        for at in range(start, len(points) - 8, 8):
            faces += [(at + i, at + (i + 1) % 8, at + 8 + (i + 1) % 8, at + 8 + i) for i in range(8)]
        faces += [range(start + 7, start - 1, -1), range(len(points) - 8, len(points))]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], [list(face) for face in faces])
    mesh.uv_layers.new()
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (*colour, 1)
    mesh.materials.append(material)
    thing = bpy.data.objects.new(name, mesh)
    scene.collection.objects.link(thing)
    for index, bones in enumerate(owners):
        for bone in bones:
            group = thing.vertex_groups.get(bone) or thing.vertex_groups.new(name=bone)
            group.add([index], 1 / len(bones), "REPLACE")
    thing.parent = rig
    thing.modifiers.new("Armature", "ARMATURE").object = rig


fur = [("z", [((0, -0.02, z), r, r * 1.05, "Head") for z, r in ((1.53, 0.08), (1.62, 0.17), (1.76, 0.18), (1.86, 0.09))]),
       ("y", [((0, y, 1.66), r, r, "Head") for y, r in ((-0.33, 0.025), (-0.14, 0.09))]),
       ("y", [((0, y, z), r, r, "Hips") for y, z, r in ((0.1, 0.98, 0.04), (0.32, 0.9, 0.11), (0.62, 0.98, 0.01))])]
cloth = [("z", [((0, 0, 0.86), 0.17, 0.11, "Hips"), ((0, 0, 1.06), 0.2, 0.14, "Hips")])]
jacket = [("z", [((0, 0, 1.02), 0.22, 0.16, "Hips"), ((0, 0, 1.18), 0.19, 0.14, "Spine"),
                 ((0, 0, 1.32), 0.23, 0.17, "Spine Chest"), ((0, 0, 1.5), 0.27, 0.16, "Chest"),
                 ((0, 0, 1.57), 0.11, 0.1, "Chest")])]
for s, x in (("L", 1), ("R", -1)):
    fur += [("z", [((0.1 * x, 0, 1.8), 0.07, 0.04, "Head"), ((0.15 * x, 0, 2.0), 0.005, 0.005, "Head")]),
            ("x", [((at * x, 0, 1.47), r, r, f"Hand.{s}") for at, r in ((0.79, 0.04), (0.86, 0.065), (0.93, 0.03))])]
    jacket += [("x", [((0.2 * x, 0, 1.47), 0.09, 0.09, f"Chest Arm.{s}"), ((0.32 * x, 0, 1.47), 0.085, 0.085, f"Arm.{s}"),
                      ((0.54 * x, 0, 1.47), 0.07, 0.07, f"Arm.{s} Forearm.{s}"), ((0.8 * x, 0, 1.47), 0.06, 0.06, f"Forearm.{s}")])]
    cloth += [("z", [((0.11 * x, 0, 0.97), 0.1, 0.11, f"Hips Thigh.{s}"), ((0.12 * x, 0, 0.78), 0.105, 0.115, f"Thigh.{s}"),
                     ((0.12 * x, 0, 0.52), 0.08, 0.085, f"Thigh.{s} Shin.{s}"), ((0.12 * x, 0, 0.1), 0.06, 0.06, f"Shin.{s}")]),
              ("y", [((0.12 * x, 0.09, 0.06), 0.06, 0.065, f"Foot.{s}"), ((0.12 * x, -0.22, 0.04), 0.04, 0.07, f"Foot.{s}")]),
              ("y", [((0.08 * x, y, 1.75), 0.025, 0.025, "Head") for y in (-0.19, -0.12)])]
skin("Fur", (0.95, 0.45, 0.12), fur)
skin("Cloth", (0.25, 0.27, 0.33), cloth)
skin("Jacket team", (0.8, 0.8, 0.8), jacket)


def pose(legs=((0, 0), (0, 0)), drop=0.0, lean=0.0, sway=0.0, raise_arm=0.0, topple=0.0, wave=0.0):
    """Each bone's angles about the armature's axes, and how far the hips drop."""
    angles = {"Hips": (-topple, 0, 0), "Spine": (lean, 0, sway), "Head": (-lean, 0, -sway),
              "Arm.R": (0, -1.1, 1.0), "Forearm.R": (0, 1.0 + raise_arm, 0.3),
              "Arm.L": (0, 0.6 - 1.8 * wave, -1.5), "Forearm.L": (0, -0.5, -0.6)}
    for side, (hip, knee) in zip("LR", legs):
        angles |= {f"Thigh.{side}": (hip, 0, 0), f"Shin.{side}": (knee, 0, 0), f"Foot.{side}": (-0.6 * (hip + knee), 0, 0)}
    return angles, drop


def stride(at, reach, hip=-0.15, knee=0.2):
    return [(hip - reach * sin(p), knee + 1.6 * reach * max(0, cos(p + 0.5))) for p in (at * tau, at * tau + pi)]


CLIPS = {
    "Idle": (24, lambda at: pose(lean=0.03 * sin(at * tau))),
    "Walk": (18, lambda at: pose(stride(at, 0.4), sway=0.06 * sin(at * tau))),
    "Run": (12, lambda at: pose(stride(at, 0.8, -0.3, 0.4), 0.03 + 0.06 * sin(at * tau) ** 2, 0.2, 0.12 * sin(at * tau))),
    "Crouch_Idle": (6, lambda at: pose(((-1.9, 2.4), (-1.5, 2.45)), 0.58, 0.55, raise_arm=0.5)),
    "Crouch_Walk": (12, lambda at: pose(stride(at, 0.3, -1.55, 2.15), 0.52, 0.6, raise_arm=0.5)),
    "Jump": (6, lambda at: pose(((-1.1 * at, 1.5 * at), (0.1 * at, 0.9 * at)))),
    "Fire": (6, lambda at: pose(lean=-0.08 * sin(at * pi), raise_arm=0.25 * sin(at * pi))),
    "Death": (15, lambda at: pose(((-0.4 * at, 0.6 * at), (0, 0.2 * at)), 0.78 * at * at, topple=1.5 * at)),
    "Wave": (6, lambda at: pose(wave=at)),
}
rig.animation_data_create()
for name, (frames, at) in CLIPS.items():
    action = rig.animation_data.action = bpy.data.actions.new(name)
    action.use_fake_user = True
    for frame in range(frames + 1):
        angles, drop = at(frame / frames)
        for bone in rig.pose.bones:
            rest = bone.bone.matrix_local.to_quaternion()
            bone.rotation_quaternion = rest.inverted() @ Euler(angles.get(bone.name, (0, 0, 0))).to_quaternion() @ rest
            bone.keyframe_insert("rotation_quaternion", frame=frame)
        rig.pose.bones["Hips"].location.y = -drop
        rig.pose.bones["Hips"].keyframe_insert("location", frame=frame)
    rig.animation_data.nla_tracks.new().strips.new(name, 0, action)
    rig.animation_data.nla_tracks[-1].name = name
rig.animation_data.action = None

bpy.ops.export_scene.gltf(filepath=f"{FOLDER}/scout.glb")
bpy.ops.export_scene.fbx(filepath=f"{FOLDER}/scout.fbx", add_leaf_bones=False, bake_anim_use_nla_strips=False, path_mode="STRIP")
