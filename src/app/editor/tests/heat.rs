//! Temperatures under the tools.

use pollster::FutureExt;

use super::*;

fn row(fixture: &mut Fixture) -> Vec<Option<f64>> {
    let world = fixture.world();
    (0..world.width()).map(|x| world.temperature_at(x, 0)).collect()
}

#[test]
fn warming_goes_on_while_it_is_held_and_one_undo_takes_it_back() {
    let mut fixture = Fixture::new(&picture("rrsr."));
    fixture.toolbox.choose(WARM);
    fixture.toolbox.hand.only = Some("rock".into());
    fixture.gesture(|toolbox, now| {
        toolbox.press((0, 0), false, now);
        toolbox.update(now, 0.1);
        toolbox.move_to((4, 0), now);
        toolbox.update(now, 0.2);
        toolbox.release(now);
    });
    let warmed = [Some(195.0), Some(120.0), Some(20.0), Some(120.0), None];
    assert_eq!(row(&mut fixture), warmed);
    fixture.drag(COOL, &[(1, 0)]).drag_with(true, COOL, &[(3, 0)]);
    assert_eq!(row(&mut fixture)[1..4], [Some(95.0), Some(20.0), Some(145.0)]);

    fixture.step_history(&[Undo; 3]);
    assert_eq!(fixture.world().hash(), picture("rrsr.").hash());
    fixture.step_history(&[Redo]);
    assert_eq!(row(&mut fixture), warmed);
    let inquiry = Inquiry { cell: Some((0, 0)), ..Inquiry::default() };
    let readout = Readout::ask(&fixture.editor.work.world, inquiry);
    assert_eq!(gpu().ask(|_| readout).block_on().unwrap().celsius, Some(195.0));
}

#[test]
fn copies_flips_stamps_and_resizing_keep_temperatures() {
    let mut fixture = Fixture::new(&picture("#: @ = iron at 812.5/#: % = iron at -273/@%v..r"));
    let (hot, cold, lava, room) = (Some(812.5), Some(-273.0), Some(1200.0), Some(20.0));
    let area = Rect::sized((0, 0), (3, 1));
    fixture
        .editor
        .clipboard
        .copy(&fixture.editor.work.world, area)
        .block_on()
        .and_then(|()| {
            fixture
                .editor
                .clipboard
                .paste(&mut fixture.editor.work, (4, 0), &Reach::Empty)
                .block_on()
        })
        .unwrap();
    assert_eq!(row(&mut fixture), [hot, cold, lava, hot, cold, room]);
    flip(&mut fixture.editor.work, area, Turn::Mirror).block_on().unwrap();
    replacing::resize(&mut fixture.editor.work, Size { width: 8, height: 1 }).block_on().unwrap();
    assert_eq!(row(&mut fixture), [None, lava, cold, hot, hot, cold, room, None]);

    fixture.editor.keep_stamp(Rect::sized((1, 0), (3, 1)), "").block_on().unwrap();
    let (stamp, mut other) = (
        fixture.editor.storage.stamps().list().block_on().unwrap().remove(0),
        Fixture::blank(3, 1),
    );
    other
        .editor
        .take_stamp(&stamp.path)
        .block_on()
        .and_then(|()| {
            other.editor.clipboard.paste(&mut other.editor.work, (1, 0), &Reach::Empty).block_on()
        })
        .unwrap();
    assert_eq!(row(&mut other), [lava, cold, hot]);
}
