//! Copied beside the generated `publishing` and `ledger`. `driver.rs` is that of `verify`.

#[allow(dead_code)]
mod driver;

use driver::{refusal, Reply};
use ledger::{Contract as _, Entry};
use publishing::{Contract as _, ContractError, Document, JobState, PlatformVariant, PublishJob, TransitionContext};
use serde_json::{json, Value};
use sha2::{Digest, Sha256};

fn transition(input: &[u8]) -> Result<String, ContractError> {
    let request: Value = serde_json::from_slice(input).unwrap();
    let part = |key: &str| request[key].to_string().into_bytes();
    let (job, to) = (PublishJob::parse(&part("job"))?, JobState::parse(&part("to"))?);
    publishing::transition_publish_job(&job, to, &TransitionContext::parse(&part("context"))?)?.encode()
}

fn stage(input: &[u8]) -> Result<String, ContractError> {
    let payload = PlatformVariant::parse(input)?;
    let hash: String = Sha256::digest(payload.encode()?).iter().map(|byte| format!("{byte:02x}")).collect();
    let PlatformVariant { id, brand_id, campaign_id, account_id, platform, created_at, .. } = payload.clone();
    let key = "launch:variant-1:0001";
    let (state, updated_at) = (JobState::Draft, created_at.clone());
    PublishJob::new(publishing::required::PublishJob {
        id: "job-1".into(),
        variant_id: id,
        brand_id,
        campaign_id,
        account_id,
        platform,
        state,
        idempotency_key: key.into(),
        payload,
        payload_sha256: hash.into(),
        attempts: 0,
        created_at,
        updated_at,
    })
    .encode()
}

fn on_publishing(operation: &str, input: &[u8]) -> Result<String, ContractError> {
    match operation {
        "parse" => Document::parse(input)?.encode(),
        "migrate" => publishing::migrate(input)?.encode(),
        "transition" => transition(input),
        "stage" => stage(input),
        _ => panic!("unknown operation {operation}"),
    }
}

fn on_ledger(operation: &str, input: &[u8]) -> Result<String, ledger::ContractError> {
    match operation {
        "parse" => Entry::parse(input)?.encode(),
        "migrate" => ledger::migrate(input)?.encode(),
        "redact" => Ok(ledger::redact_entry(&Entry::parse(input)?)?.to_string()),
        "print" => {
            let entry = Entry::parse(input)?;
            Ok(json!({ "{:?}": format!("{entry:?}"), "{:#?}": format!("{:#?}", vec![Some(&entry)]) }).to_string())
        }
        _ => panic!("unknown operation {operation}"),
    }
}

fn answer(key: &str, input: &[u8]) -> Reply {
    let encoded = match key.strip_prefix("ledger-") {
        Some(operation) => on_ledger(operation, input).map_err(refusal)?,
        None => on_publishing(key, input).map_err(refusal)?,
    };
    Ok(json!({ "encoded": encoded }))
}

fn main() {
    driver::serve(answer);
}
