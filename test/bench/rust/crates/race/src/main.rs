//! `race FILE ROUNDS` times the races in a file, and prints their figures. `race memory KEY FILE` parses one message.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use peers::{Job, Validator};
use serde::{Deserialize, Serialize};
use serde_json::Value;

// Each contract has a `Contract` trait of its own, so these are macros rather than generic functions.
macro_rules! parse {
    ($module:ident::$type:ident) => {
        |text: &'static str| -> peers::Job {
            let parse = <$module::$type as $module::Contract>::parse;
            Box::new(move || std::hint::black_box(parse(std::hint::black_box(text.as_bytes()))).is_ok())
        }
    };
}

macro_rules! encode {
    ($module:ident::$type:ident) => {
        |text: &'static str| -> peers::Job {
            let value = <$module::$type as $module::Contract>::parse(text.as_bytes()).unwrap();
            Box::new(move || std::hint::black_box($module::Contract::encode(std::hint::black_box(&value))).is_ok())
        }
    };
}

macro_rules! deserialize {
    ($type:ty) => {
        peers::from_slice::<$type>
    };
}

macro_rules! serialize {
    ($type:ty) => {
        |text: &'static str| -> peers::Job {
            let value: $type = serde_json::from_str(text).unwrap();
            Box::new(move || std::hint::black_box(serde_json::to_string(std::hint::black_box(&value))).is_ok())
        }
    };
}

mod generated;

#[derive(Deserialize)]
struct Input {
    schemas: Vec<Value>,
    texts: Vec<String>,
    /// Each race is a list of pairs: Tercet's job, and the peer's on the same message.
    races: Vec<Vec<[Entrant; 2]>>,
}

#[derive(Deserialize)]
struct Entrant {
    key: String,
    text: usize,
    schema: usize,
    valid: bool,
}

/// Nanoseconds per message, over the `agreed` messages for which the peer gave the right verdict.
#[derive(Serialize)]
struct Figures {
    ours: f64,
    theirs: f64,
    agreed: usize,
}

fn job(key: &str, text: &'static str, validator: &'static Validator) -> Job {
    match generated::job(key, text) {
        Some(job) => job,
        None => peers::generated::maker(key)(text, validator),
    }
}

fn time(jobs: &[Job], passes: u32) -> Duration {
    let start = Instant::now();
    for _ in 0..passes {
        for job in jobs {
            black_box(job());
        }
    }
    start.elapsed()
}

/// The best of many short rounds, taken in turn, is the figure least touched by other load.
fn race(sides: [Vec<Job>; 2], rounds: u32) -> Figures {
    let agreed = sides[0].len();
    let passes = sides.each_ref().map(|jobs| (1e-3 / time(jobs, 1).as_secs_f64()).clamp(1.0, 1000.0) as u32);
    let mut best = [f64::MAX; 2];
    for _ in 0..rounds {
        for side in 0..2 {
            let nanoseconds = time(&sides[side], passes[side]).as_nanos() as f64;
            best[side] = best[side].min(nanoseconds / f64::from(passes[side]) / agreed.max(1) as f64);
        }
    }
    Figures { ours: best[0], theirs: best[1], agreed }
}

fn print_peak_memory(key: &str, path: &str) {
    let text = std::fs::read_to_string(path).unwrap().leak();
    assert!(job(key, text, Box::leak(Box::new(peers::validator(&Value::Bool(true)))))());
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    println!("{}", status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap());
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments[0] == "memory" {
        return print_peak_memory(&arguments[1], &arguments[2]);
    }
    let input: &Input = Box::leak(serde_json::from_slice(&std::fs::read(&arguments[0]).unwrap()).unwrap());
    let mut validators: HashMap<usize, &'static Validator> = HashMap::new();
    let mut make = |entrant: &Entrant| {
        let schema = &input.schemas[entrant.schema];
        let validator = validators.entry(entrant.schema).or_insert_with(|| Box::leak(peers::validator(schema).into()));
        job(&entrant.key, &input.texts[entrant.text], validator)
    };
    for pairs in &input.races {
        let mut sides = [Vec::new(), Vec::new()];
        for [our, their] in pairs {
            let (ours, theirs) = (make(our), make(their));
            assert_eq!(ours(), our.valid, "{}: {}", our.key, input.texts[our.text]);
            if theirs() == their.valid {
                sides[0].push(ours);
                sides[1].push(theirs);
            }
        }
        println!("{}", serde_json::to_string(&race(sides, arguments[1].parse().unwrap())).unwrap());
    }
}
