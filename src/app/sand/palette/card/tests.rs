use super::Wording;
use crate::Materials;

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
        assert!(text.len() < 1200 && !text.contains(['_', '{']) && !text.contains("  "), "{text}");
        for name in
            hidden.iter().map(|it| super::super::spoken(&it.name)).filter(|it| it.contains(' '))
        {
            assert!(!text.contains(&name), "{name} in {text}");
        }
    }
}

#[test]
fn a_card_tells_of_changes_of_phase_power_and_origins() {
    let wording = Wording::new(&Materials::default());
    for (name, sentence) in [
        ("water", "Boils into steam above 100 °C. Freezes into ice below 0 °C"),
        ("water", "With lava, makes steam and basalt"),
        ("ice", "Melts into water above 0 °C, or next to anything hot"),
        ("gunpowder", "Explodes above 300 °C"),
        ("glass", "Breaks into shards in a blast or a long fall"),
        ("spout", "Emits water"),
        ("drain", "Removes anything loose"),
        ("lamp", "With power, it shines"),
        ("pump", "With power, it pumps any liquid up"),
        ("diode", "while a powered gate input touches it"),
        ("basalt", "Lava, when cooled"),
    ] {
        let text = text(&wording, name);
        assert!(text.contains(sentence), "{name}: {text}");
    }
}

#[test]
fn a_users_rule_is_on_the_cards_of_both_parties_and_of_its_product() {
    let source = r##"
        [material.yeast]
        color = "#fff"
        reactions = [
            { with = "wort", side = "below", becomes = "empty", other_becomes = "ale", min_temperature = 15 },
            { with = "liquids", except = ["wort", "ale"], becomes = "dormant_yeast" },
            { with = "gases", except = "steam", other_becomes = "empty" },
        ]
        [material.dormant_yeast]
        color = "#fff"
        hidden = true
        decay = { into = "ale" }
        [material.wort]
        color = "#fff"
        [material.ale]
        color = "#fff"
    "##;
    let wording = Wording::new(&Materials::from_toml(source, "brewing.toml").unwrap());
    for (name, sentence) in [
        ("yeast", "With wort below it, makes ale from 15 °C"),
        ("yeast", "Removes any gas (not steam)"),
        ("yeast", "Turns into ale in time"),
        ("wort", "With yeast above it, makes ale from 15 °C"),
        ("ale", "Comes from: Yeast, in time. Yeast, with wort."),
    ] {
        let text = text(&wording, name);
        assert!(text.contains(sentence) && !text.contains("dormant"), "{name}: {text}");
    }
}
