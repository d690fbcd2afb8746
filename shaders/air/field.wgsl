// The air, for a kernel that takes wind and pressure apart. Outside the world it is still.

#import air/stacks

@resource var<storage, read_write> air: array<StoredNode>;

fn stored_wind(node: vec2<i32>) -> u32 {
    if !has_node(node) {
        return 0u;
    }
    return air[node_index(node)].wind;
}

fn pressure_at(node: vec2<i32>) -> i32 {
    if !has_node(node) {
        return 0;
    }
    return allowed_pressure(air[node_index(node)].pressure);
}

fn stored_winds(stack: vec2<i32>) -> vec4<u32> {
    return vec4(
#for n in range(4)
        stored_wind(stack + vec2(0, {{ n }})),
#endfor
    );
}

fn pressures_of(stack: vec2<i32>) -> vec4<i32> {
    return vec4(
#for n in range(4)
        pressure_at(stack + vec2(0, {{ n }})),
#endfor
    );
}
