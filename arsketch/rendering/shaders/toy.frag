#version 330 core
// Adds the gloss, which is too small for vertices to carry. The output is premultiplied BGRA.

noperspective in vec4 lit;
noperspective in vec2 off_highlight;
flat in vec3 highlight;
#ifdef TEXTURED
in vec2 uv;
uniform sampler2D picture;
#endif
#ifdef SEE_THROUGH
uniform vec2 cutoff;  // the alpha below which nothing is drawn, and the least alpha of what is
#endif

out vec4 pixel;

void main() {
    vec4 color = lit;
#ifdef TEXTURED
    color *= texture(picture, uv);
#endif
    float gloss = max(1.0 - dot(off_highlight, off_highlight), 0.0);
    gloss *= gloss;
    pixel = vec4(mix(color.rgb, highlight, 0.24 * gloss * gloss).bgr, 1.0);
#ifdef SEE_THROUGH
    if (color.a < cutoff.x) discard;
    pixel *= max(color.a, cutoff.y);
#endif
}
