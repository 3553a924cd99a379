#version 330 core
// Lights the model once per vertex, which leaves a software rasteriser little to do per pixel.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
#ifdef TEXTURED
layout(location = 2) in vec2 texcoord;
layout(location = 3) in vec4 color;
out vec2 uv;
#else
layout(location = 2) in vec4 color;
#endif
#ifdef SKINNED
layout(location = 8) in vec4 joints;
layout(location = 9) in vec4 weights;
layout(std140) uniform Pose { mat3x4 joint_rows[256]; };  // the top three rows of each joint's matrix
#endif

uniform mat4 camera_from_model;
uniform mat3 light_from_model;  // turns normals into the viewer's frame: x right, y up, z to the eye
uniform vec4 projection;        // scale and offset from the image plane to the rectangle drawn
uniform mat4 lens;              // rows: k1 k2 k3 r2_limit | k4 k5 k6 - | p1 p2 near far | s1 s2 s3 s4
uniform vec3 room_light;        // scales the finished colour, as the camera's exposure would

// Light changes too slowly across a triangle to be worth a division for perspective at every pixel.
noperspective out vec4 lit;
noperspective out vec2 off_highlight;
flat out vec3 highlight;  // a software rasteriser reads this faster than a uniform

const vec3 KEY = normalize(vec3(-0.48, 0.68, 0.56));
const vec3 FILL = normalize(vec3(0.75, 0.05, 0.65));
const vec3 RIM = normalize(vec3(0.7, 0.55, -0.45));
const vec3 HALFWAY = normalize(KEY + vec3(0, 0, 1));
const vec3 ACROSS = normalize(cross(HALFWAY, vec3(0, 1, 0)));
const vec3 ALONG = cross(HALFWAY, ACROSS);

// OpenCV's distortion. Past the picture's corner, where its polynomial may fold back, it stops growing.
vec2 distorted(vec2 p) {
    mat4 terms = transpose(lens);
    vec2 q = p * min(1.0, sqrt(terms[0].w / max(dot(p, p), 1e-12)));
    float r2 = dot(q, q);
    vec3 powers = vec3(r2, r2 * r2, r2 * r2 * r2);
    float radial = (1.0 + dot(terms[0].xyz, powers)) / (1.0 + dot(terms[1].xyz, powers));
    vec2 tangential = 2.0 * q.x * q.y * terms[2].xy + terms[2].yx * (r2 + 2.0 * q * q);
    return p * radial + tangential + vec2(dot(terms[3].xy, powers.xy), dot(terms[3].zw, powers.xy));
}

void main() {
#ifdef SKINNED
    mat3x4 skin = weights.x * joint_rows[int(joints.x)];
    // A software rasteriser fetches matrices slowly, and most vertices follow only one.
    for (int i = 1; i < 4 && weights[i] > 0.0; i++) skin += weights[i] * joint_rows[int(joints[i])];
    vec3 posed_position = vec4(position, 1.0) * skin, posed_normal = vec4(normal, 0.0) * skin;
#else
    vec3 posed_position = position, posed_normal = normal;
#endif
    vec3 seen = (camera_from_model * vec4(posed_position, 1.0)).xyz;
    float near = lens[2][2], far = lens[3][2];
    float depth = max(seen.z, near);
    vec2 on_plane = distorted(seen.xy / depth) * depth;
    float clip_z = ((far + near) * seen.z - 2.0 * far * near) / (far - near);
    gl_Position = vec4(on_plane * projection.xy + projection.zw * seen.z, clip_z, seen.z);

    vec3 n = normalize(light_from_model * posed_normal + vec3(0, 0, 1e-6));
    float key = clamp((dot(n, KEY) + 0.3) / 1.3, 0.0, 1.0);
    vec3 light = mix(vec3(0.25, 0.23, 0.235), vec3(0.33, 0.35, 0.39), 0.5 + 0.5 * n.y)
        + vec3(0.70, 0.675, 0.62) * key * sqrt(key)
        + vec3(0.14, 0.155, 0.18) * max(dot(n, FILL), 0.0);
    float grazing = 1.0 - clamp(n.z, 0.0, 1.0);
    float rim = grazing * grazing * max(dot(n, RIM), 0.0);
    light += 0.16 * (1.0 - key) * color.rgb;  // light that has bounced off the body keeps the shade rich
    vec3 rgb = color.rgb * (light + 0.4 * rim) + 0.05 * rim + 0.004 * light;
    lit = vec4(room_light * pow(rgb, vec3(1.0 / 2.2)), color.a);
    highlight = room_light;
    off_highlight = vec2(dot(n, ACROSS), dot(n, ALONG)) / max(1.0 + dot(n, HALFWAY), 0.3) * 4.2;
#ifdef TEXTURED
    uv = texcoord;
#endif
}
