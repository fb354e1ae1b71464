package auth

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
)

// DeriveSecret returns a secret of NewSecret's shape that is always the same for a seed.
// It takes the key to work it out.
func (k Key) DeriveSecret(seed string) string {
	const length = 26
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte("secret " + seed)) // what a token signs has no space, so this never yields a token's signature
	return base32.StdEncoding.EncodeToString(mac.Sum(nil))[:length]
}
