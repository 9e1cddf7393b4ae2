"""`../index.ts` describes the arguments and the output."""

import json
import sys
import time

import assistant
import devices
import publishing


def prepare(task):
    """The work to time, and how to show its result as JSON."""
    text = task["text"].encode()
    match task["operation"]:
        case "parseJob":
            return lambda: publishing.parse_publish_job(text), publishing.encode_publish_job
        case "parsePage":
            return lambda: assistant.parse_message_page(text), assistant.encode_message_page
        case "parseReadings":
            return lambda: devices.parse_readings(text), devices.encode_readings
        case "parseInventory":
            return lambda: devices.parse_inventory(text), devices.encode_inventory
        case "encodeReadings":
            readings = devices.parse_readings(text)
            return lambda: devices.encode_readings(readings), str
        case "migrate":
            return lambda: publishing.migrate(text), publishing.encode_document
        case "transition":
            job = publishing.parse_publish_job(text)
            context = publishing.parse_transition_context(task["context"])
            to = publishing.JobState.PUBLISHING
            return lambda: publishing.transition_publish_job(job, to, context), publishing.encode_publish_job
        case "redact":
            page = assistant.parse_message_page(text)
            return lambda: assistant.redact_message_page(page), json.dumps


def time_of(run):
    start, calls = time.perf_counter_ns(), 0
    while time.perf_counter_ns() - start < 5_000_000:
        run()
        calls += 1
    return (time.perf_counter_ns() - start) / calls


jobs = [prepare(task) for task in json.load(sys.stdin)]
print(json.dumps([show(run()) for run, show in jobs]))
for _ in range(int(sys.argv[1])):
    print(json.dumps([time_of(run) for run, _ in jobs]))
