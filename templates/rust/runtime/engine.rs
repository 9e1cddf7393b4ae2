//! The machine for patterns that no automaton can match. It counts its steps as those of the other languages do.

use super::checker::Checker;

/// An instruction is one of these, and three operands.
const MATCH: i32 = 0;
const TAKE: i32 = 1;
const FORK: i32 = 2;
const JUMP: i32 = 3;
const START: i32 = 4;
const END: i32 = 5;
const MARK: i32 = 6;
const STORE: i32 = 7;
const COUNT: i32 = 8;
const BELOW: i32 = 9;
const MOVED: i32 = 10;
const AGAIN: i32 = 11;
const LOOK: i32 = 12;

const UNSET: i32 = -1;

pub struct Engine {
    pub registers: usize,
    /// Each is inclusive ranges of code points, in order.
    pub sets: &'static [&'static [(u32, u32)]],
    pub code: &'static [[i32; 4]],
}

impl Engine {
    /// The answer means nothing once the checker has overspent.
    pub fn matches(&self, cx: &Checker, text: &str) -> bool {
        Machine { engine: self, cx, text, registers: &mut vec![UNSET; self.registers], trail: Vec::new() }.run(0, 0)
    }
}

/// A position is an offset in bytes.
struct Machine<'a> {
    engine: &'a Engine,
    cx: &'a Checker<'a>,
    text: &'a str,
    registers: &'a mut [i32],
    /// A fork's other way and its position, or the complement of a register's number and its earlier value.
    trail: Vec<(i32, i32)>,
}

impl Machine<'_> {
    fn run(&mut self, mut next: i32, mut position: i32) -> bool {
        let floor = self.trail.len();
        while !self.cx.overspends(1) {
            let [operation, a, b, c] = self.engine.code[next as usize];
            next += 1;
            let mut holds = true;
            match operation {
                MATCH => {
                    self.trail.truncate(floor);
                    return true;
                }
                TAKE => holds = self.take(self.engine.sets[a as usize], &mut position, b),
                FORK => {
                    self.trail.push((b, position));
                    next = a;
                }
                JUMP => next = a,
                START => holds = position == 0,
                END => holds = position as usize == self.text.len(),
                MARK => self.set(a, position),
                STORE => self.set(a, b),
                COUNT => self.set(a, self.registers[a as usize] + 1),
                BELOW if self.registers[a as usize] < b => next = c,
                MOVED => holds = self.registers[a as usize] != position,
                AGAIN => holds = self.repeat_capture(a as usize, &mut position, b),
                LOOK => (holds, next) = (self.run(next, position) != (a == 1), b),
                _ => {}
            }
            if !holds {
                let Some(fork) = self.latest_fork(floor) else { return false };
                (next, position) = fork;
            }
        }
        false
    }

    fn set(&mut self, register: i32, value: i32) {
        self.trail.push((!register, self.registers[register as usize]));
        self.registers[register as usize] = value;
    }

    /// Puts the registers back as they were there.
    fn latest_fork(&mut self, floor: usize) -> Option<(i32, i32)> {
        while self.trail.len() > floor {
            let (first, second) = self.trail.pop()?;
            if first >= 0 {
                return Some((first, second));
            }
            self.registers[!first as usize] = second;
        }
        None
    }

    /// Moves over one code point, forwards or backwards.
    fn step(&self, position: &mut i32, direction: i32) -> Option<u32> {
        let at = *position as usize;
        let character =
            if direction > 0 { self.text[at..].chars().next() } else { self.text[..at].chars().next_back() }?;
        *position += direction * character.len_utf8() as i32;
        Some(character.into())
    }

    fn take(&self, set: &[(u32, u32)], position: &mut i32, direction: i32) -> bool {
        let Some(point) = self.step(position, direction) else { return false };
        let range = set.partition_point(|&(_, last)| last < point);
        range < set.len() && set[range].0 <= point
    }

    /// Moves over another copy of the text between the positions in a register and the next.
    fn repeat_capture(&self, register: usize, position: &mut i32, direction: i32) -> bool {
        let (from, to) = (self.registers[register], self.registers[register + 1]);
        if from == UNSET || to == UNSET {
            return true;
        }
        let (mut source, end) = if direction > 0 { (from, to) } else { (to, from) };
        while (end - source) * direction > 0 {
            if self.step(&mut source, direction) != self.step(position, direction) || self.cx.overspends(1) {
                return false;
            }
        }
        true
    }
}
