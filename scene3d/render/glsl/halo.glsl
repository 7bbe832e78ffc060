// A disc of glare that faces the eye. Features: INSTANCED or NODE (an ordinary node).

uniform float radius;
uniform vec3 color;

varying vec3 spot; // across the disc, from -1 to 1; brightness

#ifdef VERTEX

attribute vec4 p3d_Vertex; // the light, at all four corners
attribute vec2 corner;
#ifdef NODE
uniform mat4 trans_model_to_anchor;
uniform mat4 trans_anchor_to_model;
#endif

void main() {
#ifdef NODE
    vec3 middle = (trans_model_to_anchor * vec4(p3d_Vertex.xyz, 1.0)).xyz;
#else
    vec3 middle = rotated(p3d_Vertex.xyz) + instance_position;
#endif
    float away = distance(eye.xyz, middle);
    vec3 back = (eye.xyz - middle) / away;
    vec3 right = normalize(vec3(-back.z, 0.0, back.x + 1e-6));
    // It stands in front of the light, so that the wall behind cuts no edge into it.
    vec3 position = middle + (back * 0.6 + right * corner.x + cross(right, back) * corner.y) * radius;
#ifdef NODE
    position = (trans_anchor_to_model * vec4(position, 1.0)).xyz;
#endif
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
    spot = vec3(corner, (1.0 - fog_at(middle)) * clamp(away / radius - 1.0, 0.0, 1.0));
}

#else

void main() {
    float glare = max(1.0 - length(spot.xy), 0.0);
    pixel = vec4(color * (glare * glare * spot.z * 2.0), 0.0);
}

#endif
