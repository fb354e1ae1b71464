package wire

// A Publication names the phases whose results are to appear together.
type Publication struct {
	Phases []string `json:"phases" doc:"Each is TASK/PHASE, or TASK for its default phase."`
}
