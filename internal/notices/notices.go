// Package notices holds the licences that every copy of the program must carry. They are generated and committed,
// so that a plain go install has them too. It knows nothing else of the program.
package notices

import _ "embed" // for Text

//go:generate go run ./gen

// Text is ddiboard's licence, and those of all that a release includes on any platform.
//
//go:embed NOTICES.txt
var Text string
