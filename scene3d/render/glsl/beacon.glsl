// The destination: a ring on the floor and, with BEAM, a shaft of light. Both are a unit wide.

uniform vec4 beacon_far;
uniform vec4 beacon_reached;
uniform vec4 beacon; // 0 or 1: reached; w: how much the distance has faded it
uniform vec4 p3d_ColorScale;

varying vec3 local;

#ifdef VERTEX

attribute vec4 p3d_Vertex;

void main() {
    local = p3d_Vertex.xyz;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}

#else

const float JUST_UNDER_WHITE = 0.98; // so that it does not clip before a pale wall

void main() {
#ifdef BEAM
    float across = max(1.0 - 4.0 * local.x * local.x, 0.0);
    float core = pow(across, 10.0);
    float streaks = 0.85 + 0.15 * sin(local.x * 41.0 + 2.0 * sin(local.x * 17.0 + local.y * 9.0 - eye.w * 2.0));
    float alpha = (0.75 * across * streaks + 0.25 * core) * (1.0 - local.y);
#else
    float radius = 2.0 * length(local.xz);
    float core = clamp(1.6 - 22.0 * abs(radius - 0.86), 0.0, 1.0);
    float ripples = 0.5 + 0.5 * sin(radius * 14.0 + eye.w * 3.0);
    float alpha = max(core, (0.55 + 0.2 * ripples) * clamp((1.0 - radius) * 6.0, 0.0, 1.0));
#endif
    vec3 color = sqrt(mix(beacon_far.rgb, beacon_reached.rgb, beacon.x));
    pixel = vec4(JUST_UNDER_WHITE * mix(color, vec3(1.0), 0.45 * core), alpha * (1.0 - beacon.w) * p3d_ColorScale.a);
}

#endif
