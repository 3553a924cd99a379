#version 330 core
// Adds the gloss, which is too small for vertices to carry. The output is premultiplied.

in vec4 lit;
in vec2 off_highlight;
#ifdef TEXTURED
in vec2 uv;
uniform sampler2D picture;
#endif
#ifdef MASK
uniform float cutoff;
#endif

out vec4 pixel;

void main() {
    vec4 color = lit;
#ifdef TEXTURED
    color *= texture(picture, uv);
#endif
#ifdef MASK
    if (color.a < cutoff) discard;
#endif
    float gloss = max(1.0 - dot(off_highlight, off_highlight), 0.0);
    gloss *= gloss;
    vec3 rgb = mix(color.rgb, vec3(1.0), 0.24 * gloss * gloss);
#ifdef BLEND
    pixel = vec4(rgb * color.a, color.a);
#else
    pixel = vec4(rgb, 1.0);
#endif
}
