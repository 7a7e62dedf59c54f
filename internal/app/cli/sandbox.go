package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
)

// isolation holds the flags of the sandbox, which class uses unless told not to, and grade only if told to.
type isolation struct {
	sandbox, noSandbox bool
	mebibytes          uint32
}

func (i *isolation) addSandboxFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&i.sandbox, "sandbox", false, "isolate the program as class does, or refuse to run it")
	cmd.Flags().BoolVar(&i.noSandbox, "no-sandbox", false, "run an autograder's program as root, and not as the user nobody")
	i.addMemoryFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("sandbox", "connect")
	cmd.MarkFlagsMutuallyExclusive("sandbox", "no-sandbox")
}

func (i *isolation) addNoSandboxFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&i.noSandbox, "no-sandbox", false, "run the submissions with your rights, without isolation")
	i.addMemoryFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("no-sandbox", "memory")
}

func (i *isolation) addMemoryFlag(cmd *cobra.Command) {
	cmd.Flags().Uint32Var(&i.mebibytes, "memory", sandbox.DefaultMemory>>20, "the cap on an isolated program's memory, in `MiB`")
}

var errNoMemory = errors.New("--memory must be 1 or more")

// sandboxIfAsked returns nil without --sandbox. It hides the private folders.
func (i *isolation) sandboxIfAsked(cmd *cobra.Command, private ...string) (*sandbox.Sandbox, error) {
	switch {
	case !i.sandbox && cmd.Flags().Changed("memory"):
		return nil, errors.New("--memory needs --sandbox")
	case !i.sandbox:
		return nil, nil
	case i.mebibytes == 0:
		return nil, errNoMemory
	}
	sandbox, err := sandbox.New(cmd.Context(), int64(i.mebibytes)<<20, private...)
	if err != nil {
		return nil, fmt.Errorf("--sandbox: %w", err)
	}
	return sandbox, nil
}

// sandboxIfPossible returns nil only with --no-sandbox. It hides the private folders.
func (i *isolation) sandboxIfPossible(cmd *cobra.Command, private ...string) (*sandbox.Sandbox, error) {
	switch {
	case i.noSandbox:
		return nil, nil
	case i.mebibytes == 0:
		return nil, errNoMemory
	}
	sandbox, err := sandbox.New(cmd.Context(), int64(i.mebibytes)<<20, private...)
	if err != nil {
		return nil, fmt.Errorf("nothing was graded, because the submissions cannot be isolated: %w.\n"+
			"To run them with your rights, so that they can read and change your files, pass --no-sandbox", err)
	}
	return sandbox, nil
}
