package cli

import (
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/baselines/bert"
	"github.com/ddiboard/ddiboard/baselines/model"
	"github.com/ddiboard/ddiboard/server/training"
)

// encoderFlag is --encoder of a server or a worker.
type encoderFlag struct{ nameOrFolder string }

func (f *encoderFlag) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.nameOrFolder, "encoder", "", "train bert when an organizer asks, with this "+
		"pretrained encoder: a folder, or a `name` at Hugging Face such as "+bert.DefaultEncoder)
}

// open returns nil if no encoder is named.
func (f *encoderFlag) open(cmd *cobra.Command, database databaseFlags) (*training.Encoder, error) {
	if f.nameOrFolder == "" {
		return nil, nil
	}
	// A log shows no bar, and the first start may take minutes.
	slog.Info("opening the encoder, which is downloaded unless it is at hand", "encoder", f.nameOrFolder)
	bars := &stageBars{w: cmd.ErrOrStderr()}
	defer bars.clear()
	opts := model.Options{Offline: database.offline || database.corpora != "", Progress: bars.show}
	return training.OpenEncoder(cmd.Context(), f.nameOrFolder, opts)
}
