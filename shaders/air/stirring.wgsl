// Makes an edit of the air. It is the same as `Stirring::apply` in src/systems/air/stirring.rs.

#import air/field
#import gpu/activity

struct AirDab {
    node: vec2<i32>,
    is_blown: vec2<i32>,
}

@resource var<storage, read> air_dabs: array<AirDab>;

fn stir_node(id: u32) {
    if id >= arrayLength(&air_dabs) {
        return;
    }
    let node = air_dabs[id].node;
    let blown = vec2(i32(call.across), i32(call.down));
    let wind = select(blown, unpacked_wind(stored_wind(node)), air_dabs[id].is_blown == vec2(0));
    let pressure = allowed_pressure(pressure_at(node) + i32(call.pressure));
    air[node_index(node)] = StoredNode(packed_wind(wind), pressure);
    mark(tile_of_node(node), NODES_EDITED);
}
