package store

import (
	"encoding/binary"
	"fmt"
)

// GoldSize is the length of all of a gold's documents as JSON. It unpacks none: gzip ends with that length.
func (r Reader) GoldSize(goldID int64) (int64, error) {
	const query = "SELECT substr(data, length(data) - 3) FROM documents WHERE gold_id = ? AND length(data) > 3"
	rows, err := r.db.Raw(query, goldID).Rows()
	if err != nil {
		return 0, fmt.Errorf("measure gold %d: %w", goldID, err)
	}
	defer rows.Close()
	var size int64
	for rows.Next() {
		var end []byte
		if err := rows.Scan(&end); err != nil {
			return 0, err
		}
		size += int64(binary.LittleEndian.Uint32(end))
	}
	return size, rows.Err()
}
