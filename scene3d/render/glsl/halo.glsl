// A disc of glare that faces the eye.

uniform vec4 centre; // in the prefab's space; w is the radius
uniform vec3 color;

varying vec3 spot; // across the disc, from -1 to 1; brightness

#ifdef VERTEX

attribute vec4 p3d_Vertex;

void main() {
    vec3 middle = turned(centre.xyz) + instance_position;
    float away = distance(eye.xyz, middle);
    vec3 back = (eye.xyz - middle) / away;
    vec3 right = normalize(vec3(-back.z, 0.0, back.x + 1e-6));
    // It stands in front of the light, so that the wall behind cuts no edge into it.
    vec3 position = middle + (back * 0.6 + right * p3d_Vertex.x + cross(right, back) * p3d_Vertex.y) * centre.w;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
    spot = vec3(p3d_Vertex.xy, (1.0 - fog_at(middle)) * clamp(away / centre.w - 1.0, 0.0, 1.0));
}

#else

void main() {
    float glare = max(1.0 - length(spot.xy), 0.0);
    pixel = vec4(color * (glare * glare * spot.z * 2.0), 0.0);
}

#endif
