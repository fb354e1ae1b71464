package cli

import (
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"
)

// logFlags are those of the commands that run for long.
type logFlags struct {
	format, level string
}

func (f *logFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.format, "log-format", "text", "text or json")
	cmd.Flags().StringVar(&f.level, "log-level", "info",
		"debug (every request), info (changes and refusals), warn or error")
}

func (f *logFlags) apply(cmd *cobra.Command) error {
	var level slog.Level
	if err := level.UnmarshalText([]byte(f.level)); err != nil {
		return fmt.Errorf("--log-level is debug, info, warn or error, not %q", f.level)
	}
	options := &slog.HandlerOptions{Level: level}
	switch f.format {
	case "text":
		slog.SetDefault(slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), options)))
	case "json":
		slog.SetDefault(slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), options)))
	default:
		return fmt.Errorf("--log-format is text or json, not %q", f.format)
	}
	return nil
}
