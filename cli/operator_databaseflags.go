package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/corpus/builtin"
	"github.com/ddiboard/ddiboard/server/app"
	"github.com/ddiboard/ddiboard/server/store"
)

// databaseCommands are those that open the database, do one thing, and end.
func databaseCommands() []*cobra.Command {
	return []*cobra.Command{
		newUserCommand(), newCampaignCommand(), newTaskCommand(), newBackupCommand(), newRestoreCommand(),
	}
}

// databaseFlags are those of every command that opens the database.
type databaseFlags struct {
	dataDir, url string
	corpora      string
	offline      bool
}

// registerLocation adds only the flags that say where the database is.
func (f *databaseFlags) registerLocation(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.dataDir, "data-dir", "ddiboard-data",
		"`folder` of the SQLite database and of downloaded archives")
	flags.StringVar(&f.url, "database-url", "", "PostgreSQL `URL`, in place of SQLite; also DATABASE_URL")
}

func (f *databaseFlags) register(cmd *cobra.Command) {
	f.registerLocation(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.corpora, "corpora", "", "`folder` that holds the official archives; nothing is downloaded")
	flags.BoolVar(&f.offline, "offline", false, "download nothing")
}

func (f *databaseFlags) location() store.Location {
	return store.Location{DataDir: f.dataDir, URL: cmp.Or(f.url, os.Getenv("DATABASE_URL"))}
}

func (f *databaseFlags) archives(cmd *cobra.Command) builtin.Archives {
	if f.corpora != "" {
		return builtin.Archives{Dir: f.corpora}
	}
	return builtin.Archives{
		Dir:      filepath.Join(f.dataDir, "corpora"),
		Download: !f.offline,
		Progress: downloadProgress(cmd.ErrOrStderr()),
	}
}

// withExistingServices is withServices for a command that a new database is of no use to.
func (f *databaseFlags) withExistingServices(cmd *cobra.Command, do func(*app.Services) error) error {
	if err := f.location().Find(); err != nil {
		return err
	}
	return f.withServices(cmd, do)
}

// withServices opens the database for the length of do. A server may be running on it.
func (f *databaseFlags) withServices(cmd *cobra.Command, do func(*app.Services) error) error {
	missing := f.location().Find()
	db, err := store.Open(cmd.Context(), f.location())
	if err != nil {
		return err
	}
	if missing != nil {
		fmt.Fprintf(cmd.ErrOrStderr(),
			"Made a new database in %s. To reach a server's own, give its --data-dir or --database-url.\n", f.dataDir)
	}
	services, err := app.New(cmd.Context(), db, app.Options{Archives: f.archives(cmd)})
	if err != nil {
		return errors.Join(err, db.Close())
	}
	err = services.Tasks.AddBuiltins(cmd.Context())
	if err == nil {
		err = do(services)
	}
	services.Close()
	return errors.Join(err, db.Close())
}
