// What the drawing passes know about the camera, and the colours of the materials.

#import table

struct View {
    // The canvas has one texel for 2^level cells each way, and wraps around.
    level: u32,
    width: u32,
    height: u32,
    strips: u32,
    // Tiles, as left, top, right and bottom: those in sight, and those already on the canvas.
    visible: vec4<u32>,
    kept: vec4<u32>,
    canvas_size: vec2<u32>,
    // Tiles that were active since this tick are painted again.
    since: u32,
    now: u32,
    // The viewport in pixels, as left, top, width and height.
    viewport: vec4<f32>,
    // The world in canvas texels, as left, top, right and bottom.
    bounds: vec4<f32>,
    // The viewport's top left in canvas texels, and in cells.
    corner: vec2<f32>,
    corner_cell: vec2<f32>,
    texels_per_pixel: f32,
    pixels_per_cell: f32,
    pixels_per_point: f32,
    trail_ticks: f32,
    shows_heat: u32,
    shows_nets: u32,
    // The cell whose net stands out. It may be outside the world.
    pointed: vec2<u32>,
    // The lighting's top left, in canvas texels, and its size in texels of its own.
    lighting_corner: vec2<f32>,
    lighting_size: vec2<f32>,
    haze_size: vec2<f32>,
    // The canvas texels in one of the lighting, each way.
    lighting_step: u32,
    // The cells of depth at which a liquid is darkest.
    deepest: u32,
    // The blocks across the viewport.
    blocks: u32,
    // In the air view, the lives of a streak that have passed.
    streak_time: f32,
    // How many there are each way, and the size of the picture of their rays.
    lamps: vec2<u32>,
    rays_size: vec2<f32>,
    // The world's, which goes round.
    tick: u32,
    droplet_ticks: f32,
}

@resource var<uniform> view: View;

const CLEAR = f32(CLEAR_BYTE) / 254.0;
const VACANT = f32(VACANT_BYTE) / 254.0;
const GASEOUS = f32(GASEOUS_BYTE) / 254.0;
// The alpha of `flames` where there is any gas.
const ANY_GAS = 4.0 / 255.0;

// As in src/render/palette.rs.
struct Look {
    // The darkest shade, with the glow for alpha.
    dark: vec4<f32>,
    // The lightest shade. Alpha is how open it is: 0, CLEAR, VACANT, GASEOUS, or 1 for a liquid.
    light: vec4<f32>,
    // 1 if it glows when hot.
    radiant: f32,
    // Its part in circuits: NO_ROLE, SHOWS_POWER or another.
    role: u32,
}

// The table is the palette.
fn look_of(slot: u32) -> Look {
    let packed = table_entry(slot);
    return Look(unpack4x8unorm(packed.x), unpack4x8unorm(packed.y), f32(packed.z), packed.w);
}

fn glow_of(look: Look) -> f32 {
    return look.dark.a;
}

fn is_liquid(look: Look) -> bool {
    return look.light.a > 0.5;
}

// Alpha is the glow, or else minus how open the cell is.
fn color_in(look: Look, lightness: f32) -> vec4<f32> {
    let alpha = select(glow_of(look), -look.light.a, glow_of(look) == 0.0);
    return vec4(mix(look.dark.rgb, look.light.rgb, lightness), alpha);
}

fn color_of(slot: u32, lightness: f32) -> vec4<f32> {
    return color_in(look_of(slot), lightness);
}

// The canvas stores that alpha in a byte.
fn for_canvas(color: vec4<f32>) -> vec4<f32> {
    return vec4(color.rgb, color.a * (127.0 / 255.0) + 128.0 / 255.0);
}

fn from_canvas(texel: vec4<f32>) -> vec4<f32> {
    return vec4(texel.rgb, texel.a * (255.0 / 127.0) - 128.0 / 127.0);
}

// Which corner of a rectangle a vertex is, as 0 or 1 each way. Six vertices make its two triangles.
fn rectangle_corner(vertex: u32) -> vec2<u32> {
    return (vec2(0x32u, 0x2cu) >> vec2(vertex % 6u)) & vec2(1u);
}

// A mask of `count` rows from `y` on, which lie in one band.
fn run_of_rows(y: u32, count: u32) -> u32 {
    return (0xffffffffu >> (32u - count)) << (y % 32u);
}

fn clip_position(fraction: vec2<f32>) -> vec4<f32> {
    return vec4(fraction.x * 2.0 - 1.0, 1.0 - fraction.y * 2.0, 0.0, 1.0);
}
