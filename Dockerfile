FROM golang:1.26-alpine AS build
RUN apk add --no-cache git
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# Go takes the version from git. What .dockerignore leaves out must not count as a change.
RUN if git cat-file -e HEAD; then git ls-files -z --deleted | git update-index -z --skip-worktree --stdin; \
    else rm -rf .git; fi
# Source that is not a clone has its version from --build-arg VERSION=v1.2.3.
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -o /ddiboard \
    -ldflags="-s -X github.com/ddiboard/ddiboard/cli.releaseVersion=$VERSION" .

# Alpine has the certificates that fetching the corpora needs, and wget for the health check.
FROM alpine:3.22
RUN mkdir -m 700 /data && chown 10001:10001 /data
COPY --from=build /ddiboard /usr/local/bin/ddiboard
COPY internal/notices/NOTICES.txt /usr/share/doc/ddiboard/
USER 10001:10001
WORKDIR /data
VOLUME /data
ENV DDIBOARD_ADDR=0.0.0.0:8080 DDIBOARD_DATA_DIR=/data HF_HOME=/data/huggingface
EXPOSE 8080
# BusyBox's wget knows no no_proxy, so without -Y off it would ask http_proxy for the container's own address.
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
    CMD wget -q -Y off -O /dev/null "http://127.0.0.1:${DDIBOARD_ADDR##*:}/readyz"
ENTRYPOINT ["ddiboard"]
CMD ["serve"]
