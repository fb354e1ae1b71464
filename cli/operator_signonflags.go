package cli

import (
	"github.com/spf13/pflag"

	"github.com/ddiboard/ddiboard/server/signon"
)

func registerSignOnFlags(flags *pflag.FlagSet, config *signon.Config) {
	flags.StringVar(&config.Issuer, "oidc-issuer", "",
		"the `URL` of an OpenID Connect provider for single sign-on; needs --public-url")
	flags.StringVar(&config.ClientID, "oidc-client-id", "", "this server's `id` at the provider")
	flags.StringVar(&config.ClientSecret, "oidc-client-secret", "",
		"this server's `secret` at the provider; DDIBOARD_OIDC_CLIENT_SECRET keeps it out of the list of processes")
	flags.StringVar(&config.Name, "oidc-name", "", "the provider's `name` on its button (default: the issuer's host)")
	flags.BoolVar(&config.Only, "oidc-only", false, "take no passwords: everyone logs in at the provider")
}
