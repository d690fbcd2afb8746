//! The section of balls, with each ball taken back to where it was thrown.
//!
//! In flight, a ball's position is noise. But most have flown freely from the middle of a cell, at one
//! of a few speeds, and that is short to tell. Any other ball comes back exactly too.

/// In a save: x, y, vx, vy and then the rest.
const BALL_BYTES: usize = 31;
/// The ball's age, y, x, vy, vx and the rest. Numbers are big-endian, since high bytes tell about
/// low ones.
pub const LAUNCH_BYTES: usize = 1 + BALL_BYTES;
/// Of a position.
const FRACTION: i64 = (1 << 24) - 1;
const HALF: i64 = 1 << 23;

#[derive(Clone, Copy)]
struct Motion {
    x: i64,
    y: i64,
    vx: i32,
    vy: i32,
}

impl Motion {
    /// In each tick, it moves and then gravity acts. Negative `ticks` go back.
    fn after(self, ticks: i64, gravity: i32) -> Self {
        let fall = i64::from(gravity) * (ticks * (ticks - 1) / 2);
        Self {
            x: self.x.wrapping_add(ticks * i64::from(self.vx)),
            y: self.y.wrapping_add(ticks * i64::from(self.vy) + fall),
            vx: self.vx,
            vy: self.vy.wrapping_add(gravity.wrapping_mul(ticks as i32)),
        }
    }

    /// 0 if it has not flown freely.
    fn age(self, gravity: i32) -> u8 {
        let is_start = |&age: &u8| {
            let start = self.after(-i64::from(age), gravity);
            let has_wrapped = start.after(age.into(), gravity).y != self.y;
            start.x & FRACTION == HALF && start.y & FRACTION == HALF && !has_wrapped
        };
        (0..=u8::MAX).find(is_start).unwrap_or(0)
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

/// The gravity takes the place of the count of balls.
pub fn from_balls(section: &[u8], gravity: i32) -> Option<Vec<u8>> {
    let mut launches = Vec::from(gravity.to_le_bytes());
    for mut ball in section.get(4..)?.chunks_exact(BALL_BYTES) {
        let [x, y] = [take(&mut ball)?, take(&mut ball)?].map(i64::from_le_bytes);
        let [vx, vy] = [take(&mut ball)?, take(&mut ball)?].map(i32::from_le_bytes);
        let now = Motion { x, y, vx, vy };
        let age = now.age(gravity);
        let Motion { x, y, vx, vy } = now.after(-i64::from(age), gravity);
        launches.push(age);
        launches.extend([y, x].map(i64::to_be_bytes).as_flattened());
        launches.extend([vy, vx].map(i32::to_be_bytes).as_flattened());
        launches.extend(ball);
    }
    Some(launches)
}

pub fn to_balls(mut launches: &[u8]) -> Option<Vec<u8>> {
    let gravity = i32::from_le_bytes(take(&mut launches)?);
    let mut section = Vec::from(((launches.len() / LAUNCH_BYTES) as u32).to_le_bytes());
    for mut launch in launches.chunks_exact(LAUNCH_BYTES) {
        let [age] = take(&mut launch)?;
        let [y, x] = [take(&mut launch)?, take(&mut launch)?].map(i64::from_be_bytes);
        let [vy, vx] = [take(&mut launch)?, take(&mut launch)?].map(i32::from_be_bytes);
        let Motion { x, y, vx, vy } = Motion { x, y, vx, vy }.after(age.into(), gravity);
        section.extend([x, y].map(i64::to_le_bytes).as_flattened());
        section.extend([vx, vy].map(i32::to_le_bytes).as_flattened());
        section.extend(launch);
    }
    Some(section)
}
