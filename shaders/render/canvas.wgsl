// Paints the tiles in sight that changed. Alpha is as in `color_in`.

#import dice
#import gpu/planes
#import render/heat
#import render/view
#import render/words

@resource var<storage, read> activity: array<u32>;

struct Corner {
    @builtin(position) position: vec4<f32>,
    // From a canvas texel to the texel of the whole world.
    @location(0) @interpolate(flat) offset: vec2<u32>,
    // Copies from `view`. A software driver reads them much faster here than from the uniform.
    @location(1) @interpolate(flat) world_size: vec2<u32>,
    @location(2) @interpolate(flat) level: u32,
    // The beat of the flicker.
    @location(3) @interpolate(flat) beat: u32,
    // From `word_layout`.
    @location(4) @interpolate(flat) words: vec2<u32>,
}

fn tile_of_vertex(vertex: u32) -> vec2<u32> {
    let across = view.visible.z - view.visible.x;
    return view.visible.xy + vec2(vertex / 6u % across, vertex / 6u / across);
}

// Not every world has every mark.
fn mark_of(tile: vec2<u32>, which: u32) -> u32 {
    let changed = tile.y * view.strips + tile.x;
    let word = changed + which * view.strips * (view.height / 32u + 1u);
    return activity[select(changed, word, word < arrayLength(&activity))];
}

@vertex
fn tile_corner(@builtin(vertex_index) vertex: u32) -> Corner {
    return corner_if(true, vertex);
}

// Restless tiles count, so that embers flicker.
fn is_stale(tile: vec2<u32>) -> bool {
    let marks = vec4(
        mark_of(tile, CHANGED),
        mark_of(tile, REACTION_RESTLESS),
        mark_of(tile, FIELDS_CHANGED),
        mark_of(tile, EVALUATED),
    );
    let is_active = any(vec4<i32>(marks - view.since) >= vec4(0));
    return is_active || any(tile < view.kept.xy) || any(tile >= view.kept.zw);
}

// A tile that is not wanted, or not stale, shrinks to a point.
fn corner_if(is_wanted: bool, vertex: u32) -> Corner {
    let tile = tile_of_vertex(vertex);
    let size = vec2(BLOCK_WIDTH, 32u) >> vec2(view.level);
    let start = tile * size % view.canvas_size;
    let corner = rectangle_corner(vertex) * u32(is_wanted && is_stale(tile));
    return Corner(
        clip_position(vec2<f32>(start + corner * size) / vec2<f32>(view.canvas_size)),
        tile * size - start,
        vec2(view.width, view.height),
        view.level,
        view.now / 12u,
        word_layout(),
    );
}

@fragment
fn one_cell(corner: Corner) -> @location(0) vec4<f32> {
    let at = min(vec2<u32>(corner.position.xy) + corner.offset, corner.world_size - 1u);
    let row = at.y % 32u;
    let place = vec2(at.x, at.y / 32u);
    // The cell, and whether anything lies on it. A band's top row goes round again, for the word
    // above. lavapipe would pay for a second read in an `if` everywhere, and draw a fifth slower.
    var cell = 0u;
    var covered = 0u;
    var is_above = false;
    loop {
        let word = word_at(place - vec2(0u, u32(is_above)), corner.words);
        cell |= select(cell_at(word, row), 0u, is_above);
        covered |= select((occupied(word) << 1u) >> row, occupied(word) >> 31u, is_above) & 1u;
        if is_above || row != 0u || at.y == 0u || cell == 0u {
            break;
        }
        is_above = true;
    }
    let look = look_of(slot_of(cell));

    var shade = cell & 3u;
    if glow_of(look) > 0.63 {
        shade = (shade + (draw(corner.beat, at.x, at.y, 0u) & 3u) + 1u) / 2u;
    }
    var color = color_in(look, f32(shade) / 3.0);

    if is_liquid(look) && covered == 0u {
        color = vec4(mix(color.rgb, vec3(1.0), 0.3), color.a);
    }
#if HOT
    let degrees = celsius(f32(cell_at(heat_at(place, corner.words), row) ^ ROOM));
    color = select(with_heat(color, look.radiant, degrees), color, cell == 0u);
#endif
    return for_canvas(color);
}

fn sum_of_shades(word: Word, rows: u32) -> u32 {
    return countOneBits(word.layers[0].x & rows) + 2u * countOneBits(word.layers[0].y & rows);
}

// A texel's cells lie in one band. They are counted a material at a time.
@fragment
fn many_cells(corner: Corner) -> @location(0) vec4<f32> {
    let side = 1u << corner.level;
    let first = (vec2<u32>(corner.position.xy) + corner.offset) * side;
    let rows = run_of_rows(first.y, side);
    var sum = vec4(0.0);
    var filled = 0.0;
    let end = min(first.x + side, corner.world_size.x);
    for (var x = first.x; x < end; x += 1u) {
        let word = word_at(vec2(x, first.y / 32u), corner.words);
        var rest = occupied(word) & rows;
        var column = vec4(0.0);
        var radiant = 0u;
        while rest != 0u {
            let slot = first_slot(word, rest);
            let same = rows_of(word, slot) & rest;
            let count = f32(countOneBits(same));
            let look = look_of(slot);
            column += count * color_in(look, f32(sum_of_shades(word, same)) / (3.0 * count));
            filled += count;
            radiant |= select(0u, same, look.radiant > 0.0);
            rest &= ~same;
        }
#if HOT
        let cells = occupied(word) & rows;
        let count = f32(countOneBits(cells));
        let measured = select(radiant, cells, view.shows_heat != 0u);
        let degrees = mean_celsius(heat_at(vec2(x, first.y / 32u), corner.words), measured);
        let radiant_share = f32(countOneBits(radiant)) / max(count, 1.0);
        column = count * with_heat(column / max(count, 1.0), radiant_share, degrees);
#endif
        sum += column;
    }
    // The root stands in for averaging light rather than sRGB, and keeps a thin stream in sight.
    let opacity = sqrt(filled / f32(side * side));
    return for_canvas(mix(color_of(0u, 0.0), sum / max(filled, 1.0), opacity));
}

struct Gases {
    @location(0) clouds: vec4<f32>,
    @location(1) flames: vec4<f32>,
    @location(2) matter: vec4<f32>,
}

// The means of the three colours in the palette of gases, on canvases whose texels are larger.
@fragment
fn gas_cells(corner: Corner) -> Gases {
    let texel = vec2(GAS_TEXEL_WIDTH, GAS_TEXEL_HEIGHT);
    let size = texel << vec2(corner.level);
    let first = (vec2<u32>(corner.position.xy) * texel + corner.offset) << vec2(corner.level);
    let rows = run_of_rows(first.y, size.y);
    let share = 1.0 / f32(size.x * size.y);
    var mean: Gases;
    let end = min(first.x + size.x, corner.world_size.x);
    for (var x = first.x; x < end; x += 1u) {
        let word = word_at(vec2(x, first.y / 32u), corner.words);
        var rest = occupied(word) & rows;
        while rest != 0u {
            let slot = first_slot(word, rest);
            let same = rows_of(word, slot) & rest;
            let entry = table_entry(slot);
            let weight = share * f32(countOneBits(same));
            mean.clouds += weight * unpack4x8unorm(entry.x);
            mean.flames += weight * unpack4x8unorm(entry.y);
            mean.matter += weight * unpack4x8unorm(entry.z);
            rest &= ~same;
        }
    }
    mean.flames.a += select(0.0, ANY_GAS, mean.matter.a > 0.0);
    return mean;
}
