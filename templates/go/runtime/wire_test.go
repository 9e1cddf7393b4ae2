package contract

// What the generator writes for each contract.

const (
	maxBytes    = 16 << 20
	maxSteps    = 1000
	maxMemory   = 800_000_000
	weighedFrom = 2_000_000
	converts    = true
)

var keyWeights []keyWeight

var links []link

var (
	wireUnheld  = issue{"", "conversion", "unheld "}
	wireDigits  = issue{"", "format", "digits"}
	wireMissing = issue{"", "required", "missing"}
	wireSyntax  = issue{"", "json", "syntax"}
	wireDepth   = issue{"", "maxDepth", "depth"}
	wireSize    = issue{"", "maxBytes", "size"}
	wireSteps   = issue{"", "maxSteps", "steps"}
	wireMemory  = issue{"", "maxMemory", "memory"}
	wireNotJSON = issue{"", "type", "not JSON"}
	wireShadow  = issue{"", "additionalProperties", "shadow"}
)
