package runfile

import (
	"github.com/ddiboard/ddiboard/corpus"
	"github.com/ddiboard/ddiboard/corpus/format"
)

// The two forms of BioC, as one file or many.
const (
	BioCXML  = Layout(format.BioCXML)
	BioCJSON = Layout(format.BioCJSON)
)

var (
	biocXMLLayout  = newBioCLayout(format.BioCXML)
	biocJSONLayout = newBioCLayout(format.BioCJSON)
)

func newBioCLayout(name format.Name) *layoutReader {
	return &layoutReader{
		name:       Layout(name),
		describe:   func(t corpus.Task) string { return describedIf(isByDocument(t), name.Title()) },
		scope:      recognisedFiles,
		recognises: func(f *parsing, file member) bool { return f.formatOf(file) == name },
		read:       standoff{format: name}.read,
	}
}
