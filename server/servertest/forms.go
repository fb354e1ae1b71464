package servertest

import (
	"bytes"
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// A Form is one on a page, filled in as the page has it.
type Form struct {
	Values url.Values

	action    string
	multipart bool
	client    *Client
}

// Form returns the page's form that is posted to an address. If there are several, it is the last.
func (r *Reply) Form(action string) *Form {
	r.t.Helper()
	for _, form := range slices.Backward(r.elements("form")) {
		if attribute(form, "method") == "post" && attribute(form, "action") == action {
			return r.readForm(form)
		}
	}
	r.t.Fatalf("%s has no form for %s:\n%.3000s", r.request, action, r.gist())
	return nil
}

// Press sends the form of the page's first button with these words, with some fields replaced.
func (r *Reply) Press(words string, fields ...string) *Reply {
	r.t.Helper()
	for _, element := range r.elements("form") {
		for button := range element.Descendants() {
			if button.Data != "button" || textOf(button) != words {
				continue
			}
			form := r.readForm(element)
			form.action = cmp.Or(attribute(button, "formaction"), form.action)
			if name := attribute(button, "name"); name != "" {
				form.Values.Set(name, attribute(button, "value"))
			}
			return form.Send(fields...)
		}
	}
	r.t.Fatalf("%s has no button %q:\n%.3000s", r.request, words, r.gist())
	return nil
}

// Confirm accepts the consequences that the page lists.
func (r *Reply) Confirm(fields ...string) *Reply {
	r.t.Helper()
	return r.Press("Confirm the change", fields...)
}

// Send posts the form with some fields, given as names and values in turn, replaced. The form stays as it was.
func (f *Form) Send(fields ...string) *Reply {
	f.client.t.Helper()
	return f.SendFiles(nil, fields...)
}

// SendFiles is Send with files chosen.
func (f *Form) SendFiles(files []File, fields ...string) *Reply {
	f.client.t.Helper()
	values := maps.Clone(f.Values)
	for field := range slices.Chunk(fields, 2) {
		values.Set(field[0], field[1])
	}
	var all []string
	for name := range values {
		for _, value := range values[name] {
			all = append(all, name, value)
		}
	}
	if f.multipart {
		return f.client.SubmitFiles(f.action, files, all...)
	}
	return f.client.Submit(f.action, all...)
}

func (r *Reply) readForm(element *html.Node) *Form {
	form := &Form{
		Values: url.Values{}, action: cmp.Or(attribute(element, "action"), r.path),
		multipart: attribute(element, "enctype") == "multipart/form-data", client: r.client,
	}
	for control := range element.Descendants() {
		name := attribute(control, "name")
		if value, sent := valueOf(control); sent && name != "" {
			form.Values.Add(name, strings.ReplaceAll(value, "\n", "\r\n"))
		}
	}
	return form
}

// valueOf returns what a browser would send for an element, if anything.
func valueOf(control *html.Node) (value string, sent bool) {
	switch control.Data {
	case "textarea":
		return textOf(control), true
	case "select":
		return chosenOption(control)
	case "input":
		kind := attribute(control, "type")
		if kind == "checkbox" || kind == "radio" {
			return cmp.Or(attribute(control, "value"), "on"), has(control, "checked")
		}
		return attribute(control, "value"), kind != "file"
	}
	return "", false
}

func chosenOption(list *html.Node) (value string, found bool) {
	for option := range list.Descendants() {
		if option.Data != "option" || found && !has(option, "selected") {
			continue
		}
		value, found = textOf(option), true
		if has(option, "value") {
			value = attribute(option, "value")
		}
	}
	return value, found
}

func (r *Reply) elements(tag string) []*html.Node {
	r.t.Helper()
	page, err := html.Parse(bytes.NewReader(r.Body))
	Check(r.t, err)
	var found []*html.Node
	for node := range page.Descendants() {
		if node.Type == html.ElementNode && node.Data == tag {
			found = append(found, node)
		}
	}
	return found
}

func has(element *html.Node, name string) bool {
	return slices.ContainsFunc(element.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func attribute(element *html.Node, name string) string {
	for _, a := range element.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func textOf(element *html.Node) string {
	var text strings.Builder
	for node := range element.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return text.String()
}
