package scoring

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"
)

// openWorkbook turns each sheet into tab-separated text, a line for each row,
// so that line numbers are row numbers and a file pasted into column A reads as itself.
func (g *reading) openWorkbook(name string, data []byte) (members []member) {
	// excelize is known to panic on some malformed workbooks.
	defer func() {
		if cause := recover(); cause != nil {
			members = g.damaged(name, "xlsx", fmt.Errorf("%v", cause))
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnpackedSize, UnzipXMLSizeLimit: MaxUnpackedSize})
	if err != nil {
		return g.damaged(name, "xlsx", err)
	}
	defer book.Close()
	for _, sheet := range book.GetSheetList() {
		text, err := g.sheetText(book, sheet)
		if err != nil {
			return g.damaged(name, "xlsx", err)
		}
		if g.failed() {
			return nil
		}
		members = append(members, member{strings.TrimSpace(name + " sheet " + sheet), text})
	}
	return members
}

func (g *reading) sheetText(book *excelize.File, sheet string) (string, error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	var text strings.Builder
	for rows.Next() {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return "", err
		}
		// Shared strings and empty cells let a small sheet stand for a huge text.
		size := len(cells) + 1
		for _, cell := range cells {
			size += len(cell)
		}
		if !g.spend(uint64(size)) {
			return "", nil
		}
		for i, cell := range cells {
			cells[i] = plainSpaces(cell)
		}
		text.WriteString(strings.Join(cells, "\t") + "\n")
	}
	return text.String(), rows.Error()
}
