// Each stop of `scale` is a value and then its colour, as in src/scales.rs.
fn on_scale(value: f32) -> vec3<f32> {
    var color = vec3<f32>({{ scale[0][1:] | join(", ") }});
#for stop in scale[1:]
#set lower = scale[loop.index0][0]
    {
        let share = saturate((value - f32({{ lower }})) / f32({{ stop[0] - lower }}));
        color = mix(color, vec3<f32>({{ stop[1:] | join(", ") }}), share);
    }
#endfor
    return color / 255.0;
}
