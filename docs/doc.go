// Package docs is the manual, in Markdown. Its only code is the tests that keep the manual's links whole.
package docs
