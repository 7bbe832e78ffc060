// Every model. Features: INSTANCED or LIVE (an ordinary node); GLOW (the theme has lights); SUN; FURNISHED (the
// theme is); PIECE (furniture and the like, and no part of the building); and from the
// material TEXTURED, TINTED, EMISSIVE, EMISSION_MAP, CUTOUT, BLEND, DOUBLE_SIDED, UNLIT and RELIEF.
// A software renderer pays in every pixel for each number that is handed on, so little is.

uniform vec4 light_map;     // xy: from x, z to the light maps' coordinates; zw: the anchor's place in them
uniform vec4 room;          // 1 / wall height; wall height / cell size; 1 under a ceiling
uniform vec4 probe;         // how far out from a surface the shade map is read, and the glow map
uniform vec4 sun_color;     // w: how much walls shadow it
uniform vec4 sun_direction; // w: 0 under a ceiling
uniform vec4 sky_light;     // w: how dark corners get
uniform vec4 bounce_light;  // w: how much lights flicker
uniform vec4 emission;      // w: the alpha below which a cut-out is a hole
uniform vec4 p3d_ColorScale;

varying vec4 coordinates; // xy: texture; zw: shade map
varying vec4 tint;        // sRGB
varying vec4 ambient;     // w: how squarely the sun strikes
varying vec3 place;       // height as a share of the walls'; how upright the surface is; fog
#ifdef GLOW
varying vec3 glow_at;     // xy: glow map; z: flicker
#endif
#ifdef EMISSION_MAP
varying vec2 emission_uv;
#endif

const float ABOVE_ALL = 4.0; // the height given to the walls' tops, which no corner, shadow or lamp reaches

#ifdef RELIEF
#include "relief.glsl"
#endif

#ifdef VERTEX

attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
attribute vec4 p3d_Color;
attribute vec2 p3d_MultiTexCoord0;
#ifdef EMISSION_MAP
attribute vec2 second_uv;
#endif
#ifdef DOUBLE_SIDED
attribute float is_flat;
#endif
#ifdef LIVE
uniform mat4 trans_model_to_anchor;
uniform vec2 texture_scale;
uniform vec2 texture_offset;
#endif

vec2 in_light_maps(vec3 position) {
    return position.xz * light_map.xy + light_map.zw;
}

void main() {
#ifdef LIVE
    vec3 position = (trans_model_to_anchor * p3d_Vertex).xyz;
    vec3 normal = normalize(mat3(trans_model_to_anchor) * p3d_Normal + vec3(0.0, 1e-9, 0.0));
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    coordinates.xy = p3d_MultiTexCoord0 * texture_scale + texture_offset;
    tint = p3d_Color * p3d_ColorScale;
#else
    vec3 position = turned(p3d_Vertex.xyz) + instance_position;
    vec3 normal = turned(p3d_Normal);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
    coordinates.xy = p3d_MultiTexCoord0;
    tint = p3d_Color;
#endif
#ifdef EMISSION_MAP
    emission_uv = second_uv;
#endif
#ifdef DOUBLE_SIDED
    if (is_flat * dot(normal, eye.xyz - position) < 0.0) normal = -normal;
#endif
#if defined(RELIEF) && defined(LIVE)
    hand_on_relief(position, normal, texture_scale, texture_offset);
#elif defined(RELIEF)
    hand_on_relief(position, normal, vec2(1.0), vec2(0.0));
#endif
    // A wall takes the light of the open ground just in front of it.
    coordinates.zw = in_light_maps(position + normal * probe.x);
#ifdef GLOW
    // Read a little way out along the normal, a pool of light is brighter on the side that faces its source.
    vec2 phase = coordinates.zw * 25.1327 + eye.w * vec2(7.3, 11.9); // whole turns across the maps, so no seam
    glow_at = vec3(in_light_maps(position + normal * probe.y), 1.0 + bounce_light.w * sin(phase.x) * sin(phase.y));
#endif

    // The sky is brighter on the sun's side, which keeps the shape of things readable in shadow.
    float sunward = dot(normal, sun_direction.xyz);
    ambient.rgb = mix(bounce_light.rgb, sky_light.rgb, normal.y * 0.45 + 0.55) * (1.0 + 0.2 * sunward);
    ambient.a = max(sunward, 0.0) * sun_direction.w;

    float height = position.y * room.x;
#ifndef PIECE
    if (height > 0.85 && normal.y > 0.8) height = ABOVE_ALL;
#endif
    place = vec3(height, 1.0 - abs(normal.y), fog_at(position));
}

#else

uniform sampler2D p3d_Texture0;
uniform sampler2D emission_map;
uniform sampler2D shade_map; // how walled in a spot is; the shadow's height; the beacon's light; the furniture's height
uniform sampler2D glow_map;  // the square root of a quarter of the lights' colour; their height
uniform vec4 beacon_far;
uniform vec4 beacon_reached;
uniform vec4 beacon;         // 0 or 1: reached; how strongly it lights its surroundings; w: how faded it is

float ramp(float value) {
    return clamp(value, 0.0, 1.0);
}

vec3 light() {
    float height = place.x, upright = ramp(place.y);
    vec4 shade = texture2D(shade_map, coordinates.zw);

#ifdef PIECE
    // Shaded like a wall, a piece that is knee high would be dark all over.
    float contact = max(1.0 - abs(height) * (room.y * 9.0), 0.0);
    float corner = 0.6 * shade.r * ramp(1.0 - height) + upright * 0.45 * contact * contact;
#else
    float gap = room.z > 0.0 ? min(height, 1.0 - height) : height; // to the floor or the ceiling
    float contact = max(1.0 - abs(gap) * (room.y * 2.6), 0.0);
    float corner = max(shade.r * 1.7 - max(upright * 0.68, height - 1.0), 0.0) + upright * 0.85 * contact * contact;
#ifdef FURNISHED
    corner += upright * 0.6 * ramp(min(shade.a * 1.3 - height, shade.a) * (room.y * 4.0));
#endif
#endif
    float unoccluded = 1.0 - sky_light.w * min(corner, 1.0);

    vec3 direct = mix(beacon_far.rgb, beacon_reached.rgb, beacon.x) * (shade.b * max(beacon.y * (1.0 - height), 0.0));
#ifdef SUN
    float sunlit = ramp((height - shade.g * sun_color.w) * 14.0 + 1.0);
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

void main() {
#ifdef RELIEF
    read_relief();
#endif
    vec4 color = vec4(1.0);
#ifdef TINTED
    color = tint;
#endif
#ifdef TEXTURED
    color *= texture2D(p3d_Texture0, coordinates.xy);
#endif
#ifdef CUTOUT
    if (color.a < emission.w) discard;
#endif
#if defined(LIVE) && !defined(BLEND)
    color.a = p3d_ColorScale.a; // so that an Entity can fade
#elif !defined(BLEND)
    color.a = 1.0;
#endif

#if defined(EMISSION_MAP)
    vec3 mapped = texture2D(emission_map, emission_uv).rgb;
    color.rgb = sqrt(color.rgb * color.rgb * light() + emission.rgb * mapped * mapped);
#elif defined(EMISSIVE)
    color.rgb = min(sqrt(color.rgb * color.rgb * light() + emission.rgb), 1.25);
#elif !defined(UNLIT)
    color.rgb *= sqrt(light());
#endif
#ifdef ROUGHNESS_MAP
    color.rgb = sqrt(color.rgb * color.rgb + shine);
#endif
#if defined(PIECE) && !defined(EMISSIVE) && !defined(UNLIT)
    // The light is set for the walls and floors. A piece that is much paler keeps its shape, on a longer curve.
    vec3 over = max(color.rgb - 0.7, 0.0);
    color.rgb += over / (1.0 + 2.8 * over) - over;
#elif defined(GLOW)
    // Close to a light, colours roll off towards white instead of clipping. The curve meets 1 at 1.25.
    vec3 over = clamp(color.rgb - 0.75, 0.0, 0.5);
    color.rgb -= over * over;
#endif
    pixel = vec4(mix(color.rgb, haze.rgb, ramp(place.z)), color.a);
}

#endif
