//! The wind tool, and the air under the cursor.

use pollster::FutureExt;

use super::*;

#[test]
fn the_wind_tool_blows_along_the_drag_and_undo_takes_that_back() {
    let mut fixture = Fixture::blank(80, 60);
    fixture.drag(WIND, &[(60, 30), (20, 30)]);
    let inquiry = Inquiry { cell: Some((40, 30)), air: true, ..Inquiry::default() };
    let readout = Readout::ask(&fixture.editor.work.world, inquiry);
    assert_eq!(gpu().ask(|_| readout).block_on().unwrap().air.unwrap().wind, [-3.0, 0.0]);
    assert_eq!(fixture.step_history(&[Undo]).world().air_summary().max_speed, 0.0);
}
