package auth

import (
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

func TestPasswords(t *testing.T) {
	hash, err := HashPassword(t.Context(), "correct horse")
	if err != nil || !strings.HasPrefix(hash, "$argon2id$") {
		t.Fatalf("hash %q, error %v", hash, err)
	}
	for _, c := range []struct {
		password, hash string
		want           bool
	}{{"correct horse", hash, true}, {"correct horsE", hash, false}, {"", "", false}} {
		if got, err := CheckPassword(t.Context(), c.password, c.hash); got != c.want || err != nil {
			t.Errorf("CheckPassword(%q) = %v, %v", c.password, got, err)
		}
	}
}

func TestOnlyOurOwnLiveTokensVerify(t *testing.T) {
	key, now := NewKey(), time.Now()
	good, err := key.Sign("id", now.Add(time.Hour))
	if err != nil {
		t.Fatal(err)
	}
	if id, err := key.Verify(good, now); id != "id" || err != nil {
		t.Fatalf("Verify = %q, %v", id, err)
	}
	claims := jwt.RegisteredClaims{Issuer: issuer, ID: "id", ExpiresAt: jwt.NewNumericDate(now.Add(time.Hour))}
	unsigned, _ := jwt.NewWithClaims(jwt.SigningMethodNone, claims).SignedString(jwt.UnsafeAllowNoneSignatureType)
	otherAlgorithm, _ := jwt.NewWithClaims(jwt.SigningMethodHS512, claims).SignedString([]byte(key))
	claims.ExpiresAt = nil
	endless, _ := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(key))
	otherKey, _ := NewKey().Sign("id", now.Add(time.Hour))
	expired, _ := key.Sign("id", now.Add(-time.Second))
	for name, token := range map[string]string{
		"unsigned": unsigned, "other algorithm": otherAlgorithm, "no expiry": endless, "other key": otherKey,
		"expired": expired,
	} {
		if _, err := key.Verify(token, now); err == nil {
			t.Errorf("%s: verified", name)
		}
	}
}

func TestThrottleRefillsEachKeyApart(t *testing.T) {
	throttle, now := NewThrottle(2, time.Minute), time.Now()
	for i, want := range []bool{true, true, false} {
		if got := throttle.Allow("a", now); got != want {
			t.Errorf("attempt %d: allowed = %v", i+1, got)
		}
	}
	if !throttle.Allow("b", now) || !throttle.Allow("a", now.Add(61*time.Second)) {
		t.Error("another key, or the same one a minute later, was refused")
	}
}
