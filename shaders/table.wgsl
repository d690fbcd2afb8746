// A read-only array of any length. It is a texture, so that it takes none of a stage's eight
// storage buffers.

@resource var table: texture_2d<u32>;

fn texel_at(index: u32) -> vec2<u32> {
    return vec2(index % TABLE_WIDTH, index / TABLE_WIDTH);
}

fn table_entry(index: u32) -> vec4<u32> {
    return textureLoad(table, texel_at(index), 0);
}
