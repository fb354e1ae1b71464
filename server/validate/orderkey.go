package validate

import "golang.org/x/text/collate"

// OrderKey turns a name into bytes that sort as CompareNames sorts names. It is for lists of thousands.
func OrderKey(name string) string {
	collator := collators.Get().(*collate.Collator)
	defer collators.Put(collator)
	var buffer collate.Buffer
	return string(collator.KeyFromString(&buffer, name))
}
