//! Text scenes and their legends.

use std::cell::RefCell;

use super::{bytes_of, everything, open};
use crate::files::Opening;
use crate::testing::{Lockstep, picture};
use crate::world::Size;
use crate::{Materials, World};

#[test]
fn text_as_people_type_it_gives_the_same_world() {
    let utf16: Vec<u8> =
        "\u{feff}.s.\n...\nrb.\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [
        &b".s.\r\n...\r\nrb.\r\n"[..],
        "\u{feff}# Title\n\n S \n\nRB\n\n".as_bytes(),
        b".s.\r\rrb.\r",
        b"#: s = sand, r = rock\n#: g = 9.8\n#: floor = rock\n.s.\n...\nrb.",
        b".s.\r\r\n...\r\r\nrb.\r\r\n",
        b"#: a note, where a = b\n#: caf\xe9\n.s.\n...\nrb.",
        b".s.\n#note\n.\nrb",
        &utf16,
    ] {
        assert_eq!(open("scene.TXT", text).unwrap().hash(), picture(".s./.../rb.").hash());
    }
}

#[test]
fn bad_text_is_refused_with_its_place() {
    let message =
        |text: &str| World::from_text(text, &Materials::default()).unwrap_err().to_string();
    assert!(message("# Title\n...\n.s?").contains("line 3: column 3: unknown character '?'"));
    assert!(message("...\r\r.s?").contains("line 3: column 3"));
    assert!(message("#: @ = flowr\n@").contains("line 1: unknown material `flowr`; did you mean"));
    assert!(message("#: f = flowerr\nf").contains("did you mean `flower`?"));
    assert!(message("#: ab = flower\nab").contains("must be one character"));
    assert!(message("#: . = flower\n.").contains("must be one character"));
    assert!(message("#: z = flower\n#: z = sprout\nz").contains("line 2: `z` already stands for"));
    assert!(
        message("\n#: @ = iron at 4000\n@").contains("line 2: a temperature must be from -273.15")
    );
    assert!(message("#: @ = iron at NaN\n@").contains("line 1: a temperature must be"));
    assert!(message("#: @ = iron at 800 F\n@").contains("line 1: `800 F` is no number of °C"));
    assert!(message("#: @ = irn at 800\n@").contains("did you mean `iron`?"));
    assert!(message("# Title\n\n").contains("no grid"));
    assert!(message(&".".repeat(32769)).contains("at most 32768"));
}

#[test]
fn endless_input_is_refused() {
    for byte in [b'\n', b'\r', b's', 0] {
        let endless = std::io::repeat(byte);
        let refusal = Opening::new(&Materials::default()).read_text(endless, "a").unwrap_err();
        assert!(refusal.to_string().contains("at most"), "{refusal}");
    }
}

#[test]
fn a_legend_gives_symbols_and_stays_with_the_world() {
    let world = picture("#:==Fine Sand/=Q/../#: Q = flower/#: _ = wood");
    assert_eq!([0, 1].map(|x| world.material_at(x, 0).unwrap()), ["fine_sand", "flower"]);
    let later = open("a.sand", &bytes_of(&Lockstep::new(&world).check(1), "a.sand")).unwrap();
    assert_eq!(
        later.resized(Size { width: 2, height: 3 }).unwrap().to_text(),
        "#: = = fine_sand\n#: Q = flower\n#: _ = wood\n..\n.Q\n=.\n"
    );
}

#[test]
fn a_legend_gives_temperatures() {
    for meaning in ["iron at 800", "Iron  AT 800.0 °C", "iron\tat\t+800C"] {
        let world = picture(&format!("#: @ = {meaning}/#: % = iron at -40.5/#: & = iron/@%&v."));
        let wanted = [Some(800.0), Some(-40.5), Some(20.0), Some(1200.0), None];
        assert_eq!([0, 1, 2, 3, 4].map(|x| world.temperature_at(x, 0)), wanted);
        assert_eq!(
            world.to_text(),
            "#: @ = iron at 800\n#: % = iron at -40.5\n#: & = iron\n@%&v.\n"
        );
    }
}

#[test]
fn a_material_whose_symbol_is_missing_or_taken_gets_a_legend_line() {
    let mut world = picture("#: s = flower/s..");
    world.place(1, 0, "sand").and(world.place(2, 0, "sprout")).unwrap();
    assert_eq!(world.to_text(), "#: s = flower\n#: @ = sand\n#: % = sprout\ns@%\n");
}

#[test]
fn every_world_comes_back_from_text() {
    let nameless: String =
        (0..200).map(|n| format!("[material.'m = {n}']\ncolor = '#888'\n")).collect();
    let materials = Materials::from_toml(&nameless, "").unwrap();
    let world = everything(&materials);
    let (text, again) = (world.to_text(), World::from_text(&world.to_text(), &materials).unwrap());
    assert!(again.legend.len() > 100 && again.to_text() == text);
    assert!(again.cells.iter().map(|it| it.id()).eq(world.cells.iter().map(|it| it.id())));
}

#[test]
fn a_mismatch_names_the_first_cell_and_shows_both() {
    assert_eq!(picture("#: @ = sand/@r").mismatch(&picture("sr")), None);
    assert_eq!(
        picture("../sw").mismatch(&picture("../s.")).unwrap(),
        "the first differing cell is 1,1 (x,y from 0), which is water, not empty\n# expected\n..\ns.\n# result\n..\nsw"
    );
    assert!(
        picture("s./..")
            .mismatch(&picture("s."))
            .unwrap()
            .starts_with("the result is 2x2, not 2x1\n")
    );
    let mut large = World::new(500, 500).unwrap();
    large.place(300, 200, "sand").unwrap();
    let told = large.mismatch(&World::new(500, 500).unwrap()).unwrap();
    assert!(told.contains("# result, from cell 284,184") && told.len() < 3000);
}

/// The rows that a text gives, between slashes, and the warnings.
fn read(text: &str) -> (String, String) {
    let (materials, warnings) = (Materials::default(), RefCell::new(String::new()));
    let warn = |warning: String| warnings.borrow_mut().push_str(&warning);
    let world = Opening { warn: &warn, ..Opening::new(&materials) }.read_text(text.as_bytes(), "a");
    (world.unwrap().to_text().trim_end().replace('\n', "/"), warnings.take())
}

fn refusal(name: &str, bytes: &[u8]) -> String {
    open(name, bytes).unwrap_err().to_string()
}

#[test]
fn trailing_spaces_are_cells_only_in_a_grid_that_writes_empty_as_a_space() {
    for (text, rows) in [
        ("ww \nww\nrr\n", "ww/ww/rr"),
        ("ww\nrr\n \n", "ww/rr"),
        ("  \n.s.  \n   \nrrr \t\n     \n", ".s./.../rrr"),
        (" s \n   \n   \n", ".s./.../..."),
        ("\n   \n s  \n\n \n\n", "..../.s../..../...."),
        ("s \nr \n", "s./r."),
        ("sss\n          \nrrr", "sss/.../rrr"),
        ("s\nr\n\t\n", "s/r"),
        ("s\n \n \n", "s/./."),
        ("s  \n   \nr\n", "s../.../r.."),
    ] {
        assert_eq!(read(text), (rows.into(), String::new()), "{text:?}");
    }
}

#[test]
fn a_row_that_is_taken_for_a_comment_is_told_of() {
    for (text, line) in [
        (".sss.\n#####\n.....", 2),
        ("# Title\n#.s.#\n.....", 2),
        ("#ssss\n.....", 1),
        (" s   \n# s #\nrrrrr", 2),
        ("s,,s\n#,#,#", 2),
        ("#  sw  #\nrrrrrrrr", 1),
        ("r,r,r\n\"#\",s,r", 2),
    ] {
        let warning = read(text).1;
        assert!(
            warning.contains(&format!("line {line}: it looks like a row")),
            "{text:?}: {warning}"
        );
        assert!(warning.ends_with("write `0` for wall, or `r` for rock"));
    }
    for comment in ["#", "# A grain.", "# Title #", "## Title", "#note", "# tick 10", "#: s = sand"]
    {
        assert_eq!(read(&format!("{comment}\n.s.")).1, "", "{comment}");
    }
    assert!(refusal("a.txt", b"###\n#s#\n###").contains("line 1: it looks like a row"));
    assert!(
        refusal("a.txt", b".s.\n.#.")
            .contains("line 2: column 2: unknown character '#'; `#` is no")
    );
}

#[test]
fn a_legend_leaves_the_other_letter_case_its_own_meaning() {
    assert_eq!(read("#: S = steel\nsS"), ("#: S = steel/sS".into(), String::new()));
    for (text, names) in [
        ("#: S = steel/sS", ["sand", "steel"]),
        ("#: s = steel/sS", ["steel", "sand"]),
        ("#: s = steel/#: S = iron/sS", ["steel", "iron"]),
        ("#: Ä = steel/äÄ", ["steel", "steel"]),
    ] {
        let world = picture(text);
        for world in [&world, &picture(&world.to_text())] {
            assert_eq!([0, 1].map(|x| world.material_at(x, 0).unwrap()), names, "{text}");
        }
    }
    assert!(
        read("#: S = steel\n.s").1.contains("line 2: `s` is sand; the legend makes only `S` steel")
    );
}

#[test]
fn a_grid_from_a_spreadsheet_reads_as_that_grid() {
    for text in [
        "s\t\ts\n\t\t\nr\t\tr\n",
        "s,,s\r\n,,\r\nr,,r\r\n",
        "sep=;\ns;.;s;\n.;.;.;\nr;.;r;\n",
        "\"# A title, quoted\",,\n\"s\",\"\",\"s\"\n\nr, , r\n",
    ] {
        assert_eq!(read(text), ("s.s/.../r.r".into(), String::new()), "{text:?}");
    }
    assert_eq!(read(",,\n,s,\n,,\n").0, ".../.s./...");
    assert_eq!(read(",,\n.,s,\n,,\n").0, ".../.s./...");
    assert_eq!(read("s\t\t\n\t\t\n").0, "s../...");
    assert_eq!(read("#: @ = iron at 800;;\n@;;s\n").0, "#: @ = iron at 800/@.s");
    // As symbols they separate nothing.
    assert_eq!(read("s,;\n#: , = iron\n#: ; = gold").0, "#: , = iron/#: ; = gold/s,;");
    assert!(refusal("a.csv", b"s,s\ns,sand").contains("line 2: cell 2 holds `sand`"));
}

#[test]
fn a_picture_in_a_format_that_we_do_not_read_is_called_that() {
    let tiff = b"II*\0\x08\0\0\0";
    for (name, bytes, format) in [
        ("a.tif", &tiff[..], "TIF"),
        ("a.png", tiff, "TIFF"),
        ("scan", tiff, "TIFF"),
        ("a.HEIC", b"\0\0\0\x18ftypheic", "HEIC"),
        ("a.svg", b"<svg/>", "SVG"),
        ("a.pbm", b"P1\n2 1\n0 1\n", "PBM"),
    ] {
        let told = format!("a picture in a format that Sandsweep does not read ({format})");
        assert!(refusal(name, bytes).contains(&told), "{}", refusal(name, bytes));
    }
    assert_eq!(read("P1\n..").0, "p1/..");
}
