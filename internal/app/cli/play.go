package cli

import (
	"fmt"
	"io"
	"net"
	"net/http"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/mayfly-kv/mayfly/internal/app/api"
	"github.com/mayfly-kv/mayfly/internal/app/site"
)

const defaultPlayAddress = "127.0.0.1:7379"

func newPlayCommand() *cobra.Command {
	var address string
	var open bool
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Serve the playground and its API on this computer",
		Long: `Play serves the playground, and the HTTP API under /api/, until Ctrl-C.
It listens on loopback unless --addr says otherwise, and never runs a program
for a request.`,
		Example: `  mayfly play --open                # serve, and open the browser
  mayfly play --addr 127.0.0.1:0    # on any free port
  mayfly play --addr 0.0.0.0:7379   # for the whole classroom`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			handler, err := playHandler()
			if err != nil {
				return err
			}
			listener, err := net.Listen("tcp", address)
			if err != nil {
				return fmt.Errorf("%w\nChoose another HOST:PORT with --addr; port 0 takes any free one", err)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "The playground is at %s\nPress Ctrl-C to stop.\n", baseURL(listener))
			if open {
				openBrowser(baseURL(listener))
			}
			return site.Serve(cmd.Context(), listener, handler)
		},
	}
	cmd.Flags().StringVar(&address, "addr", defaultPlayAddress, "the `HOST:PORT` to listen on")
	cmd.Flags().BoolVar(&open, "open", false, "open the playground in the browser")
	return cmd
}

func playHandler() (http.Handler, error) {
	files, err := site.Handler()
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("/api/", api.LimitedHandler())
	mux.Handle("/", files)
	return mux, nil
}

func baseURL(listener net.Listener) string {
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + address.String() + "/"
}

// openBrowser does not wait, and failing is harmless: the address has been printed.
func openBrowser(url string) {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	go func() { _ = browser.OpenURL(url) }()
}
