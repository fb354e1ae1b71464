package contest

// PageSize is the length of a page of any list, unless the caller asks for another.
const PageSize = 50

// Paging says which part of a long list a result holds.
type Paging struct {
	// Page counts from 1.
	Page  int `json:"page"`
	Pages int `json:"pages"`
	Total int `json:"total"`
}

// PageOf returns one page of a list. A page past the end is empty.
func PageOf[T any](list []T, page, size int) ([]T, Paging) {
	paging := PagingOf(len(list), page, size)
	if paging.Page > paging.Pages {
		return nil, paging
	}
	start := (paging.Page - 1) * size
	return list[start : start+min(size, len(list)-start)], paging
}

// PagingOf describes one page of a list of this length.
func PagingOf(total, page, size int) Paging {
	return Paging{Page: max(page, 1), Pages: max(total-1, 0)/size + 1, Total: total}
}
