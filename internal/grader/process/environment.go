package process

import (
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// This file decides what builds and programs take from Mayfly's environment. They learn where things are,
// but not how to behave: FORCE_COLOR or PYTHONUNBUFFERED would change a grade, and other variables hold secrets.

var (
	// toolPlaces matches the variables that choose a toolchain, or lead to its libraries.
	toolPlaces = anyName(`PATH USER LOGNAME (DY)?LD_LIBRARY_PATH CC CXX CPATH C(PLUS)?_INCLUDE_PATH LIBRARY_PATH
		PKG_CONFIG_PATH CMAKE_PREFIX_PATH SDKROOT DEVELOPER_DIR NIX_\w+ CONDA_(PREFIX|BUILD_SYSROOT)
		GO(ROOT|PATH|MODCACHE|TOOLCHAIN) RUSTUP_TOOLCHAIN (JAVA|KOTLIN|CARGO|RUSTUP|GEM|VOLTA|MAVEN|GRADLE_USER)_HOME
		(PYENV|RBENV|NODENV|GOENV|JENV|DOTNET|VCPKG)_(ROOT|VERSION) (ASDF|MISE|NVM|FNM)_(DIR|DATA_DIR|\w+_VERSION)
		(NODE|GEM|LUA|BUNDLE)_PATH LUA_CPATH PYTHON(HOME|PATH|USERBASE) VIRTUAL_ENV CLASSPATH PERL5LIB RUBYLIB`)

	// The rest are only for what is not isolated.
	userPlaces = anyName(`HOME TMPDIR TMP TEMP XDG_\w+ GO(CACHE|ENV) (UV|PIPENV)_\w+ WORKON_HOME DOCKER_(HOST|CONTEXT|CONFIG)`)
	downloads  = anyName(`(HTTPS?|ALL|NO)_PROXY SSL_CERT_(FILE|DIR) \w+_CA_BUNDLE NODE_EXTRA_CA_CERTS GIT_SSL_CAINFO SSH_AUTH_SOCK
		GO(PROXY|NOPROXY|PRIVATE|SUMDB|NOSUMDB|INSECURE|AUTH) CARGO_(HTTP|NET|REGISTRY|REGISTRIES)_\w+ RUSTUP_(DIST_SERVER|AUTO_INSTALL)
		PIP_\w+ NPM_CONFIG_(REGISTRY|CACHE|PREFIX)`)
	windowsPlaces = anyName(`SYSTEM(ROOT|DRIVE) WINDIR COMSPEC PATHEXT OS USER(NAME|PROFILE) HOME(DRIVE|PATH) (LOCAL)?APPDATA
		PROGRAMDATA (COMMON)?PROGRAM(FILES|FILES\(X86\)|W6432) PROCESSOR_\w+ NUMBER_OF_PROCESSORS INCLUDE LIB LIBPATH`)
)

// anyName ignores case, as Windows does, and as most tools do for a proxy.
func anyName(patterns string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(` + strings.Join(strings.Fields(patterns), "|") + `)$`)
}

// InheritedEnv returns the environment with which every build and program starts.
func InheritedEnv(isolated bool) []string {
	asked := strings.Fields(strings.ReplaceAll(os.Getenv("MAYFLY_PASS_ENV"), ",", " "))
	env := sameEverywhere()
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if toolPlaces.MatchString(name) || slices.Contains(asked, name) ||
			!isolated && (userPlaces.MatchString(name) || downloads.MatchString(name) || windowsPlaces.MatchString(name)) {
			env = append(env, variable) // of two with one name, os/exec keeps the later
		}
	}
	return env
}

// sameEverywhere gives text in UTF-8, sorted by its bytes, and tools that speak English. GOFLAGS overrules `go env -w`.
func sameEverywhere() []string {
	locale := "LANG=C.UTF-8"
	if runtime.GOOS == "darwin" {
		locale = "LC_CTYPE=UTF-8" // older versions lack the other
	}
	return []string{locale, "TZ=UTC", "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1", "GOFLAGS=-buildvcs=false"}
}
