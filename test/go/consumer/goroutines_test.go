package consumer

import (
	"sync"
	"testing"
)

// Codecs and tables are prepared on first use, and buffers are pooled. This means most alone, under the race detector.
func TestGoroutinesShareAPackage(t *testing.T) {
	for _, sample := range readSamples(t) {
		var texts [4]string
		var group sync.WaitGroup
		for i := range texts {
			group.Add(1)
			go func() {
				defer group.Done()
				value, err := subjects[sample.Type]([]byte(sample.Text))
				texts[i] = reencoded(value.Interface().(encodable), err)
			}()
		}
		group.Wait()
		for _, text := range texts {
			expect(t, text, sample.Text)
		}
	}
}
