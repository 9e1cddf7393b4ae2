//! Runs the patterns that were compiled when this code was generated. Each takes time linear in the text.

/// A set of code points.
pub struct Set {
    /// By byte; `false` for all that aren't ASCII.
    ascii: [bool; 256],
    /// Inclusive ranges above ASCII, in order.
    others: &'static [(u32, u32)],
}

impl Set {
    /// `ascii` holds the first and the last byte of each range.
    pub const fn new(ascii: &[u8], others: &'static [(u32, u32)]) -> Self {
        let mut set = Self { ascii: [false; 256], others };
        let mut range = 0;
        while range < ascii.len() {
            let mut byte = ascii[range];
            while byte <= ascii[range + 1] {
                set.ascii[byte as usize] = true;
                byte += 1;
            }
            range += 2;
        }
        set
    }

    #[inline]
    fn contains(&self, character: char) -> bool {
        let point = u32::from(character);
        if point < 128 {
            return self.ascii[point as usize];
        }
        let index = self.others.partition_point(|&(_, last)| last < point);
        self.others.get(index).is_some_and(|&(first, _)| first <= point)
    }
}

/// What is left of a text that is matched run by run.
pub struct Rest<'a>(pub &'a str);

impl Rest<'_> {
    /// Takes as many code points of the set as there are, up to `max`. Gives whether that was at least `min`;
    /// if not, the match has failed.
    #[inline(always)]
    pub fn take(&mut self, set: &Set, min: u32, max: u32) -> bool {
        let (min, max) = (min as usize, max as usize);
        if min == max && set.others.is_empty() {
            // A run of one length, as in a UUID or a digest, takes no branch for each byte.
            let Some((run, rest)) = self.0.split_at_checked(min) else { return false };
            self.0 = rest;
            return run.bytes().fold(true, |all, byte| all & set.ascii[usize::from(byte)]);
        }
        let bytes = self.0.as_bytes();
        let mut count = bytes[..bytes.len().min(max)].iter().take_while(|&&byte| set.ascii[usize::from(byte)]).count();
        self.0 = self.0.get(count..).unwrap_or_default();
        if !set.others.is_empty() && !self.0.is_empty() {
            count += self.take_code_points(set, max - count);
        }
        count >= min
    }

    fn take_code_points(&mut self, set: &Set, max: usize) -> usize {
        let taken = self.0.chars().take(max).take_while(|&character| set.contains(character));
        let (count, bytes) = taken.fold((0, 0), |(count, bytes), character| (count + 1, bytes + character.len_utf8()));
        self.0 = &self.0[bytes..];
        count
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A deterministic automaton over the whole text. A state is the offset of its row, and the first row is the start.
pub struct Automaton {
    /// The class of each ASCII character.
    pub ascii: [u8; 128],
    /// From each of these code points up to the next, the class is the one beside it.
    pub others: &'static [(u32, u8)],
    /// For each state: 1 if it accepts, then the next state for each class.
    pub rows: &'static [u32],
    /// No state from this one up leads to another.
    pub first_final: u32,
}

impl Automaton {
    pub fn matches(&self, text: &str) -> bool {
        // The mask changes nothing, but tells the compiler that each character is in the table.
        if text.is_ascii() { self.run(text.bytes().map(|byte| char::from(byte & 127))) } else { self.run(text.chars()) }
    }

    fn run(&self, mut characters: impl Iterator<Item = char>) -> bool {
        let mut state = 0;
        'text: while state < self.first_final {
            let row = &self.rows[state as usize + 1..];
            // Most characters leave the state as it is. Over a run of those, no step waits for the one before it.
            state = loop {
                let Some(character) = characters.next() else { break 'text };
                let next = row[usize::from(self.class_of(character))];
                if next != state {
                    break next;
                }
            };
        }
        self.rows[state as usize] == 1
    }

    #[inline(always)]
    fn class_of(&self, character: char) -> u8 {
        let point = character as u32;
        if point < 128 {
            self.ascii[point as usize]
        } else {
            self.others[self.others.partition_point(|&(start, _)| start <= point) - 1].1
        }
    }
}
