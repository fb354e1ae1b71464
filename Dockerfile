FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /ddiboard .

# Alpine has the certificates that fetching the corpora needs, and wget for the health check.
FROM alpine:3.22
RUN mkdir -m 700 /data && chown 10001:10001 /data
COPY --from=build /ddiboard /usr/local/bin/ddiboard
USER 10001:10001
WORKDIR /data
VOLUME /data
ENV DDIBOARD_ADDR=0.0.0.0:8080 DDIBOARD_DATA_DIR=/data HF_HOME=/data/huggingface
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["ddiboard"]
CMD ["serve"]
