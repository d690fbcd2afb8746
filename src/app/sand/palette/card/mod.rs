//! What the table says of one material, in words.

mod meetings;
#[cfg(test)]
mod tests;
mod wording;

use meetings::{Effect, Meeting};
pub use wording::Wording;
use wording::{Set, list};

use crate::app::sand::titles::title;
use crate::dice::CERTAIN;
use crate::materials::forms::Form;
use crate::materials::{EMPTY, HEADINGS, Id, Kind, Material, PhaseChange, Reaction, Role, Supply};
use crate::temperature::Temperature;

/// The partners of any further reactions are only named.
const MOST_REACTIONS: usize = 10;
const MOST_MIXTURES: usize = 3;

pub struct Card {
    pub title: String,
    pub description: String,
    /// What it sinks and floats by.
    pub density: f64,
    /// Headings, each with at least one sentence. These have no full stop.
    pub topics: Vec<(&'static str, Vec<String>)>,
}

impl Wording {
    pub fn card(&self, id: Id) -> Card {
        let material = self.get(id);
        let forms = |form| {
            let all = self.materials.listed().map(|(it, _)| it);
            all.filter(|&it| self.owner(it) == Some(id) && self.is(it, form)).collect::<Vec<_>>()
        };
        let (burning, mut stages, forms) =
            (forms(Form::Burning), forms(Form::Stage), forms(Form::Usual));
        // Those that something changes back. The others are told of by what comes of them.
        stages.retain(|&it| self.get(it).reactions.iter().any(|rule| rule.becomes == Some(id)));
        let when_alight = burning.first().and_then(|&it| temperature(self.get(it)));
        let when_alight = when_alight.into_iter().chain(self.own_rules(&burning)).collect();
        let mut meetings = self.meetings(&forms, Some(id));
        let heat = self.heat(id, &mut meetings);
        let topics = [
            ("Heat", heat),
            ("By itself", self.decay(&forms)),
            ("Reacts", self.reactions(id, meetings)),
            ("Once alight", when_alight),
            ("Once changed", self.own_rules(&stages)),
            ("Force", self.force(id)),
            ("Power", self.power(id)),
            ("Comes from", self.origins(id)),
        ];
        Card {
            title: title(material),
            description: material.description.clone(),
            density: f64::from(material.density) / 1000.0,
            topics: topics.into_iter().filter(|(_, sentences)| !sentences.is_empty()).collect(),
        }
    }

    /// Takes the meetings that only do by touch what heat does.
    fn heat(&self, id: Id, meetings: &mut Vec<Meeting>) -> Vec<String> {
        let material = self.get(id);
        let thermal = &material.thermal;
        let mut sentences = Vec::from_iter(temperature(material));
        for (change, side) in [(thermal.above, "above"), (thermal.below, "below")] {
            let Some(PhaseChange { into, threshold, .. }) = change else { continue };
            let Some(into) = self.change(id, Some(into)) else { continue };
            let verb = phase_verb(material, self.get(into), side == "above", threshold);
            let is_same = |it: &mut Meeting| {
                it.effect == Effect::Change(Some(into), None)
                    && it.sides == Reaction::ANY_SIDE
                    && it.when.is_empty()
            };
            let touch = meetings
                .extract_if(.., is_same)
                .map(|it| format!(", or next to {}", self.set(&it.partners, id)));
            let touch: String = touch.collect();
            sentences
                .push(format!("{} {side} {threshold:?}{touch}", self.becoming(id, into, verb)));
        }
        sentences
            .extend(material.radiates.then(|| "While it glows, it warms what faces it".into()));
        sentences
    }

    /// What some forms of one material do.
    fn own_rules(&self, forms: &[Id]) -> Vec<String> {
        let meetings = self.meetings(forms, None);
        let sentences = meetings.iter().take(MOST_REACTIONS).map(|it| self.sentence(forms[0], it));
        sentences.chain(self.decay(forms)).collect()
    }

    fn decay(&self, forms: &[Id]) -> Vec<String> {
        let mut by_condition = std::collections::BTreeMap::<String, Set>::new();
        for (&form, decay) in
            forms.iter().flat_map(|it| std::iter::repeat(it).zip(&self.get(*it).decay))
        {
            let Some(into) = self.change(form, Some(decay.into)) else { continue };
            let is_prompt = decay.chance == CERTAIN && decay.condition.is_some();
            let when = self.condition(decay.condition.as_ref(), form);
            let when =
                if is_prompt { when.replacen(',', "", 1) } else { format!(" in time{when}") };
            by_condition.entry(when).or_default().insert(into);
        }
        let sentence = |(when, products): (String, Set)| match self
            .products(products.iter().copied(), "or")
        {
            none if none.is_empty() => format!("Vanishes{when}"),
            names if products.contains(&EMPTY) => format!("Vanishes or turns into {names}{when}"),
            names => format!("Turns into {names}{when}"),
        };
        by_condition.into_iter().map(sentence).collect()
    }

    fn reactions(&self, id: Id, mut meetings: Vec<Meeting>) -> Vec<String> {
        let kept =
            if meetings.len() > MOST_REACTIONS + 1 { MOST_REACTIONS } else { meetings.len() };
        let others: Set = meetings.drain(kept..).flat_map(|it| it.partners).collect();
        let also =
            (!others.is_empty()).then(|| format!("Also reacts with {}", self.set(&others, id)));
        let is_loaded = |it: &Material| it.cloned.is_some() && it.name == self.get(id).name;
        let clones = self.materials.all().iter().find(|it| is_loaded(it)).map(|loaded| {
            let copies_heat = loaded.reactions.iter().any(|it| it.handover.is_some());
            let heat = if copies_heat { ", as hot as that was" } else { "" };
            format!("Copies the first loose thing that touches it{heat}")
        });
        let sentences = meetings.iter().map(|it| self.sentence(id, it));
        clones
            .into_iter()
            .chain(self.passage(id))
            .chain(self.air(id))
            .chain(sentences)
            .chain(also)
            .collect()
    }

    fn air(&self, id: Id) -> Option<String> {
        let aero = &self.get(id).aero;
        let way = aero.blows.signum();
        let fan = HEADINGS.iter().find(|(_, step)| [step.x, step.y] == way.to_array());
        let source = aero.source.map(|it| if it.rate > 0 { "Raises" } else { "Lowers" });
        fan.map(|(way, _)| format!("Blows air {way}"))
            .or(source.map(|verb| format!("{verb} the pressure of the air")))
    }

    fn passage(&self, id: Id) -> Option<String> {
        let passage = self.get(id).passage.as_ref()?;
        let admitted = self.set(&passage.admits.iter().copied().collect(), id);
        Some(match HEADINGS.iter().find(|(_, step)| Some(*step) == passage.toward) {
            Some((heading, _)) => format!("Pumps {admitted} {heading}"),
            None => format!("Lets {admitted} through"),
        })
    }

    fn force(&self, id: Id) -> Vec<String> {
        let material = self.get(id);
        let solidity = &material.solidity;
        let fall = if solidity.shatters_after.is_some() { " or a long fall" } else { "" };
        let pieces = |it| if self.are_alike(it, id) { "pieces".into() } else { self.name(it) };
        let breaks =
            solidity.debris.map(|it| format!("Breaks into {} in a blast{fall}", pieces(it)));
        let blasts = material.blast.map(|it| {
            let verb = if it.power > 0 { "Breaks and throws" } else { "Throws" };
            format!("{verb} what is within {} cells", it.radius)
        });
        breaks.into_iter().chain(blasts).collect()
    }

    fn power(&self, id: Id) -> Vec<String> {
        let electric = &self.get(id).electric;
        let switched = [
            (electric.powered, "With power"),
            (electric.unpowered, "Without power"),
            (electric.pressed, "When clicked"),
            (electric.released, "When let go"),
        ];
        let switched = switched.into_iter().flat_map(|(form, cause)| {
            let deeds = form.map(|form| self.deeds(id, form)).unwrap_or_default();
            deeds
                .into_iter()
                .map(move |deed| format!("{cause}, it {}", recased(&deed, str::to_lowercase)))
        });
        self.role(id).into_iter().chain(switched).collect()
    }

    fn role(&self, id: Id) -> Option<String> {
        match &self.get(id).electric.role {
            Role::Conductor => Some("Conducts".into()),
            Role::Crossing => {
                Some("Conducts along its row and its column, and keeps them apart".into())
            }
            Role::Source(supply) => Some(self.supply(id, supply)),
            Role::Consumer | Role::None => None,
        }
    }

    fn supply(&self, id: Id, supply: &Supply) -> String {
        let touching = self.set(&supply.touching.iter().copied().collect(), id);
        let causes = [
            (supply.period > 0)
                .then(|| format!("in the first half of every {} ticks", supply.period)),
            (!touching.is_empty()).then(|| format!("while {touching} touches it")),
            supply.feels_warmth.then(|| "while something warmer touches it".into()),
        ];
        let causes = list(causes.into_iter().flatten().collect(), "or");
        let gives = if supply.only_conductors { "Powers conductors" } else { "Gives power" };
        match (causes.is_empty(), supply.is_inverted) {
            (true, _) => format!("{gives} all the time"),
            (false, true) => format!("{gives} except {causes}"),
            (false, false) => format!("{gives} {causes}"),
        }
    }

    /// What comes of switching `id` to `form`.
    fn deeds(&self, id: Id, form: Id) -> Vec<String> {
        let material = self.get(form);
        if !self.are_alike(id, form) {
            return vec![self.becoming(id, form, "Turns")];
        }
        let deeds = self
            .role(form)
            .into_iter()
            .chain(temperature(material))
            .chain(self.air(form))
            .chain(self.passage(form));
        let mut deeds: Vec<_> = deeds.chain(self.own_rules(&[form])).collect();
        let anyway: Vec<_> = self.role(id).into_iter().chain(self.own_rules(&[id])).collect();
        deeds.retain(|it| !anyway.contains(it));
        let is_sensed = |it: &Material| {
            let supply = it.electric.supply();
            supply.is_some_and(|it| it.touching.contains(&form) && !it.touching.contains(&id))
        };
        let sensors = self.names(self.nameable().filter(|(_, it)| is_sensed(it)).map(|(it, _)| it));
        deeds.extend((!sensors.is_empty()).then(|| format!("Signals to {}", list(sensors, "or"))));
        if deeds.is_empty() {
            deeds.push(if material.look.glow > 0 { "Shines" } else { "Changes its look" }.into());
        }
        deeds
    }

    fn origins(&self, id: Id) -> Vec<String> {
        let [mut heated, mut cooled, mut broken, mut aged, mut powered, mut emitters] =
            <[Set; 6]>::default();
        let is_made = |product| {
            product == id || self.is(product, Form::Stage) && self.results(product).contains(&id)
        };
        let mut pairs: Vec<(Set, Set)> = Vec::new();
        for (maker, it) in self.nameable().filter(|&(maker, _)| !self.are_alike(maker, id)) {
            let maker =
                self.owner(maker).filter(|_| !self.is(maker, Form::Burning)).unwrap_or(maker);
            let ways = [
                (&mut heated, it.thermal.above.is_some_and(|it| is_made(it.into))),
                (&mut cooled, it.thermal.below.is_some_and(|it| is_made(it.into))),
                (&mut broken, it.solidity.debris == Some(id)),
                (&mut aged, it.decay.iter().any(|it| is_made(it.into))),
                (&mut powered, it.electric.powered == Some(id)),
            ];
            ways.into_iter().filter(|way| way.1).for_each(|(makers, _)| _ = makers.insert(maker));
            // A rule that only moves it about makes none.
            let makes = |rule: &&Reaction| rule.products().any(is_made) && !rule.involves(id);
            for rule in it.reactions.iter().filter(makes) {
                let partners: Set =
                    rule.with.iter().copied().filter(|&it| self.is_nameable(it)).collect();
                let is_by_heat =
                    heated.contains(&maker) && partners.iter().all(|&it| self.get(it).is_in("hot"));
                match pairs
                    .iter_mut()
                    .find(|(makers, with)| *with == partners || makers.iter().eq(&[maker]))
                {
                    _ if rule.involves(EMPTY) => _ = emitters.insert(maker),
                    _ if is_by_heat || partners.is_empty() => {}
                    Some((makers, with)) => {
                        makers.insert(maker);
                        with.extend(partners);
                    }
                    None => pairs.push(([maker].into(), partners)),
                }
            }
        }
        emitters.retain(|it| !aged.contains(it));
        let ways = [
            (heated, ", when heated"),
            (cooled, ", when cooled"),
            (broken, ", when broken"),
            (powered, ", with power"),
            (aged, ", in time"),
            (emitters, ""),
        ];
        let ways = ways.iter().filter(|(makers, _)| !makers.is_empty());
        let ways = ways.map(|(makers, how)| self.set(makers, id) + how);
        let pairs = pairs
            .iter()
            .map(|(makers, with)| format!("{}, with {}", self.set(makers, id), self.set(with, id)));
        ways.chain(pairs.take(MOST_MIXTURES)).map(|it| recased(&it, str::to_uppercase)).collect()
    }
}

/// With its first letter in another case.
fn recased(text: &str, case: fn(&str) -> String) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    case(first) + rest
}

fn temperature(material: &Material) -> Option<String> {
    let (thermal, start) = (&material.thermal, material.thermal.fresh());
    let verb = if thermal.keeps_temperature { "Stays" } else { "Starts" };
    (thermal.keeps_temperature || start != Temperature::ROOM)
        .then(|| format!("{verb} at {start:?}"))
}

fn phase_verb(
    was: &Material,
    product: &Material,
    is_rising: bool,
    threshold: Temperature,
) -> &'static str {
    match (was.kind, product.kind, is_rising) {
        (Kind::Solid | Kind::Powder, Kind::Liquid, true) => "Melts",
        (Kind::Liquid, Kind::Gas, true) => "Boils",
        (Kind::Gas, Kind::Liquid, false) => "Condenses",
        (Kind::Liquid, Kind::Solid | Kind::Powder, false) if threshold < Temperature::ROOM => {
            "Freezes"
        }
        (Kind::Liquid, Kind::Solid | Kind::Powder, false) => "Sets",
        _ => "Turns",
    }
}
