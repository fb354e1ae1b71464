package scoring

import (
	"archive/zip"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"
)

// openWorkbook turns each sheet into tab-separated text, a line for each row,
// so that line numbers are row numbers and a file pasted into column A reads as itself.
func (g *reading) openWorkbook(name, data string, parts []*zip.File) (members []member) {
	if g.checkWorkbook(name, parts); g.failed() {
		return nil
	}
	// excelize is known to panic on some malformed workbooks.
	defer func() {
		if cause := recover(); cause != nil {
			members = g.damaged(name, "xlsx", fmt.Errorf("%v", cause))
		}
	}()
	book, err := excelize.OpenReader(strings.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnpackedSize, UnzipXMLSizeLimit: MaxUnpackedSize})
	if err != nil {
		return g.damaged(name, "xlsx", err)
	}
	defer book.Close()
	if len(book.GetSheetList()) > MaxSheets {
		g.refuseSize("the workbook has more than %d sheets, which is the limit; keep only the run's", MaxSheets)
		return nil
	}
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

// checkWorkbook comes before excelize, which spends some hundred bytes on each
// element of most parts, and has no limit but on their size.
func (g *reading) checkWorkbook(name string, parts []*zip.File) {
	const attributesPerElement = 3
	elements, attributes := 0, 0
	for _, part := range parts {
		text, err := readZipped(part)
		if err != nil {
			g.damaged(name, "xlsx", err)
			return
		}
		elements += strings.Count(text, "<") - strings.Count(text, "</")
		attributes += strings.Count(text, "=")
	}
	if max(elements, attributes/attributesPerElement) > MaxWorkbookElements {
		g.refuseSize("the workbook has more than %d XML elements, which is the limit; save the run's sheet as CSV", MaxWorkbookElements)
	}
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
