layout(location = 0) in vec3 corner;
layout(location = 1) in vec2 cornerUv;
layout(location = 2) in vec3 cornerNormal;
layout(location = 3) in vec4 cornerTangent;
layout(location = 7) in vec4 cornerColor;

out vec3 place;
out vec2 uv;
out vec3 worldNormal;
out vec4 worldTangent;
out vec4 tint;
flat out float handedness;

void main() {
    mat3 world = mat3(fyrox_instanceData.worldMatrix);
    mat3 cofactors = mat3(cross(world[1], world[2]), cross(world[2], world[0]), cross(world[0], world[1]));
    handedness = dot(world[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    worldNormal = normalize(cofactors * cornerNormal) * handedness;
    worldTangent = vec4(world * cornerTangent.xyz, cornerTangent.w * handedness);
    place = (fyrox_instanceData.worldMatrix * vec4(corner, 1.0)).xyz;
    uv = cornerUv;
    tint = properties.color * (properties.vertexColors > 0.5 ? cornerColor : vec4(1.0));
    gl_Position = fyrox_instanceData.worldViewProjection * vec4(corner, 1.0);
}
