package memory

// DropIdle forgets the large values that no work holds, for the sake of another process under the same limit.
func (b *Budget) DropIdle() {
	b.mu.Lock()
	defer b.mu.Unlock()
	// Dropping a value also takes its parts off the list, so the list is read first.
	var large []*entry
	for element := b.idle.Front(); element != nil; element = element.Next() {
		if e := element.Value.(*entry); e.size > Small {
			large = append(large, e)
		}
	}
	for _, e := range large {
		b.drop(e)
	}
}
