// Command bench times generated code and its peers on the messages of one job, and prints JSON.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"
)

type job struct {
	Contract       int
	Schemas        map[string]json.RawMessage
	Valid, Invalid []message
}

type message struct{ Type, Text string }

// A task handles one message, and gives an error if its verdict is wrong.
type task func() error

type report struct {
	Times map[string]float64 `json:"times"`
	// How many of the valid messages the peers keep whole. Only those are timed.
	Whole int      `json:"whole"`
	Notes []string `json:"notes"`
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	rounds := flag.Int("rounds", 25, "how many times to run each contestant")
	only := flag.String("only", "", "the contestants to run, separated by commas")
	profile := flag.String("profile", "", "a file for a CPU profile")
	peak := flag.String("peak", "", "a contestant whose memory to report, on the file after the job")
	flag.Parse()
	var work job
	must(0, json.Unmarshal(must(os.ReadFile(flag.Arg(0))), &work))

	result := report{Times: map[string]float64{}}
	if *peak != "" {
		name := work.Valid[0].Type
		work.Valid, work.Invalid = nil, nil
		must(0, contestants(work)[*peak](name, must(os.ReadFile(flag.Arg(1))))())
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		result.Times["peak"] = float64(memory.Sys) / 1e6
	} else {
		whole := keptWhole(work)
		if result.Whole = len(whole); result.Whole > 0 {
			work.Valid = whole
		} else {
			*only = strings.Join(generatedNames, ",")
		}
		tasks := checkedTasks(work, *only, &result)
		if *profile != "" {
			must(0, pprof.StartCPUProfile(must(os.Create(*profile))))
			defer pprof.StopCPUProfile()
		}
		race(tasks, *rounds, result.Times)
	}
	must(0, json.NewEncoder(os.Stdout).Encode(result))
}

// checkedTasks leaves out, for everyone, the few messages that a peer gets wrong, and leaves out a peer
// that gets more than a tenth wrong. Generated code may get none wrong.
func checkedTasks(work job, only string, result *report) map[string][]task {
	tasks := map[string][]task{}
	skipped := map[int]bool{}
	for name, prepare := range contestants(work) {
		if only != "" && !slices.Contains(strings.Split(only, ","), name) {
			continue
		}
		messages := work.Valid
		if name == "invalid" {
			messages = work.Invalid
		}
		var wrong []int
		var reason error
		for i, m := range messages {
			tasks[name] = append(tasks[name], prepare(m.Type, []byte(m.Text)))
			if err := tasks[name][i](); err != nil {
				wrong, reason = append(wrong, i), err
			}
		}
		if reason == nil {
			continue
		} else if slices.Contains(generatedNames, name) {
			log.Fatalf("%s: %v", name, reason)
		}
		result.Notes = append(result.Notes, fmt.Sprintf("%s is wrong on %d of %d: %.150q", name, len(wrong), len(messages), reason))
		if len(wrong) > len(messages)/10 {
			delete(tasks, name)
			continue
		}
		for _, i := range wrong {
			skipped[i] = true
		}
	}
	for name, all := range tasks {
		var kept []task
		for i, run := range all {
			if !skipped[i] || name == "invalid" {
				kept = append(kept, run)
			}
		}
		tasks[name] = kept
	}
	return tasks
}

// race interleaves short rounds and keeps each contestant's best, so that other load matters little.
func race(tasks map[string][]task, rounds int, best map[string]float64) {
	for round := 0; round < rounds; round++ {
		for name, list := range tasks {
			start, done := time.Now(), 0
			for ; time.Since(start) < 5*time.Millisecond; done += len(list) {
				for _, run := range list {
					_ = run()
				}
			}
			each := float64(time.Since(start)) / float64(done)
			if round == 0 || each < best[name] {
				best[name] = each
			}
		}
	}
}
