// Shadows from a picture of the depths that the sun sees. It is for stills: see sun_map.py.

uniform sampler2D sun_map;
uniform vec4 sun_map_u, sun_map_v, sun_map_depth; // each takes a point, measured from the eye, to that coordinate
uniform vec4 sun_map_texel;                       // xy: its size in u and v; z: in the world; w: in depth

vec3 in_sun_map(vec3 from_eye) {
    vec4 point = vec4(from_eye, 1.0);
    return vec3(dot(sun_map_u, point), dot(sun_map_v, point), dot(sun_map_depth, point));
}

#ifndef VERTEX
// From 0 in a shadow to 1 in the sun. Nine taps soften the edge.
float sunlit_at(vec3 spot) {
    float lit = 0.0;
    for (float u = -1.0; u < 1.5; u++) {
        for (float v = -1.0; v < 1.5; v++) {
            float nearest = texture2D(sun_map, spot.xy + vec2(u + 0.4 * v, v - 0.4 * u) * sun_map_texel.xy).r;
            lit += nearest > 0.999 ? 1.0 : ramp((nearest - spot.z) / sun_map_texel.w + 2.0);
        }
    }
    return lit / 9.0;
}
#endif
