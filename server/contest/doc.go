// Package contest has the types of a shared task, and its rules as plain
// functions of plain values: who may see what (Policy), what a team may still
// send (Allowance), and which run counts. A type whose name ends in View is what
// one viewer may know of a thing, and is what pages and the API show.
//
// It knows no database, no HTTP and no baselines, so the API's client can import it.
package contest
