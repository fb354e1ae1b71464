// Package auth holds the cryptography of accounts: password hashes, signed
// tokens and one-time secrets. It stores nothing and knows nothing of HTTP.
package auth

import (
	"context"

	"github.com/alexedwards/argon2id"
)

// hashCost is OWASP's first choice for Argon2id: 19 MiB and two passes.
var hashCost = argon2id.Params{Memory: 19 * 1024, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// hashing admits two hashes at a time, so a crowd at the login page waits
// rather than exhausting memory.
var hashing = make(chan struct{}, 2)

func inTurn(ctx context.Context, hash func() error) error {
	select {
	case hashing <- struct{}{}:
		defer func() { <-hashing }()
		return hash()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// HashPassword returns a salted hash that records its own cost.
func HashPassword(ctx context.Context, password string) (hash string, err error) {
	err = inTurn(ctx, func() (err error) {
		hash, err = argon2id.CreateHash(password, &hashCost)
		return err
	})
	return hash, err
}

// CheckPassword reports whether password has this hash. An empty hash matches
// nothing but takes as long, so timing does not tell who has an account.
func CheckPassword(ctx context.Context, password, hash string) (match bool, err error) {
	if hash == "" {
		_, err := HashPassword(ctx, password)
		return false, err
	}
	err = inTurn(ctx, func() (err error) {
		match, err = argon2id.ComparePasswordAndHash(password, hash)
		return err
	})
	return match, err
}
