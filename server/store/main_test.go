package store_test

import (
	"testing"

	"github.com/ddiboard/ddiboard/server/servertest"
)

func TestMain(m *testing.M) { servertest.Main(m) }
