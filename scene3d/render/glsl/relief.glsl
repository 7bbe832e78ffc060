// The part of surface.glsl for a material with a Relief. Features: NORMAL_MAP, ROUGHNESS_MAP, ROUGHNESS_APART and
// OCCLUSION_APART.
// A flat, wholly rough map gives the same light as no map, so that such materials sit well beside plain ones.

varying vec4 relief_at; // xy: relief map; zw: occlusion map
#ifdef ROUGHNESS_APART
varying vec2 roughness_at;
#endif
varying vec3 spot;
varying vec3 facing;

#ifdef VERTEX

attribute vec4 relief_uvs;
attribute vec2 roughness_uv;

void set_relief_varyings(vec3 position, vec3 normal, vec2 scale, vec2 offset) {
    relief_at = relief_uvs * scale.xyxy + offset.xyxy;
#ifdef ROUGHNESS_APART
    roughness_at = roughness_uv * scale + offset;
#endif
    spot = position;
    facing = normal;
}

#else

uniform sampler2D relief_map;    // the normal's tilt to the right and up the picture; roughness; occlusion
uniform sampler2D occlusion_map; // w: occlusion
uniform sampler2D roughness_map; // z: roughness
uniform sampler2D bearing_map;   // the way to the lamps, as light/bearings.py stores it

const float SMOOTHEST = 0.22; // a smaller highlight would sparkle from pixel to pixel
const float LAMP_LIFT = 0.3;  // a torch hangs so near its wall that its true angle would leave half the bumps black
const float SKY_SLANT = 0.55; // how much more of the sky a bump gets on its upper and sunward side

vec4 relief;
vec3 smooth_normal, bumped_normal;
vec3 shine = vec3(0.0); // linear; it is not tinted by the surface's colour

vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

vec2 signed_pair(vec4 texel) {
    return texel.xy * (255.0 / 127.0) - 128.0 / 127.0;
}

// Call it before any discard, after which a pixel's neighbours are unknown.
void read_relief() {
    relief = texture2D(relief_map, relief_at.xy);
#ifdef ROUGHNESS_APART
    relief.b = texture2D(roughness_map, roughness_at).b;
#endif
#ifdef OCCLUSION_APART
    relief.a = texture2D(occlusion_map, relief_at.zw).a;
#endif
    bumped_normal = smooth_normal = unit(facing);
#ifdef NORMAL_MAP
    // The picture's axes are taken from the neighbouring pixels, so they are right however it is turned or mirrored.
    vec3 step_x = dFdx(spot), across_x = cross(dFdy(spot), smooth_normal), across_y = cross(smooth_normal, step_x);
    vec2 uv_x = dFdx(relief_at.xy), uv_y = dFdy(relief_at.xy);
    vec3 right = unit(across_x * uv_x.x + across_y * uv_y.x), down = unit(across_x * uv_x.y + across_y * uv_y.y);
    vec2 tilt = signed_pair(relief);
    vec3 sideways = (right * tilt.x - down * tilt.y) * sign(dot(step_x, across_x));
    bumped_normal = unit(sideways + smooth_normal * sqrt(max(1.0 - dot(tilt, tilt), 0.01)));
#endif
}

// `to_light` is a unit vector. This is GGX, for a surface that is not metal.
void add_shine(vec3 light, vec3 to_light) {
#ifdef ROUGHNESS_MAP
    vec3 to_eye = unit(eye.xyz - spot), halfway = unit(to_light + to_eye);
    float rough = max(relief.b, SMOOTHEST), alpha_squared = rough * rough * rough * rough;
    float n_dot_h = max(dot(bumped_normal, halfway), 0.0), l_dot_h = max(dot(to_light, halfway), 0.35);
    float lobe = n_dot_h * n_dot_h * (alpha_squared - 1.0) + 1.0;
    float fresnel = 0.06 + 0.94 * pow(1.001 - l_dot_h, 5.0);
    float n_dot_l = max(dot(bumped_normal, to_light), 0.0);
    float strength = alpha_squared * fresnel * n_dot_l / (4.0 * lobe * lobe * l_dot_h * l_dot_h);
    shine += light * ((1.0 - rough * rough) * strength / (1.0 + strength)); // held below the light's own brightness
#endif
}

vec3 ambient_on_relief(vec3 light) {
#ifdef NORMAL_MAP
    vec3 brightest = vec3(0.0, 0.6, 0.0) + sun_direction.xyz * vec3(1.0, 0.4, 1.0);
    light *= 1.0 + SKY_SLANT * dot(bumped_normal - smooth_normal, brightest);
#endif
    return light * relief.a;
}

vec3 sun_on_relief(vec3 light) {
    // No bump catches the sun on the side of a model that is turned away from it.
    light *= sun_direction.w * clamp(dot(smooth_normal, sun_direction.xyz) * 12.0, 0.0, 1.0);
    add_shine(light, sun_direction.xyz);
    return light * max(dot(bumped_normal, sun_direction.xyz), 0.0);
}

// `light` is what a flat surface would get, read at `at` in the light maps. `rise` is in cells above the lamps.
vec3 lamps_on_relief(vec3 light, vec2 at, float rise) {
#if defined(NORMAL_MAP) || defined(ROUGHNESS_MAP)
    vec2 bearing = signed_pair(texture2D(bearing_map, at));
    bearing *= inversesqrt(max(1.0 - dot(bearing, bearing), 0.004));
    bearing += smooth_normal.xz * (probe.y * room.x * room.y); // the maps are read a little way out from the surface
    vec3 to_light = unit(vec3(bearing.x, -rise, bearing.y));
    float n_dot_l = dot(to_light, smooth_normal);
    add_shine(light * clamp(n_dot_l * 12.0, 0.0, 1.0), to_light);
    to_light += smooth_normal * (LAMP_LIFT - min(n_dot_l, 0.0));
    light *= clamp(dot(bumped_normal, to_light) / dot(smooth_normal, to_light), 0.0, 2.0);
#endif
    return light * (0.5 + 0.5 * relief.a);
}

#endif
