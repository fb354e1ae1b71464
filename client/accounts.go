package client

import (
	"context"
	"errors"

	"github.com/ddiboard/ddiboard/server/api/wire"
	"github.com/ddiboard/ddiboard/server/contest"
)

// LogIn trades a password for a token, which the client uses from then on.
func (c *Client) LogIn(ctx context.Context, email, password string) error {
	if err := c.CheckPrivate(); err != nil {
		return err
	}
	token, err := post[contest.Token](ctx, c, "/auth/login", wire.Credentials{Email: email, Password: password})
	if err == nil {
		c.Token = token.Token
	}
	return err
}

// LogOut revokes the token in use.
func (c *Client) LogOut(ctx context.Context) error {
	_, err := post[none](ctx, c, "/auth/logout", none{})
	return err
}

// Me returns the token's owner.
func (c *Client) Me(ctx context.Context) (*wire.Me, error) { return get[wire.Me](ctx, c, "/me", nil) }

// TokenInUse describes the client's token.
func (c *Client) TokenInUse(ctx context.Context) (*contest.TokenRecord, error) {
	list, err := get[struct{ Tokens []contest.TokenRecord }](ctx, c, "/tokens", nil)
	if err != nil {
		return nil, err
	}
	for _, token := range list.Tokens {
		if token.InUse {
			return &token, nil
		}
	}
	return nil, errors.New("the server does not list this token")
}
