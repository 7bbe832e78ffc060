// One triangle behind everything. Features: CLOUDS, STARS, LAND, MEADOWS (patches on the land), or else BACKDROP; SUN_MAP.

uniform vec4 low_left, low_right, high_left; // the rays through three corners of the picture
uniform vec4 sky_color;
uniform vec4 land;    // its colour, lit
uniform vec4 meadows; // xy: the anchor's x and z; z: from those to the noise's coordinates; w: the backdrop's height
uniform vec4 backdrop;
uniform vec4 weather; // clouds; stars
uniform vec4 sun_color;
uniform vec4 sun_direction;
uniform vec4 sky_light;

varying vec3 ray;
#ifdef BACKDROP
varying vec2 on_screen;
#endif

#ifdef VERTEX

attribute vec4 p3d_Vertex;

void main() {
    vec2 across = p3d_Vertex.xy * 0.5 + 0.5;
    ray = (low_left + (low_right - low_left) * across.x + (high_left - low_left) * across.y).xyz;
    gl_Position = vec4(p3d_Vertex.xy, 1.0, 1.0);
#ifdef BACKDROP
    on_screen = p3d_Vertex.xy;
#endif
}

#else

uniform sampler2D noise;

#ifdef SUN_MAP
#include "sun_map.glsl"
#endif

#ifdef BACKDROP

void main() {
    float light = 1.15 - 0.27 * dot(on_screen, on_screen); // a pool of it, in the middle of the picture
#ifdef SUN_MAP
    if (ray.y < 0.0) light *= 0.62 + 0.38 * sunlit_at(in_sun_map(ray * ((meadows.w - eye.y) / ray.y)));
#endif
    pixel = vec4(backdrop.rgb * light, 1.0);
}

#else

void main() {
    vec3 direction = normalize(ray);
    float up = clamp(direction.y - 0.04, 0.0, 1.0); // a band of pure fog hides the last walls
    float clear = 1.0 - (1.0 - up) * (1.0 - up) * (1.0 - up);
    vec3 color = mix(haze.rgb, sky_color.rgb, clear) * (1.0 + 0.45 * min(direction.y + 0.15, 0.0));
    vec2 overhead = direction.xz / (up + 0.3);
    vec3 sunlight = sqrt(sun_color.rgb);

#ifdef STARS
    vec2 field = direction.xz / (up + 1.0) * 70.0;
    vec3 noise_value = fract(floor(field).xyx * vec3(0.1373, 0.2719, 0.4181));
    noise_value = fract((noise_value + noise_value.yzx * 7.7) * (noise_value.zxy * 31.3 + 17.1));
    float star = clamp(1.0 - 9.0 * distance(fract(field), 0.15 + 0.7 * noise_value.xy), 0.0, 1.0);
    color += star * clear * clamp((noise_value.z - 1.0 + 0.4 * weather.y) * 6.0, 0.0, 2.0);
#endif

    float off_sun = 1.0 - dot(direction, sun_direction.xyz);
    color += sunlight * clear * (0.3 / (1.0 + off_sun * 60.0) + 2.0 * clamp(2.5 - off_sun * 3000.0, 0.0, 1.0));

#ifdef CLOUDS
    vec2 cloud = texture2D(noise, overhead * 0.22 + eye.w * 0.002).rg;
    float cover = clamp((cloud.r - 0.78 + 0.55 * weather.x) * 4.5, 0.0, 1.0) * clear;
    color = mix(color, haze.rgb * 0.85 + sunlight * (0.08 + 0.3 * cloud.g), cover);
#endif
#ifdef LAND
    if (direction.y < 0.0) {
        vec3 from_eye = -direction * (eye.y / direction.y), ground = land.rgb;
#ifdef MEADOWS
        float lushness = texture2D(noise, (eye.xz + from_eye.xz + meadows.xy) * meadows.z).r;
        ground *= 0.93 + 0.06 * (smoothstep(0.42, 0.44, lushness) + smoothstep(0.58, 0.6, lushness));
#endif
#ifdef SUN_MAP
        vec3 sun = sun_color.rgb * sun_direction.y;
        ground *= sqrt((sky_light.rgb + sun * sunlit_at(in_sun_map(from_eye))) / (sky_light.rgb + sun + 1e-4));
#endif
        color = mix(ground, haze.rgb, fog_at(eye.xyz + from_eye));
    }
#endif
    pixel = vec4(color, 1.0);
}

#endif
#endif
