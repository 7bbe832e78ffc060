// Positions are in the level's own units, measured from an anchor near the camera so that they stay precise.
// Light adds up in linear space. Colours stay in sRGB, and are multiplied by the light's square root.

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 eye;       // position; w is the time in seconds
uniform vec4 haze;      // the fog's colour; ursina has its own "fog_color"
uniform vec4 fog_range; // where it starts; 1 / how deep it is

float ramp(float value) {
    return clamp(value, 0.0, 1.0);
}

float fog_at(vec3 position) {
    float depth = clamp((distance(position, eye.xyz) - fog_range.x) * fog_range.y, 0.0, 1.0);
    return depth * depth * (3.0 - 2.0 * depth);
}

#if defined(VERTEX) && defined(INSTANCED)
attribute vec3 instance_position;
attribute vec2 instance_rotation; // cosine and sine of the yaw

vec3 rotated(vec3 v) {
    return vec3(v.x * instance_rotation.x + v.z * instance_rotation.y, v.y, v.z * instance_rotation.x - v.x * instance_rotation.y);
}
#endif
