// Every model. Features: INSTANCED or NODE (an ordinary node); GLOW (the theme has lights); SUN; FURNISHED and OUTDOORS (the
// theme is); ROOFED (by another storey); PIECE (furniture and the like, and no part of the building); FLOOR;
// IN_THE_OPEN (the shade map is blank there); SUN_MAP; and from the material TEXTURED, TINTED, EMISSIVE, EMISSION_MAP,
// CUTOUT, SMOOTH_CUT (alpha to coverage), BLEND, DOUBLE_SIDED, UNLIT and RELIEF.
// A software renderer pays in every pixel for each varying, so there are few.

// With VERTEX_LIT, the light is worked out at the vertices. Where no picture is read, so is all the rest.
#if defined(VERTEX_LIT) && !(defined(TEXTURED) || defined(EMISSION_MAP) || defined(CUTOUT) || defined(BLEND))
#define VERTEX_COLORED
#endif

uniform vec4 light_map;     // xy: from x, z to the light maps' coordinates; zw: the anchor's place in them
uniform vec4 room;          // 1 / wall height; wall height / cell size; 1 under a ceiling; the height of the walls' tops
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
#ifdef VERTEX_LIT
varying vec4 in_shadow;   // the light or, with VERTEX_COLORED, the colour; w: see out_of_shadow
varying vec3 in_sun;      // each pixel chooses between the two, so that a shadow's edge stays sharp
#endif
#ifdef SUN_MAP
varying vec3 sun_at;
#include "sun_map.glsl"
#endif

const float ABOVE_ALL = 4.0; // the height given to the walls' tops, which no corner, shadow or lamp reaches

#ifdef VERTEX
// Never called. Mesa prints a warning for each value that is read higher up in the text than it is first set.
void quieten() {
    coordinates = ambient = vec4(0.0);
    place = vec3(0.0);
#ifdef GLOW
    glow_at = vec3(0.0);
#endif
}
#endif

#ifdef RELIEF
#include "relief.glsl"
#endif
#if defined(VERTEX) == defined(VERTEX_LIT)
#include "light.glsl"
#endif
#if defined(VERTEX) == defined(VERTEX_COLORED)
uniform sampler2D emission_map;

// A surface's colour as it is seen: in that light, and through the fog.
vec3 seen(vec3 color, vec3 light) {
#if defined(EMISSION_MAP)
    vec3 mapped = texture2D(emission_map, emission_uv).rgb;
    color = sqrt(color * color * light + emission.rgb * mapped * mapped);
#elif defined(EMISSIVE)
    color = min(sqrt(color * color * light + emission.rgb), 1.12); // which rolls off to just under white
#elif !defined(UNLIT)
#ifdef PIECE
    // A dark kit gets much light. A white statue in it is toned down, or it would have no shade at all.
    color /= max(1.3 * color.g * sqrt(sky_light.g), 1.0);
#endif
    color *= sqrt(light);
#endif
#ifdef ROUGHNESS_MAP
    color = sqrt(color * color + shine);
#endif
#if defined(PIECE) && !defined(EMISSIVE) && !defined(UNLIT)
    // The light is set for the walls and floors. A piece that is much paler keeps its shape, on a longer curve.
    vec3 over = max(color - 0.7, 0.0);
    color += over / (1.0 + 2.8 * over) - over;
#elif defined(GLOW) || defined(OUTDOORS)
    // Close to a light or in full sun, colours roll off towards white instead of clipping. The curve meets 1 at 1.25.
    vec3 over = clamp(color - 0.75, 0.0, 0.5);
    color -= over * over;
#endif
    return mix(color, haze.rgb, ramp(place.z));
}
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
#ifdef NODE
uniform mat4 trans_model_to_anchor;
uniform vec2 texture_scale;
uniform vec2 texture_offset;
#endif

vec2 in_light_maps(vec3 position) {
    return position.xz * light_map.xy + light_map.zw;
}

void main() {
#ifdef NODE
    vec3 position = (trans_model_to_anchor * p3d_Vertex).xyz;
    vec3 normal = normalize(mat3(trans_model_to_anchor) * p3d_Normal + vec3(0.0, 1e-9, 0.0));
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    coordinates.xy = p3d_MultiTexCoord0 * texture_scale + texture_offset;
    tint = p3d_Color * p3d_ColorScale;
#else
    vec3 position = rotated(p3d_Vertex.xyz) + instance_position;
    vec3 normal = rotated(p3d_Normal);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
    coordinates.xy = p3d_MultiTexCoord0;
    tint = p3d_Color * p3d_ColorScale;
#endif
#ifdef EMISSION_MAP
    emission_uv = second_uv;
#endif
#ifdef DOUBLE_SIDED
    if (is_flat * dot(normal, eye.xyz - position) < 0.0) normal = -normal;
#endif
#if defined(RELIEF) && defined(NODE)
    set_relief_varyings(position, normal, texture_scale, texture_offset);
#elif defined(RELIEF)
    set_relief_varyings(position, normal, vec2(1.0), vec2(0.0));
#endif
#ifdef SUN_MAP
    sun_at = in_sun_map(position + normal * (1.5 * sun_map_texel.z) - eye.xyz); // or a surface would shade itself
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
    float aside = normal.x * sun_direction.z - normal.z * sun_direction.x;
    ambient.rgb = mix(bounce_light.rgb, sky_light.rgb, normal.y * 0.45 + 0.55) * (1.0 + 0.2 * sunward);
#ifdef OUTDOORS
    // Sunlit land throws light back at what faces away from the sun. Without it, a view against the sun is murky.
    ambient.rgb *= 1.0 + max(-sunward, 0.0) * sun_direction.w * (0.4 + 0.6 * aside);
#endif
#ifdef PIECE
    // What is round a piece keeps some of the sky from its sides and its underside, and not evenly.
    ambient.rgb *= 0.9 + 0.26 * normal.y + 0.1 * sunward + 0.2 * aside;
#endif
    ambient.a = max(sunward, 0.0) * sun_direction.w;

    float height = position.y * room.x;
#ifndef PIECE
    if (height > room.w && normal.y > 0.8) height = ABOVE_ALL;
#endif
    place = vec3(height, 1.0 - abs(normal.y), fog_at(position));
#ifdef VERTEX_LIT
    vec4 shade = shade_here();
    in_shadow = vec4(light_with(shade, 0.0), out_of_shadow(shade));
    in_sun = light_with(shade, 1.0);
#endif
#ifdef VERTEX_COLORED
    in_shadow.rgb = seen(tint.rgb, in_shadow.rgb);
    in_sun = seen(tint.rgb, in_sun);
#endif
}

#elif defined(VERTEX_COLORED)

void main() {
    pixel = vec4(mix(in_shadow.rgb, in_sun, ramp(in_shadow.w)), 1.0);
}

#else

uniform sampler2D p3d_Texture0;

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
#ifdef SMOOTH_CUT // alpha is the share of the pixel's samples that are inside the cut
    color.a = ramp((color.a - emission.w) / max(fwidth(color.a), 1e-4) + 0.5);
    if (color.a == 0.0) discard;
#elif defined(CUTOUT)
    if (color.a < emission.w) discard;
#endif
#if defined(NODE) && !defined(BLEND)
    color.a = p3d_ColorScale.a; // so that an Entity can fade
#elif !defined(BLEND) && !defined(SMOOTH_CUT)
    color.a = 1.0;
#endif

#ifdef VERTEX_LIT
    vec3 light = max(mix(in_shadow.rgb, in_sun, ramp(in_shadow.w)), 0.0);
#elif defined(SUN_MAP)
    vec3 light = light_with(shade_here(), sunlit_at(sun_at));
#else
    vec4 shade = shade_here();
    vec3 light = light_with(shade, ramp(out_of_shadow(shade)));
#endif
    pixel = vec4(seen(color.rgb, light), color.a);
}

#endif
