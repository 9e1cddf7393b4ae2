// ../index.ts describes the arguments and the output.
package main

import (
	"encoding/json"
	"os"
	"strconv"
	"time"

	"example.com/assistant"
	"example.com/devices"
	"example.com/publishing"
)

type task struct{ Operation, Text, Context string }

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func job[T any](run func() (T, error), show func(T) ([]byte, error)) (string, func()) {
	return string(must(show(must(run())))), func() { must(run()) }
}

func asIs(text []byte) ([]byte, error) { return text, nil }

func prepare(t task) (output string, run func()) {
	text := []byte(t.Text)
	switch t.Operation {
	case "parseJob":
		return job(func() (publishing.PublishJob, error) { return publishing.ParsePublishJob(text) }, publishing.PublishJob.Encode)
	case "parsePage":
		return job(func() (assistant.MessagePage, error) { return assistant.ParseMessagePage(text) }, assistant.MessagePage.Encode)
	case "parseReadings":
		return job(func() (devices.Readings, error) { return devices.ParseReadings(text) }, devices.Readings.Encode)
	case "parseInventory":
		return job(func() (devices.Inventory, error) { return devices.ParseInventory(text) }, devices.Inventory.Encode)
	case "encodeReadings":
		return job(must(devices.ParseReadings(text)).Encode, asIs)
	case "migrate":
		return job(func() (publishing.Document, error) { return publishing.Migrate(text) }, publishing.Document.Encode)
	case "transition":
		value, context := must(publishing.ParsePublishJob(text)), must(publishing.ParseTransitionContext([]byte(t.Context)))
		return job(func() (publishing.PublishJob, error) {
			return publishing.TransitionPublishJob(value, publishing.JobStatePublishing, context)
		}, publishing.PublishJob.Encode)
	case "redact":
		page := must(assistant.ParseMessagePage(text))
		return job(func() ([]byte, error) { return assistant.RedactMessagePage(page) }, asIs)
	}
	panic("unknown operation " + t.Operation)
}

func timeOf(run func()) float64 {
	start, calls := time.Now(), 0
	for ; time.Since(start) < 5*time.Millisecond; calls++ {
		run()
	}
	return float64(time.Since(start)) / float64(calls)
}

func main() {
	var tasks []task
	check(json.NewDecoder(os.Stdin).Decode(&tasks))
	outputs, runs, times := make([]string, len(tasks)), make([]func(), len(tasks)), make([]float64, len(tasks))
	for i, t := range tasks {
		outputs[i], runs[i] = prepare(t)
	}
	lines := json.NewEncoder(os.Stdout)
	check(lines.Encode(outputs))
	for rounds := must(strconv.Atoi(os.Args[1])); rounds > 0; rounds-- {
		for i, run := range runs {
			times[i] = timeOf(run)
		}
		check(lines.Encode(times))
	}
}
