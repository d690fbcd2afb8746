// Finds what glows. All of it in a square of LAMP_TEXELS shines from one point, the square's lamp.

#import render/screen
#import render/view

// For each texel of `sources`, the middle of its light, in canvas texels from its top left.
@resource var origins: texture_2d<f32>;
// The light of a lamp, in cells that glow fully. Alpha is how many cells of blasts it has.
@resource var lamps: texture_2d<f32>;
// Where it is, in canvas texels from its square's top left, and how far its cells lie from there.
@resource var lamp_places: texture_2d<f32>;

// In cells: how far a bright lamp shines by itself, amid others, and in a blast.
const LONE_REACH = 130.0;
const CROWDED_REACH = 24.0;
const FLASH_REACH = 170.0;

struct Pair {
    @location(0) light: vec4<f32>,
    @location(1) place: vec4<f32>,
}

@fragment
fn gather_light(@builtin(position) position: vec4<f32>) -> Pair {
#set across = 2 if FINE else 4
    let step = f32(view.lighting_step);
    let corner = view.lighting_corner + floor(position.xy) * step;
    let area = painted();
    var light = vec4(0.0);
    // Shares of the step times their light, and the sum of that light.
    var moment = vec3(0.0);
#for tap in range(across * across if LIGHT else 0)
    {
        let share = vec2({{ tap % across }}.5, {{ tap // across }}.5) / {{ across }}.0;
        let color = canvas_at(kept_within(area, corner + share * step, vec2(0.5)));
        let given = color.rgb * color.rgb * max(color.a - 0.004, 0.0) / {{ across * across }}.0;
        light += vec4(given, 0.0);
        moment += vec3(share, 1.0) * brightest(given);
    }
#endfor
#for tap in range(across * across // 2)
    {
        let share = vec2({{ tap % across }}.5, 2.0 * {{ tap // across }}.5) / {{ across }}.0;
        let given = gas_at(flames, corner + share * step, area) / {{ across * across // 2 }}.0;
        light += given;
        moment += vec3(share, 1.0) * brightest(given.rgb);
    }
#endfor
    return Pair(light, vec4(step * moment.xy / max(moment.z, 0.000001), 0.0, 0.0));
}

// The middle of the light in a texel of a lamp's square, and how much there is.
fn origin_in(lamp: vec2<u32>, texel: vec2<u32>) -> vec3<f32> {
    let at = lamp * LAMP_TEXELS + texel;
    let origin = vec2<f32>(texel * view.lighting_step) + textureLoad(origins, at, 0).xy;
    let is_inside = all(at < textureDimensions(sources));
    return vec3(origin, select(0.0, brightest(textureLoad(sources, at, 0).rgb), is_inside));
}

fn square_of(lamp: vec2<u32>) -> vec2<f32> {
    return view.lighting_corner + vec2<f32>(lamp * LAMP_TEXELS * view.lighting_step);
}

@fragment
fn find_lamp(@builtin(position) position: vec4<f32>) -> Pair {
    let lamp = vec2<u32>(position.xy);
    var light = vec4(0.0);
    var moment = vec3(0.0);
    for (var n = 0u; n < LAMP_TEXELS * LAMP_TEXELS; n += 1u) {
        let texel = vec2(n % LAMP_TEXELS, n / LAMP_TEXELS);
        let origin = origin_in(lamp, texel);
        let given = textureLoad(sources, lamp * LAMP_TEXELS + texel, 0);
        light += select(vec4(0.0), vec4(given.rgb, max(given.a - ANY_GAS, 0.0)), origin.z > 0.0);
        moment += vec3(origin.xy, 1.0) * origin.z;
    }
    let middle = moment.xy / max(moment.z, 0.000001);
    // The middle of two lights may be in a wall, or beyond it. Then one of them stands for both.
    var nearest = vec3(middle, 0.0);
    var spread = 0.0;
    let step = f32(view.lighting_step);
    for (var n = 0u; n < select(0u, LAMP_TEXELS * LAMP_TEXELS, moment.z > 0.0); n += 1u) {
        let origin = origin_in(lamp, vec2(n % LAMP_TEXELS, n / LAMP_TEXELS));
        let away = distance(origin.xy, middle);
        let merit = origin.z / (away + 0.25 * step);
        nearest = select(nearest, vec3(origin.xy, merit), merit > nearest.z);
        spread += away * origin.z / moment.z;
    }
    let is_open = abs(canvas_at(square_of(lamp) + middle).a) > 0.75 * CLEAR;
    let place = select(nearest.xy, middle, is_open & (distance(nearest.xy, middle) < 0.75 * step));
    let cells = f32(lighting_cells() * lighting_cells());
    let is_shown = all(lamp < view.lamps);
    return Pair(select(vec4(0.0), light * cells, is_shown), vec4(place, spread, 0.0));
}

// The radii of a lamp's light and of its fireball, in cells, how hot its part of that is, and how
// crowded it is. They go by the squares around too, so that it matters little how a light is cut
// up. Lamps amid others reach less far, which bounds the cost of a world on fire.
@fragment
fn size_lamp(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let own = textureLoad(lamps, vec2<u32>(position.xy), 0);
    var sum = vec4(0.0);
    var crowd = 0.0;
    for (var n = 0; n < 9; n += 1) {
        let at = vec2<i32>(position.xy) + vec2(n % 3, n / 3) - 1;
        let light = select(vec4(0.0), textureLoad(lamps, at, 0), all(vec2<u32>(at) < view.lamps));
        sum += light;
        crowd += saturate(brightest(light.rgb) / 12.0) / 9.0;
    }
    let power = brightest(own.rgb) + 0.25 * (brightest(sum.rgb) - brightest(own.rgb));
    let most = mix(LONE_REACH, CROWDED_REACH, crowd);
    let reach = max(min(most, 30.0 * sqrt(power)), 1.5 * f32(lighting_cells()));
    let flash = min(FLASH_REACH, 40.0 * sqrt(own.a));
    let fireball = min(9.0 * pow(sum.a + 0.0001, 0.3), 56.0);
    let heat = own.a / max(sum.a, 0.01) * min(0.45 + sum.a / 200.0, 1.3);
    return vec4(select(0.0, max(reach, flash), brightest(own.rgb) > 0.02), fireball, heat, crowd);
}
