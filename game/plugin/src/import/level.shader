// glTF's metallic-roughness material, for levels. The program fills in each `cull_face`, and `level.vert`.
(
    name: "Level",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "normalTexture", kind: Texture(kind: Sampler2D, fallback: Normal), binding: 1),
        (name: "metallicRoughnessTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 2),
        (name: "emissionTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 3),
        (name: "aoTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 4),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "color", kind: Color(r: 255, g: 255, b: 255, a: 255)),
                (name: "emission", kind: Vector3(value: (0.0, 0.0, 0.0))),
                (name: "metallic", kind: Float(value: 0.0)),
                (name: "roughness", kind: Float(value: 0.9)),
                (name: "normalScale", kind: Float(value: 0.0)),
                // What is less opaque than this is cut out, and a mesh on the forward path blends it.
                (name: "alphaCutoff", kind: Float(value: 0.0)),
                // The rest are switches: 0 or 1.
                (name: "vertexColors", kind: Float(value: 0.0)),
                (name: "grid", kind: Float(value: 0.0)),
                // Not for drawing: a mirrored copy gets the red and blue of its colours exchanged.
                (name: "teamPaint", kind: Float(value: 0.0)),
            ]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_lightData", kind: PropertyGroup([]), binding: 2),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 3),
        (name: "fyrox_lightsBlock", kind: PropertyGroup([]), binding: 4),
    ],
    passes: [
        (
            name: "GBuffer",
            draw_parameters: DrawParameters(
                cull_face: CULLING,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"VERTEX_SHADER"#,
            fragment_shader: r#"
                layout(location = 0) out vec4 albedo;
                layout(location = 1) out vec4 packedNormal;
                layout(location = 2) out vec4 emission;
                layout(location = 3) out vec4 finish;
                layout(location = 4) out uint decalLayer;

                in vec3 place;
                in vec2 uv;
                in vec3 worldNormal;
                in vec4 worldTangent;
                in vec4 tint;
                flat in float handedness;

                // A line every metre, which fades where it would be thinner than a pixel.
                float gridLine(vec2 onFace) {
                    vec2 pixel = max(fwidth(onFace), 1e-5);
                    vec2 away = abs(fract(onFace + 0.5) - 0.5);
                    vec2 line = clamp((0.015 - away) / pixel + 0.5, 0.0, 1.0) * min(0.04 / pixel, 1.0);
                    return max(line.x, line.y);
                }

                void main() {
                    vec3 normal = normalize(worldNormal) * (gl_FrontFacing ? handedness : -handedness);
                    vec4 paint = tint * texture(diffuseTexture, uv);
                    if (properties.grid > 0.5) {
                        vec3 lean = abs(normal);
                        vec2 onFace = lean.y > 0.6 ? place.xz : lean.x > lean.z + 0.01 ? place.zy : place.xy;
                        paint.rgb *= 1.0 - 0.25 * gridLine(onFace);
                    }
                    if (properties.normalScale != 0.0) {
                        vec3 bump = texture(normalTexture, uv).xyz * 2.0 - 1.0;
                        vec3 right = normalize(worldTangent.xyz);
                        vec3 up = cross(normal, right) * worldTangent.w;
                        normal = normalize((right * bump.x + up * bump.y) * properties.normalScale + normal * bump.z);
                    }
                    vec3 glow = properties.emission * pow(texture(emissionTexture, uv).rgb, vec3(2.2));
                    vec2 roughMetal = texture(metallicRoughnessTexture, uv).gb;
                    float occlusion = texture(aoTexture, uv).r;

                    if (paint.a < properties.alphaCutoff) discard;

                    // The engine's ambient colour is the same from all sides. Shading it by
                    // direction keeps forms readable out of the sun.
                    float openness = 0.72 + 0.28 * normal.y + 0.13 * normal.z + 0.06 * normal.x - 0.1 * abs(normal.x);

                    // The engine multiplies emission by the albedo, and by what is not metal.
                    float glowing = min(max(glow.r, max(glow.g, glow.b)), 1.0);
                    vec3 base = max(paint.rgb, pow(min(glow, 1.0), vec3(1.0 / 2.2)));
                    albedo = vec4(base, 1.0);
                    packedNormal = vec4(normal * 0.5 + 0.5, 1.0);
                    emission = vec4(glow / max(pow(base, vec3(2.2)), 0.01), 1.0);
                    finish = vec4(
                        properties.metallic * roughMetal.y * (1.0 - glowing),
                        max(properties.roughness * roughMetal.x, 0.05),
                        mix(openness * occlusion, 1.0, glowing),
                        1.0
                    );
                    decalLayer = 0u;
                }
            "#,
        ),
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: CULLING,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: One, dfactor: OneMinusSrcAlpha, alpha_sfactor: One, alpha_dfactor: OneMinusSrcAlpha),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"VERTEX_SHADER"#,
            fragment_shader: r#"
                out vec4 color;

                in vec3 place;
                in vec2 uv;
                in vec3 worldNormal;
                in vec4 worldTangent;
                in vec4 tint;
                flat in float handedness;

                void main() {
                    vec4 paint = tint * texture(diffuseTexture, uv);
                    if (paint.a >= properties.alphaCutoff || paint.a < 0.004) discard;
                    vec3 normal = normalize(worldNormal) * (gl_FrontFacing ? handedness : -handedness);
                    if (properties.normalScale != 0.0) {
                        vec3 bump = texture(normalTexture, uv).xyz * 2.0 - 1.0;
                        vec3 right = normalize(worldTangent.xyz);
                        vec3 up = cross(normal, right) * worldTangent.w;
                        normal = normalize((right * bump.x + up * bump.y) * properties.normalScale + normal * bump.z);
                    }
                    vec3 toEye = normalize(fyrox_cameraData.position - place);
                    float gloss = 1.0 - properties.roughness * texture(metallicRoughnessTexture, uv).g;
                    vec3 ambient = pow(fyrox_lightData.ambientLightColor.rgb, vec3(2.2));

                    // The engine gives this pass no shadows, and of each light only the colour and the reach.
                    vec3 light = ambient * (0.72 + 0.28 * normal.y);
                    vec3 glint = vec3(0.0);
                    for (int i = 0; i < fyrox_lightsBlock.lightCount; i++) {
                        vec4 lamp = fyrox_lightsBlock.lightsColorRadius[i];
                        vec3 toLight = normalize(fyrox_lightsBlock.lightsDirection[i]);
                        float share = 0.5;
                        if (lamp.w < 1e6) {
                            vec3 away = fyrox_lightsBlock.lightsPosition[i] - place;
                            vec2 cone = fyrox_lightsBlock.lightsParameters[i];
                            if (cone.y > -0.999) share *= smoothstep(cone.y, cone.x, dot(toLight, normalize(away)));
                            share *= clamp(1.0 - dot(away, away) / max(lamp.w * lamp.w, 1e-6), 0.0, 1.0);
                            toLight = normalize(away);
                        }
                        vec3 falling = pow(lamp.rgb, vec3(2.2)) * share * max(dot(normal, toLight), 0.0);
                        light += falling;
                        float facing = max(dot(normal, normalize(toLight + toEye)), 0.0);
                        glint += falling * gloss * gloss * pow(facing, 8.0 + 300.0 * gloss * gloss);
                    }

                    // Glass mirrors more at a slant, and so lets less through.
                    float mirrored = gloss * paint.a * pow(1.0 - max(dot(normal, toEye), 0.0), 5.0);
                    vec3 glow = properties.emission * pow(texture(emissionTexture, uv).rgb, vec3(2.2));
                    vec3 own = (pow(paint.rgb, vec3(2.2)) * light + glow + glint) * paint.a;
                    color = vec4(mix(own, ambient, mirrored), mix(paint.a, 1.0, mirrored));
                }
            "#,
        ),
        (
            name: "DirectionalShadow",
            draw_parameters: DrawParameters(
                cull_face: CULLING,
                color_write: ColorMask(red: false, green: false, blue: false, alpha: false),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 corner;
                layout(location = 1) in vec2 cornerUv;
                out vec2 uv;
                void main() {
                    uv = cornerUv;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(corner, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 uv;
                void main() {
                    // Without this, a wall that the sun grazes is striped by its own shadow.
                    gl_FragDepth = gl_FragCoord.z + 1.5 * fwidth(gl_FragCoord.z);
                    if (properties.alphaCutoff > 0.0
                        && properties.color.a * texture(diffuseTexture, uv).a < properties.alphaCutoff) discard;
                }
            "#,
        ),
        (
            name: "SpotShadow",
            draw_parameters: DrawParameters(
                cull_face: CULLING,
                color_write: ColorMask(red: false, green: false, blue: false, alpha: false),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 corner;
                layout(location = 1) in vec2 cornerUv;
                out vec2 uv;
                void main() {
                    uv = cornerUv;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(corner, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 uv;
                void main() {
                    if (properties.alphaCutoff > 0.0
                        && properties.color.a * texture(diffuseTexture, uv).a < properties.alphaCutoff) discard;
                }
            "#,
        ),
        (
            name: "PointShadow",
            draw_parameters: DrawParameters(
                cull_face: CULLING,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 corner;
                layout(location = 1) in vec2 cornerUv;
                out vec2 uv;
                out vec3 place;
                void main() {
                    uv = cornerUv;
                    place = (fyrox_instanceData.worldMatrix * vec4(corner, 1.0)).xyz;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(corner, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 uv;
                in vec3 place;
                layout(location = 0) out float range;
                void main() {
                    if (properties.alphaCutoff > 0.0
                        && properties.color.a * texture(diffuseTexture, uv).a < properties.alphaCutoff) discard;
                    range = distance(place, fyrox_lightData.lightPosition);
                }
            "#,
        ),
    ],
)
