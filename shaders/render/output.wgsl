// Colours are worked out in sRGB. A target that takes linear light gets them converted last.

fn for_target(color: vec3<f32>) -> vec3<f32> {
#if LINEAR_LIGHT
    return select(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, color <= vec3(0.04045));
#else
    return color;
#endif
}
