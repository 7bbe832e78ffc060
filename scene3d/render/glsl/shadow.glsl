// The shadow of a piece, as a quad that darkens the floor under it. TILES is the number of pictures across shadow_map.

varying vec4 coordinates; // xy: shadow map; zw: shade map
varying vec4 strength;    // of the sun's shadow, for each colour; w: of the dark under the piece

#ifdef VERTEX

uniform vec4 light_map;
uniform vec4 sun_color;
uniform vec4 sun_direction;
uniform vec4 sky_light;

attribute vec4 p3d_Vertex;
attribute vec4 instance_frame; // low x and z, and size, in the piece's own space
attribute vec2 instance_tile;

void main() {
    vec2 own = instance_frame.xy + p3d_Vertex.xz * instance_frame.zw;
    vec3 position = rotated(vec3(own.x, 0.0, own.y)) + instance_position;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
    coordinates = vec4(instance_tile + p3d_Vertex.xz / TILES, position.xz * light_map.xy + light_map.zw);

    // A shadow takes away the sun's share of the light. Not quite all, as those of neighbours overlap.
    vec3 sun = sun_color.rgb * sun_direction.y * sun_direction.w;
    strength = vec4(0.9 * sun_color.w * sun / (sun + sky_light.rgb + 1e-4), 1.35 * sky_light.w);
    strength.w *= 1.0 - 0.8 * strength.g; // the sun still gets under a piece
    strength *= 1.0 - fog_at(position);
}

#else

uniform sampler2D shadow_map;
uniform sampler2D shade_map;

void main() {
    vec2 dark = texture2D(shadow_map, coordinates.xy).rg;
    dark.y *= clamp(1.0 - 14.0 * texture2D(shade_map, coordinates.zw).g, 0.0, 1.0); // a wall's shadow gets no darker
    pixel = vec4(sqrt(max(1.0 - dark.x * strength.w, 0.15) * (1.0 - dark.y * strength.rgb)), 1.0);
}

#endif
