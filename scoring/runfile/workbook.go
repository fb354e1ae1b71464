package runfile

import (
	"archive/zip"
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

// openWorkbook turns each sheet into tab-separated text, a line for each row,
// so that line numbers are row numbers and a file pasted into column A reads as itself.
func (f *parsing) openWorkbook(name, data string, parts []*zip.File) (members []member) {
	if f.checkWorkbook(name, parts); f.Failed() {
		return nil
	}
	// excelize is known to panic on some malformed workbooks.
	defer func() {
		if cause := recover(); cause != nil {
			members = f.damaged(name, "xlsx", fmt.Errorf("%v", cause))
		}
	}()
	book, err := excelize.OpenReader(strings.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnpackedSize, UnzipXMLSizeLimit: MaxUnpackedSize})
	if err != nil {
		return f.damaged(name, "xlsx", err)
	}
	defer book.Close()
	if len(book.GetSheetList()) > MaxSheets {
		f.refuseSize("the workbook has more than %d sheets, which is the limit; keep only the run's", MaxSheets)
		return nil
	}
	markUncalculated(book, parts)
	for _, sheet := range book.GetSheetList() {
		text, err := f.sheetText(book, sheet)
		if err != nil {
			return f.damaged(name, "xlsx", err)
		}
		if f.Failed() {
			return nil
		}
		members = append(members, member{name: strings.TrimSpace(name + " sheet " + sheet), text: text})
	}
	return members
}

// checkWorkbook comes before excelize, which spends some hundred bytes on each
// element of most parts, and has no limit but on their size.
func (f *parsing) checkWorkbook(name string, parts []*zip.File) {
	const attributesPerElement = 3
	elements, attributes := 0, 0
	for _, part := range parts {
		text, err := readZipped(part)
		if err != nil {
			f.damaged(name, "xlsx", err)
			return
		}
		elements += strings.Count(text, "<") - strings.Count(text, "</")
		attributes += strings.Count(text, "=")
	}
	if max(elements, attributes/attributesPerElement) > MaxWorkbookElements {
		f.refuseSize("the workbook has more than %d XML elements, which is the limit; save the run's sheet as CSV", MaxWorkbookElements)
	}
}

// uncalculated stands in a cell for a formula that has no value yet.
const uncalculated = "=(not calculated)"

// emptyFormula matches a cell with a formula: its attributes, then its value if that is empty or 0.
var emptyFormula = regexp.MustCompile(`<c( [^>]*)?>\s*<f(?: [^>]*)?(?:/>|>[^<]*</f>)\s*(<v ?/>|<v>0?</v>)?\s*</c>`)

var cellReference = regexp.MustCompile(` r="\w+"`)

// markUncalculated keeps such formulas from passing for empty cells. Libraries
// write them with no value or with 0, and ask whoever opens the file to calculate.
func markUncalculated(book *excelize.File, parts []*zip.File) {
	content := func(name string) []byte {
		part, _ := book.Pkg.Load(name)
		data, _ := part.([]byte)
		return data
	}
	asked := regexp.MustCompile(`fullCalcOnLoad="(1|true)"`).Match(content("xl/workbook.xml"))
	mark := func(cell []byte) []byte {
		match := emptyFormula.FindSubmatch(cell)
		attributes, value := match[1], match[2]
		isResult := bytes.Contains(value, []byte("0")) || value != nil && bytes.Contains(attributes, []byte(`t="str"`))
		if isResult && !asked {
			return cell
		}
		return fmt.Appendf(nil, `<c%s t="str"><v>%s</v></c>`, cellReference.Find(attributes), uncalculated)
	}
	for _, part := range parts {
		if sheet := content(part.Name); strings.Contains(part.Name, "worksheets/") && bytes.Contains(sheet, []byte("<f")) {
			book.Pkg.Store(part.Name, emptyFormula.ReplaceAllFunc(sheet, mark))
		}
	}
}

const uncalculatedAdvice = "a formula here was never calculated; open the workbook in a spreadsheet and save it, or write values"

func (f *parsing) sheetText(book *excelize.File, sheet string) (string, error) {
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
		if !f.spend(uint64(size)) {
			return "", nil
		}
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		text.WriteString(strings.Join(cells, "\t") + "\n")
	}
	return text.String(), rows.Error()
}
