"""Copied beside the generated `publishing` and `ledger`. It speaks the line protocol of `verify`'s drivers."""

import io
import json
import logging
import pprint
import sys

sys.path += [f"{sys.path[0]}/publishing/python", f"{sys.path[0]}/ledger/python"]

import ledger
import publishing


def transition(data):
    request = json.loads(data)
    job = publishing.PublishJob.from_dict(request["job"])
    context = publishing.TransitionContext.from_dict(request["context"])
    return publishing.encode_publish_job(publishing.transition_publish_job(job, request["to"], context))


def stage(data):
    payload = publishing.parse_platform_variant(data)
    job = publishing.PublishJob(
        id=publishing.JobId("job-1"),
        variant_id=payload.id,
        brand_id=payload.brand_id,
        campaign_id=payload.campaign_id,
        account_id=payload.account_id,
        platform=payload.platform,
        state=publishing.JobState.DRAFT,
        idempotency_key=publishing.IdempotencyKey("launch:variant-1:0001"),
        payload=payload,
        payload_sha256=publishing.sha256(publishing.canonical(payload)),
        attempts=0,
        created_at=payload.created_at,
        updated_at=payload.created_at,
    )
    return publishing.encode_publish_job(job)


def printed(data):
    entry, log = ledger.parse_entry(data), io.StringIO()
    logging.basicConfig(stream=log, force=True)
    logging.getLogger(__name__).warning("seen %s in %r", entry, {"entries": [entry]})
    return json.dumps({"repr": repr(entry), "str": f"{entry}", "pprint": pprint.pformat(entry, width=20), "logging": log.getvalue()})


OPERATIONS = {
    "parse": lambda data: publishing.encode_document(publishing.parse_document(data)),
    "migrate": lambda data: publishing.encode_document(publishing.migrate(data)),
    "transition": transition,
    "stage": stage,
    "ledger-parse": lambda data: ledger.encode_entry(ledger.parse_entry(data)),
    "ledger-migrate": lambda data: ledger.encode_entry(ledger.migrate(data)),
    "ledger-redact": lambda data: json.dumps(ledger.redact_entry(ledger.parse_entry(data))),
    "ledger-print": printed,
}

while line := sys.stdin.buffer.readline():
    name, length = line.decode().split()
    try:
        reply = {"encoded": OPERATIONS[name](sys.stdin.buffer.read(int(length)))}
    except (publishing.ContractError, ledger.ContractError) as error:
        reply = error.to_dict()
    print(json.dumps(reply), flush=True)
