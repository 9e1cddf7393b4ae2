package contract

// What the generator writes for each contract.

const maxBytes = 16 << 20

var (
	wireSyntax  = issue{"", "json", "syntax"}
	wireDepth   = issue{"", "maxDepth", "depth"}
	wireSize    = issue{"", "maxBytes", "size"}
	wireNotJSON = issue{"", "type", "not JSON"}
	wireShadow  = issue{"", "additionalProperties", "shadow"}
)
