# make run        build rengine and open the starter game
# make sundering  build rengine and play Sundering against bots
# make sundering-report  MATCHES bot matches, and a page about them
# make test       format, lint, type checks and tests
# make test-long  soaks and cross-builds
# make fuzz       each fuzz target for FUZZTIME; PACKAGES narrows them
# make bench      benchmarks; BENCH=regexp and PACKAGES=./engine/... narrow them
# make bench-peers  the same scenes here and on other engines, as ratios of time
# make dist       an archive of rengine for this machine, or for GOOS and GOARCH

PACKAGES ?= ./...
BENCH ?= .
MATCHES ?= 20
FUZZTIME ?= 2m

RUN_NEEDS := gcc libc6-dev pkg-config xorg-dev libgl-dev libasound2-dev libvulkan1 mesa-vulkan-drivers
TEST_NEEDS := $(RUN_NEEDS) g++ git fonts-dejavu-core xvfb xdotool x11-utils openbox vulkan-validationlayers libvulkan-dev glslang-tools spirv-tools qemu-user chromium-common flac lame vorbis-tools
LONG_NEEDS := $(TEST_NEEDS) gcc-mingw-w64-x86-64 wine wine64

# The packages that start goroutines. Each one added is built and run twice.
RACE := ./plugins/net/quic ./engine ./engine/ecs ./engine/asset ./plugins/script ./internal/cook ./internal/watch ./plugins/physics ./internal/swarm ./plugins/audio/internal/mix

FIND := find . \( -name testdata -o -name '.?*' -o -path ./out \) -prune -o
# Generators with dependencies of their own, and example plugins, which ./... does not reach.
OTHER_MODULES = $(dir $(filter-out ./go.mod,$(shell $(FIND) -name go.mod -print)))

LINT_VERSION := 2.15.0
LINT_CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/rengine/golangci-lint-$(LINT_VERSION)
LINT = $(if $(findstring version $(LINT_VERSION) ,$(shell golangci-lint version 2>/dev/null)),golangci-lint,$(LINT_CACHE)/golangci-lint)

VERSION = $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
DIST = rengine-$(shell go env GOOS)-$(shell go env GOARCH)
# The tag leaves out the opening of libvorbisfile, which would make rengine need the C library.
BUILD = CGO_ENABLED=0 go build -tags static -trimpath -ldflags '-s -w -X main.revision=$(VERSION)'

# Hosts are built with -trimpath. With the same flag here, both share one build cache.
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

# Property tests draw the same cases in every run. RAPID_SEED=0 draws new ones.
export RAPID_SEED ?= 1

.PHONY: run sundering sundering-report sundering-sdk build test lint test-long fuzz bench bench-peers dist test-needs

run:
	@bash .ci/install $(RUN_NEEDS)
	@$(MAKE) --no-print-directory build
	@test -f out/starter/rengine.json || bin/rengine new out/starter
	@if [ "$$(uname)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		echo "There is no display, so the game is rendered offscreen."; \
		bin/rengine run out/starter --headless --ticks 120 --screenshot out/starter.png && \
		echo "Wrote the screenshot out/starter.png"; \
	else \
		bin/rengine run out/starter; \
	fi

sundering:
	@bash .ci/install $(RUN_NEEDS)
	@$(MAKE) --no-print-directory build
	bin/rengine build release sundering -o out/sundering
	@if [ "$$(uname)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		echo "There is no display, so a match among bots is rendered offscreen."; \
		out/sundering --headless --ticks 240 --screenshot out/sundering.png && \
		echo "Wrote the screenshot out/sundering.png"; \
	else \
		out/sundering; \
	fi

sundering-report: sundering-sdk
	mkdir -p out
	cd sundering && go test ./balance -v -run Batch -timeout 0 -matches $(MATCHES) -report ../../out/sundering.html

# Checking a project also gives it the engine's source, which its go.mod points at.
sundering-sdk: build
	bin/rengine check sundering

build:
	$(BUILD) -o bin/ ./cmd/rengine

test: lint
	go test -timeout 30m $(PACKAGES)
	cd examples/patrol && go test ./...
	cd sundering && go test -timeout 30m ./...
	go test -timeout 30m -race -short $(RACE)

lint: test-needs sundering-sdk
	@command -v "$(LINT)" >/dev/null || { echo "Installing golangci-lint $(LINT_VERSION) into $(LINT_CACHE)"; \
		GOBIN="$(LINT_CACHE)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION); }
	@unformatted=$$($(FIND) -name '*.go' -exec "$$(go env GOROOT)/bin/gofmt" -l {} +) && \
		test -z "$$unformatted" || { echo "Run gofmt -w on: $$unformatted"; exit 1; }
	go vet -tags long $(PACKAGES)
	"$(LINT)" run --build-tags long $(PACKAGES)
	@for module in $(OTHER_MODULES); do echo "lint $$module"; (cd $$module && go vet -tags long ./... && "$(LINT)" run --build-tags long ./...) || exit 1; done

test-needs:
	@bash .ci/install $(TEST_NEEDS)

test-long: sundering-sdk
	@bash .ci/install $(LONG_NEEDS)
	go test -tags long -run '^TestLong' -timeout 3h $(PACKAGES)
	go test -race ./plugins/script
	cd sundering && go test -tags long -run '^TestLong' -timeout 3h ./...

fuzz: test-needs
	@for package in $$(go list $(PACKAGES)); do \
		for target in $$(grep -ho '^func Fuzz\w*' $$(go list -f '{{.Dir}}' $$package)/*.go | cut -c6-); do \
			echo "$$package $$target"; go test $$package -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) || exit 1; \
		done; \
	done

# One package at a time, so that each has the machine to itself.
bench: test-needs sundering-sdk
	go test -tags long -p 1 -run '^$$' -bench '$(BENCH)' -benchmem -timeout 1h $(PACKAGES)
	cd sundering && go test -p 1 -run '^$$' -bench '$(BENCH)' -timeout 1h ./...

bench-peers:
	@bash .ci/install g++ libbullet-dev librecast-dev
	go test -p 1 -run '^$$' -bench '^BenchmarkPeer' -benchtime 1x -timeout 1h ./plugins/physics ./plugins/nav

dist:
	rm -rf dist/$(DIST)
	$(BUILD) -o dist/$(DIST)/ ./cmd/rengine
	cp -R LICENSE README.md docs dist/$(DIST)/
	tar -C dist -czf dist/$(DIST).tar.gz $(DIST)
	@echo "Wrote dist/$(DIST).tar.gz. Unpack it anywhere and put rengine on PATH."
