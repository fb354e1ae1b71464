package auth

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const issuer = "ddiboard"

// A Key signs and verifies tokens.
type Key []byte

// NewKey returns a random 256-bit key.
func NewKey() Key {
	key := make(Key, 32)
	_, _ = rand.Read(key) // never fails
	return key
}

// Sign returns a JWT that carries only an id. Whose it is, and whether it was
// revoked, is for the database to say.
func (k Key) Sign(id string, expires time.Time) (string, error) {
	claims := jwt.RegisteredClaims{Issuer: issuer, ID: id, ExpiresAt: jwt.NewNumericDate(expires)}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(k))
}

// Verify returns the id in a token that this key signed and that has not expired.
func (k Key) Verify(token string, now time.Time) (id string, err error) {
	var claims jwt.RegisteredClaims
	_, err = jwt.ParseWithClaims(token, &claims,
		func(*jwt.Token) (any, error) { return []byte(k), nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}),
		jwt.WithIssuer(issuer),
		jwt.WithExpirationRequired(),
		jwt.WithTimeFunc(func() time.Time { return now }))
	if err != nil {
		return "", err
	}
	return claims.ID, nil
}

// NewSecret returns 130 random bits as text that fits in an address.
func NewSecret() string { return rand.Text() }

// Digest is the SHA-256 of data, in hexadecimal.
func Digest[T ~string | ~[]byte](data T) string {
	sum := sha256.Sum256([]byte(data))
	return hex.EncodeToString(sum[:])
}
