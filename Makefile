# These targets need only Go and Node (version 20 or later).

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
BINDIR ?= $(or $(shell go env GOBIN),$(shell go env GOPATH)/bin)
ADDR ?= 127.0.0.1:7379
PKGS ?= ./...
# More than a small machine's cores, since the tests of servers mostly sleep.
TEST_JOBS ?= 4
# The tests start Python thousands of times, and the system's starts several times faster than pyenv's.
TEST_PYTHON ?= $(wildcard /usr/bin/python3)
FUZZTIME ?= 10m
WORKER_DIR ?= dist/worker

# Installed by version, so that their dependencies stay out of go.mod.
GOLANGCI_VERSION := 2.12.2
ACTIONLINT_VERSION := 1.7.12
GOLANGCI := bin/tools/v$(GOLANGCI_VERSION)/golangci-lint
ACTIONLINT := bin/tools/v$(ACTIONLINT_VERSION)/actionlint
NPM_PACKAGES := node_modules/.package-lock.json
SKIP_LOG := $(CURDIR)/bin/skipped.log

export WRANGLER_SEND_METRICS := false
export WRANGLER_SEND_ERROR_REPORTS := false
export WRANGLER_HIDE_BANNER := true
export CLOUDFLARE_CF_FETCH_ENABLED := false
export npm_config_update_notifier := false
# A cache that checkouts share holds findings under the paths of another, which may be gone.
export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache

.PHONY: help play build web worker mayfly install test test-quick test-browsers test-all test-python test-go test-web race \
	lint lint-go lint-web linters fmt bench proof fuzz dist deploy clean
MAKEFLAGS += --no-print-directory

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' Makefile

play: mayfly ## Build the playground, and serve it with its API on loopback (ADDR)
	bin/mayfly play --addr $(ADDR)

build: mayfly worker ## Write bin/mayfly, dist/web (the static site) and dist/worker

web: $(NPM_PACKAGES)
	npm run build
	rm -rf internal/app/site/web
	cp -R dist/web internal/app/site/web
	cp internal/app/site/_headers internal/app/site/_redirects dist/web/

mayfly: web
	CGO_ENABLED=0 go build -trimpath -tags playground -ldflags "-X main.version=$(VERSION)" -o bin/ ./cmd/mayfly

worker:
	go tool workers-assets-gen -mode=go -o "$(WORKER_DIR)"
	GOOS=js GOARCH=wasm go build -trimpath -ldflags "-s -w" -o "$(WORKER_DIR)/app.wasm" ./wasm/worker
	go run ./tools/constants "$(WORKER_DIR)/worker.mjs"

install: mayfly ## Install mayfly, with the playground inside, beside Go's other programs (BINDIR)
	mkdir -p "$(BINDIR)"
	install bin/mayfly$(shell go env GOEXE) "$(BINDIR)"

# Fewer collections make the compiler and the tests quicker. The linter runs vet.
test test-quick: export GOGC := 400
# With a release's settings, the tests share its compiled packages.
test test-quick: export CGO_ENABLED := 0
test test-quick: export GOFLAGS := -trimpath $(shell go env GOFLAGS)
GO_TEST := go test -vet=off

test: export PATH := $(CURDIR)/bin/python:$(PATH)
test: test-python ## Build everything, and run the Go tests and the page's in Chromium (TEST_PYTHON)
	$(MAKE) --jobs=2 build $(ACTIONLINT)
	$(MAKE) test-go
	$(MAKE) test-web
	@sort -u "$(SKIP_LOG)"

test-quick: ## Run the Go tests in their short form, in about a minute (PKGS)
	$(GO_TEST) -short $(PKGS)

test-browsers: mayfly ## Run the page's tests in Firefox and WebKit
	npm run test:browsers

test-all: ## Run test and test-browsers with their slow tests too
	MAYFLY_TEST_ALL=1 $(MAKE) test
	MAYFLY_TEST_ALL=1 $(MAKE) test-browsers

test-python:
	@rm -rf bin/python && mkdir -p bin/python
	$(if $(TEST_PYTHON),ln -s "$(TEST_PYTHON)" bin/python/python3)

test-go: $(ACTIONLINT)
	@mkdir -p bin && : > "$(SKIP_LOG)"
	PATH="$(CURDIR)/$(<D):$$PATH" MAYFLY_SKIP_LOG="$(SKIP_LOG)" $(GO_TEST) -count=1 -p $(TEST_JOBS) -timeout 60m $(PKGS)

test-web:
	npm test

race: $(ACTIONLINT) ## Run the Go tests under the race detector, in their short form (PKGS)
	PATH="$(CURDIR)/$(<D):$$PATH" MAYFLY_TEST_ALL= CGO_ENABLED=1 $(GO_TEST) -race -short -timeout 30m $(PKGS)

lint: lint-go lint-web ## Run golangci-lint (PKGS), Biome and tsc

lint-go: $(GOLANGCI)
	$(GOLANGCI) run $(PKGS)
	GOOS=js GOARCH=wasm $(GOLANGCI) run ./wasm/...

lint-web: $(NPM_PACKAGES)
	npm run lint
	npm run typecheck

linters: ## Fetch the Go linters ready-built with micromamba, which saves compiling them
	micromamba create --quiet --yes --prefix "$(CURDIR)/bin/conda" --override-channels --channel conda-forge \
		golangci-lint=$(GOLANGCI_VERSION) actionlint=$(ACTIONLINT_VERSION)
	mkdir -p $(dir $(GOLANGCI) $(ACTIONLINT))
	install bin/conda/bin/golangci-lint $(GOLANGCI)
	install bin/conda/bin/actionlint $(ACTIONLINT)
	rm -rf bin/conda

fmt: $(GOLANGCI) $(NPM_PACKAGES) ## Format the Go and web sources
	$(GOLANGCI) fmt
	npx biome check --write

bench: build ## Measure the figures of docs/performance.md (ONLY, a pattern of benchmarks' names)
	go test -p 1 -run '^$$' -bench '$(or $(ONLY),.)' -benchtime 1x -timeout 60m ./bench ./internal/testkit/proof ./internal/app/class
	$(if $(ONLY),,npm run --silent bench)

proof: ## Grade mechanical mutants of the example solutions
	go run ./tools/mutants

fuzz: ## Run each fuzz target for FUZZTIME
	@go test -list '^Fuzz' $(PKGS) | \
		awk '/^Fuzz/ { names[n++] = $$1 } /^ok/ { while (n) print $$2, names[--n] }' | \
		while read -r package name; do \
			echo "$$package $$name"; \
			go test -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) "$$package" || exit 1; \
		done

dist: web ## Write release archives and their checksums to dist/release
	go run ./tools/dist -version "$(VERSION)" $(DIST_FLAGS)

deploy: web worker ## Put the playground and its API on Cloudflare (WRANGLER_FLAGS)
	npx wrangler deploy $(WRANGLER_FLAGS)

clean: ## Remove everything that was built
	rm -rf bin dist internal/app/site/web .wrangler

$(NPM_PACKAGES): package.json package-lock.json
	npm ci --include=dev --no-audit --no-fund

$(GOLANGCI):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(notdir $(@D))

$(ACTIONLINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/rhysd/actionlint/cmd/actionlint@$(notdir $(@D))
