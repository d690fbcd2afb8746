// Reads the cells of a stack. It writes their terrain and the hops that they want, and adds what
// they do to the pressure. No invocation reads another's pressure. The rule is in squares.rs,
// flowing.rs and hopping.rs under src/systems/air/cpu.

#import air/cells
#import air/field
#import air/hops
#import air/terrain
#import dice
#import gpu/worklists

// Two for each word of the grid, as hops.wgsl describes them.
@resource var<storage, read_write> moves: array<HalfHops>;

// The air of a stack, as the tick finds it.
struct Weather {
    // The mean of each node's two links along each axis.
    wind: Winds,
    // How much stronger the updraught is on the right than on the left.
    draught_slope: vec4<i32>,
    // From the left and the right.
    inflow: vec4<i32>,
    pressure: vec4<i32>,
    stack: vec2<i32>,
    // IS_STIRRED, where any link of a node has wind.
    flags: vec4<u32>,
}

fn sway_of(stack: vec2<i32>) -> vec4<i32> {
    let rows = (vec4(u32(stack.y * SIDE) + tick.wind_height) + NODE_SHIFTS) / 16u;
    let column = u32(stack.x) / 2u;
    let first = scramble(column | (rows.x << 16u));
    let last = scramble(column | (rows.w << 16u));
    return vec4<i32>(select(vec4(last), vec4(first), rows == rows.xxxx) % 2u) * 2 - 1;
}

fn weather_of(stack: vec2<i32>) -> Weather {
    let own = unpacked_winds(stored_winds(stack));
    let left = unpacked_winds(stored_winds(stack - vec2(1, 0)));
    let right = unpacked_winds(stored_winds(stack + vec2(1, 0)));
    let above = vec4(unpacked_wind(stored_wind(stack - vec2(0, 1))).y, own.down.xyz);
    let on_left = select(left.down, own.down, left.across == vec4(0));
    let on_right = select(right.down, own.down, own.across == vec4(0));
    let wind = Winds((own.across + left.across) / 2, (own.down + above) / 2);
    let flags = min(vec4<u32>(own.across | own.down | left.across | above), vec4(1u)) * IS_STIRRED;
    let inflow = left.across - own.across;
    return Weather(wind, on_left - on_right, inflow, pressures_of(stack), stack, flags);
}

fn wind_at(weather: Weather, nth: u32) -> vec2<i32> {
    return vec2(weather.wind.across[nth], weather.wind.down[nth]);
}

fn fan_push(aero: AeroRecord, count: i32, wind: vec2<i32>) -> vec2<i32> {
    let way = select(1, -1, aero.blows_backward);
    // Along the fan, and then across it.
    let turned = select(wind, wind.yx, aero.blows_vertically);
    let lacking = vec2(way * max(i32(aero.fan_speed) - turned.x * way, 0), -turned.y);
    let cells = min(count, select(i32(FAN_CELLS), 0, aero.fan_speed == 0u));
    let push = lacking * cells / i32(FAN_SHARE * FAN_CELLS);
    return select(push, push.yx, aero.blows_vertically);
}

fn pressure_change(aero: AeroRecord, count: i32, pressure: i32) -> i32 {
    let way = select(1, -1, aero.draws);
    let most = i32(aero.rate) * count;
    let of_vapour = i32(aero.limit / 64u) * count * count * count / 64;
    let limit = select(i32(aero.limit), of_vapour, aero.is_vapour);
    return way * clamp(limit - pressure * way, select(0, -most, aero.is_vapour), most);
}

struct Forcing {
    push: Winds,
    pressure: vec4<i32>,
}

// Adds what the cells `own` of one material do. This and `hops_of` take one node at a time, which
// needs fewer registers than vectors of four.
fn add_forcing(
    sum: ptr<function, Forcing>,
    aero: AeroRecord,
    own: PairMask,
    empty: PairMask,
    weather: Weather,
) {
    let with_room = counts_of(own & select(under(empty), over(empty), aero.sinks));
    let lift = select(i32(aero.lift), -i32(aero.lift), aero.sinks) * with_room;
    sum.push.across += max(lift, vec4(0)) * sway_of(weather.stack);
    sum.push.down -= lift;

    let counts = counts_of(own);
#for n in range(4)
    let fan{{ n }} = fan_push(aero, counts[{{ n }}], wind_at(weather, {{ n }}));
    let change{{ n }} = pressure_change(aero, counts[{{ n }}], weather.pressure[{{ n }}]);
#endfor
    // Whole vectors, since lavapipe 22 gets these sums wrong if they are made by component.
    sum.push.across += vec4(fan0.x, fan1.x, fan2.x, fan3.x);
    sum.push.down += vec4(fan0.y, fan1.y, fan2.y, fan3.y);
    sum.pressure += vec4(change0, change1, change2, change3);
}

fn excess_of(aero: AeroRecord, wind: vec2<i32>) -> i32 {
    return max(max(abs(wind.x), abs(wind.y)) - i32(aero.blown_at), 0);
}

fn felt_wind(aero: AeroRecord, wind: vec2<i32>, draught_slope: i32) -> vec2<i32> {
    let excess = excess_of(aero, wind);
    let grip = select(min(excess, i32(FULL_GRIP)), i32(FULL_GRIP), aero.blown_at == 0u);
    let hovering = i32(aero.hovering_wind);
    let levelling = clamp(abs(wind.x) - i32(LEVELLING_WIND), 0, hovering);
    let kept_up = min(hovering, 2 * excess) + max(excess - i32(SCOURING_WIND), 0) / 2;
    let most = i32(aero.gathering_wind);
    let of_gas = vec2(clamp(i32(GATHERING) * draught_slope, -most, most), levelling);
    let own = select(of_gas, -of_gas, aero.sinks);
    return (wind + vec2(own.x, select(-kept_up, own.y, aero.is_gas))) * grip / i32(FULL_GRIP);
}

// The cells that hop at a speed: all of a gas, or of grains first those without the coin.
fn hopping_at(speed: i32, dither: i32, is_gas: bool, coins: PairMask) -> PairMask {
    let needed = select((vec2(dither) + vec2(0, i32(HOP * WIND_STEPS))) / 2, vec2(dither), is_gas);
    return select(select(NO_CELLS, ~coins, speed > needed.x), ~NO_CELLS, speed > needed.y);
}

fn hops_of(
    aero: AeroRecord,
    own: PairMask,
    empty: PairMask,
    weather: Weather,
    coins: PairMask,
) -> StackHops {
    let blown = select(NO_CELLS, own, aero.is_blown);
    let exposed = blown & (TOP_ROWS | under(empty));
    var hops: StackHops;
#for n in range(4)
    {
        let wind = wind_at(weather, {{ n }});
        let felt = felt_wind(aero, wind, weather.draught_slope[{{ n }}]);
        let is_scoured = aero.is_gas | (excess_of(aero, wind) > i32(SCOURING_WIND));
        let cells = select(exposed, blown, is_scoured) & PairMask(FIRST_SQUARE << {{ 4 * n }}u);
        let sideways = cells & hopping_at(abs(felt.x), tick.dither_x, aero.is_gas, coins);
        let vertical = cells & hopping_at(abs(felt.y), tick.dither_y, aero.is_gas, coins);
        let left = select(NO_CELLS, sideways, felt.x < 0);
        let up = select(NO_CELLS, vertical, felt.y < 0);
        hops = both_hops(hops, StackHops(left, sideways ^ left, up, vertical ^ up));
    }
#endfor
    return hops;
}

fn coins_of(place: StackPlace) -> PairMask {
    let words = vec4(
#for n in range(4)
        draw(tick.key, place.x + {{ n }}u, place.band, SCATTER),
#endfor
    );
    return mask_from(words, place);
}

// Whether each node has all of some cells of its square, which are given for the first.
fn has_all(cells: PairMask, wanted: PairMask) -> vec4<bool> {
    let lacking = ((vec4(~cells.x) >> NODE_SHIFTS) & wanted.xxxx)
        | ((vec4(~cells.y) >> NODE_SHIFTS) & wanted.yyyy);
    return lacking == vec4(0u);
}

fn flags_for(kinds: Kinds) -> vec4<u32> {
    let own_column = PairMask(0u, 0xfu);
    return flag_if(has_all(kinds.clear, PairMask(0u, 1u)), IS_OPEN)
        | flag_if(has_all(kinds.clear, PairMask(0x10001u, 1u)), TO_LEFT)
        | flag_if(has_all(kinds.clear, PairMask(0u, 0x10001u)), TO_RIGHT)
        | flag_if(has_all(kinds.clear, own_column), TO_BOTTOM)
        | flag_if(has_all(~kinds.clear | kinds.choking, own_column), IS_CHOKED)
        | flag_if(has_any_of(kinds.triggering), HAS_TRIGGER)
        | (kinds.bracing << vec4(BRACING_SHIFT));
}

// The pressures, with those of the nodes at which air leaves the world.
fn vented(stack: vec2<i32>, flags: vec4<u32>, inflow: vec4<i32>, others: vec4<i32>) -> vec4<i32> {
    let is_last = u32(stack.x) + 1u == node_count().x;
    let to_side = select(0u, TO_LEFT, stack.x == 0) | select(0u, TO_RIGHT, is_last);
    let is_at_top = flagged(flags, IS_OPEN) & vec4(stack.y == 0, vec3(false));
    let is_at_side = flagged(flags, to_side * tick.has_open_edges);
    return select(select(others, -inflow - inflow / 4, is_at_side), vec4(0), is_at_top);
}

fn write_hops(place: StackPlace, hops: StackHops, empty: PairMask, fixed: PairMask) {
    let sideways = columns_of(hops.left | empty) | (columns_of(hops.right | empty) << vec4(16u));
    let vertical = columns_of(hops.up | fixed) | (columns_of(hops.down | fixed) << vec4(16u));
#for n in range(4)
    if place.x + {{ n }}u < tick.width {
        let half = 2u * word_index(place.x + {{ n }}u, place.band) + place.row / 16u;
        moves[half] = to_half_hops(sideways[{{ n }}], vertical[{{ n }}]);
    }
#endfor
}

// The loops test at the bottom, as gpu/traits.wgsl explains.
fn forcing_by(cells: Pair, involved: PairMask, empty: PairMask, weather: Weather) -> Forcing {
    var forcing: Forcing;
    var rest = involved;
    loop {
        let slot = first_slot_in(cells, rest);
        let own = cells_of(cells, slot) & rest;
        add_forcing(&forcing, aero_record(slot), own, empty, weather);
        rest ^= own;
        if is_none(rest) {
            break;
        }
    }
    return forcing;
}

fn write_terrain(stack: vec2<i32>, flags: vec4<u32>, forcing: Forcing, weather: Weather) {
    let added = select(forcing.pressure, vec4(0), flagged(flags, IS_CHOKED));
    let raised = capped(weather.pressure + added, TOP_PRESSURE);
    let pressure = vented(stack, flags, weather.inflow, raised);
    let pushes = packed_pushes(forcing.push);
    let is_stirred = (pushes != vec4(0u)) | (pressure != weather.pressure);
    terrain[stack_index(stack)] = to_quad(flags | pushes | flag_if(is_stirred, IS_STIRRED));
#for n in range(4)
    if has_node(stack + vec2(0, {{ n }})) {
        air[node_index(stack + vec2(0, {{ n }}))].pressure = pressure[{{ n }}];
    }
#endfor
}

fn survey_air(tile: u32, invocation: u32) {
    let stack = stack_in(tile, invocation);
    let place = place_of_stack(stack);
    if place.x >= tick.width || place.band >= tick.bands {
        return;
    }
    let cells = stack_cells(place);
    let kinds = kinds_of(cells, place);
    let empty = cells_in_world(place) & ~particles_in(cells);
    let involved = kinds.involved & reached_through(kinds.clear);
    let weather = weather_of(stack);
    let flags = flags_for(kinds) | weather.flags;
    write_terrain(stack, flags, forcing_by(cells, involved, empty, weather), weather);

    // One loop for both would not fit into AMD's registers.
    let coins = coins_of(place);
    var hops: StackHops;
    var rest = involved;
    loop {
        let slot = first_slot_in(cells, rest);
        let own = cells_of(cells, slot) & rest;
        hops = both_hops(hops, hops_of(aero_record(slot), own, empty, weather, coins));
        rest ^= own;
        if is_none(rest) {
            break;
        }
    }
    write_hops(place, hops, empty, kinds.fixed | ~cells_in_world(place));
}
