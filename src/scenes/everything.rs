//! Every material that the palette offers, in jars with what it acts on.

use super::Easel;
use crate::materials::Id;
use crate::world::Rect;

/// Layouts, as [`Easel::lay_out`] takes them.
const JARS: &[&str] = &[
    "sand . fine_sand / . / . / gravel broken_brick shards",
    "salt . / snow / ice / frozen_brine",
    "lava . / . / water / basalt obsidian",
    "spout . . / . / . . drain",
    "sand . / clone . / . / geyser .",
    ". / oil / water / bubble whimsical_bubble",
    ". / . / wood splinters / wood ember",
    "smoke / . / fire / petrol",
    ". / gas / burning_oil / oil",
    "cooler / . / steam alcohol_vapor / alcohol / heater",
    "nitrogen / liquid_nitrogen / water / insulator",
    ". / boiling_brine / salt_water / . crystal .",
    "molten_wax / wax / . / paper",
    "acid / . / limestone glass rock / stone brick concrete",
    "water / dirt / mud / packed_earth",
    ". / clay / burning_coal / coal",
    "water / cement / wet_cement / gravel",
    "burning_thermite / thermite / metal iron steel / tungsten",
    "molten_metal molten_iron / molten_copper molten_gold / . / copper lead",
    "molten_lead / scrap / mercury / gold",
    ". sodium . / . / water / water",
    "aluminium / rust / . / diamond",
    ". / . / magnesium spark sulfur / ash",
    ". / . / tar ember tar / tar",
    "spark fuse fuse fuse / . . . gunpowder / . / stone",
    ". / . / . . tnt . . / . . blast . . / brick",
    ". / . / . . nitroglycerin . . / . . detonation . . / concrete",
    "starburst . . / . glitter rocket / . / fireworks lit_fireworks fireworks",
    "hydrogen / hydrogen / oxygen fire oxygen / oxygen",
    "carbon_dioxide / dry_ice . / . / ember",
    "lightning . / helium / . / fine_sand",
    "chlorine / . / plant flower / grass",
    "lye . / . / oil / indicator",
    "soap . / foam / water / sponge",
    ". / vinegar / . / baking_soda",
    "cloud / . / . / seed sprout / dirt",
    "thundercloud / hail . / fog / glass",
    ". / sugar honey / yeast / syrup",
    "caramel / toffee / . / corn popcorn / heater",
    "flour . / water . / dough / bread mold",
    "vinegar . / . / milk / cheese",
    "vine . leaves / . / . acorn . / grass",
    ". algae . / water / water fish water / bone",
    "bee . / . / ant flower / dirt / dirt",
    "agar / agar living_cell agar / agar",
    "battery wire switch wire / button . . lamp / wire crossing wire red_lamp",
    "clock gate_input inverter green_lamp / gate_input . . . / diode blue_lamp . .",
    "electric_spout battery / . touch_sensor / liquid_sensor electric_drain",
    "heat_sensor . thermostat / electric_heater clock electric_cooler / . / detonator . .",
    "water / water / . / valve battery pump / . / . / left_pump water right_pump / . / .",
    ". . . . / . . . left_fan / right_fan . . . / . dust fan .",
    "electric_left_fan . electric_right_fan / wire electric_fan wire / . clock . / . mesh .",
    "pressure_sensor . / . . / compressor .",
    "smoke dust / . . / vacuum .",
];

/// What no layout has, such as a user's materials, gets a jar to itself.
pub fn everything(easel: &mut Easel) {
    easel.use_todays_materials();
    let laid_out = JARS.iter().flat_map(|jar| jar.split(['/', ' '])).filter(|name| name.len() > 1);
    let laid_out: Vec<Id> = laid_out.chain(["wall"]).map(|name| easel.id(name)).collect();
    let materials = easel.world.materials.clone();
    let others = materials.pickable().filter(|(id, _)| !laid_out.contains(id));
    let others: Vec<Id> = others.map(|(id, _)| id).collect();

    let (count, (width, height)) = (JARS.len() + others.len(), (easel.width(), easel.height()));
    let columns = ((count as f64 * f64::from(width) / f64::from(height)).sqrt().round() as i32)
        .clamp(1, count as i32);
    let (rows, wall) = ((count as i32 + columns - 1) / columns, easel.length(0.012));
    easel.block("wall", (0.0, 0.0), (1.0, 1.0));
    for n in 0..count {
        // The jars of a short last row are wider.
        let (column, row) = (n as i32 % columns, n as i32 / columns);
        let across = columns.min(count as i32 - row * columns);
        let jar = Rect {
            left: column * width / across + wall,
            right: (column + 1) * width / across,
            top: row * height / rows + wall,
            bottom: (row + 1) * height / rows,
        };
        easel.fill("empty", jar);
        match JARS.get(n) {
            // The top fifth is left for what rises or is thrown.
            Some(layout) => {
                easel.lay_out(layout, Rect { top: (4 * jar.top + jar.bottom) / 5, ..jar })
            }
            None => {
                let upper = Rect { bottom: (jar.top + jar.bottom + 1) / 2, ..jar };
                easel.paint(upper, |_, _| Some(others[n - JARS.len()]));
            }
        }
    }
}
