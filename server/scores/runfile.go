package scores

import (
	"errors"

	"github.com/ddiboard/ddiboard/internal/tempfile"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/state"
)

// RunFile returns a stored run's bytes, which must not be touched after release. A large one is not in the heap.
func (k *Keeper) RunFile(req *state.Request, runID int64) (file []byte, release func(), err error) {
	cost, err := req.DB.RunFileCost(runID)
	if err != nil {
		return nil, nil, err
	}
	done, err := k.reading.reserve(req.Ctx, cost)
	if err != nil {
		return nil, nil, err
	}
	defer done()
	var buffer tempfile.Buffer
	if err = req.DB.WriteRunFile(&buffer, runID); err == nil {
		file, err = buffer.Take()
	}
	if err != nil {
		buffer.Close()
		return nil, nil, explainNoRoom(err)
	}
	return file, buffer.Close, nil
}

// explainNoRoom words the failure of a temporary file. Any other error stays as it is.
func explainNoRoom(err error) error {
	if errors.Is(err, tempfile.ErrNoRoom) {
		return contest.NoRoom(err)
	}
	return err
}
