package web

import (
	"maps"
	"slices"
	"strings"
)

// passwordLabels has every field that holds a password.
var passwordLabels = map[string]string{"current": "Your password", "password": "New password"}

// A keptForm is a form that was not carried out, as a page holds it for sending again.
// Passwords and files never travel in a page, so they are asked for again.
type keptForm struct {
	Action    string
	Multipart bool
	Values    []keptField
	// Passwords have their labels as text, and Files the names of those that were chosen.
	Passwords, Files []keptField
}

type keptField struct {
	Name, Text string
}

// keepForm returns the form that was posted.
func (r *request) keepForm() *keptForm {
	kept := &keptForm{Action: r.http.Request.URL.RequestURI(), Multipart: r.files != nil}
	for _, name := range slices.Sorted(maps.Keys(r.form)) {
		if label, secret := passwordLabels[name]; secret {
			kept.Passwords = append(kept.Passwords, keptField{name, label})
			continue
		}
		if name == confirmationField || name == loginEmailField || name == loginPasswordField {
			continue
		}
		for _, value := range r.form[name] {
			kept.Values = append(kept.Values, keptField{name, value})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.files)) {
		var chosen []string
		for _, file := range r.files[name] {
			chosen = append(chosen, file.Name)
		}
		kept.Files = append(kept.Files, keptField{name, strings.Join(chosen, ", ")})
	}
	return kept
}
