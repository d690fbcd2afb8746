//! The move lists of one sweep, compiled into `plan_moves`.

use super::circuit::{Circuit, NO, Wire};
use crate::dice::purpose;
use crate::gpu::shader::Source;
use crate::gpu::slots::Slots;
use crate::materials::{Material, Movement, Step, Sweep};

/// The members of `Wishes`, with their steps across and along the direction of travel. The
/// position in this list is the direction's bit in a set.
const DIRECTIONS: [(&str, i32, i32); 8] = [
    ("left.ahead", -1, 1),
    ("left.level", -1, 0),
    ("left.behind", -1, -1),
    ("right.ahead", 1, 1),
    ("right.level", 1, 0),
    ("right.behind", 1, -1),
    ("ahead", 0, 1),
    ("behind", 0, -1),
];

impl Source {
    pub fn with_moves(self, slots: &Slots, sweep: Sweep) -> Self {
        let mut planner = Planner::new(slots, sweep);
        let movements: Vec<_> =
            slots.compiled().filter_map(|(_, material)| movement_in(material, sweep)).collect();
        let steps = DIRECTIONS
            .map(|(_, x, ahead)| Step { x, y: if sweep == Sweep::Fall { ahead } else { -ahead } });

        let member = planner.members(|_| true);
        let arrived = planner.circuit.input("arrived");
        let free_to_move = planner.circuit.and_not(member, arrived);
        let acts = planner.byte_is_below(purpose::ACT, |movement| Some(movement.activity));
        let acting = planner.circuit.and(free_to_move, acts);
        let idle = planner.circuit.and_not(free_to_move, acts);
        let slips = planner.among_members(|movement| Some(!movement.corner_rule));
        let mut outputs = vec![("idle".to_owned(), idle), ("slips".to_owned(), slips)];

        let rounds =
            movements.iter().map(|it| it.tries.len() + usize::from(!it.first_try.is_empty())).max();
        let mut directions = vec![0u32; rounds.unwrap_or(1)];
        for (round, used) in directions.iter_mut().enumerate() {
            for (bit, &step) in steps.iter().enumerate() {
                let tries = planner.tries(round, step);
                if tries != NO {
                    *used |= 1 << bit;
                    outputs.push((
                        format!("rounds[{round}].{}", DIRECTIONS[bit].0),
                        planner.circuit.and(tries, acting),
                    ));
                }
            }
        }
        let idles_toward = |step: &Step| {
            movements.iter().any(|it| {
                it.activity < Movement::ALWAYS
                    && it.activity > 0
                    && it.tries.iter().any(|[own, _]| own == step)
            })
        };
        let idle_directions: u32 =
            (0..8).filter(|&bit| idles_toward(&steps[bit])).map(|bit| 1 << bit).sum();

        let header = "plan_moves(cells: Strip, arrived: Lanes, spot: Lanes)";
        self.constant("IDLE_DIRECTIONS", idle_directions)
            .constant("HAS_SLIPS", slips != NO)
            .variable("directions_by_round", directions)
            .variable("plan_moves", planner.circuit.function(header, "Plan", &outputs))
    }
}

fn movement_in(material: &Material, sweep: Sweep) -> Option<&Movement> {
    (material.movement.sweep() == Some(sweep)).then_some(&material.movement)
}

/// `acts` and `nth_try` of the CPU reference, as a circuit.
struct Planner<'a> {
    slots: &'a Slots,
    sweep: Sweep,
    circuit: Circuit,
    slot: Vec<Wire>,
}

impl<'a> Planner<'a> {
    fn new(slots: &'a Slots, sweep: Sweep) -> Self {
        let mut circuit = Circuit::new("NONE");
        let slot = slots.wires(&mut circuit, |plane| format!("cells[{plane}]"));
        Self { slots, sweep, circuit, slot }
    }

    /// The cells that belong to this sweep and pass `test`.
    fn members(&mut self, test: impl Fn(&Movement) -> bool) -> Wire {
        let answers =
            self.slots.answers(|material| movement_in(material, self.sweep).is_some_and(&test));
        self.circuit.lookup(&self.slot, &answers)
    }

    /// An answer that holds only for cells of this sweep for which `test` has one.
    fn among_members(&mut self, test: impl Fn(&Movement) -> Option<bool>) -> Wire {
        let answers =
            self.slots.answers(|material| movement_in(material, self.sweep).and_then(&test));
        self.circuit.lookup(&self.slot, &answers)
    }

    fn coin(&mut self, purpose: u32) -> Wire {
        self.circuit.input(&format!("coins(spot, {purpose}u)"))
    }

    fn byte_is_below(&mut self, purpose: u32, bound: impl Fn(&Movement) -> Option<u32>) -> Wire {
        let byte: Vec<_> = (0..8).map(|bit| self.coin(purpose + bit)).collect();
        let bound: Vec<_> =
            (0..9).map(|bit| self.among_members(|it| Some(bound(it)? >> bit & 1 == 1))).collect();
        self.circuit.less(&byte, &bound)
    }

    /// For weighted materials: the first try falls on one of the steps that `earlier` accepts.
    fn drawn_among(&mut self, earlier: impl Fn((i32, i32)) -> bool) -> Wire {
        self.byte_is_below(purpose::FIRST_TRY, |movement| {
            let bounds = movement.first_try.iter().filter(|(_, step)| earlier((step.y, step.x)));
            (!movement.first_try.is_empty())
                .then(|| bounds.map(|&(bound, _)| bound).max().unwrap_or(0))
        })
    }

    /// The cells that try `step` in `round`, if they act.
    fn tries(&mut self, round: usize, step: Step) -> Wire {
        let listed = |movement: &Movement, face: usize| {
            let position = round.saturating_sub(usize::from(!movement.first_try.is_empty()));
            Some(movement.tries.get(position).is_some_and(|faces| faces[face] == step))
        };
        let [plain, mirrored] =
            [0, 1].map(|face| self.among_members(|movement| listed(movement, face)));
        let mirror = self.coin(purpose::MIRROR);
        let from_list = self.circuit.choose(mirror, mirrored, plain);
        if round > 0 {
            return from_list;
        }
        let weighted = self.among_members(|movement| Some(!movement.first_try.is_empty()));
        let any_drawn = self.drawn_among(|_| true);
        let drawn = if self.members(|it| it.first_try.iter().any(|&(_, own)| own == step)) == NO {
            NO
        } else {
            let up_to = self.drawn_among(|other| other <= (step.y, step.x));
            let before = self.drawn_among(|other| other < (step.y, step.x));
            self.circuit.and_not(up_to, before)
        };
        let by_weight = self.circuit.and(weighted, any_drawn);
        self.circuit.choose(by_weight, drawn, from_list)
    }
}
