package rules

import (
	"github.com/idemlint/idemlint/internal/finding"
	"github.com/idemlint/idemlint/internal/model"
)

var rejectedDuplicate = Rule{
	ID:      "rejected-duplicate",
	Summary: "A duplicate delivery is answered with an error, so the retries never stop",
	Level:   finding.Warning,
	entry: func(_ *model.Model, e *model.Entry) (found []finding.Finding) {
		if e.Once {
			return nil
		}
		for _, guard := range e.RejectedDuplicates() {
			found = append(found, *says(onEntry(e, guard.Test, named(guard.Test)+" meets the duplicate"), finding.Warning, "recognise the duplicate and answer it with success",
				"%s answers with an error when %s meets a duplicate, so %s keeps retrying work that is done", e.Name(), named(guard.Test), e.Sender()))
		}
		return found
	},
}
