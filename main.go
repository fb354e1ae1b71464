// Command ddiboard runs a relation-extraction shared task.
package main

import (
	"os"

	"github.com/ddiboard/ddiboard/cli"
)

func main() {
	os.Exit(cli.Main())
}
