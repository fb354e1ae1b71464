package contest

// Details are what a team says about a run.
type Details struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// OutsideData and Pretrained name what the system used beside the task's own data.
	OutsideData string `json:"outside_data,omitempty"`
	Pretrained  string `json:"pretrained,omitempty"`
	// PaperURL and CodeURL are http or https addresses.
	PaperURL string `json:"paper_url,omitempty"`
	CodeURL  string `json:"code_url,omitempty"`
}

// A DetailsChange replaces the details that it has, and leaves those that are nil.
type DetailsChange struct {
	Name        *string `json:"name,omitempty"`
	Description *string `json:"description,omitempty"`
	OutsideData *string `json:"outside_data,omitempty"`
	Pretrained  *string `json:"pretrained,omitempty"`
	PaperURL    *string `json:"paper_url,omitempty" doc:"An http or https address. Empty removes the link."`
	CodeURL     *string `json:"code_url,omitempty" doc:"An http or https address. Empty removes the link."`
}

// AsChange is the change that replaces every detail with these.
func (d Details) AsChange() DetailsChange {
	return DetailsChange{&d.Name, &d.Description, &d.OutsideData, &d.Pretrained, &d.PaperURL, &d.CodeURL}
}

// With returns the details after a change.
func (d Details) With(change DetailsChange) Details {
	replace := func(detail, with *string) {
		if with != nil {
			*detail = *with
		}
	}
	replace(&d.Name, change.Name)
	replace(&d.Description, change.Description)
	replace(&d.OutsideData, change.OutsideData)
	replace(&d.Pretrained, change.Pretrained)
	replace(&d.PaperURL, change.PaperURL)
	replace(&d.CodeURL, change.CodeURL)
	return d
}
