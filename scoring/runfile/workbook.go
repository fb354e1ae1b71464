package runfile

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/ddiboard/ddiboard/internal/unpack"
)

// openWorkbook turns each sheet into tab-separated text, a line for each row,
// so that line numbers are row numbers and a file pasted into column A reads as itself.
func (f *parsing) openWorkbook(file unpack.File, parts []unpack.File, unpacker *unpack.Unpacker) []member {
	elements, size := countElements(parts), len(file.Content)
	if elements > MaxWorkbookElements {
		f.refuseSize("the workbook has more than %d XML elements, which is the limit; save the run's sheet as CSV",
			MaxWorkbookElements)
		return nil
	}
	unpacked := 0
	for _, part := range parts {
		unpacked += len(part.Content)
	}
	if max(size, unpacked) > MaxInHeap {
		f.refuseSize("the workbook is larger than %d MiB, which is the limit; save the run's sheet as CSV",
			MaxInHeap>>20)
		return nil
	}
	if f.reserve(size+unpacked, elements); f.Failed() {
		return nil
	}
	sheets, err := f.readSheets(file, unpacker)
	if err != nil {
		f.refuseArchive(file.Name, unpack.Workbook, err)
		return nil
	}
	return sheets
}

// countElements comes before excelize, which spends some hundred bytes on each
// element of most parts, and has no limit but on their size.
func countElements(parts []unpack.File) int {
	const attributesPerElement = 3
	elements, attributes := 0, 0
	for _, part := range parts {
		elements += strings.Count(part.Content, "<") - strings.Count(part.Content, "</")
		attributes += strings.Count(part.Content, "=")
	}
	return max(elements, attributes/attributesPerElement)
}

func (f *parsing) readSheets(file unpack.File, unpacker *unpack.Unpacker) (sheets []member, err error) {
	// excelize is known to panic on some malformed workbooks.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	limits := excelize.Options{UnzipSizeLimit: MaxInHeap, UnzipXMLSizeLimit: MaxInHeap}
	book, err := excelize.OpenReader(strings.NewReader(file.Content), limits)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	if len(book.GetSheetList()) > MaxSheets {
		f.refuseSize("the workbook has more than %d sheets, which is the limit; keep only the run's", MaxSheets)
		return nil, nil
	}
	markUncalculated(book)
	for _, sheet := range book.GetSheetList() {
		text, err := f.sheetText(book, sheet, unpacker)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, member{name: strings.TrimSpace(file.Name + " sheet " + sheet), text: text})
	}
	return sheets, nil
}

// uncalculated stands in a cell for a formula that has no value yet.
const uncalculated = "=(not calculated)"

// emptyFormula matches a cell with a formula: its attributes, then its value if that is empty or 0.
var emptyFormula = regexp.MustCompile(`<c( [^>]*)?>\s*<f(?: [^>]*)?(?:/>|>[^<]*</f>)\s*(<v ?/>|<v>0?</v>)?\s*</c>`)

var cellReference = regexp.MustCompile(` r="\w+"`)

// markUncalculated keeps such formulas from passing for empty cells. Libraries
// write them with no value or with 0, and ask whoever opens the file to calculate.
func markUncalculated(book *excelize.File) {
	part, _ := book.Pkg.Load("xl/workbook.xml")
	settings, _ := part.([]byte)
	asked := regexp.MustCompile(`fullCalcOnLoad="(1|true)"`).Match(settings)
	mark := func(cell []byte) []byte {
		match := emptyFormula.FindSubmatch(cell)
		attributes, value := match[1], match[2]
		isResult := bytes.Contains(value, []byte("0")) || value != nil && bytes.Contains(attributes, []byte(`t="str"`))
		if isResult && !asked {
			return cell
		}
		return fmt.Appendf(nil, `<c%s t="str"><v>%s</v></c>`, cellReference.Find(attributes), uncalculated)
	}
	for key, part := range book.Pkg.Range {
		name, _ := key.(string)
		sheet, _ := part.([]byte)
		if strings.Contains(name, "worksheets/") && bytes.Contains(sheet, []byte("<f")) {
			book.Pkg.Store(name, emptyFormula.ReplaceAllFunc(sheet, mark))
		}
	}
}

const uncalculatedAdvice = "a formula here was never calculated; " +
	"open the workbook in a spreadsheet and save it, or write values"

func (f *parsing) sheetText(book *excelize.File, sheet string, unpacker *unpack.Unpacker) (string, error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return "", err
	}
	defer rows.Close()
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
		if err := unpacker.Spend(0, uint64(size)); err != nil {
			return "", err
		}
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		f.write(strings.Join(cells, "\t") + "\n")
	}
	return f.written(), rows.Error()
}
