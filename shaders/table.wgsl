// A read-only array of any length. It is a texture, so that it takes none of a stage's eight storage
// buffers.

@resource var table: texture_2d<u32>;

fn table_entry(index: u32) -> vec4<u32> {
    return textureLoad(table, vec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}
