package signon

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/ddiboard/ddiboard/server/contest"
)

// An Answer is what the browser brings back from the provider: a code, or else an error's name.
type Answer struct {
	Code, Error string
}

// An Identity is a person as the provider knows them. Only Issuer and Subject last; the rest is unchecked text.
type Identity struct {
	Issuer, Subject string
	Email, Name     string
	// Verified says that the provider vouches for Email.
	Verified bool
}

type claims struct {
	AuthorizedParty string `json:"azp"`
	Email           string `json:"email"`
	// EmailVerified is raw because some providers send it as a string.
	EmailVerified json.RawMessage `json:"email_verified"`
	Name          string          `json:"name"`
	Username      string          `json:"preferred_username"`
}

func (c claims) verified() bool {
	return string(c.EmailVerified) == `true` || string(c.EmailVerified) == `"true"`
}

// Identify trades the answer to an attempt for the person's identity.
func (p *Provider) Identify(ctx context.Context, attempt Attempt, answer Answer) (Identity, error) {
	if answer.Error == "access_denied" {
		const words = "The login at %s was cancelled, or you are not allowed to use it for this site."
		return Identity{}, contest.Errorf(contest.Forbidden, words, p.config.Name)
	}
	if answer.Error != "" || answer.Code == "" {
		return Identity{}, p.refused(fmt.Errorf("the provider sent no code, and the error %.60q", answer.Error))
	}
	ctx, cancel := context.WithTimeout(oidc.ClientContext(ctx, p.http), p.config.Timeout)
	defer cancel()
	found, err := p.discover(ctx)
	if err != nil {
		return Identity{}, p.away(err)
	}
	token, err := found.oauth.Exchange(ctx, answer.Code, oauth2.VerifierOption(attempt.Verifier))
	if err != nil {
		return Identity{}, p.explainExchange(err)
	}
	subject, said, err := p.verify(ctx, found, token, attempt.Nonce)
	if err != nil && ctx.Err() != nil {
		return Identity{}, p.away(err)
	}
	if err != nil {
		return Identity{}, p.refused(err)
	}
	// A provider may keep these claims out of the token, and give them only when asked.
	if said.Email == "" || said.EmailVerified == nil {
		asked, err := askUserInfo(ctx, found, token, subject)
		if err != nil && said.Email == "" {
			return Identity{}, p.away(err)
		}
		// An address and the word on it always come from one source.
		if asked.Email != "" {
			said.Email, said.EmailVerified = asked.Email, asked.EmailVerified
		}
		said.Name = cmp.Or(said.Name, asked.Name, asked.Username)
	}
	return Identity{
		Issuer: p.config.Issuer, Subject: subject,
		Email: said.Email, Name: cmp.Or(said.Name, said.Username), Verified: said.verified(),
	}, nil
}

// explainExchange keeps the provider's own description out of the log, since it may repeat the code or the secret.
func (p *Provider) explainExchange(err error) error {
	refusal, answered := errors.AsType[*oauth2.RetrieveError](err)
	if !answered {
		return p.away(err)
	}
	status := refusal.Response.StatusCode
	cause := fmt.Errorf("the provider answered the code with status %d and the error %.60q", status, refusal.ErrorCode)
	if status >= http.StatusInternalServerError {
		return p.away(cause)
	}
	return p.refused(cause)
}

// verify checks the ID token. The library sees to its signature, issuer, audience and expiry.
func (p *Provider) verify(
	ctx context.Context, found *endpoints, token *oauth2.Token, nonce string,
) (subject string, said claims, err error) {
	raw, _ := token.Extra("id_token").(string)
	id, err := found.provider.Verifier(&oidc.Config{ClientID: p.config.ClientID}).Verify(ctx, raw)
	if err != nil {
		return "", said, err
	}
	if err := id.Claims(&said); err != nil {
		return "", said, err
	}
	switch {
	case id.Nonce != nonce:
		return "", said, errors.New("the ID token has another login's nonce")
	case said.AuthorizedParty != "" && said.AuthorizedParty != p.config.ClientID:
		return "", said, errors.New("the ID token was issued to another client")
	case id.Subject == "":
		return "", said, errors.New("the ID token has no subject")
	}
	return id.Subject, said, nil
}

func askUserInfo(ctx context.Context, found *endpoints, token *oauth2.Token, subject string) (claims, error) {
	if found.provider.UserInfoEndpoint() == "" {
		return claims{}, nil
	}
	info, err := found.provider.UserInfo(ctx, oauth2.StaticTokenSource(token))
	if err != nil {
		return claims{}, err
	}
	if info.Subject != subject {
		return claims{}, errors.New("the user info is of another subject than the ID token")
	}
	var said claims
	if err := info.Claims(&said); err != nil {
		return claims{}, err
	}
	return said, nil
}
