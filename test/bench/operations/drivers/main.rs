//! `../index.ts` describes the arguments and the output.

use assistant::{Contract as _, MessagePage};
use devices::{Contract as _, Inventory, Readings};
use publishing::{Contract as _, JobState, PublishJob, TransitionContext};
use serde_json::{Value, json};
use std::hint::black_box;
use std::time::{Duration, Instant};

struct Job {
    output: String,
    run: Box<dyn Fn()>,
}

fn job<T>(run: impl Fn() -> T + 'static, show: impl Fn(T) -> String) -> Job {
    Job { output: show(run()), run: Box::new(move || drop(black_box(run()))) }
}

fn prepare(task: &Value) -> Job {
    let part = |key: &str| task[key].as_str().unwrap().as_bytes().to_vec();
    let text = part("text");
    let encode = |value: PublishJob| value.encode().unwrap();
    match task["operation"].as_str().unwrap() {
        "parseJob" => job(move || PublishJob::parse(&text).unwrap(), encode),
        "parsePage" => job(move || MessagePage::parse(&text).unwrap(), |page| page.encode().unwrap()),
        "parseReadings" => job(move || Readings::parse(&text).unwrap(), |value| value.encode().unwrap()),
        "parseInventory" => job(move || Inventory::parse(&text).unwrap(), |value| value.encode().unwrap()),
        "encodeReadings" => {
            let readings = Readings::parse(&text).unwrap();
            job(move || readings.encode().unwrap(), |text| text)
        }
        "migrate" => job(move || publishing::migrate(&text).unwrap(), |document| document.encode().unwrap()),
        "transition" => {
            let value = PublishJob::parse(&text).unwrap();
            let context = TransitionContext::parse(&part("context")).unwrap();
            job(move || publishing::transition_publish_job(&value, JobState::Publishing, &context).unwrap(), encode)
        }
        "redact" => {
            let page = MessagePage::parse(&text).unwrap();
            job(move || assistant::redact_message_page(&page).unwrap(), |value| value.to_string())
        }
        other => panic!("unknown operation {other}"),
    }
}

fn time(job: &Job) -> f64 {
    let (start, mut calls) = (Instant::now(), 0);
    while start.elapsed() < Duration::from_millis(5) {
        (job.run)();
        calls += 1;
    }
    start.elapsed().as_nanos() as f64 / f64::from(calls)
}

fn main() {
    let tasks: Vec<Value> = serde_json::from_reader(std::io::stdin().lock()).unwrap();
    let jobs: Vec<Job> = tasks.iter().map(prepare).collect();
    println!("{}", json!(jobs.iter().map(|job| &job.output).collect::<Vec<_>>()));
    for _ in 0..std::env::args().nth(1).unwrap().parse().unwrap() {
        println!("{}", json!(jobs.iter().map(time).collect::<Vec<_>>()));
    }
}
