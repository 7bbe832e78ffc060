// The level as a flat picture, where it is too far away for models.

uniform vec4 hole; // low x, low z, high x, high z of the part that is drawn as models

varying vec2 uv;
varying vec3 position;

#ifdef VERTEX

uniform mat4 trans_model_to_anchor;
attribute vec4 p3d_Vertex;
attribute vec2 p3d_MultiTexCoord0;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    position = (trans_model_to_anchor * p3d_Vertex).xyz;
    uv = p3d_MultiTexCoord0;
}

#else

uniform sampler2D p3d_Texture0;
uniform vec4 p3d_ColorScale;
uniform vec4 texels; // across and down

void main() {
    // Cells have crisp edges one pixel wide. Neither plain filter will do: one blurs them, and one makes moire.
    vec2 at = uv * texels.xy, edge = floor(at + 0.5), pixel_size = fwidth(at);
    at = edge + clamp((at - edge) / min(pixel_size, 1.0), -0.5, 0.5);
    // Premultiplied, so that empty cells do not darken their neighbours.
    vec4 color = texture2D(p3d_Texture0, at / texels.xy, max(pixel_size.x, pixel_size.y) < 1.05 ? -8.0 : 0.5);
    bool in_hole = all(greaterThan(position.xz, hole.xy)) && all(lessThan(position.xz, hole.zw));
    if (in_hole || color.a < 0.4) discard;
    pixel = vec4(mix(color.rgb / color.a * p3d_ColorScale.rgb, haze.rgb, fog_at(position)), p3d_ColorScale.a);
}

#endif
