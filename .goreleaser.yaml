# `goreleaser release --clean` fills dist/. See docs/developers/releasing.md.
version: 2
project_name: ddiboard

before:
  hooks:
    - go test ./internal/notices/...

builds:
  - # The notices are generated for these targets too.
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -X github.com/ddiboard/ddiboard/cli.releaseVersion=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post:
        - cmd: python3 -m pip wheel --no-deps --wheel-dir dist .
          env:
            - DDIBOARD_WHEEL_BINARY={{ .Path }}
            - DDIBOARD_WHEEL_PLATFORM={{ .Os }}/{{ .Arch }}
            - DDIBOARD_WHEEL_VERSION=v{{ .Version }}
            - SOURCE_DATE_EPOCH={{ .CommitTimestamp }}

archives:
  - name_template: ddiboard_{{ .Version }}_{{ .Os }}_{{ .Arch }}
    wrap_in_directory: true
    format_overrides:
      - {goos: windows, formats: [zip]}
    # Fixed owners and times make an archive the same whoever builds it.
    builds_info: {owner: root, group: root, mode: 0755, mtime: "{{ .CommitDate }}"}
    files:
      - {src: README.md, info: &text {owner: root, group: root, mode: 0644, mtime: "{{ .CommitDate }}"}}
      - {src: CHANGELOG.md, info: *text}
      - {src: LICENSE, info: *text}
      - {src: internal/notices/NOTICES.txt, strip_parent: true, info: *text}
      - {src: "docs/**.md", info: *text}
      - {src: docs/images, info: *text}
      - {src: examples, info: *text}

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: dist/*.whl

# With --snapshot, the version is the one that Go gives a commit without a tag. v0.0.0 stands for no tag at all.
snapshot:
  version_template: >-
    {{- if eq .Tag "v0.0.0" }}0.0.0-
    {{- else if .Prerelease }}{{ .Version }}.0.
    {{- else }}{{ incpatch .Version }}-0.{{ end }}
    {{- replace (replace (replace (trimsuffix .CommitDate "Z") "-" "") ":" "") "T" "" }}-{{ slice .FullCommit 0 12 }}
    {{- if .IsGitDirty }}+dirty{{ end }}

# Nothing is uploaded, and CHANGELOG.md is written by hand.
release: {disable: true}
changelog: {disable: true}
