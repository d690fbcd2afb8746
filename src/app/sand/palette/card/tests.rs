use super::Wording;
use crate::Materials;
use crate::app::sand::titles::spoken;

fn text(wording: &Wording, name: &str) -> String {
    let card = wording.card(wording.materials.id(name).unwrap());
    let topics = card
        .topics
        .iter()
        .map(|(heading, sentences)| format!("{heading}: {}.", sentences.join(". ")));
    topics.collect::<Vec<_>>().join("\n")
}

/// With `--nocapture` this prints them all, for reading.
#[test]
fn every_built_in_card_is_short_and_names_nothing_hidden() {
    let materials = Materials::default();
    let wording = Wording::new(&materials);
    let (hidden, pickable): (Vec<_>, Vec<_>) =
        materials.listed().map(|it| it.1).partition(|it| it.is_hidden);
    for material in pickable {
        let text = text(&wording, &material.name);
        println!("== {}: {}\n{text}", material.name, material.description);
        assert!(text.len() < 1200 && !text.contains(['_', '{']), "{text}");
        assert!(["  ", " .", " ,"].iter().all(|gap| !text.contains(gap)), "{text}");
        let names = hidden.iter().map(|it| spoken(&it.name));
        for name in names.filter(|it| it.contains(' ') && !it.starts_with("burning")) {
            assert!(!text.contains(&name), "{name} in {text}");
        }
    }
}

#[test]
fn a_card_tells_of_changes_of_phase_power_and_origins() {
    let wording = Wording::new(&Materials::default());
    for (name, sentence) in [
        ("water", "Boils into steam above 100 °C. Freezes into ice below 0 °C"),
        ("water", "With lava, makes steam and obsidian"),
        ("heater", "While it glows, it warms what faces it"),
        ("clone", "touches it, as hot as that was"),
        ("ice", "Melts into water above 0 °C, or next to anything hot"),
        ("gunpowder", "Explodes above 300 °C"),
        ("glass", "Breaks into shards in a blast or a long fall"),
        ("gold", "Breaks into pieces in a blast"),
        ("spout", "Emits water"),
        ("drain", "Removes anything loose"),
        ("lamp", "With power, it shines"),
        ("pump", "With power, it pumps any liquid up"),
        ("diode", "while a powered gate input touches it"),
        ("corn", "Turns into popcorn above 180 °C"),
        ("bread", "Is taken over by mold"),
        ("thundercloud", "Emits lightning, hail or water below it"),
        ("sponge", "Once changed: Emits steam"),
        ("fish", "Moves through water"),
        ("hydrogen", "With oxygen, makes steam and water"),
        ("indicator", "Changes colour next to acid"),
        ("basalt", "Lava, when cooled"),
    ] {
        let text = text(&wording, name);
        assert!(text.contains(sentence), "{name}: {text}");
    }
}

#[test]
fn a_users_rule_is_on_the_cards_of_both_parties_and_of_its_product() {
    let source = r##"
        [material.barm]
        color = "#fff"
        reactions = [
            { with = "wort", side = "below", becomes = "empty", other_becomes = "ale", min_temperature = 15 },
            { with = "liquids", except = ["wort", "ale"], becomes = "dormant_barm" },
            { with = "gases", except = "steam", other_becomes = "empty" },
        ]
        [material.dormant_barm]
        color = "#fff"
        hidden = true
        decay = { into = "ale" }
        [material.wort]
        color = "#fff"
        decay = { into = "ale", chance = 0.1, at_rest = true, neighbors = { material = "liquids", min = 3 } }
        [material.ale]
        color = "#fff"
        absorbs = { material = "wort", side = "left" }
    "##;
    let wording = Wording::new(&Materials::from_toml(source, "brewing.toml").unwrap());
    for (name, sentence) in [
        ("barm", "With wort below it, makes ale, at 15 °C or more"),
        ("barm", "Removes any gas (not steam)"),
        ("barm", "Turns into ale next to any liquid"),
        ("wort", "Turns into ale in time, at rest and with 3 or more cells of any liquid around"),
        ("ale", "Removes wort left of it"),
        ("wort", "Vanishes with ale right of it"),
        ("wort", "With barm above it, makes ale, at 15 °C or more"),
        ("ale", "Comes from: Wort, in time. Barm, with wort or any liquid."),
    ] {
        let text = text(&wording, name);
        assert!(text.contains(sentence) && !text.contains("dormant"), "{name}: {text}");
    }
}
