// The part of surface.glsl that adds up the light on a spot: in each pixel or, with VERTEX_LIT, at each vertex.

uniform sampler2D shade_map; // how walled in a spot is; the shadow's height; the beacon's light; the furniture's height
uniform sampler2D glow_map;  // the square root of a quarter of the lights' colour; their height
uniform vec4 beacon_far;
uniform vec4 beacon_reached;
uniform vec4 beacon;         // 0 or 1: reached; how strongly it lights its surroundings; w: how faded it is

vec4 shade_here() {
#if defined(IN_THE_OPEN) && !defined(ROOFED)
    return vec4(0.0);
#else
    return texture2D(shade_map, coordinates.zw);
#endif
}

// Below 0 in the shadow of a wall, and above 1 in the sun.
float out_of_shadow(vec4 shade) {
#ifdef ROOFED
    if (shade.g > 0.99) return -1.0; // under another storey
#endif
    return (place.x - shade.g * sun_color.w) * 14.0 + 1.0;
}

// Linear. `shade` is read from the shade map, and `sunlit` is from 0 to 1.
vec3 light_with(vec4 shade, float sunlit) {
    float height = place.x, upright = ramp(place.y);

#ifdef PIECE
    // Shaded like a wall, a piece that is knee high would be dark all over.
    float contact = max(1.0 - abs(height) * (room.y * 9.0), 0.0);
    float corner = 0.6 * shade.r * ramp(1.0 - height) + upright * 0.45 * contact * contact;
#else
    float gap = room.z > 0.0 ? min(height, 1.0 - height) : height; // to the floor or the ceiling
    float contact = max(1.0 - abs(gap) * (room.y * 2.6), 0.0);
    float corner = max(shade.r * 1.7 - max(upright * 0.68, height - 1.0), 0.0) + upright * 0.85 * contact * contact;
#if defined(FURNISHED) && !defined(FLOOR)
    corner += upright * 0.6 * ramp(min(shade.a * 1.3 - height, shade.a) * (room.y * 4.0));
#endif
#endif
    float unoccluded = 1.0 - sky_light.w * min(corner, 1.0);

    vec3 direct = mix(beacon_far.rgb, beacon_reached.rgb, beacon.x) * (shade.b * max(beacon.y * (1.0 - height), 0.0));
#ifdef SUN
#ifdef RELIEF
    direct += sun_on_relief(sun_color.rgb * sunlit);
#else
    direct += sun_color.rgb * (ambient.a * sunlit);
#endif
#endif
#ifdef GLOW
    vec4 glow = texture2D(glow_map, glow_at.xy);
    vec3 lamps = glow.rgb * glow.rgb * 4.0;
    float rise = (height - glow.a) * room.y; // bright spots are near their light, so they fade sooner with height
    lamps *= glow_at.z / (1.0 + rise * rise * (0.3 + lamps.r + lamps.g + lamps.b));
#ifdef RELIEF
    lamps = lamps_on_relief(lamps, glow_at.xy, rise);
#endif
    direct += lamps;
#endif
#ifdef RELIEF
    vec3 ambient = ambient_on_relief(ambient.rgb);
#endif
    // With multisampling, a pixel on a triangle's edge is shaded from outside it, where the values may be negative.
    return max(ambient.rgb * unoccluded + direct * (0.5 + 0.5 * unoccluded), 0.0);
}
