package cli

import (
	"errors"
	"fmt"
	"net"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/ddiboard/ddiboard/server"
	"github.com/ddiboard/ddiboard/server/jobs"
)

// serverCommands are those that run until they are stopped.
func serverCommands() []*cobra.Command {
	return []*cobra.Command{newServeCommand(), newWorkerCommand()}
}

func newServeCommand() *cobra.Command {
	var (
		database          databaseFlags
		logs              logFlags
		config            server.Config
		addr, metricsAddr string
		encoder           encoderFlag
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the server",
		Args:  noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := logs.apply(cmd); err != nil {
				return err
			}
			listener, err := net.Listen("tcp", addr)
			if err != nil {
				return fmt.Errorf("%w; choose another address with --addr", err)
			}
			defer listener.Close()
			if metricsAddr != "" {
				if config.Metrics, err = net.Listen("tcp", metricsAddr); err != nil {
					return fmt.Errorf("%w; choose another address with --metrics-addr", err)
				}
				defer config.Metrics.Close()
			}
			if config.Jobs.Encoder, err = encoder.open(cmd, database); err != nil {
				return err
			}
			config.Database, config.Archives = database.location(), database.archives(cmd)
			s, err := server.New(cmd.Context(), config)
			if err != nil {
				return err
			}
			return errors.Join(s.Serve(cmd.Context(), listener, cmd.OutOrStdout()), s.Close())
		},
	}
	database.register(cmd)
	logs.register(cmd)
	encoder.register(cmd)
	// One core is left for the pages.
	config.Jobs = jobs.Config{Baselines: jobs.All, Threads: max(1, runtime.GOMAXPROCS(0)-1)}
	flags := cmd.Flags()
	flags.Var(&config.Jobs.Baselines, "baselines", "which baselines this server trains; a worker can train the rest")
	flags.StringVar(&addr, "addr", "127.0.0.1:8080", "`address` to listen on")
	flags.StringVar(&metricsAddr, "metrics-addr", "", "a private `address` on which to serve Prometheus metrics")
	flags.StringVar(&config.PublicURL, "public-url", "", "the `URL` that people use, if a proxy stands in front")
	flags.StringVar(&config.PublishedAddr, "published-addr", "",
		"in a container, the host's `address` or port, for the link that is printed at the start")
	flags.StringVar(&config.Mail.URL, "smtp-url", "",
		"send mail through this `URL`, such as smtp://USER:PASSWORD@HOST; needs --public-url")
	flags.StringVar(&config.Mail.From, "mail-from", "",
		"the sender's `address` (default the SMTP user if that is one, or noreply at the public host)")
	registerSignOnFlags(flags, &config.SignOn)
	flags.StringSliceVar(&config.TrustedProxies, "trusted-proxies", nil,
		"`addresses` or networks whose X-Forwarded headers are believed")
	flags.Uint32Var(&config.DailyStorage.TeamMiB, "team-daily-mib", 0,
		"`MiB` of runs that a team may store in a day (default 256, and more with a large corpus)")
	flags.Uint32Var(&config.DailyStorage.AddressMiB, "address-daily-mib", 0,
		"`MiB` of runs that one network address may store in a day (default 2048, and more with a large corpus)")
	return cmd
}
