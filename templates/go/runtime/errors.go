package contract

import "strconv"

// ContractError is why a document or a value was refused. Find it with errors.As.
type ContractError struct {
	// Code is invalid_json, limit_exceeded, validation_error, incompatible_version,
	// unknown_message_type or transition_refused.
	Code string `json:"code"`
	// Issues holds at most 100 issues, ordered by path.
	Issues []ContractIssue `json:"issues"`
}

// ContractIssue is one thing that is wrong. It never repeats the value.
type ContractIssue struct {
	// Path is a JSON Pointer, which is empty for the whole document.
	Path    string `json:"path"`
	Keyword string `json:"keyword"`
	Message string `json:"message"`
}

// Error gives the code and the first issue.
func (e *ContractError) Error() string {
	if len(e.Issues) == 0 {
		return e.Code
	}
	first := e.Issues[0]
	text := e.Code + ": "
	if first.Path != "" {
		// A path holds the sender's keys, which must not break a log line.
		quoted := strconv.Quote(first.Path)
		text += quoted[1:len(quoted)-1] + " "
	}
	text += first.Message
	if more := len(e.Issues) - 1; more > 0 {
		text += " (and " + strconv.Itoa(more) + " more)"
	}
	return text
}

func errorAtRoot(code string, what issue) error {
	return &ContractError{code, []ContractIssue{{"", what.keyword, what.message}}}
}

func syntaxError(cause string) error {
	return errorAtRoot("invalid_json", issue{keyword: wireSyntax.keyword, message: wireSyntax.message + ": " + cause})
}

func limitError(what issue) error {
	return errorAtRoot("limit_exceeded", what)
}
