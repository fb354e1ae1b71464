package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A module is one that the program links. The exported fields are go list's.
type module struct {
	Path, Version, Dir string
	Main               bool
	Replace            *module

	// folders are those with linked code or embedded files, and their parents. The module's own is ".".
	folders map[string]bool
	// files and licences are filled by readLicences.
	files    []noticeFile
	licences []string
}

// releaseTargets returns the platforms of a release, such as linux_amd64.
func releaseTargets(root string) ([]string, error) {
	text, err := os.ReadFile(filepath.Join(root, ".goreleaser.yaml"))
	if err != nil {
		return nil, err
	}
	var config struct{ Builds []struct{ Targets []string } }
	if err := yaml.Unmarshal(text, &config); err != nil {
		return nil, err
	}
	var targets []string
	for _, build := range config.Builds {
		targets = append(targets, build.Targets...)
	}
	return targets, nil
}

// linkedModules returns the modules that the program links on any of the targets, its own too, in order of path.
func linkedModules(root string, targets []string) ([]*module, error) {
	modules := map[string]*module{}
	for _, target := range targets {
		packages, err := listPackages(root, target)
		if err != nil {
			return nil, err
		}
		for _, p := range packages {
			if p.Module == nil {
				continue // the standard library
			}
			if p.Module.Replace != nil {
				return nil, fmt.Errorf("%s is replaced, so its version does not lead to its source", p.Module.Path)
			}
			m := cmp.Or(modules[p.Module.Path], p.Module)
			modules[m.Path] = m
			folder := "." + strings.TrimPrefix(p.ImportPath, m.Path)
			m.addFolder(folder)
			for _, file := range p.EmbedFiles {
				m.addFolder(path.Join(folder, path.Dir(file)))
			}
		}
	}
	byPath := func(a, b *module) int { return cmp.Compare(a.Path, b.Path) }
	return slices.SortedFunc(maps.Values(modules), byPath), nil
}

func (m *module) addFolder(folder string) {
	if m.folders == nil {
		m.folders = map[string]bool{".": true}
	}
	for folder = path.Clean(folder); folder != "."; folder = path.Dir(folder) {
		m.folders[folder] = true
	}
}

type listedPackage struct {
	ImportPath string
	EmbedFiles []string
	Module     *module
}

func listPackages(root, target string) ([]listedPackage, error) {
	system, processor, _ := strings.Cut(target, "_")
	list := exec.Command("go", "list", "-deps", "-json=ImportPath,EmbedFiles,Module", ".")
	list.Dir = root
	list.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0", "GOWORK=off")
	list.Stderr = os.Stderr
	output, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list for %s: %w", target, err)
	}
	var packages []listedPackage
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}
