package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/contest"
	"github.com/ddiboard/ddiboard/server/jobs"
	"github.com/ddiboard/ddiboard/server/store"
)

func newWorkerCommand() *cobra.Command {
	var (
		database databaseFlags
		logs     logFlags
		encoder  encoderFlag
		config   = jobs.Config{Baselines: jobs.All}
	)
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Train a server's baselines, and rescore its runs, on this machine",
		Long: "Train a server's baselines, and rescore its runs, on this machine.\n\n" +
			"A worker needs only the server's database. " +
			"To leave all training to workers, start the server with --baselines none.",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := logs.apply(cmd); err != nil {
				return err
			}
			if config.Threads < 0 {
				return fmt.Errorf("--threads is %d, and cannot be negative", config.Threads)
			}
			var err error
			if config.Encoder, err = encoder.open(cmd, database); err != nil {
				return err
			}
			db, err := store.Open(cmd.Context(), database.location())
			if err != nil {
				return err
			}
			services, err := app.New(cmd.Context(), db, app.Options{})
			if err != nil {
				return errors.Join(err, db.Close())
			}
			err = greetAsWorker(cmd.Context(), services)
			if err == nil {
				err = jobs.Run(cmd.Context(), db, services, config)
			}
			services.Close()
			return errors.Join(err, db.Close())
		},
	}
	database.register(cmd)
	logs.register(cmd)
	encoder.register(cmd)
	flags := cmd.Flags()
	// A worker takes its corpora from the database.
	flags.Lookup("corpora").Hidden = true
	flags.Var(&config.Baselines, "baselines", "which baselines to train")
	flags.IntVar(&config.Threads, "threads", 0, "most cores to train on (default all)")
	return cmd
}

// greetAsWorker only warns of an empty database, since a worker may start before its server.
func greetAsWorker(ctx context.Context, services *app.Services) error {
	tasks, err := services.Tasks.List(ctx, contest.Operator)
	if err != nil {
		return err
	}
	if len(tasks) == 0 {
		slog.Warn("no server has used this database yet: check --database-url or --data-dir")
	}
	slog.Info("waiting for jobs")
	return nil
}
